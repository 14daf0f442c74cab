"""`halfseek deck`."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    check = actions.add_parser("check", help="list a deck's faults, and draw previews and contact sheets")
    check.add_argument("folder", metavar="DIR", type=Path)
    check.add_argument("--only", metavar="NAME", nargs="+", default=(), help="check just these pictures")
    check.add_argument("--out", metavar="DIR", type=Path, help="where to draw (default: DIR/build)")


def run(arguments: argparse.Namespace) -> int:
    from host_tools.deck import report

    return report.check(arguments.folder, arguments.only, arguments.out or arguments.folder / "build")

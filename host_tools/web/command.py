"""`halfseek web`: the game as a static site."""

import argparse
import json
from pathlib import Path

from host_tools.device.images import stock
from host_tools.errors import UserError
from host_tools.files import is_litter, replace_file
from host_tools.web import site

_LISTING = ".halfseek-site.json"
"""Names the files that were written, so that the next build removes those and no others."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
    add_site_arguments(parser)


def add_site_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--deck", type=Path, metavar="DIR|PACK", help="default: our deck")
    stock.add_image_argument(
        parser, "MicroPython's UF2 file, to offer the game for each board (default: MICROPYTHON_UF2)"
    )


def run(arguments: argparse.Namespace) -> None:
    out: Path = arguments.out
    old = _written_before(out)
    files = site.files(arguments.deck, arguments.micropython)
    # The listing comes first, so that a build that is cut short can be run again.
    replace_file(out / _LISTING, json.dumps({"version": 1, "files": sorted({*files, *old})}).encode())
    for name, data in files.items():
        replace_file(out / name, data)
    for name in old.difference(files):
        (out / name).unlink()
    replace_file(out / _LISTING, json.dumps({"version": 1, "files": sorted(files)}).encode())
    print(f"Wrote {out}. Put it on any web host, or try it here with `halfseek serve`.")


def _written_before(out: Path) -> set[str]:
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. Name a folder for --out.")
    try:
        listed = set(json.loads((out / _LISTING).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        if out.is_dir() and not all(map(is_litter, out.iterdir())):
            raise UserError(f"{out} holds other files. Name a folder that is new or empty.") from None
        return set()
    return listed & {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}

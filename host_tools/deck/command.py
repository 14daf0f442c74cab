"""`halfseek deck`. Only `export` works without the art tools, so the rest are imported on demand."""

import argparse
from pathlib import Path

from host_tools.deck import export
from host_tools.device.boards import DEFAULT_BOARD, load_board
from host_tools.errors import art_tools_missing
from host_tools.packing import deck_pack
from host_tools.paths import ART

_PAPERS = ("a4", "letter")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")

    new = action("new", "start a deck to edit, or make one from a folder of drawings")
    new.add_argument("folder", metavar="DIR", type=Path, help="a folder that is new or empty")
    new.add_argument("--from", dest="drawings", metavar="FOLDER", type=Path, help="pictures of whole items")

    add = action("add", "add drawings to a deck, keeping its edits")
    add.add_argument("folder", metavar="DIR", type=Path)
    add.add_argument("files", metavar="FILE", type=Path, nargs="+", help="pictures, PDFs or folders of them")

    arrange = action("arrange", "lay a deck's cards out again; those edited by hand are only mended")
    arrange.add_argument("folder", metavar="DIR", type=Path)
    which = arrange.add_mutually_exclusive_group()
    which.add_argument("--only", metavar="NAME", nargs="+", default=(), help="shuffle just these pictures")
    which.add_argument("--afresh", action="store_true", help="replace the edited cards too")

    sheet = action("sheet", "write a page on which to draw half of something against a line")
    _add_pdf_arguments(sheet)

    check = action("check", "list a deck's faults, and draw previews and contact sheets")
    check.add_argument("folder", metavar="DIR", type=Path)
    check.add_argument("--only", metavar="NAME", nargs="+", default=(), help="check just these pictures")
    check.add_argument("--out", metavar="DIR", type=Path, help="where to draw (default: build in the deck)")

    build = action("build", "pack a deck, for `play --deck` and `flash --deck`")
    build.add_argument("folder", metavar="DIR", type=Path)
    build.add_argument("--out", metavar="PACK", type=Path, required=True)

    paper = action("print", "write a PDF to cut out and play with a pocket mirror")
    paper.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=ART, help="default: our deck")
    _add_pdf_arguments(paper)
    paper.add_argument(
        "--size", choices=("standard", "large"), default="standard", help="large cards of 90 or 125 mm"
    )
    paper.add_argument("--one-sided", action="store_true", help="leave out the backs")
    paper.add_argument("--puzzles", action="store_true", help="add the mirror puzzles, and their answers")

    unpack = action("export", "decode a pack to PNG and JSON")
    unpack.add_argument("--out", metavar="DIR", type=Path, required=True)
    unpack.add_argument("--deck", metavar="PACK", type=Path, help="default: our deck")
    unpack.add_argument(
        "--board",
        metavar="NAME",
        help="export this board's cards (default: %(default)s)",
        default=DEFAULT_BOARD,
    )


def _add_pdf_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", metavar="FILE.pdf", type=Path, required=True)
    add("--paper", type=str.lower, choices=_PAPERS, default=_PAPERS[0])
    add("--language", metavar="CODE", default="en", help="en, ru, de, es or a language's file")


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "export":
        size = load_board(arguments.board).card_size
        deck = deck_pack.read(arguments.deck, size)
        export.export(deck, size, arguments.out)
        print(f"Wrote {arguments.out}: {len(deck.card_names)} cards of {size} px, and their items.")
        return 0
    try:
        return _run_with_art_tools(arguments)
    except ModuleNotFoundError as error:
        raise art_tools_missing(f"`deck {arguments.action}`", error) from None


def _run_with_art_tools(arguments: argparse.Namespace) -> int:
    if arguments.action == "check":
        from host_tools.deck.check.report import check

        return check(arguments.folder, arguments.only, arguments.out or arguments.folder / "build")
    if arguments.action in ("new", "add", "arrange"):
        from host_tools.deck.folder import commands

        if arguments.action == "new":
            return commands.new(arguments.folder, arguments.drawings)
        if arguments.action == "add":
            return commands.add(arguments.folder, arguments.files)
        return commands.arrange(arguments.folder, arguments.only, arguments.afresh)
    if arguments.action == "sheet":
        from host_tools.deck.print.drawing_sheet import write_sheet

        write_sheet(arguments.out, arguments.paper, arguments.language)
    elif arguments.action == "build":
        from host_tools.deck.build import build

        build(arguments.folder, arguments.out)
    else:
        from host_tools.deck.print.pdf import Options, write_pdf

        options = Options(
            arguments.paper, arguments.language, arguments.size, not arguments.one_sided, arguments.puzzles
        )
        write_pdf(arguments.folder, arguments.out, options)
    return 0

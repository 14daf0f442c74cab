"""`halfseek studio`: opens a deck's folder, or starts one, and serves the page that edits it."""

import argparse
from pathlib import Path

from aiohttp import web

from host_tools.errors import art_tools_missing
from host_tools.web import server

_PORT = 8471


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=Path("my-deck"),
        help="a deck, or a folder for a new one (default: %(default)s)",
    )
    server.add_arguments(parser, _PORT)


def run(arguments: argparse.Namespace) -> None:
    try:
        from host_tools.studio import routes
        from host_tools.studio.workshop import Workshop, open_folder
    except ModuleNotFoundError as error:
        raise art_tools_missing("The studio", error) from None
    folder = open_folder(arguments.folder)

    def add_routes(app: web.Application) -> None:
        print(f"The deck is kept in {folder.path}.")
        routes.add_routes(app, Workshop(folder))

    server.run(arguments, add_routes, routes.MAX_BODY_BYTES)

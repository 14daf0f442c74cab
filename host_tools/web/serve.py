"""`halfseek serve`: the site from this computer, with a relay that links its pages."""

import argparse
import json
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath

from aiohttp import web

from host_tools.web import server, site
from host_tools.web.command import add_site_arguments
from host_tools.web.relay import Relay

DEFAULT_PORT = 8470
# Python's own table is the system's, and on Windows that may call JavaScript plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".pdf": "application/pdf",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    server.add_arguments(parser, DEFAULT_PORT)
    add_site_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    server.run(arguments, lambda app: add_site(app, site.files(arguments.deck, arguments.micropython)))


def add_site(app: web.Application, files: Mapping[str, bytes], prefix: str = "/") -> None:
    """Serve a site's files, its relay, and the QR code that its grown-ups' page shows."""
    address = app[server.ADDRESS]
    facts = json.loads(files["site.json"]) | {"relay": True, "join": "join.svg" if address.secret else None}
    files = {**files, "site.json": json.dumps(facts).encode(), "join.svg": server.qr_svg(address.url(prefix))}

    async def get(request: web.Request) -> web.Response:
        return respond(files, request.match_info["path"], request.headers.get("If-None-Match"))

    Relay().add_to(app, prefix + "relay")
    app.router.add_get(prefix + "{path:.*}", get)


def respond(files: Mapping[str, bytes], path: str, known_tag: str | None = None) -> web.Response:
    """A site's file. They are all in memory, so no path can lead to the disk."""
    path = path or "index.html"
    if path not in files:
        raise web.HTTPNotFound(text="There is no such page.")
    tag = f'"{zlib.crc32(files[path]):08x}"'
    if tag == known_tag:
        return web.Response(status=web.HTTPNotModified.status_code, headers={"ETag": tag})
    kind = _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
    return web.Response(body=files[path], headers={"Content-Type": kind, "ETag": tag})

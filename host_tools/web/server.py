"""The small server under `halfseek serve` and `halfseek studio`, and the guards on every request.

It listens on loopback unless told otherwise. On the network a request must hold the secret that is
in the QR code. Either way, another site that is open in the same browser must get nothing from it.
"""

import argparse
import io
import ipaddress
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr
import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from host_tools.errors import UserError

AddRoutes = Callable[[web.Application], None]

MAX_BODY_BYTES = 64_000
LOOPBACK = "127.0.0.1"
_SECRET_BYTES = 12
_COOKIE_SECONDS = 7 * 24 * 3600
_SHUTDOWN_SECONDS = 1
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'; form-action 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Address:
    """Where the server is. `secret` is None while it listens on loopback alone."""

    host: str
    port: int
    secret: str | None

    def url(self, path: str = "/") -> str:
        return f"http://{self.host}:{self.port}{path}" + (f"?key={self.secret}" if self.secret else "")


ADDRESS = web.AppKey("address", Address)


def add_arguments(parser: argparse.ArgumentParser, default_port: int) -> None:
    parser.add_argument(
        "--port", type=int, default=default_port, metavar="N", help="default: %(default)s; 0 is any free one"
    )
    parser.add_argument("--lan", action="store_true", help="let in phones on this Wi-Fi, by a QR code")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def run(arguments: argparse.Namespace, add_routes: AddRoutes, max_body_bytes: int = MAX_BODY_BYTES) -> None:
    """Print the address, then call `add_routes`, which may be slow, then serve until Ctrl-C."""
    listener, address = listen(arguments.port, arguments.lan)
    with listener:
        print(address.url(), flush=True)
        app = guarded_app(address, max_body_bytes)
        add_routes(app)
        if address.host != LOOPBACK:
            print("Point a phone's camera at this. The phone must be on the same Wi-Fi.")
            print(_qr_text(address.url()))
        elif arguments.lan:
            print("This computer is on no network, so no phone can reach it. Join a Wi-Fi, and start again.")
        print("Press Ctrl-C to stop.", flush=True)
        if not arguments.no_browser:
            # A text browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(address.url(),), daemon=True).start()
        web.run_app(app, sock=listener, print=None, access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)


def listen(port: int, lan: bool) -> tuple[socket.socket, Address]:
    if not 0 <= port <= 0xFFFF:
        raise UserError(f"there is no port {port}. Give --port a number from 0 to 65535.")
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError:
        raise UserError(f"port {port} is in use, or is not allowed. Name another with --port.") from None
    port = listener.getsockname()[1]
    if lan:
        return listener, Address(_network_address(), port, secrets.token_urlsafe(_SECRET_BYTES))
    return listener, Address(LOOPBACK, port, None)


def guarded_app(address: Address, max_body_bytes: int = MAX_BODY_BYTES) -> web.Application:
    """An application with no routes yet. A handler's `UserError` becomes a 400 with its message."""
    app = web.Application(middlewares=[_guard], client_max_size=max_body_bytes)
    app[ADDRESS] = address
    app.on_response_prepare.append(_add_headers)
    return app


def qr_svg(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make(url).save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


def _qr_text(url: str) -> str:
    text = io.StringIO()
    segno.make(url).terminal(text)
    return text.getvalue()


def _network_address() -> str:
    """The address that a phone on the same Wi-Fi is most likely to reach."""
    found = []
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            ip = ipaddress.ip_address(str(own.ip)) if own.is_IPv4 else None
            if ip and not (ip.is_loopback or ip.is_link_local):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
                found.append((virtual, not ip.is_private, not str(ip).startswith("192.168."), str(ip)))
    return min(found)[-1] if found else LOOPBACK


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _names_this_computer(request):
        raise web.HTTPForbidden(text="This server answers only at the address that it printed.")
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="This server answers only its own pages.")
    address = request.app[ADDRESS]
    offered = (request.query.get("key"), request.cookies.get(_cookie(address)))
    if address.secret and not any(_is_secret(address, key) for key in offered):
        raise web.HTTPForbidden(text="Scan the QR code on the computer's screen. It is new at each start.")
    if (request.content_length or 0) > request.client_max_size:
        limit = f"That is too large: the most that can be sent is {request.client_max_size:,} bytes."
        raise web.HTTPRequestEntityTooLarge(request.client_max_size, request.content_length or 0, text=limit)
    try:
        return await handler(request)
    except UserError as error:
        raise web.HTTPBadRequest(text=str(error)) from None


def _names_this_computer(request: web.Request) -> bool:
    """Any other name may be a stranger's, pointed here so that the browser takes their page for ours."""
    reached = request.get_extra_info("sockname", (None,))[0]
    try:
        return urlsplit("//" + request.headers.get("Host", "")).hostname in ("localhost", reached or LOOPBACK)
    except ValueError:
        return False


def _is_secret(address: Address, offered: str | None) -> bool:
    if not (address.secret and offered and offered.isascii()):
        return False
    return secrets.compare_digest(offered, address.secret)


def _cookie(address: Address) -> str:
    return f"halfseek-{address.port}"  # a browser shares its cookies among a host's ports


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    address = request.app[ADDRESS]
    if _is_secret(address, request.query.get("key")):
        terms = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        response.headers.add("Set-Cookie", f"{_cookie(address)}={address.secret}; {terms}")

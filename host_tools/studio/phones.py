"""A second door, for phones: it is on the network, and all that it lets anyone do is send a picture.

It is opened from the page, so the studio itself can stay on loopback, and a parent who scans the QR
code cannot see or change the deck. It has the same guards, with a secret of its own.
"""

import base64

from aiohttp import web

from host_tools.errors import UserError
from host_tools.web import server


class PhoneDoor:
    def __init__(self, add_routes: server.AddRoutes, max_body_bytes: int) -> None:
        self.invitation: dict[str, str] | None = None
        """While it is open: its address, and that as a QR code."""
        self._add_routes = add_routes
        self._max_body_bytes = max_body_bytes
        self._runner: web.AppRunner | None = None

    async def open(self) -> None:
        if self._runner:
            return
        listener, address = server.listen(0, lan=True)
        if address.host == server.LOOPBACK:
            listener.close()
            raise UserError("This computer is on no network, so no phone can reach it. Join a Wi-Fi first.")
        app = server.guarded_app(address, self._max_body_bytes)
        self._add_routes(app)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()
        code = base64.b64encode(server.qr_svg(address.url())).decode()
        self.invitation = {"url": address.url(), "code": f"data:image/svg+xml;base64,{code}"}

    async def close(self) -> None:
        runner, self._runner, self.invitation = self._runner, None, None
        if runner:
            await runner.cleanup()

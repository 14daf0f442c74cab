"""Stands in for the air: each frame that a page sends goes to every other page. It reads none of them."""

import asyncio
import contextlib
import time

from aiohttp import WSCloseCode, WSMsgType, web

from halfseek.link.frames import LONGEST, SHORTEST

MAX_PAGES = 16  # a table has six, and a page that has lost the network keeps its place for a few seconds
FRAMES_A_SECOND = 200  # `link.air.Air` sends at most 167
BURST_FRAMES = 50
_MOST_WAITING = 32
_KEEP_ALIVE_S = 1
_HEARTBEAT_S = 6


class Relay:
    def __init__(self) -> None:
        self._outboxes: dict[web.WebSocketResponse, asyncio.Queue[bytes]] = {}

    def add_to(self, app: web.Application, path: str) -> None:
        app.router.add_get(path, self._join)
        app.on_shutdown.append(self._close_all)

    async def _join(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._outboxes) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are linked already. Close one.")
        socket = web.WebSocketResponse(max_msg_size=LONGEST + 1, heartbeat=_HEARTBEAT_S, compress=False)
        self._outboxes[socket] = outbox = asyncio.Queue[bytes](_MOST_WAITING)
        try:
            await socket.prepare(request)
            async with asyncio.TaskGroup() as tasks:
                speaking = tasks.create_task(_speak(socket, outbox))
                await self._listen(socket)
                speaking.cancel()
        finally:
            del self._outboxes[socket]
        return socket

    async def _listen(self, socket: web.WebSocketResponse) -> None:
        """To the protocol, whatever is dropped here is one more lost frame."""
        allowance, counted_at = float(BURST_FRAMES), time.monotonic()
        async for message in socket:
            now = time.monotonic()
            allowance = min(BURST_FRAMES, allowance + (now - counted_at) * FRAMES_A_SECOND)
            counted_at = now
            is_frame = message.type == WSMsgType.BINARY and SHORTEST <= len(message.data) <= LONGEST
            if is_frame and allowance >= 1:
                allowance -= 1
                for other, outbox in self._outboxes.items():
                    if other is not socket and not outbox.full():
                        outbox.put_nowait(message.data)

    async def _close_all(self, app: web.Application) -> None:
        for socket in list(self._outboxes):
            await socket.close(code=WSCloseCode.GOING_AWAY)


async def _speak(socket: web.WebSocketResponse, outbox: asyncio.Queue[bytes]) -> None:
    """A page cannot see pings, so when there is nothing to say it is sent an empty message."""
    with contextlib.suppress(ConnectionError):
        while True:
            try:
                async with asyncio.timeout(_KEEP_ALIVE_S):
                    frame = await outbox.get()
            except TimeoutError:
                frame = b""
            await socket.send_bytes(frame)

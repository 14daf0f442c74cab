"""The relay's limits, on a server of our own on the loopback."""

import asyncio

import aiohttp
import pytest

from halfseek.link.frames import LONGEST, SHORTEST
from host_tools.web import relay
from tests.support.browser import serving


def with_pages(count, scenario, secret=None):
    async def run(address):
        async with aiohttp.ClientSession() as session:
            pages = [await session.ws_connect(address.url("/relay")) for _ in range(count)]
            async with asyncio.timeout(20):
                await scenario(session, address, *pages)
            for page in pages:
                await page.close()

    with serving(lambda app: relay.Relay().add_to(app, "/relay"), secret) as address:
        asyncio.run(run(address))


async def frames_until_quiet(page):
    """The relay sends an empty message when it has had nothing to say for a second."""
    frames = []
    while frame := await page.receive_bytes():
        frames.append(frame)
    return frames


def test_a_frame_goes_to_every_other_page_and_nothing_else_does():
    async def scenario(session, address, sender, *others):
        await sender.send_str("x" * SHORTEST)
        for size in (SHORTEST - 1, SHORTEST, LONGEST):
            await sender.send_bytes(bytes(size))
        for other in others:
            assert await frames_until_quiet(other) == [bytes(SHORTEST), bytes(LONGEST)]
        assert await frames_until_quiet(sender) == []

    with_pages(3, scenario)


def test_a_page_that_sends_something_large_is_closed():
    async def scenario(session, address, sender, other):
        await sender.send_bytes(bytes(5000))
        assert (await sender.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        assert await frames_until_quiet(other) == []

    with_pages(2, scenario)


def test_frames_past_the_rate_are_dropped(monkeypatch):
    monkeypatch.setattr(relay, "FRAMES_A_SECOND", 0)
    monkeypatch.setattr(relay, "BURST_FRAMES", 5)

    async def scenario(session, address, sender, other):
        for _ in range(20):
            await sender.send_bytes(bytes(SHORTEST))
        assert len(await frames_until_quiet(other)) == 5

    with_pages(2, scenario)


def test_it_has_room_for_so_many_pages_and_only_for_its_own():
    async def scenario(session, address, first, *others):
        async def status(url, **options):
            with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
                await session.ws_connect(url, **options)
            return refusal.value.status

        assert await status(address.url("/relay")) == 503
        await first.close()
        assert await status(address.url("/relay"), origin="http://other.test") == 403
        assert await status(address.url("/relay").partition("?")[0]) == 403
        await (await session.ws_connect(address.url("/relay"))).close()

    with_pages(relay.MAX_PAGES, scenario, secret="sesame")

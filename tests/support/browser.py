"""Fixtures for pages: the system's Chromium, and our server in a thread."""

import asyncio
import contextlib
import os
import shutil
import threading

import pytest

_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")


def find_chromium():
    named = os.environ.get("HALFSEEK_CHROMIUM")
    return next(filter(None, map(shutil.which, (named,) if named else _CHROMIUMS)), None)


@contextlib.contextmanager
def serving(add_routes, secret=None, **limits):
    """Serve on a free port of the loopback, and give the `Address`."""
    from aiohttp import web

    from host_tools.web import server

    listener, address = server.listen(0, lan=False)
    address = server.Address(address.host, address.port, secret)
    app = server.guarded_app(address, **limits)
    add_routes(app)
    runner = web.AppRunner(app, shutdown_timeout=1)
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def wait_for(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result(20)

    try:
        wait_for(runner.setup())
        wait_for(web.SockSite(runner, listener).start())
        yield address
    finally:
        wait_for(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@pytest.fixture(scope="module")
def browser():
    """It lasts a module and no longer, because `asyncio.run` fails while Playwright is open."""
    program = find_chromium()
    if not program:
        pytest.skip("no browser: put chromium on the PATH, or name one in HALFSEEK_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Makes a page in a profile of its own, from Playwright's context options. An uncaught error fails."""
    contexts, errors = [], []

    def make(**options):
        context = browser.new_context(**options)
        context.on("weberror", lambda failure: errors.append(failure.error.stack or failure.error.message))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []

"""The guards, on a server of our own on the loopback."""

import http.client
import socket

import pytest
from aiohttp import web

from host_tools.errors import UserError
from host_tools.web import server
from tests.support.browser import serving


def add_routes(app):
    async def echo(request):
        return web.Response(text=f"got {len(await request.read())}")

    async def refuse(request):
        raise UserError("Name a <file>.")

    app.add_routes([web.route("*", "/", echo), web.get("/refuse", refuse)])


def ask(address, path="/", body=None, **headers):
    connection = http.client.HTTPConnection(server.LOOPBACK, address.port, timeout=10)
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


@pytest.fixture(scope="module")
def address():
    with serving(add_routes, max_body_bytes=100) as address:
        yield address


def test_it_listens_on_loopback_unless_told():
    listener, address = server.listen(0, lan=False)
    with listener:
        assert listener.getsockname() == ("127.0.0.1", address.port)
        assert address.url() == f"http://127.0.0.1:{address.port}/"


def test_on_the_network_each_start_has_a_new_secret():
    urls = set()
    for _ in range(2):
        listener, address = server.listen(0, lan=True)
        listener.close()
        urls.add(address.url().partition("?key=")[2])
    assert [len(secret) for secret in urls] == [16, 16]


def test_a_port_that_cannot_be_had_is_named():
    with socket.create_server((server.LOOPBACK, 0)) as taken:
        for port in (taken.getsockname()[1], 70_000, -1):
            with pytest.raises(UserError, match=f"port {port}.*--port"):
                server.listen(port, lan=False)


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("127.0.0.1", 200), ("other.test", 403), ("localhost.test", 403), ("[", 403)],
)
def test_only_its_own_names_are_answered(address, host, status):
    assert ask(address, Host=host).status == status


def test_only_its_own_pages_are_answered(address):
    own = address.url("")
    assert ask(address, Origin=own).status == 200
    for origin in ("http://other.test", "null", own + "0", "http://127.0.0.1"):
        assert ask(address, body=b"x", Origin=origin).status == 403


def test_a_large_body_is_refused_whether_or_not_it_gives_its_length(address):
    assert ask(address, body=bytes(100)).text == "got 100"
    assert "100 bytes" in ask(address, body=bytes(101)).text
    assert ask(address, body=iter([bytes(60), bytes(60)])).status == 413


def test_a_mistake_comes_back_as_plain_text(address):
    response = ask(address, "/refuse")
    assert (response.status, response.text) == (400, "Name a <file>.")
    assert response.headers["Content-Type"].startswith("text/plain")
    assert "script-src 'self'" in response.headers["Content-Security-Policy"]


def test_the_secret_is_needed_once_and_then_kept_in_a_cookie():
    with serving(add_routes, secret="sesame") as address:
        for path in ("/", "/?key=", "/?key=sesam", "/?key=%D1%8F", "/missing"):
            refused = ask(address, path)
            assert (refused.status, refused.headers["Set-Cookie"]) == (403, None)
        cookie = ask(address, "/?key=sesame").headers["Set-Cookie"].partition(";")[0]
        assert ask(address, Cookie=cookie).status == 200
        assert ask(address, Cookie=cookie + "x").status == 403


def test_a_browser_gets_in_by_the_address_alone(new_page):
    with serving(add_routes, secret="sesame") as address:
        page = new_page()
        page.goto(address.url())
        assert page.evaluate("fetch('/', {method: 'POST', body: 'abc'}).then(r => r.text())") == "got 3"

import http.client
import io
import json
import shutil
import time
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.studio import routes
from host_tools.studio.workshop import Workshop, open_folder
from host_tools.web import server
from tests.deck.photos import crayon, photograph
from tests.support.browser import serving


class Client:
    """Sends each path exactly as it is written."""

    def __init__(self, port, key=None):
        self.port, self.key = port, key

    def send(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection(server.LOOPBACK, self.port, timeout=60)
        if self.key:
            path += f"{'&' if '?' in path else '?'}key={self.key}"
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(method, path, data, dict(headers))
        with connection.getresponse() as response:
            return response.status, response.read()

    def upload(self, data, **about):
        return self.send("POST", f"/api/inbox?{urlencode(about)}", data)

    def settled(self):
        """The state, once every job has finished."""
        for _ in range(1200):
            state = json.loads(self.send("GET", "/api/state")[1])
            if all(job["state"] not in ("waiting", "working") for job in state["jobs"]):
                return state
            time.sleep(0.1)
        raise TimeoutError(state["jobs"])


@pytest.fixture(scope="session")
def photo():
    def take(kind):
        file = io.BytesIO()
        photograph(crayon(kind), seed=1).save(file, "JPEG")
        return file.getvalue()

    return take


@pytest.fixture(scope="session")
def _made(tmp_path_factory, photo):
    root = tmp_path_factory.mktemp("made")
    (root / "face.jpg").write_bytes(photo("face"))
    DeckFolder.create(root / "deck").add([root / "face.jpg"], lambda *_: None)
    return root / "deck"


@pytest.fixture
def made(_made, tmp_path):
    """A deck of one drawing."""
    return shutil.copytree(_made, tmp_path / "deck")


@pytest.fixture
def open_studio(monkeypatch):
    """Serves a folder, and gives a `Client` with its `workshop` and its `url`."""
    listen = server.listen

    def listen_on_loopback(port, lan):
        listener, address = listen(port, lan=False)
        return listener, server.Address("localhost", address.port, "secret") if lan else address

    monkeypatch.setattr(server, "listen", listen_on_loopback)
    with ExitStack() as stack:

        def start(folder):
            workshop = Workshop(open_folder(folder))
            address = stack.enter_context(
                serving(lambda app: routes.add_routes(app, workshop), max_body_bytes=routes.MAX_BODY_BYTES)
            )
            client = Client(address.port)
            client.workshop, client.url = workshop, address.url()
            return client

        yield start

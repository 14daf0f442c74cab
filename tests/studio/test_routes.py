"""The studio's server: what it refuses, and what it never loses."""

import json
import threading
from urllib.parse import urlsplit

import pytest

from host_tools.cli import main
from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.studio import edits
from host_tools.studio.inbox import Inbox
from tests.studio.conftest import Client

SECRET = b"the class register"
WAYS_OUT = ("../secret.txt", "..%2Fsecret.txt", "%2e%2e/%2e%2e/secret.txt", "..\\secret.txt", "..%5Csecret")


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names(state):
    return [drawing["edits"]["name"] for drawing in state["deck"]["drawings"]]


def test_no_request_reaches_a_file_outside_the_deck(open_studio, made, photo, tmp_path):
    (tmp_path / "secret.txt").write_bytes(SECRET)
    (tmp_path / "secret.toml").write_bytes(SECRET)
    studio = open_studio(made)
    (drawing,) = studio.settled()["deck"]["drawings"]
    outside = {path: data for path, data in files_under(tmp_path).items() if made not in path.parents}

    for way in (*WAYS_OUT, str(tmp_path / "secret.txt"), "deck.toml"):
        for path in ("/{}", "/pictures/{}", "/play/{}", "/downloads/{}", "/api/drawings/{}/thumbnail"):
            status, said = studio.send("GET", path.format(way))
            assert status in (400, 404) and SECRET not in said
        options = {"paper": "a4", "size": "large", "sides": "one", "language": str(tmp_path / "secret.toml")}
        assert studio.send("POST", "/api/print", options)[0] == 400
        assert studio.send("POST", "/api/flash", {"board": way, "language": ""})[0] == 400
    studio.send("POST", "/api/arrange", {"card": "../../secret"})
    studio.send("POST", "/api/edit", {"kind": "drawing", "id": drawing["id"], "name": "../../secret"})
    job = json.loads(studio.upload(photo("tree"), file="../../../secret.txt", more="")[1])["job"]
    studio.send("DELETE", f"/api/jobs/{job}")

    state = studio.settled()
    assert (names(state), state["waiting"]) == (["../../secret"], 1)
    assert outside == {path: data for path, data in files_under(tmp_path).items() if made not in path.parents}


def test_an_original_that_is_a_link_out_of_the_deck_is_not_shown(open_studio, made, tmp_path):
    (original,) = (made / "originals").iterdir()
    original.symlink_to(original.rename(tmp_path / "private.jpg"))
    studio = open_studio(made)
    for size in ("photo", "thumbnail"):
        status, said = studio.send("GET", f"/api/drawings/{DeckFolder(made).drawings()[0].id}/{size}")
        assert status == 400 and b"leads out of the deck's folder" in said


@pytest.mark.parametrize(
    ("method", "path", "body", "complaint"),
    [
        ("POST", "/api/edit", b"{", "not JSON"),
        ("POST", "/api/edit", [], "JSON object"),
        ("POST", "/api/edit", {"kind": "name", "name": "x" * 61}, "at most 60"),
        (
            "POST",
            "/api/edit",
            {"kind": "drawing", "id": "x", "name": "x", "cut": {"at": [9, 9]}},
            "on the picture",
        ),
        ("POST", "/api/edit", b" " * 200_001, "too much"),
        ("POST", "/api/drawings/x/preview", {"name": "x"}, "no drawing 'x'"),
        ("POST", "/api/edit", {"kind": "half", "card": "x", "half": 0, "x": float("nan")}, "x is nan"),
        ("POST", "/api/inbox?file=a.jpg", b"", "not a picture"),
    ],
    ids=range(8),
)
def test_a_bad_request_is_refused_in_words(open_studio, tmp_path, method, path, body, complaint):
    status, said = open_studio(tmp_path / "new").send(method, path, body)
    assert status == 400 and complaint in said.decode()


def test_another_site_cannot_change_the_deck(open_studio, tmp_path):
    studio = open_studio(tmp_path / "new")
    assert (
        studio.send(
            "POST", "/api/edit", {"kind": "name", "name": "theirs"}, {"Origin": "http://example.org"}
        )[0]
        == 403
    )
    assert studio.send("POST", "/api/edit", {"kind": "name", "name": "<Ours> & co"})[0] == 200
    assert studio.settled()["deck"]["name"] == "<Ours> & co"


def test_a_phone_needs_the_secret_and_can_only_send(open_studio, tmp_path):
    studio = open_studio(tmp_path / "new")
    studio.send("POST", "/api/phones")
    port = urlsplit(studio.settled()["phones"]["url"]).port
    assert Client(port).send("GET", "/")[0] == 403
    phone = Client(port, "secret")
    assert b"Send a drawing" in phone.send("GET", "/")[1]
    assert phone.send("GET", "/api/state")[0] == 404
    assert phone.send("POST", "/api/undo")[0] == 405
    studio.send("DELETE", "/api/phones")
    with pytest.raises(ConnectionRefusedError):
        phone.send("GET", "/")


def test_cancelling_changes_nothing_and_the_pictures_wait(open_studio, made, photo, monkeypatch):
    studio, before = open_studio(made), files_under(made)
    studio.settled()
    add, cancelled = DeckFolder.add, threading.Event()
    started = threading.Event()

    def held_add(*arguments):
        started.set()
        cancelled.wait(60)
        return add(*arguments)

    monkeypatch.setattr(DeckFolder, "add", held_add)
    job = json.loads(studio.upload(photo("tree"), file="tree.jpg")[1])["job"]
    started.wait(60)
    studio.send("DELETE", f"/api/jobs/{job}")
    cancelled.set()
    state = studio.settled()
    assert (state["jobs"][-1]["state"], state["waiting"], names(state)) == ("cancelled", 1, ["face"])
    studio.send("DELETE", "/api/inbox")
    assert studio.settled()["waiting"] == 0
    assert files_under(made) == before


def test_what_arrived_before_the_server_was_killed_is_saved_at_the_next_start(open_studio, made, photo):
    Inbox(made).put("my_tree.jpg", photo("tree"), "../../tree")
    Inbox(made).put("again/my_tree.jpg", photo("tree"))
    for name in ("sun", "Sunny"):
        edits.write_down(made, {"kind": "drawing", "id": DeckFolder(made).drawings()[0].id, "name": name})
    state = open_studio(made).settled()
    assert names(state) == ["Sunny", "../../tree"]
    assert not any((made / ".inbox").iterdir())
    assert state["jobs"][-1]["notes"] == ["Skipped my_tree.jpg: it is in the deck already, as ../../tree."]


def test_a_change_made_outside_the_studio_is_seen(open_studio, made):
    studio = open_studio(made)
    assert studio.settled()["deck"]["problems"] == []
    next((made / "pictures").iterdir()).write_text("halves = [")
    assert "not valid TOML" in studio.settled()["deck"]["problems"][0]


def test_a_folder_of_other_things_is_left_alone(tmp_path, capsys):
    (tmp_path / "cat.jpg").write_bytes(b"")
    assert main(["studio", str(tmp_path), "--no-browser"]) == 1
    assert "Name a new folder" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["cat.jpg"]

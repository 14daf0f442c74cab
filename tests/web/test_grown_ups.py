"""The grown-ups' page."""

import json
import re
from pathlib import Path

from host_tools.device.backup import saves_file
from host_tools.packing import deck_pack
from host_tools.paths import PACKED, ROOT
from tests.support.fingers import Fingers
from tests.support.tablet import PHONE, Tablet

RELEASED_PACK = ROOT / "tests/packing/samples/deck-v1.pack"


def upload(page, field, name, data):
    page.set_input_files(field, {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_each_language_has_every_word_of_the_pages(files):
    pages = files["index.html"].decode() + files["grown-ups.html"].decode()
    wanted = set(re.findall(r'data-word="([^"]+)"', pages))
    known = {Path(name).stem: json.loads(data) for name, data in files.items() if name.startswith("words/")}
    assert [(code, word) for code, words in known.items() for word in set(words) ^ wanted] == []
    assert set(re.findall(r'data-languages="([^"]+)"', pages)) == {" ".join(sorted(known))}


def test_saves_go_to_a_file_that_restore_takes_and_into_another_browser(play, new_page, host, tmp_path):
    tablet, fingers = play(PHONE)
    page = tablet.page
    fingers.go_home()
    page.goto(host.url + "grown-ups.html")
    page.wait_for_selector("#rule-pages h3")
    with page.expect_download() as started:
        page.click("#export")
    started.value.save_as(file := tmp_path / "saves.json")
    assert any("/settings." in path for path in saves_file.read(file))

    other = new_page(**PHONE | {"device_scale_factor": 1})
    other.goto(host.url + "grown-ups.html")
    other.wait_for_selector("#rule-pages h3")
    whole = json.loads(file.read_bytes())
    damaged = whole | {"files": {name: text[::-1] for name, text in whole["files"].items()}}
    for bad in (b"[]", b"\xff", json.dumps(whole | {"version": 2}).encode(), json.dumps(damaged).encode()):
        upload(other, "#import", "bad.json", bad)
        other.wait_for_selector("#not-saves")
        assert other.evaluate("() => localStorage.length") == 0
    upload(other, "#import", "saves.json", file.read_bytes())
    other.wait_for_selector("#imported")
    tablet = Tablet(other, host.url)
    fingers = Fingers(tablet, tablet.run_ticks)
    fingers.tap(120, 120)
    fingers.wait_for_screen("home")


def test_a_pack_is_opened_and_drawn_from_its_pixels_and_a_bad_one_is_refused(new_page, host):
    page = new_page(**PHONE | {"device_scale_factor": 1})
    page.goto(host.url + "grown-ups.html")
    page.wait_for_selector("#rule-pages h3")
    pack = RELEASED_PACK.read_bytes()
    for bad in (pack[:-1], (PACKED / "ui.pack").read_bytes(), bytes(5 << 20)):
        upload(page, "#open-deck", "bad.pack", bad)
        page.wait_for_selector("#not-a-deck")
    upload(page, "#open-deck", "<b>ours&.pack", pack)
    page.wait_for_selector("#opened")
    assert page.inner_text("#deck-name") == "<b>ours&.pack"

    tablet = Tablet(page, host.url)
    tablet.wait_until_sharp()
    fingers = Fingers(tablet, tablet.run_ticks)
    fingers.go_home()
    fingers.choose("solo", "go")
    seen = fingers.wait_for(lambda seen: seen.get("can_search"))
    assert max(seen["market"]) < len(deck_pack.read(RELEASED_PACK).item_names) < 64
    page.wait_for_function("() => game.drawings.blocky.includes('204x204')")

    page.goto(host.url + "grown-ups.html")
    page.click("#close-deck")
    page.wait_for_selector("#opened", state="hidden")

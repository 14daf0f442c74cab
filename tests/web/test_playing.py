"""The site in Chromium, by touch alone, from a sub-folder of a static host."""

import json

import pytest

from tests.support.fingers import towards
from tests.support.tablet import LAPTOP, PHONE, TABLET


def start_race(fingers, **values):
    fingers.choose("solo")
    for tile, value in values.items():
        fingers.turn_to(tile, value)
    fingers.choose("go")
    return fingers.wait_for(lambda seen: seen.get("can_search"))


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_stop_a_puzzle_and_a_race_are_won_and_outlast_a_reload(play, device):
    tablet, fingers = play(device)
    fingers.tap(120, 120)
    fingers.choose("rabbit", "stop1")
    fingers.wait_for_screen("stop")
    assert fingers.play_until(lambda seen: seen.get("stars"))["stars"] >= 1
    fingers.back_to("home")

    fingers.choose("puzzles", "set0", "puzzle0")
    fingers.solve_puzzle()
    fingers.back_to("home")

    start_race(fingers, mirror=0, target=2)
    assert fingers.play_until(lambda seen: seen["screen"] == "result")["won"]
    fingers.back_to("home")
    fingers.choose("album")
    album = fingers.wait_for_screen("album")["album"]
    assert len(album) >= 3

    tablet.reload()
    fingers.tap(120, 120)
    fingers.choose("album")
    assert fingers.wait_for_screen("album")["album"] == album


def test_two_fingers_and_the_round_buttons_turn_the_mirror(play):
    tablet, fingers = play(PHONE)
    fingers.go_home()
    x, y, angle = start_race(fingers, mirror=0)["mirror"]
    tablet.touch(x, y)
    for turn in (0, 20, 40):
        tablet.fingers("touchMove" if turn else "touchStart", (x, y), towards(x, y, 200 + turn, 90))
    tablet.run_ticks(4)
    assert fingers.look()["mirror"][2] == pytest.approx(angle + 40, abs=2)
    tablet.lift()
    before = fingers.look()["mirror"]
    tablet.page.tap("#turn-left")
    tablet.run_ticks(2)
    assert fingers.look()["mirror"] != before


def test_it_plays_offline_and_takes_an_update_with_its_saves(play, host):
    tablet, fingers = play(PHONE)
    page = tablet.page
    fingers.go_home()
    page.evaluate("async () => { await navigator.serviceWorker.ready; }")
    site = dict(host.files)

    host.files.clear()
    page.context.set_offline(True)
    tablet.reload()
    tablet.wait_until_sharp()
    fingers.tap(120, 120)
    start_race(fingers)

    host.files |= site | {"index.html": site["index.html"].replace(b"<title>", b"<title>New ")}
    page.context.set_offline(False)
    tablet.reload()
    assert page.title().startswith("New ")
    fingers.tap(120, 120)
    assert "resume" in fingers.wait_for_screen("home")["tiles"]


def test_it_fetches_little_before_the_title_and_nothing_from_elsewhere(play, host):
    tablet, _ = play(TABLET)
    tablet.wait_until_sharp()
    fetched = tablet.page.evaluate("() => performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [name for name in fetched if not name.startswith((host.url, "blob:"))] == []
    assert len(host.files["firmware.bin"]) < tablet.bytes_before_title() <= 1_500_000


def test_turning_the_device_changes_the_layout_and_nothing_scrolls(play):
    tablet, fingers = play(PHONE)
    page = tablet.page
    fingers.go_home()
    fingers.choose("settings", "back")
    for size, shape in (({"width": 844, "height": 390}, 4 / 3), ({"width": 390, "height": 844}, 1)):
        page.set_viewport_size(size)
        page.wait_for_function(f"() => game.handheld.width === {round(240 * shape)}")
        tablet.run_ticks(3)
        box = page.locator("#screen").bounding_box()
        assert (box["width"], box["height"]) == pytest.approx((390 * shape, 390), abs=1)
        assert page.evaluate("() => document.scrollingElement.scrollHeight") <= size["height"]
        assert (fingers.look()["screen"], fingers.look()["chosen"]) == ("home", "settings")


def test_keys_a_gamepad_and_the_handhelds_own_buttons_work(play):
    tablet, fingers = play(LAPTOP)
    page = tablet.page
    page.keyboard.press("Space")
    first = fingers.wait_for(lambda seen: seen["tiles"])["tiles"]
    page.keyboard.press("ArrowRight")
    fingers.wait_for(lambda seen: seen["chosen"] == first[1])
    page.evaluate("() => { navigator.getGamepads = () => [null, {axes: [-1, 0], buttons: []}]; }")
    fingers.wait_for(lambda seen: seen["chosen"] != first[1])
    page.evaluate("() => { navigator.getGamepads = () => []; }")
    page.click("#handheld")
    assert page.evaluate("() => document.querySelector('#screen').height") == 240
    page.click("#buttons [data-key=b]")
    fingers.wait_for_screen("home")


def test_it_follows_the_browsers_language_and_its_wish_for_less_motion(play):
    pictures = {}
    for locale in ("ru-RU", "fr"):
        tablet, _ = play(LAPTOP, locale=locale, reduced_motion="reduce")
        shots = set()
        for _ in range(4):
            shots.add(tablet.page.evaluate("() => game.screen.scene.entries.map(entry => entry.key).join()"))
            tablet.run_ticks(9)
        (pictures[tablet.page.get_attribute("#back", "aria-label")],) = shots
    assert list(pictures) == ["Назад", "Back"]
    assert pictures["Назад"] != pictures["Back"]


def test_it_has_sound_until_it_is_muted(new_page, host):
    page = new_page(**LAPTOP)
    page.add_init_script(
        "window.gains = []; AudioParam.prototype.setTargetAtTime = (gain) => gains.push(gain);"
    )
    page.goto(host.url)
    page.wait_for_selector("body[data-state=playing]")
    page.keyboard.press("Space")
    page.keyboard.press("ArrowRight", delay=50)
    page.wait_for_function("() => gains.some(Boolean)")
    page.keyboard.press("m")
    page.evaluate("() => { gains.length = 0; }")
    page.keyboard.press("ArrowLeft", delay=50)
    page.wait_for_function("() => gains.length > 1")
    assert page.evaluate("() => gains.some(Boolean)") is False


@pytest.mark.parametrize(
    ("script", "notice"),
    [
        (
            "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})",
            "storage-refused",
        ),
        ("delete window.DecompressionStream", "too-old"),
        ("window.fetch = async () => new Response('', {status: 500})", "not-loaded"),
    ],
)
def test_it_says_why_it_cannot_do_as_it_should(new_page, host, script, notice):
    page = new_page(**LAPTOP)
    page.add_init_script(script)
    page.goto(host.url)
    page.wait_for_selector(f"#{notice}")
    assert (page.get_attribute("body", "data-state") == "playing") == (notice == "storage-refused")


def test_it_can_be_installed(play, host):
    tablet, _ = play(PHONE)
    assert tablet.devtools.send("Page.getAppManifest")["errors"] == []
    manifest = json.loads(host.files["manifest.webmanifest"])
    assert {icon["src"] for icon in manifest["icons"]} <= host.files.keys()


def test_a_tap_does_not_open_the_grown_ups_page_but_a_long_touch_does(play):
    tablet, _ = play(PHONE)
    page = tablet.page
    page.tap("#grown-ups")
    page.wait_for_selector("#hold-it")
    assert "grown-ups" not in page.url
    box = page.locator("#grown-ups").bounding_box()
    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    tablet.devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_url("**/grown-ups.html")

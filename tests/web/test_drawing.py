"""The page against the simulator, and the committed drawings against art/."""

import base64
import io
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from halfseek.game.table import SLIDE
from host_tools.paths import FIRMWARE
from host_tools.web import bundle, drawings
from host_tools.web.drawings.__main__ import fresh_drawings
from tests.support.tablet import TABLET, Tablet
from tests.web.recording import record, unlike_share

MOST_UNLIKE = 0.012
# The panel's letters stand on whole pixels, so along a line they stray by one from the typeface's spacing.
MOST_UNLIKE_IN_TEXT = 0.05
ALL_TEXT = "rulebook"
NEVER_IN_A_BROWSER = {"__init__", "selftest", "trouble"}

_SCALE = 2
_PANEL_ALONE = "main { transition: none } #panel { position: fixed; inset: 0; border-radius: 0; z-index: 1 }"
_START = """async (recording) => {
    document.querySelector("#panel").style.setProperty("--height", "100vh");
    window.steps = (await import(new URL("replay.js", location))).replay(game, recording);
}"""


def screenshot(tablet):
    shot = tablet.devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
    return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB")


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
def test_a_recorded_game_replays_with_the_simulators_pixels_and_is_sharp(board, new_page, host):
    recording = record(board)
    host.files["replay.js"] = Path(__file__).with_name("replay.js").read_bytes()
    page = new_page(viewport={"width": _SCALE * recording.width, "height": _SCALE * 240})
    tablet = Tablet(page, host.url)
    tablet.wait_until_sharp()
    page.add_style_tag(content=_PANEL_ALONE)
    page.evaluate(_START, recording.for_the_page())
    shots = []
    while not (step := page.evaluate("() => steps.next()"))["done"]:
        shots.append(screenshot(tablet))

    assert dict(zip(recording.checksums, step["value"], strict=True)) == recording.checksums
    screens = {path.stem for path in (FIRMWARE / "halfseek/ui/screens").glob("*.py")} - NEVER_IN_A_BROWSER
    assert {screen for screen, _ in recording.pictures.values()} == screens
    assert page.evaluate("() => game.drawings.blocky") == [], "These have no drawing. Run `make assets`."
    pairs = list(zip(recording.pictures.items(), shots, strict=True))
    shares = {(screen, tick): unlike_share(pixels, sharp) for (tick, (screen, pixels)), sharp in pairs}
    in_text = max(shares.pop(place) for place in list(shares) if place[0] == ALL_TEXT)
    print(f"All {len(step['value'])} frames match. Unlike: {max(shares.values()):.2%}; text, {in_text:.2%}")
    assert {place: share for place, share in shares.items() if share > MOST_UNLIKE} == {}
    assert in_text <= MOST_UNLIKE_IN_TEXT

    # The measure can tell: the same picture, one pixel to the side, fails it.
    (_, (_, pixels)), sharp = next(pair for pair in pairs if pair[0][1][0] == "play")
    shifted = ImageOps.expand(pixels, (1, 0, 0, 0)).crop((0, 0, *pixels.size))
    assert unlike_share(shifted, sharp) > MOST_UNLIKE


def test_a_mirror_in_motion_leaves_the_canvas_alone_and_looks_as_it_would_there(play):
    tablet, fingers = play(TABLET)
    fingers.go_home()
    fingers.choose("solo")
    fingers.turn_to("mirror", SLIDE)
    fingers.turn_to("rivals", 0)
    fingers.choose("go")
    fingers.wait_for(lambda seen: seen.get("can_search"))
    tablet.wait_until_sharp()
    fingers.carry_to(102, 102)
    fingers.turn_by_knob(35)
    tablet.touch(*fingers.look()["mirror"][:2])
    looks = []
    for place in ((60, 60), (30, 200), (225, 215)):  # at last its glass looks past the card's edge
        tablet.drag(*place)
        tablet.run_ticks(8)
        tablet.run_ticks(1)
        looks.append(tablet.page.evaluate("() => document.querySelector('#screen').toDataURL()"))
    assert looks[-1] == looks[-2]
    tablet.page.evaluate("async () => { game.handheld.stop(); await game.screen.painted; }")
    moving = screenshot(tablet)
    tablet.page.evaluate("() => game.screen.repaint()")
    assert tablet.page.evaluate("() => document.querySelector('#screen').toDataURL()") != looks[-1]
    assert unlike_share(moving, screenshot(tablet)) < 0.0005


def test_the_committed_drawings_are_those_of_the_art():
    committed, fresh = bundle.decode(drawings.FILE.read_bytes()), fresh_drawings()
    assert committed.keys() == fresh.keys()
    stale = [name for name in fresh if committed[name] != fresh[name] and not name.endswith(".png")]
    assert stale == [], "Run `make assets`."

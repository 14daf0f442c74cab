"""The page against the simulator, and the committed drawings against art/."""

from pathlib import Path

import pytest
from PIL import ImageOps

from host_tools.paths import FIRMWARE
from host_tools.web import bundle, drawings
from host_tools.web.drawings.__main__ import fresh_drawings
from tests.web.recording import record, unlike_share

MOST_UNLIKE = 0.06  # a page of text is the worst, since the panel's letters stand on whole pixels
NEVER_IN_A_BROWSER = {"__init__", "selftest", "trouble"}


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
def test_a_recorded_game_replays_with_the_simulators_pixels_and_is_sharp(board, new_page, host):
    recording = record(board)
    host.files["replay.js"] = Path(__file__).with_name("replay.js").read_bytes()
    page = new_page()
    page.goto(host.url + "licence.txt")
    run = "async (recording) => (await import(new URL('replay.js', location))).replay(recording)"
    replayed = page.evaluate(run, recording.for_the_page())

    assert dict(zip(recording.checksums, replayed["checksums"], strict=True)) == recording.checksums
    screens = {path.stem for path in (FIRMWARE / "halfseek/ui/screens").glob("*.py")} - NEVER_IN_A_BROWSER
    assert {screen for screen, _ in recording.pictures.values()} == screens
    assert replayed["blocky"] == [], "These have no drawing. Run `make assets`."
    pairs = list(zip(recording.pictures.items(), replayed["pictures"], strict=True))
    shares = {(screen, tick): unlike_share(pixels, sharp) for (tick, (screen, pixels)), sharp in pairs}
    print(
        f"{len(recording.keys)} ticks, {len(recording.checksums)} frames; unlike: {max(shares.values()):.2%}"
    )
    assert {place: share for place, share in shares.items() if share > MOST_UNLIKE} == {}

    # The measure can tell: the same picture, two pixels to one side, fails it.
    (_, (_, pixels)), sharp = next(pair for pair in pairs if pair[0][1][0] == "play")
    shifted = ImageOps.expand(pixels, (2, 0, 0, 0)).crop((0, 0, *pixels.size))
    assert unlike_share(shifted, sharp) > MOST_UNLIKE


def test_the_committed_drawings_are_those_of_the_art():
    committed, fresh = bundle.decode(drawings.FILE.read_bytes()), fresh_drawings()
    assert committed.keys() == fresh.keys()
    stale = [name for name in fresh if committed[name] != fresh[name] and not name.endswith(".png")]
    assert stale == [], "Run `make assets`."

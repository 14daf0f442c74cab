"""The tour's trips and the handhelds that take them, and the record that the screen tests keep."""

import hashlib
from collections.abc import Callable

from PIL import Image

from host_tools.paths import ROOT
from tests.long.tour import alone, classroom, finding, journey, linked, puzzles, touch
from tests.support.stage import Stage

HASHES = ROOT / "tests/screens/hashes.txt"
OUT = ROOT / "build/screens"

BOARDS = ("waveshare-1.3", "picopad")
LANGUAGES = ("en", "ru")
# Each size and each language once, which is what the tests can afford.
TESTED = (("waveshare-1.3", "ru"), ("picopad", "en"))

TRIPS: dict[str, Callable[[Stage], None]] = {
    trip.__name__: trip
    for trip in (
        alone.first_power_on,
        journey.first_stop,
        journey.new_ideas,
        journey.five_worlds,
        alone.menus,
        alone.quiet_modes,
        alone.slide_to_a_win,
        alone.hop_and_helped,
        alone.lose_to_five_bots,
        alone.teams,
        finding.refusals_and_hints,
        finding.six_on_a_shared_card,
        alone.dead_ends,
        alone.pass_and_play,
        alone.trouble,
        puzzles.mirror_puzzles,
        puzzles.toys,
        linked.two_on_a_cable,
        linked.teams_by_radio,
        linked.two_tables,
        linked.refusals,
        linked.seventh_player,
        classroom.many_tables,
        classroom.latecomer,
        classroom.left_alone,
        classroom.full_flash,
        touch.by_finger,
    )
}


def take(trip: str, board: str, language: str) -> Stage:
    with Stage(board, language) as stage:
        TRIPS[trip](stage)
    return stage


def hashes(trip: str, stage: Stage) -> dict[str, str]:
    """Each picture's hash, by a name that is also its path under `OUT`."""
    return {
        f"{stage.board}-{stage.language}/{trip}/{name}": hashlib.sha256(picture.tobytes()).hexdigest()[:16]
        for name, picture in stage.pictures.items()
    }


def recorded() -> dict[str, str]:
    return {name: digest for digest, name in map(str.split, HASHES.read_text().splitlines())}


def write_picture(name: str, picture: Image.Image) -> None:
    path = OUT / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)

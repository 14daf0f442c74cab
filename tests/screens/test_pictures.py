"""Every screen, pixel for pixel. After a change that is meant, run `make screens`."""

import functools
import re

import pytest

from host_tools.packing import container
from host_tools.packing.sprites import decode_sprite
from host_tools.packing.text.choice import choose
from host_tools.paths import ART, FIRMWARE, ROOT
from tests.long.tour import guide, trips

take = functools.cache(trips.take)
OFF_THE_TOUR = {
    "turn-left/28": "a touch screen's stand-in for X",
    "turn-right/28": "a touch screen's stand-in for Y",
    "replace/40": "the tip about Replace, after a long search",
    "stars2/40": "a stop that earned two stars",
}


@pytest.fixture(scope="module")
def pack():
    return container.decode(choose().interface_file).entries


def family(name):
    """One animal, digit, robot, motion or language stands for them all."""
    return re.sub(r"^(animal|digit|robot|motion/)\d|^(text)/[^/]+", r"\1\2", name)


@pytest.mark.parametrize(("board", "language"), trips.TESTED)
@pytest.mark.parametrize("trip", trips.TRIPS)
def test_the_panel_shows_what_was_recorded(trip, board, language):
    stage = take(trip, board, language)
    now = trips.hashes(trip, stage)
    then = {name: was for name, was in trips.recorded().items() if f"{board}-{language}/{trip}/" in name}
    changed = [name for name in sorted({*now, *then}) if now.get(name) != then.get(name)]
    for name, picture in zip(now, stage.pictures.values(), strict=True):
        if name in changed:
            trips.write_picture(f"changed/{name}", picture)
    assert now
    assert not changed, f"Look in {trips.OUT / 'changed'}. If they are right, run `make screens`."


def test_some_screen_shows_every_picture_and_caption(pack):
    asked = set().union(*(take(trip, *edition).asked for trip in trips.TRIPS for edition in trips.TESTED))
    unused = set(map(family, pack)) - set(map(family, asked)) - set(OFF_THE_TOUR)
    assert not unused, "Take them out of art/, or add a stop to the tour that shows them."


def test_a_picture_of_one_animal_or_digit_is_there_for_all(pack):
    for name in pack:
        if kind := re.match(r"(animal|digit|robot)\d", name):
            for number in range(10 if kind[1] == "digit" else 6):
                assert f"{kind[1]}{number}{name[kind.end() :]}" in pack


def test_every_name_in_a_screens_source_is_in_the_pack(pack):
    """The tour would crash on a missing name. This also reads the branches that it does not take."""
    sources = "".join(path.read_text() for path in (FIRMWARE / "halfseek/ui").rglob("*.py"))
    names = set(re.findall(r'"([a-z][a-z0-9%-]*/\d+)"', sources))
    assert len(names) > 20
    for name in names:
        pattern = re.compile(name.replace("%d", r"\d").replace("%s", "[a-z0-9]+"))
        assert any(map(pattern.fullmatch, pack)), name


def test_every_drawing_is_packed(pack):
    drawn = {path.name.partition(".")[0] for path in (ART / "ui").glob("*.svg")} - {"parts"}
    assert drawn <= {name.partition("/")[0] for name in pack}


def test_a_caption_on_the_back_of_a_card_fits_the_smaller_card(pack):
    on_a_cover = {
        "replace",
        "nothing",
        "deadend",
        "paused",
        "waiting",
        "your-turn",
        "cable",
        "search",
        "play-on",
    }
    for name in pack:
        if name.startswith("text/") and name.rpartition("/")[2] in on_a_cover:
            assert decode_sprite(pack[name]).width <= 188, name


def test_the_guide_shows_the_images_that_the_tour_draws():
    shown = set(re.findall(r"images/playing-(\w+)\.png", (ROOT / "docs/playing.md").read_text()))
    assert shown == set(guide.ROWS)
    assert all((guide.FOLDER / f"playing-{row}.png").is_file() for row in shown)

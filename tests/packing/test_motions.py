"""The motions that finds do, and a deck's choice of them."""

import re
import shutil

import pytest

from host_tools.deck.read import source
from host_tools.packing import deck_pack, motions
from host_tools.paths import ART, ROOT

AT_REST = bytes((128, 128, 0, 100, 100))


def frames_and_tune(entry):
    return [entry[at : at + 5] for at in range(0, 5 * motions.TICKS, 5)], entry[5 * motions.TICKS :]


def test_each_motion_starts_and_ends_at_rest_and_has_its_own_frames_and_tune():
    faults = []
    entries = motions.pack_motions(ART / "ui", faults)
    assert (faults, len(entries)) == ([], len(motions.NAMES))
    parts = [frames_and_tune(entry) for entry in entries.values()]
    for frames, tune in parts:
        assert frames[0] == AT_REST
        assert all(
            min(abs(now - rest), 180 - now) <= 2 for now, rest in zip(frames[-1], AT_REST, strict=True)
        )
        assert (
            2 * sum(map(int, re.findall(rb"\d", tune))) <= motions.TICKS + 14
        )  # over before the find has flown
    assert len({tuple(frames) for frames, _ in parts}) == len({tune for _, tune in parts}) == len(parts)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('pivot = "foot"', 'pivot = "toe"'), ("G2E2", "H2E2"), ("[7, 0,", "[70, 0,"), ("[7, 0,", "[7, 900,")],
)
def test_a_faulty_motion_is_named(tmp_path, right, wrong):
    (tmp_path / motions.SOURCE).write_text((ART / "ui" / motions.SOURCE).read_text().replace(right, wrong, 1))
    faults = []
    motions.pack_motions(tmp_path, faults)
    assert len(faults) == 1
    assert "[wobble]" in faults[0]


def test_the_standard_pack_has_the_frog_hop_the_rocket_launch_and_the_bell_ring():
    deck = deck_pack.read()
    chosen = {
        name: motions.NAMES[deck.pack.entries["motions"][1 + at]] for at, name in enumerate(deck.item_names)
    }
    assert [chosen[name] for name in ("frog", "rocket", "bell")] == ["hop", "launch", "ring"]
    assert set(chosen.values()) == set(motions.NAMES)


def test_the_entry_is_that_of_version_1():
    """A left half is upright at 180 degrees, and a flipped one at 0."""
    halves = [(180, False), (0, False), (0, True), (180, True), (270, False), (90, False)]
    assert motions.encode_choices(["hop", "wobble"], [halves]) == bytes((1, 1, 0, 0b011010, 0))


@pytest.mark.parametrize(
    ("table", "chosen", "mistake"),
    [
        ("", {}, None),
        ('[motions]\nhop = ["Red"]', {"red": "hop"}, None),
        ('[motions]\nhopp = ["red"]', {}, "there is no key 'hopp'"),
        ('[motions]\nhop = ["rde"]', {}, "there is no item 'rde'"),
        ('[motions]\nhop = "red"', {}, "a list of names"),
        ('[motions]\nhop = ["red"]\nring = ["red"]', {"red": "hop"}, "under both hop and ring"),
        ("motions = 3", {}, "a table"),
    ],
)
def test_a_deck_chooses_them_in_its_source(tmp_path, table, chosen, mistake):
    folder = shutil.copytree(ROOT / "tests/deck/samples/source-v1", tmp_path / "deck")
    with (folder / "deck.toml").open("a") as settings:
        print(table, file=settings)
    deck, mistakes = source.load(folder)
    assert deck.motions == chosen
    assert [mistake in each for each in mistakes] == ([True] if mistake else [])

"""Short runs of `make journey`."""

from dataclasses import replace
from pathlib import Path

import pytest

from halfseek.game.table import HELPED, HOP, SLIDE
from host_tools.packing import container, deck_pack
from tests.long.journey import first_slide, races, stops, travel

RELEASED_DECK = Path(__file__).parents[1] / "packing/samples/release-1/deck-240.pack"


@pytest.fixture
def smallest_deck(tmp_path):
    """Twelve cards and 24 items, and none of a pack's optional entries. The pictures are borrowed."""
    deck = deck_pack.read(RELEASED_DECK)
    entries = {name: data for name, data in deck.pack.entries.items() if name.startswith(("card/", "item/"))}
    del entries["card/240/lesson"]
    cards = [
        [replace(half, item=(2 * card + number) % 24) for number, half in enumerate(deck.halves(card, 240))]
        for card in range(12)
    ]
    for number, halves in enumerate(cards):
        entries[f"halves/240/{number}"] = b"".join(half.encode() for half in halves)
    entries["deck"] = deck_pack.encode_index(24, [[half.item for half in halves] for halves in cards])
    entries["about"] = deck_pack.encode_about("Small", deck.item_names[:24], deck.card_names[:12])
    path = tmp_path / "small.pack"
    path.write_bytes(container.encode(container.Pack(1, entries)))
    return path


def test_a_quick_child_meets_each_idea_in_turn_and_slides_by_the_third_world(micropython_program):
    reports = travel("quick", "waveshare-1.3", worlds=2)
    visits = stops(reports)
    assert len({stop["card"] for stop in visits}) == len(visits) == 16
    assert list(dict.fromkeys(stop["level"] for stop in visits))[:7] == list(range(7))
    assert list(dict.fromkeys(stop["mode"] for stop in visits)) == [HELPED, HOP, SLIDE]
    assert first_slide(reports) == 2


@pytest.mark.parametrize("child", ["slow", "masher"])
def test_a_child_who_needs_hints_gets_through_the_first_world_and_is_not_pushed_to_slide(
    micropython_program, child
):
    reports = travel(child, "picopad", worlds=1)
    assert len({stop["card"] for stop in stops(reports)}) == 8
    assert min(stop["stars"] for stop in stops(reports)) < 3
    assert first_slide(reports) is None


def test_the_smallest_deck_is_a_journey_of_two_worlds(micropython_program, smallest_deck):
    reports = travel("quick", "picopad", worlds=2, deck=smallest_deck)
    assert [stop["card"] for stop in stops(reports)] == list(range(12))
    assert len(races(reports)) == 2

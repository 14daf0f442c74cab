"""The journey's road, stars and levels, with no handheld."""

import pytest

from halfseek.ui.journey.levels import FIRST, HOPPING, LEVELS, SLIDING, Visit, stars_for
from halfseek.ui.journey.progress import Progress
from halfseek.ui.journey.worlds import World, read_worlds

BRISK, SLOW = 5 * 60, 40 * 60
FARM = World("farm", [0, 7, 3], True)


class Shelf(dict):
    """Stands for the saves, and for a pack."""

    journey_name = "journey"
    keep = dict.__setitem__

    def read(self, name):
        return self.get(name, b"")

    def find(self, name):
        return len(self.read(name))


def deck_of(*worlds, version=1):
    """The entry `worlds`, made from docs/formats.md."""
    parts = (bytes([len(cards), *cards, len(name.encode())]) + name.encode() for name, cards in worlds)
    return Shelf(worlds=bytes([version, len(worlds)]) + b"".join(parts))


def levels_after(hints, find_ticks=BRISK, progress=None):
    progress = progress or Progress(Shelf(), 0)
    levels = []
    for hinted in hints:
        progress.note_visit(Visit(0, range(3), hinted, 3 * find_ticks))
        levels.append(progress.level)
    return levels


@pytest.mark.parametrize(("cards", "sizes"), [(40, [8] * 5), (12, [6, 6]), (17, [5, 6, 6])])
@pytest.mark.parametrize("deck", [Shelf(), deck_of(("sea", [1]), version=2)], ids=["none", "too new"])
def test_a_deck_without_worlds_is_shared_out_evenly(deck, cards, sizes):
    worlds = read_worlds(deck, cards)
    assert [len(world.cards) for world in worlds] == sizes
    assert [card for world in worlds for card in world.cards] == list(range(cards))
    assert [world.scenery for world in worlds] == ["farm", "sea", "town", "safari", "dream"][: len(sizes)]
    assert all(world.ends_in_race for world in worlds)


def test_a_world_has_the_scenery_of_its_name_or_else_of_its_place():
    worlds = read_worlds(deck_of(("dream", [0, 2]), ("Космос", [1, 3])), 12)
    assert worlds == [World("dream", [0, 2], True), World("sea", [1, 3], True)]


def test_the_decks_first_card_is_the_first_stop_wherever_the_worlds_put_it():
    worlds = read_worlds(deck_of(("farm", [4, 5]), ("sea", [0]), ("town", [6])), 12)
    assert [world.cards for world in worlds] == [[0, 4, 5], [6]]


def test_a_long_world_takes_two_maps_and_one_race():
    first, second = read_worlds(deck_of(("town", range(13))), 13)
    assert first == World("town", list(range(6)), False)
    assert second == World("town", list(range(6, 13)), True)


def test_each_level_changes_the_mirror_or_the_market_but_never_both():
    for easier, harder in zip(LEVELS, LEVELS[1:], strict=False):  # noqa: RUF007
        assert easier != harder
        assert easier.mirror == harder.mirror or easier.market == harder.market


@pytest.mark.parametrize("ticks", [1, 10**6])
def test_stars_go_by_hints_and_not_by_time(ticks):
    assert [stars_for(Visit(0, range(3), hinted, ticks)) for hinted in range(4)] == [3, 2, 1, 1]
    assert [stars_for(Visit(0, range(6), hinted, ticks)) for hinted in range(7)] == [3, 2, 2, 1, 1, 1, 1]


def test_clean_stops_move_on_a_level_at_a_time_and_end_at_the_last():
    assert levels_after([0] * 18) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8, 8]


def test_one_hint_changes_nothing_and_more_ease_off():
    assert levels_after([0, 0, 0, 1, 1, 2, 3, 3]) == [1, 1, 2, 2, 2, 1, FIRST, FIRST]


def test_a_child_who_hops_slowly_is_not_sent_on_to_slide_until_that_changes():
    progress = Progress(Shelf(), 0)
    assert max(levels_after([0] * 40, SLOW, progress)) == HOPPING
    assert levels_after([0], BRISK, progress) == [SLIDING]


def test_a_stop_keeps_its_best_stars_and_its_race():
    progress = Progress(Shelf(), 0)
    progress.note_race(FARM, True)
    seen = []
    for hinted in (3, 1, 3, 0, 1):
        progress.note_visit(Visit(3, range(3), hinted, 0))
        seen.append(progress.stars(3))
    progress.note_race(FARM, False)
    assert seen == [1, 2, 2, 3, 3]
    assert progress.has_won(FARM)


def test_a_world_is_finished_by_its_race_whoever_wins():
    progress = Progress(Shelf(), 0)
    for step, card in enumerate(FARM.cards):
        assert progress.steps_done(FARM) == step
        progress.note_visit(Visit(card, range(3), 3, 0))
    assert not progress.has_finished(FARM)
    progress.note_race(FARM, False)
    assert progress.has_finished(FARM) and not progress.has_won(FARM)


def test_each_animal_keeps_its_own_journey():
    saves = Shelf()
    for animal in range(6):
        for card in range(animal):
            Progress(saves, animal).note_visit(Visit(39 - card, range(3), 0, 0))
    journeys = [Progress(saves, animal) for animal in range(6)]
    assert [(each.all_stars(), each.level) for each in journeys] == [
        (0, 0), (3, 1), (6, 1), (9, 2), (12, 2), (15, 3),
    ]  # fmt: skip


@pytest.mark.parametrize("saved", [b"\1", b"\2" * 253, b"\1" * 254])
def test_a_save_of_another_version_or_size_is_empty(saved):
    assert Progress(Shelf(journey=saved), 5).all_stars() == 0


def test_odd_bytes_in_a_save_stay_within_the_levels():
    progress = Progress(Shelf(journey=b"\1" + b"\xff" * 252), 0)
    assert levels_after([0, 3], progress=progress) == [8, 7]


def test_a_later_releases_save_is_not_written_over():
    shelf = Shelf(journey=b"\2" + b"\1" * 300)
    levels_after([0], progress=Progress(shelf, 0))
    assert shelf["journey"] == b"\2" + b"\1" * 300

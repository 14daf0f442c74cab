"""How the mirror moves, on every half of the standard deck."""

from types import SimpleNamespace

import pytest

from halfseek.game.table import HELPED, HOP, SLIDE
from halfseek.gfx.halves import read_halves
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, X, Y
from halfseek.ui.play.mirror import Mirror
from host_tools.packing import deck_pack

OPPOSITE = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}


@pytest.fixture(scope="module", params=[204, 240])
def cards(request):
    size = request.param
    entries = deck_pack.read(None, size).pack.entries
    return [
        SimpleNamespace(card_size=size, halves=read_halves(entries[f"halves/{size}/{card}"]))
        for card in range(40)
    ]


def hold(mirror, key=0, ticks=1):
    for tick in range(ticks):
        right, down = (key == RIGHT) - (key == LEFT), (key == DOWN) - (key == UP)
        mirror.steer(
            SimpleNamespace(held=key, stepped=0 if tick else key, push_x=16 * right, push_y=16 * down)
        )


def tap(mirror, key):
    hold(mirror, key, 2)
    hold(mirror, ticks=8)


def pose(mirror):
    return mirror.x, mirror.y, mirror.angle


def on_every_half(cards, mode):
    for card in cards:
        for half in range(len(card.halves)):
            mirror = Mirror(card.halves, card.card_size, mode)
            mirror.rest_on(half, 0)
            yield card, half, mirror


def test_it_settles_on_any_cut_edge_from_a_few_pixels_and_a_step_away(cards):
    for card, half, on_it in on_every_half(cards, SLIDE):
        mirror = Mirror(card.halves, card.card_size, SLIDE)
        mirror.set_free(on_it.x + 2, on_it.y - 2, on_it.angle - 20)
        tap(mirror, Y)
        assert (mirror.half, pose(mirror)) == (half, pose(on_it))


def test_facing_away_on_a_cut_it_turns_round_unless_it_faces_another_half(cards):
    turned_round = 0
    for _, half, mirror in on_every_half(cards, SLIDE):
        backwards = mirror.angle + 180
        mirror.set_free(mirror.x, mirror.y, backwards)
        assert mirror.settle()
        turned_round += mirror.half == half
        assert mirror.half == half or abs((mirror.angle - backwards + 180) % 360 - 180) <= 24
    assert turned_round > 200


def test_it_does_not_settle_across_a_cut(cards):
    for _, half, mirror in on_every_half(cards, SLIDE):
        mirror.set_free(mirror.x, mirror.y, mirror.angle + 30)
        mirror.settle()
        assert mirror.half != half


@pytest.mark.parametrize("key", [UP, DOWN, LEFT, RIGHT, X, Y])
def test_settling_never_traps_it_however_small_the_taps(cards, key):
    for card, half, mirror in on_every_half(cards[::4], SLIDE):
        start = pose(mirror)
        for _ in range(6):
            tap(mirror, key)
        assert pose(mirror) != start, (card, half)


def test_a_nudge_and_a_nudge_back_settles_again(cards):
    for _, half, mirror in on_every_half(cards[::4], SLIDE):
        tap(mirror, X)
        if mirror.half is None:
            tap(mirror, Y)
            assert mirror.half == half


def test_it_speeds_up_when_held_and_stays_on_the_card(cards):
    mirror = Mirror(cards[0].halves, cards[0].card_size, SLIDE)
    mirror.set_free(10, 10, 0)
    places = [10]
    for _ in range(4):
        hold(mirror, RIGHT, 10)
        places.append(mirror.x)
    assert places[1] == 20
    assert places[4] - places[3] == 30
    hold(mirror, RIGHT, 200)
    assert mirror.x == cards[0].card_size - 10


def test_the_opposite_push_always_hops_back(cards):
    for _, half, mirror in on_every_half(cards, HOP):
        for key, back in OPPOSITE.items():
            tap(mirror, key)
            if mirror.half != half:
                tap(mirror, back)
                assert mirror.half == half


def test_hop_walks_round_four_sides_of_which_one_is_the_cut_and_stays_on_the_card(cards):
    for card, half, mirror in on_every_half(cards, HOP):
        start = pose(mirror)
        mirror.rest_on(half, 2)
        sides = []
        for _ in range(3):
            assert 20 <= min(mirror.x, mirror.y) <= max(mirror.x, mirror.y) <= card.card_size - 20
            tap(mirror, Y)
            sides.append(mirror.side)
        assert sides == [4, 6, 0]
        assert pose(mirror) == start


def test_a_helped_mirror_is_always_on_a_cut(cards):
    mirror = Mirror(cards[0].halves, cards[0].card_size, HELPED)
    for key in (X, RIGHT, Y, DOWN, LEFT, UP):
        tap(mirror, key)
        assert mirror.half is not None
        assert mirror.side == 0

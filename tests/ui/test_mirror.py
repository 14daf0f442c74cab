"""How the mirror moves, on every half of the standard deck."""

import copy
import math
from itertools import product

import pytest

from halfseek.game.table import HELPED, HOP, SLIDE
from halfseek.gfx.halves import Half, middle_of
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, X, Y
from halfseek.ui.play.mirror import Mirror
from tests.ui.thumb import hold, on_every_half, pose, tap

OPPOSITE = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}


def from_cut(half, x, y):
    """How far a point is into a half, and along its cut."""
    across, down = math.cos(math.radians(half.angle)), math.sin(math.radians(half.angle))
    return (x - half.x) * across + (y - half.y) * down, (y - half.y) * across - (x - half.x) * down


def is_covered(half, mirror):
    """Whether a child would see the whole of this half, made whole, in the moving glass."""
    off, along = from_cut(half, mirror.x, mirror.y)
    turn = (mirror.angle - half.angle + 180) % 360 - 180
    return abs(off) <= 4.5 and abs(turn) <= 10 and abs(along) + half.length / 2 <= mirror.reach + 5


def test_no_half_is_refused_at_the_furthest_poses_where_the_glass_covers_it(cards):
    tried = 0
    for card, number, mirror in on_every_half(cards, SLIDE):
        half = card.halves[number]
        across, down = math.cos(math.radians(half.angle)), math.sin(math.radians(half.angle))
        mirror.set_free(*pose(mirror))
        slack = abs(mirror.reach - half.length / 2)  # a longer half is tried wherever it fills the glass
        for along, off, turn in product((-slack, slack), (-3, 0, 3), (-7, 0, 7)):
            x, y = round(half.x + off * across - along * down), round(half.y + off * down + along * across)
            mirror.set_free(x, y, half.angle + turn)
            if (mirror.x, mirror.y) != (x, y):
                continue  # that is off the card
            covered = [other for other, each in enumerate(card.halves) if is_covered(each, mirror)]
            assert mirror.settle(), (number, x, y)
            # Two small halves on one line may both be whole, and then either is right.
            assert mirror.half in {number, *covered}, (number, x, y)
            tried += 1
    assert tried > 9000


def test_a_whole_wins_over_a_half_that_is_only_partly_covered():
    heart, bell = Half(0, 100, 70, 24, 14, 0, b""), Half(1, 100, 115, 60, 30, 0, b"")
    mirror = Mirror([heart, bell], 204, SLIDE)
    mirror.set_free(100, 95, 0)  # on the bell's cut, and well past the end of the heart's
    assert mirror.settle()
    assert mirror.whole() == heart.item


@pytest.mark.parametrize("mode", [SLIDE, HOP, HELPED])
def test_the_half_that_stands_back_to_back_is_two_presses_away_at_most(cards, mode):
    pairs = 0
    for card, _, mirror in on_every_half(cards, mode):
        for other, half in enumerate(card.halves):
            off, along = from_cut(half, mirror.x, mirror.y)
            facing_away = abs((half.angle - mirror.angle) % 360 - 180) <= 15
            if facing_away and abs(off) <= 8 and abs(along) <= max(half.length / 2, mirror.reach):
                pairs += 1
                reached = set()
                for keys in product((X, Y), (0, X, Y)):
                    tried = copy.copy(mirror)
                    for key in keys:
                        tap(tried, key)
                    reached.add((tried.half, tried.side))
                assert (other, 0) in reached
    assert pairs > 50


@pytest.mark.parametrize("mode", [HOP, HELPED])
def test_a_hopping_mirror_that_a_pointer_drops_always_finds_a_half(cards, mode):
    for card, half, mirror in on_every_half(cards[::8], mode):
        mirror.set_free(*middle_of(card.halves[half]), mirror.angle + 60)
        assert mirror.settle()
        assert mirror.half is not None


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
            assert 30 <= min(mirror.x, mirror.y) <= max(mirror.x, mirror.y) <= card.card_size - 30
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

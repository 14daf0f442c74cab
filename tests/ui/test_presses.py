"""What a find costs in presses, for a player who has already spotted it. `pytest -s` prints the figures.

The player uses one key at a time, only taps X and Y, and lets go of the stick a little late. Each
find starts where the last one left the mirror.
"""

import copy
import random
import statistics
from types import SimpleNamespace

import pytest

from halfseek.game.table import CUT_EDGE, HOP, SLIDE, SLOTS
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, X, Y
from halfseek.ui.play.market import HOME, Market, step_market
from halfseek.ui.play.mirror import Mirror, turn_between
from tests.ui.thumb import hold, tap

WAYS = (UP, DOWN, LEFT, RIGHT)
PRESSES_OF_A = 2
GIVE_UP = 40


def pushes_to_each_slot(panel_width, card_size):
    scene = SimpleNamespace(width=panel_width, store=SimpleNamespace(card_size=card_size), mark=tuple)
    cells = Market(scene).cells
    pushes = {HOME: 0}
    for here in (queue := [HOME]):
        for way in WAYS:
            if (there := step_market(cells, here, way)) not in pushes:
                pushes[there] = pushes[here] + 1
                queue.append(there)
    return [pushes[slot] for slot in range(SLOTS)]


@pytest.mark.parametrize("layout", [(240, 204), (320, 204), (320, 240)])
def test_any_small_card_is_claimed_in_four_presses_with_the_a(layout):
    assert max(pushes_to_each_slot(*layout)) == 3


def slide_to(mirror, goal, chance):
    half = mirror.halves[goal]
    for presses in range(GIVE_UP):
        if mirror.half == goal:
            return presses
        # The player lays the line along the cut, whichever way round is nearer.
        turn = turn_between(2 * mirror.angle, 2 * half.angle) // 2
        right, down = half.x - mirror.x, half.y - mirror.y
        backwards = abs(turn_between(mirror.angle + 180, half.angle)) < 15
        if backwards and mirror.half is not None and max(abs(right), abs(down)) < max(16, half.length / 2):
            tap(mirror, chance.choice((X, Y)))  # it has made the wrong one of two whole
        elif max(abs(right), abs(down)) > 6:
            axis, keys = ("x", (LEFT, RIGHT)) if abs(right) > abs(down) else ("y", (UP, DOWN))
            forward = getattr(half, axis) > getattr(mirror, axis)
            for tick in range(200):
                hold(mirror, keys[forward], pressed=not tick)
                if (getattr(half, axis) - getattr(mirror, axis)) * (1 if forward else -1) <= 2:
                    break
            hold(mirror, keys[forward], chance.randrange(3), pressed=False)
            hold(mirror, ticks=8)
        else:
            tap(mirror, Y if turn > 0 else X)
    return GIVE_UP


def hop_to(mirror, goal, _):
    """By the fewest hops, and then round the half by the shorter way."""
    seen = set()
    for hops, here in (queue := [(0, mirror)]):
        if here.half == goal:
            vars(mirror).update(vars(here))
            break
        for way in WAYS:
            tap(there := copy.copy(here), way)
            if (here.half, there.half) not in seen:
                seen.add((here.half, there.half))
                queue.append((hops + 1, there))
    assert mirror.half == goal
    while mirror.side != CUT_EDGE:
        tap(mirror, X if mirror.side < 4 else Y)
        hops += 1
    return hops


@pytest.mark.parametrize(("mode", "go_to", "most"), [(SLIDE, slide_to, 10), (HOP, hop_to, 8)])
def test_the_median_find_takes_few_presses(cards, mode, go_to, most):
    size = cards[0].card_size
    in_market = pushes_to_each_slot(240 if size == 204 else 320, size)
    chance = random.Random(1)
    finds = []
    for card in cards:
        mirror = Mirror(card.halves, size, mode)
        for goal in chance.sample(range(len(card.halves)), len(card.halves)):
            finds.append(go_to(mirror, goal, chance) + PRESSES_OF_A + chance.choice(in_market))
    print(f"{len(finds)} finds at {size} px: median {statistics.median(finds)}, most {max(finds)}")
    assert statistics.median(finds) <= most
    assert max(finds) < GIVE_UP

"""Where the hopping mirror goes from each half, for a push up, down, left and right.

On a device the mirror starts on half 0, and the push opposite to the last hop returns to the half
it came from, whatever the table says. `stranded` explores the table under that rule.
"""

import math
from collections.abc import Sequence

Point = tuple[float, float]
Targets = list[list[int | None]]
_State = tuple[int, int, int]  # the half, the half before it, the push that led here

_PUSHES = ((0, -1), (0, 1), (-1, 0), (1, 0))  # a push's opposite is its index ^ 1
_NO_PUSH = -1
_WIDEST_DEGREES = 75
_SIDEWAYS_COST = 2


def plan(centres: Sequence[Point]) -> Targets:
    """The nearest half in each direction, changed where that would strand the mirror."""
    halves = range(len(centres))
    costs = {
        (start, push, end): cost
        for start in halves
        for push in range(len(_PUSHES))
        for end in halves
        if (cost := _cost(centres[start], centres[end], push)) is not None
    }
    hops = sorted(costs, key=costs.__getitem__)
    targets: Targets = [[None] * len(_PUSHES) for _ in halves]
    for start, push, end in reversed(hops):
        targets[start][push] = end
    while (lost := stranded(targets)) and _mend(targets, lost, hops):
        pass
    return targets


def stranded(targets: Targets) -> set[int]:
    """The halves that cannot be reached from the start, or from somewhere the mirror can get to."""
    moves: dict[_State, list[_State]] = {}
    waiting = [(0, 0, _NO_PUSH)]
    while waiting:
        half, before, last_push = state = waiting.pop()
        if state not in moves:
            ends = [before if push ^ 1 == last_push else end for push, end in enumerate(targets[half])]
            moves[state] = [(end, half, push) for push, end in enumerate(ends) if end is not None]
            waiting += moves[state]
    reach = {state: 1 << state[0] for state in moves}
    grew = True
    while grew:
        grew = False
        for state, following in moves.items():
            for after in following:
                if reach[after] & ~reach[state]:
                    reach[state] |= reach[after]
                    grew = True
    return {half for half in range(len(targets)) if any(not bits >> half & 1 for bits in reach.values())}


def _mend(targets: Targets, lost: set[int], hops: list[tuple[int, int, int]]) -> bool:
    """Redirect the most natural hop that strands fewer halves."""
    for start, push, end in hops:
        if end in lost:
            old, targets[start][push] = targets[start][push], end
            if len(stranded(targets)) < len(lost):
                return True
            targets[start][push] = old
    return False


def _cost(start: Point, end: Point, push: int) -> int | None:
    x, y = end[0] - start[0], end[1] - start[1]
    push_x, push_y = _PUSHES[push]
    ahead, aside = round(x * push_x + y * push_y), round(abs(x * push_y - y * push_x))
    if ahead <= 0 or math.degrees(math.atan2(aside, ahead)) > _WIDEST_DEGREES:
        return None
    return ahead + _SIDEWAYS_COST * aside

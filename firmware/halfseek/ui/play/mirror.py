"""The player's mirror: how the keys move it, and where it rests. `glass.py` has its look.

Its pose is the middle of its line and an angle that points from the line to the side that is
kept; the glass is on the other side. `half` is the number of the half that it rests on, or None,
and `side` counts eighths of a turn from that half's cut edge.
"""

from halfseek.game.table import CUT_EDGE, HELPED, HOP, SLIDE
from halfseek.gfx.angles import sine
from halfseek.gfx.halves import NO_HOP, middle_of
from halfseek.gfx.part import Part
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, X, Y
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.halves import Half
    from halfseek.hw.keys import Keys

_WAYS = (UP, DOWN, LEFT, RIGHT)  # as in `Half.hops`
_TURN_DEGREES = const(15)
_REST_TICKS = const(5)
_SPEED_UP_TICKS = const(14)  # a pixel a tick at first, and one more after each of these
_TOP_SPEED = const(3)
_MARGIN_PX = const(4)
_GONE_PX = const(24)
_FAR_GONE_PX = const(58)
_EDGE_PX = const(10)
# This near to a cut, the mirror settles on it.
_SETTLE_PX = const(9)
_SETTLE_DEGREES = const(24)
# This near, a half that the glass covers looks whole already.
_WHOLE_PX = const(4)
_WHOLE_DEGREES = const(10)
# What is added to a miss, so that each kind of settling gives way to the one before.
_NOT_YET_WHOLE = const(100)
_BACKWARDS = const(200)
_WON = const(300)
_FAR = const(999)


def turn_between(start: int, end: int) -> int:
    return (end - start + 180) % 360 - 180


class Mirror:
    def __init__(self, halves: "list[Half]", card_size: int, mode: int) -> None:
        self.halves = halves
        self._limit = card_size
        self.mode = mode
        self.part = Part()  # of the scene, for `glass.py`
        self.won = b""  # the items whose halves it passes over, where it has a choice
        # In motion the glass is small, so it hides little. At rest it opens to fit the whole item.
        self._span = self._limit // 6
        self._moving_ticks = self._resting_ticks = self._way_back = self._last_miss = 0
        self._push = self._passed = self._last_flip = 0
        self._came_from: "int | None" = None
        self._leaving: "int | None" = None
        # It starts aside, with its glass over the card's margin and not over the picture's middle.
        self.set_free(self._limit - self._span - 16, self._limit >> 1, 180)
        if mode != SLIDE:
            self._arrive(0)

    def whole(self) -> "int | None":
        """The item that the glass completes."""
        return None if self.half is None or self.side != CUT_EDGE else self.halves[self.half].item

    def set_free(self, x: int, y: int, angle: int) -> None:
        """Put it anywhere on the card, resting on nothing."""
        self._put(self._on_card(x), self._on_card(y), angle, self._span, self._span)
        self.half: "int | None" = None
        self.side = CUT_EDGE

    def rest_on(self, half: int, side: int) -> None:
        _, x, y, length, depth, angle, _ = self.halves[half]
        most = self._limit >> 2  # no half is deeper, nor longer than twice this
        if side != CUT_EDGE:
            # Stand against the half's box. Halves are roundish, so a corner is cut a little short.
            straight = abs(sine(45 * side + 90))
            sideways = abs(sine(45 * side))
            extent = (straight * depth + sideways * length) * (8 if side & 1 else 10) // 10 >> 14
            x += depth * sine(angle + 90) - extent * sine(angle + 45 * side + 90) >> 15
            y += depth * sine(angle) - extent * sine(angle + 45 * side) >> 15
            x = self._on_card(x, 3 * _EDGE_PX)
            y = self._on_card(y, 3 * _EDGE_PX)
            length = straight * length + sideways * depth >> 14
            depth = extent
        self._put(x, y, angle + 45 * side, min(length + 1 >> 1, most), min(depth, most))
        self.half = self._leaving = half
        self.side = side
        self._last_miss = 0

    def steer(self, keys: "Keys") -> bool:
        """Follow the keys for one tick, and say whether the pose changed."""
        turn = bool(keys.stepped & Y) - bool(keys.stepped & X) if keys.stepped else 0
        if turn and self._flip(turn):
            return True
        if self.mode == SLIDE:
            return self._slide(keys, turn)
        if self.half is None:  # a pointer is carrying it
            return False
        if turn and self.mode == HOP:
            self.rest_on(self.half, self.side + 2 * turn & 7)
            return True
        return self._hop(self.half, keys.stepped)

    def settle(self) -> bool:
        """Come to rest on a cut edge, if one is near. A mirror that hops always finds a half."""
        self._leaving = None
        self._passed = 0
        if self._settle_after_push() or self.mode == SLIDE:
            return self.half is not None
        middles = map(middle_of, self.halves)
        distances = [abs(x - self.x) + abs(y - self.y) for x, y in middles]
        self._arrive(distances.index(min(distances)))
        return True

    def beside(self, reach: int) -> "tuple[int, int]":
        """Where on the card a square that reaches so far can lie next to the find."""
        size = self._limit
        gap = max(self.reach, self.depth) + reach + 6
        x = self.x
        y = self.y
        if abs(2 * x - size) >= abs(2 * y - size) or max(x, size - x) >= gap + reach:
            x += gap if 2 * x < size else -gap
        else:
            y += gap if 2 * y < size else -gap
        return self._on_card(x, reach), self._on_card(y, reach)

    def _settle_after_push(self) -> bool:
        self._resting_ticks = 0
        if self._leaving is not None:
            left = self.halves[self._leaving]
            if self._miss(left) == _FAR and self._gap(left) > _GONE_PX:
                self._leaving = None
        nearest = None
        least_miss = _FAR
        for half in range(len(self.halves)):
            miss = self._miss(self.halves[half])
            # Each push that leads further from the half just left is let stand, or small pushes
            # could never get away. One that leads back settles again.
            if half == self._leaving:
                leads_away = miss >= self._last_miss
                self._last_miss = miss
                if leads_away:
                    continue
            elif self._passed >> half & 1:
                continue  # or two close halves could hand the mirror to and fro for ever
            if miss < least_miss:
                nearest = half
                least_miss = miss
        if nearest is not None:
            self.rest_on(nearest, CUT_EDGE)
        return nearest is not None

    def _on_card(self, place: int, edge: int = _EDGE_PX) -> int:
        far_edge = self._limit - edge
        return edge if place < edge else far_edge if place > far_edge else place

    def _put(self, x: int, y: int, angle: int, reach: int, depth: int) -> None:
        self.x = x
        self.y = y
        self.angle = angle % 360
        self.reach = reach + _MARGIN_PX
        self.depth = depth + _MARGIN_PX
        self._fine_x = self._fine_y = 8  # sixteenths of a pixel, for a gently pushed stick

    def _slide(self, keys: "Keys", turn: int) -> bool:
        if not (keys.push_x or keys.push_y or turn):
            self._moving_ticks = 0
            if self._resting_ticks and not keys.held & (X | Y):
                self._resting_ticks -= 1
                return not self._resting_ticks and self._settle_after_push()
            return False
        push = (turn * 64 + keys.push_y) * 64 + keys.push_x
        if push != self._push or self._moving_ticks > _SPEED_UP_TICKS:
            self._push = push
            self._passed = 0
        if self.half is not None:
            self._passed |= 1 << self.half
        elif self._leaving is not None and self._gap(self.halves[self._leaving]) > _FAR_GONE_PX:
            self._leaving = None  # if it comes back from here, that is on purpose
        speed = min(1 + self._moving_ticks // _SPEED_UP_TICKS, _TOP_SPEED)
        self._moving_ticks += 1
        self._last_flip = 0
        self._resting_ticks = _REST_TICKS
        fine_x = self._fine_x + speed * keys.push_x
        fine_y = self._fine_y + speed * keys.push_y
        self.set_free(self.x + (fine_x >> 4), self.y + (fine_y >> 4), self.angle + turn * _TURN_DEGREES)
        self._fine_x = fine_x & 15
        self._fine_y = fine_y & 15
        return True

    def _miss(self, half: "Half") -> int:
        """How far the mirror is from a half's cut edge, or _FAR when it is too far to settle."""
        turn = abs(turn_between(self.angle, half.angle))
        miss = _NOT_YET_WHOLE
        left = self._leaving
        if turn >= 180 - _SETTLE_DEGREES and (left is None or self._gap(half) < self._gap(self.halves[left])):
            # On the cut but facing away, the half vanishes and a child is lost. So it settles too,
            # turned round, unless another half is faced as it is, or it is still nearer to the last.
            turn = 180 - turn
            miss = _BACKWARDS
        if turn > _SETTLE_DEGREES:
            return _FAR
        off = abs(self._from_cut(half, 0))
        along = abs(self._from_cut(half, 90))
        covered = along + half.length // 2 <= self._span + _MARGIN_PX + _WHOLE_PX
        if off > _SETTLE_PX or not (covered or 2 * along <= half.length + _SETTLE_PX):
            return _FAR
        if covered and off <= _WHOLE_PX and turn <= _WHOLE_DEGREES and miss != _BACKWARDS:
            miss = 0
        return miss + 2 * off + along + turn + _WON * (half.item in self.won)

    def _gap(self, half: "Half") -> int:
        gap: int = abs(self.x - half.x) + abs(self.y - half.y)
        return gap

    def _from_cut(self, half: "Half", degrees: int) -> int:
        """The mirror's distance from the middle of a cut: into the half at 0, and along the cut at 90."""
        degrees += half.angle
        distance: int = (self.x - half.x) * sine(degrees + 90) + (self.y - half.y) * sine(degrees)
        return distance + 8192 >> 14

    def _flip(self, turn: int) -> bool:
        """Turn right round, onto a half that stands back to back with this one.

        Where two do, each key has its own. A sliding mirror turns on as usual at the same key again.
        """
        if self.half is None or self.side != CUT_EDGE or (turn == self._last_flip and self.mode == SLIDE):
            return False
        length = self.halves[self.half].length
        behind = None
        furthest = -_FAR
        for number in range(len(self.halves)):
            half = self.halves[number]
            if (
                abs(turn_between(self.angle + 180, half.angle)) <= _SETTLE_DEGREES
                and half.item not in self.won
            ):
                along = turn * self._from_cut(half, 90)
                touching = abs(self._from_cut(half, 0)) <= _SETTLE_PX
                if touching and 2 * abs(along) < length + half.length - _SETTLE_PX and along > furthest:
                    behind = number
                    furthest = along
        if behind is None:
            return False
        self.rest_on(behind, CUT_EDGE)
        self._last_flip = turn
        self._came_from = None
        return True

    def _hop(self, half: int, stepped: int) -> bool:
        for index in range(len(_WAYS)):
            way = _WAYS[index]
            if stepped & way:
                target = self.halves[half].hops[index]
                if way == self._way_back and self._came_from is not None:
                    target = self._came_from
                if target != NO_HOP:
                    self._came_from = half
                    self._way_back = _WAYS[index ^ 1]
                    self._arrive(target)
                    return True
        return False

    def _arrive(self, half: int) -> None:
        # A hop keeps the mirror's direction as nearly as it can, so it gives nothing away.
        quarters = (turn_between(self.halves[half].angle, self.angle) + 45) // 90
        self.rest_on(half, CUT_EDGE if self.mode == HELPED else 2 * quarters % 8)

"""The player's mirror: how the keys move it, where it rests, and how it looks.

Its pose is the middle of its line and an angle that points from the line to the side that is
kept; the glass is on the other side. `half` is the half it rests on, or -1, and `side` counts
eighths of a turn from that half's cut edge.
"""

from halfseek.gfx.angles import sine
from halfseek.gfx.scene import CLEAR, PAINT, SILVER, Scene
from halfseek.gfx.store import Store
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, Keys, X, Y
from halfseek.portable import const
from halfseek.ui.colours import GLASS, PLUM, STEEL, SUN, WHITE

SLIDE = const(0)
HOP = const(1)
HELPED = const(2)

# A half's record in a pack: docs/formats.md.
_HALF_BYTES = const(12)
_X = const(1)
_Y = const(2)
_LENGTH = const(3)
_DEPTH = const(4)
_ANGLE = const(6)
_HOPS = const(8)
_NO_HOP = const(255)

_TURN_DEGREES = const(15)
_SETTLE_PX = const(8)
_REST_TICKS = const(5)
_SPEED_UP_TICKS = const(14)  # a pixel a tick at first, and one more after each of these
_TOP_SPEED = const(3)
_MARGIN_PX = const(4)
_FRAME_PX = const(3)
_GONE_PX = const(24)
_EDGE_PX = const(8)
_BACKWARDS = const(200)
_FAR = const(999)


def _turn_between(start: int, end: int) -> int:
    return (end - start + 180) % 360 - 180


class Mirror:
    def __init__(self, store: Store, mode: int) -> None:
        """Put a mirror on the card that is in the store."""
        self._halves = halves = store.halves
        self._limit = store.card_size
        self.mode = mode
        self.count = len(halves) // _HALF_BYTES
        # In motion the glass is small, so it hides little. At rest it opens to fit the whole item.
        self._span = self._limit // 6
        self._moving_ticks = self._resting_ticks = self._way_back = self._last_miss = 0
        self._push = self._passed = 0
        self._came_from = self._leaving = -1
        # It starts aside, with its glass over the card's margin and not over the picture's middle.
        self.set_free(self._limit - self._span - 16, self._limit >> 1, 180)
        if mode != SLIDE:
            self._arrive(0)

    def item(self, half: int) -> int:
        return self._halves[half * _HALF_BYTES]

    def set_free(self, x: int, y: int, angle: int) -> None:
        self._put(x, y, angle, self._span, self._span)
        self.half = -1
        self.side = 0

    def let_go(self) -> None:
        """After a take, a sliding mirror opens out again, to show that the search goes on."""
        if self.mode == SLIDE:
            self.set_free(self.x, self.y, self.angle)

    def rest_on(self, half: int, side: int) -> None:
        halves = self._halves
        at = half * _HALF_BYTES
        x = halves[at + _X]
        y = halves[at + _Y]
        length = halves[at + _LENGTH]
        depth = halves[at + _DEPTH]
        angle = self._cut_angle(half)
        most = self._limit >> 2  # no half is deeper, nor longer than twice this
        if side:
            # Stand against the half's box. Halves are roundish, so a corner is cut a little short.
            straight = abs(sine(45 * side + 90))
            sideways = abs(sine(45 * side))
            extent = (straight * depth + sideways * length) * (8 if side & 1 else 10) // 10 >> 14
            x += depth * sine(angle + 90) - extent * sine(angle + 45 * side + 90) >> 15
            y += depth * sine(angle) - extent * sine(angle + 45 * side) >> 15
            length = straight * length + sideways * depth >> 14
            depth = extent
        self._put(x, y, angle + 45 * side, min(length + 1 >> 1, most), min(depth, most))
        self.half = half
        self.side = side

    def steer(self, keys: Keys) -> bool:
        """Follow the keys for one tick, and say whether the pose changed."""
        turn = bool(keys.stepped & Y) - bool(keys.stepped & X)
        if self.mode == SLIDE:
            return self._slide(keys, turn)
        if turn and self.mode == HOP:
            self.rest_on(self.half, self.side + turn & 7)
            return True
        return self._hop(keys.stepped)

    def settle(self) -> bool:
        """Come to rest on a cut edge, if one is near."""
        self._resting_ticks = 0
        if self._leaving >= 0 and self._miss(self._leaving) == _FAR:
            at = self._leaving * _HALF_BYTES
            if abs(self.x - self._halves[at + _X]) + abs(self.y - self._halves[at + _Y]) > _GONE_PX:
                self._leaving = -1
        nearest = -1
        least_miss = _FAR
        for half in range(self.count):
            miss = self._miss(half)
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
        if nearest >= 0:
            self.rest_on(nearest, 0)
        return nearest >= 0

    def describe(self, scene: Scene, silvered: bool, wiggle: int = 0) -> None:
        x = self.x + wiggle
        y = self.y
        angle = self.angle
        reach = self.reach
        back = -self.depth
        # Light and dark together show on any picture.
        scene.slab(PAINT, x, y, angle, reach + _FRAME_PX + 2, back - _FRAME_PX - 2, 0, WHITE)
        scene.slab(PAINT, x, y, angle, reach + _FRAME_PX, back - _FRAME_PX, 0, STEEL)
        scene.slab(SILVER if silvered else CLEAR, x, y, angle, reach, back, 0, GLASS)
        if self.half < 0 or not silvered:  # a line would be a seam through the whole item
            scene.slab(PAINT, x, y, angle, reach, -3, 0, STEEL)
        across = sine(angle + 90)
        down = sine(angle)
        if self.half < 0 and silvered:
            # A streak of light across a far corner says that this is glass.
            streak_x = x + ((back + 13) * across + (reach - 13) * down >> 14)
            streak_y = y + ((back + 13) * down - (reach - 13) * across >> 14)
            scene.slab(PAINT, streak_x, streak_y, (angle + 45) % 360, 15, -4, 0, WHITE)
        along_x = -(reach + 2) * down >> 14
        along_y = (reach + 2) * across >> 14
        # The knobs mark the line's ends, and light up when a claim can be made.
        scene.box(x + along_x, y + along_y, 12, 12, PLUM if self.half >= 0 else STEEL, 6)
        scene.box(x - along_x, y - along_y, 12, 12, PLUM if self.half >= 0 else STEEL, 6)
        if self.half >= 0:
            scene.box(x + along_x, y + along_y, 8, 8, SUN, 4)
            scene.box(x - along_x, y - along_y, 8, 8, SUN, 4)

    def adorn(self, scene: Scene, picture: str, along: int, span: int) -> None:
        """A sticker on the frame's far edge, `along` parts in `span` of the way to its end."""
        along = along * self.reach // span
        across = sine(self.angle + 90)
        down = sine(self.angle)
        x = self.x - (self.depth * across + along * down >> 14)
        scene.picture(picture, x, self.y - (self.depth * down - along * across >> 14))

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
        return max(reach, min(size - reach, x)), max(reach, min(size - reach, y))

    def middle(self, half: int, axis: int) -> int:
        """A half's centre: x for axis 0, y for axis 1."""
        at = half * _HALF_BYTES
        inward = sine(self._cut_angle(half) + (0 if axis else 90))
        return self._halves[at + _X + axis] + (self._halves[at + _DEPTH] * inward >> 15)

    def _put(self, x: int, y: int, angle: int, reach: int, depth: int) -> None:
        self.x = x
        self.y = y
        self.angle = angle % 360
        self.reach = reach + _MARGIN_PX
        self.depth = depth + _MARGIN_PX
        self._fine_x = self._fine_y = 8  # sixteenths of a pixel, for a gently pushed stick

    def _slide(self, keys: Keys, turn: int) -> bool:
        if not (keys.push_x or keys.push_y or turn):
            self._moving_ticks = 0
            if self._resting_ticks and not keys.held & (X | Y):
                self._resting_ticks -= 1
                return not self._resting_ticks and self.settle()
            return False
        push = (turn * 64 + keys.push_y) * 64 + keys.push_x
        if push != self._push or self._moving_ticks > _SPEED_UP_TICKS:
            self._push = push
            self._passed = 0
        if self.half >= 0:
            self._passed |= 1 << self.half
            self._leaving = self.half
            self._last_miss = 0
        elif self._moving_ticks > _SPEED_UP_TICKS:
            self._leaving = -1  # a long push that ends nearby has come back on purpose
        speed = min(1 + self._moving_ticks // _SPEED_UP_TICKS, _TOP_SPEED)
        self._moving_ticks += 1
        self._resting_ticks = _REST_TICKS
        fine_x = self._fine_x + speed * keys.push_x
        fine_y = self._fine_y + speed * keys.push_y
        self.set_free(
            max(_EDGE_PX, min(self._limit - _EDGE_PX, self.x + (fine_x >> 4))),
            max(_EDGE_PX, min(self._limit - _EDGE_PX, self.y + (fine_y >> 4))),
            self.angle + turn * _TURN_DEGREES,
        )
        self._fine_x = fine_x & 15
        self._fine_y = fine_y & 15
        return True

    def _miss(self, half: int) -> int:
        """How far the mirror is from a half's cut edge, or _FAR when it is too far to settle."""
        angle = self._cut_angle(half)
        turn = abs(_turn_between(self.angle, angle))
        if turn >= 180 - _TURN_DEGREES and self._leaving < 0:
            # On the cut but facing away, the half vanishes and a child is lost. So it settles too,
            # turned round, unless another half is faced as it is, or it is on its way from one.
            turn = _BACKWARDS
        elif turn > _TURN_DEGREES:
            return _FAR
        at = half * _HALF_BYTES
        x = self.x - self._halves[at + _X]
        y = self.y - self._halves[at + _Y]
        off = abs(x * sine(angle + 90) + y * sine(angle)) >> 14
        along = abs(y * sine(angle + 90) - x * sine(angle)) >> 14
        if off > _SETTLE_PX or 2 * along > self._halves[at + _LENGTH] + _SETTLE_PX:
            return _FAR
        return 2 * off + along + turn

    def _hop(self, stepped: int) -> bool:
        for way in range(4):
            if stepped & (UP | DOWN | LEFT | RIGHT) & 1 << way:
                target = self._halves[self.half * _HALF_BYTES + _HOPS + way]
                if way == self._way_back and self._came_from >= 0:
                    target = self._came_from
                if target != _NO_HOP:
                    self._came_from = self.half
                    self._way_back = way ^ 1
                    self._arrive(target)
                    return True
        return False

    def _arrive(self, half: int) -> None:
        # A hop keeps the mirror's direction as nearly as it can, so it gives nothing away.
        eighths = (_turn_between(self._cut_angle(half), self.angle) + 22) // 45
        self.rest_on(half, 0 if self.mode == HELPED else eighths & 7)

    def _cut_angle(self, half: int) -> int:
        at = half * _HALF_BYTES + _ANGLE
        return self._halves[at] | self._halves[at + 1] << 8

"""The hand, which shows the next key to press on the way to a find."""

from halfseek.game.table import CUT_EDGE, SLIDE
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import CREAM, PLUM, WHITE
from halfseek.ui.play.mirror import turn_between

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.halves import Half
    from halfseek.gfx.scene import Scene
    from halfseek.ui.play.desk import Desk
    from halfseek.ui.play.mirror import Mirror

STICK = UP | DOWN | LEFT | RIGHT

# Each push's arrow, and which way it goes.
_ARROWS = {
    UP: ("arrow-up/20", 0, -1),
    DOWN: ("arrow-down/20", 0, 1),
    LEFT: ("arrow-left/20", -1, 0),
    RIGHT: ("arrow-right/20", 1, 0),
}
_NEAR_PX = const(7)
_NEAR_DEGREES = const(15)
_BUBBLE_WIDTH = const(104)
_BUBBLE_HEIGHT = const(50)
_EDGE_X = const(_BUBBLE_WIDTH // 2 + 3)
_EDGE_Y = const(_BUBBLE_HEIGHT // 2 + 3)
_CLEAR_PX = const(44)  # between the bubble and what it talks of


class Coach:
    """`key` is the next press. It is worked out in every tick, so that allocates nothing."""

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self.key = 0
        self._x = self._y = 0
        self._goal: "int | None" = None
        self._picture = ""

    def look(self, mirror: "Mirror", goal: int, slot: int) -> None:
        """`goal` is the half to be found, and `slot` has its small card."""
        desk = self._desk
        half = mirror.halves[goal]
        key = self._next_key(mirror, goal, slot)
        if goal != self._goal:
            self._picture = "item/32/%d" % half.item
        if goal != self._goal or self._room(self._x, self._y, mirror, half) < _CLEAR_PX:
            self._move_aside(mirror, half)
        if key != self.key or goal != self._goal:
            self.key = key
            self._goal = goal
            desk.moved = True

    def describe(self, scene: "Scene", mirror: "Mirror") -> None:
        """While searching."""
        item = mirror.whole()
        if self.key & STICK and mirror.mode != SLIDE and item is not None and item not in self._desk.won:
            # Why the hand leads on from a thing that is whole. Beside the glass, it might hide the goal.
            scene.picture("nothing/40", mirror.x + 10, mirror.y + 10)
        self.describe_bubble(scene, self._x, self._y)

    def describe_bubble(self, scene: "Scene", x: int, y: int) -> None:
        """As near to x, y as the card has room for."""
        desk = self._desk
        key = self.key
        x = max(_EDGE_X, min(desk.size - _EDGE_X, x))
        y = max(_EDGE_Y, min(desk.size - _EDGE_Y, y))
        bob = desk.bob()
        scene.box(x, y, _BUBBLE_WIDTH, _BUBBLE_HEIGHT, CREAM, 16)
        scene.box(x, y, _BUBBLE_WIDTH - 4, _BUBBLE_HEIGHT - 4, PLUM, 14)
        key_x = x - 24
        if key & STICK:
            arrow, right, down = _ARROWS[key]
            arrow_x = x + 28
            if desk.market.cursor is not None:  # the push leads to a small card
                key_x = x - 34
                arrow_x = x - 2
                scene.box(x + 29, y, 36, 36, WHITE, 6)
                scene.picture(self._picture, x + 29, y)
            scene.picture("stick/40", key_x, y)
            scene.picture("hand/40", key_x + 16 + right * bob, y + 12 + down * bob)
            scene.picture(arrow, arrow_x + right * bob, y - 8 + down * bob)
            return
        if key & (X | Y):
            # Each key stands at its own end of the arrow.
            scene.picture("key-x/28", x - 32, y)
            scene.picture("turn/28", x, y - 2)
            scene.picture("key-y/28", x + 32, y)
            key_x = x + (32 if key == Y else -32)
        else:
            scene.picture("key-a/28" if key == A else "key-b/28", key_x, y)
            scene.box(x + 25, y, 36, 36, WHITE, 6)
            scene.picture(self._picture if key == A else "back/28", x + 25, y)
        scene.picture("hand/40", key_x + 16, y + 22 + bob)

    def _next_key(self, mirror: "Mirror", goal: int, slot: int) -> int:
        market = self._desk.market
        if market.cursor is not None:
            if mirror.half != goal:
                return B
            from_x, from_y = market.cells[market.cursor]
            x, y = market.cells[slot]
            return A if market.cursor == slot else _push(x - from_x, y - from_y)
        if mirror.half == goal:
            return A if mirror.side == CUT_EDGE else X if mirror.side < 4 else Y
        half = mirror.halves[goal]
        right = half.x - mirror.x
        down = half.y - mirror.y
        if mirror.mode == SLIDE:
            # One way is kept to until it is done with, or the arrow would flicker along a diagonal.
            if abs(right) > _NEAR_PX:
                return _push(right, 0)
            if abs(down) <= _NEAR_PX:
                turn = turn_between(mirror.angle, half.angle)
                if abs(turn) > _NEAR_DEGREES:
                    return Y if turn > 0 else X
            right = 0 if abs(down) > _NEAR_PX else right
        return _push(right, down)

    def _move_aside(self, mirror: "Mirror", half: "Half") -> None:
        """To the corner of the card that has the most room."""
        size = self._desk.size
        most = -size
        for corner in range(4):
            x = size - _EDGE_X if corner & 1 else _EDGE_X
            y = size - _EDGE_Y - 17 if corner & 2 else _EDGE_Y
            room = self._room(x, y, mirror, half)
            if room > most:
                most = room
                self._x = x
                self._y = y

    def _room(self, x: int, y: int, mirror: "Mirror", half: "Half") -> int:
        return min(_gap(x - mirror.x, y - mirror.y), _gap(x - half.x, y - half.y))


def _gap(right: int, down: int) -> int:
    """From the bubble's edge to a point that is so far from its middle."""
    return max(abs(right) - _BUBBLE_WIDTH // 2, abs(down) - _BUBBLE_HEIGHT // 2)


def _push(right: int, down: int) -> int:
    if abs(right) > abs(down):
        return RIGHT if right > 0 else LEFT
    return DOWN if down > 0 else UP

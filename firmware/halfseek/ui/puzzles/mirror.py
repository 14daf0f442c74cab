"""A puzzle's mirror, which is wide enough to cross the whole drawing.

Sliding it along its own line would change nothing, so a pose is two numbers: the angle that points
to the side that is kept, and the line's distance that way from the drawing's middle. The build
steers this same class to prove the puzzles.
"""

from halfseek.gfx.angles import sine
from halfseek.hw.keys import X, Y
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from halfseek.hw.keys import Keys

    Solution = tuple[int, int, int, int]  # angle, distance, and the least and most that settle there

START = const(-50)  # clear of the drawing, which shows whole beside its whole reflection
FURTHEST = const(44)

_TICKS_A_PIXEL = const(2)
_LEAST_PUSH = const(5 << 14)
_REST_TICKS = const(10)


class PuzzleMirror:
    """`x` and `y` are the middle of its line. `turn` is the degrees of one press, or 0 if it only slides."""

    reach = 54
    depth = 102

    def __init__(
        self, middle: "tuple[int, int]", angle: int, turn: int, solutions: "Sequence[Solution]"
    ) -> None:
        self._middle_x, self._middle_y = middle
        self._turn = turn
        self._solutions = solutions
        self._pushed_ticks = 0
        self._settling_to: "int | None" = None
        self.solved = False
        self.place(angle, START)

    def place(self, angle: int, distance: int) -> None:
        self.angle = angle % 360
        self.distance = distance = max(START, min(FURTHEST, distance))
        self.x = self._middle_x + (distance * sine(angle + 90) + 8192 >> 14)
        self.y = self._middle_y + (distance * sine(angle) + 8192 >> 14)
        self.still_ticks = 0

    def drag_to(self, x: int, y: int) -> None:
        """Bring the line to pass through a point."""
        ahead = (x - self._middle_x) * sine(self.angle + 90) + (y - self._middle_y) * sine(self.angle)
        self._settling_to = None
        self.place(self.angle, ahead + 8192 >> 14)

    def steer(self, keys: "Keys") -> bool:
        """Follow the keys for one tick, and say whether the pose changed."""
        angle = self.angle
        turn = self._turn * (bool(keys.stepped & Y) - bool(keys.stepped & X))
        push = keys.push_x * sine(angle + 90) + keys.push_y * sine(angle)
        way = (push > _LEAST_PUSH) - (push < -_LEAST_PUSH)
        if not (turn or way):
            self._pushed_ticks = 0
            return not keys.held & (X | Y) and self._settle()
        self._settling_to = None
        step = 0 if self._pushed_ticks % _TICKS_A_PIXEL else way
        self._pushed_ticks += 1
        distance = self.distance
        self.place(angle + turn, distance + step)
        return bool(turn) or self.distance != distance

    def _settle(self) -> bool:
        """After a moment's rest, a near miss glides home."""
        self.still_ticks += 1
        if self.still_ticks == _REST_TICKS:
            for angle, distance, least, most in self._solutions:
                if angle == self.angle and least <= self.distance <= most:
                    self._settling_to = distance
        goal = self._settling_to
        if goal is None:
            return False
        self.place(self.angle, self.distance + (goal > self.distance) - (goal < self.distance))
        self.solved = self.distance == goal
        return True

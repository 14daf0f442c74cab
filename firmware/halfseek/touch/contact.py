"""One touch, from the finger's coming down until it has been acted on."""

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    # What a touch does, a tick at a time. Each step gives the keys that it presses.
    Gesture = Iterator[int]

_SLOP_PX = const(5)


class Contact:
    """It began at `start`, and is now at `x` and `y`. `twist` is a second finger's turn round it."""

    def __init__(self, x: int, y: int) -> None:
        self.start = x, y
        self.x = x
        self.y = y
        self.twist = 0
        self.down = True
        self.dragged = False

    def move(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.dragged |= self.distance_to(self.start) > _SLOP_PX

    def distance_to(self, place: "tuple[int, int]") -> int:
        return max(abs(self.x - place[0]), abs(self.y - place[1]))

    def nearest(self, places: "list[tuple[int, int]]", across: int, down: int) -> "int | None":
        """The number of the place that the finger is on, if any is within that reach."""
        gaps = [(abs(x - self.x), abs(y - self.y)) for x, y in places]
        near = [(x * x + y * y, index) for index, (x, y) in enumerate(gaps) if x <= across and y <= down]
        return min(near)[1] if near else None

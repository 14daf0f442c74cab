"""The moves that work on any screen with tiles."""

from halfseek.ui.screen import step_cursor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    Move = Iterator[Sequence[str]]
    Seen = dict[str, Any]

WAYS = ("up", "down", "left", "right")  # in the order of their bits in `hw.keys`


class MenuDriver:
    def __init__(self, look: "Callable[[], Seen]", tap_ticks: int = 3, pause_ticks: int = 0) -> None:
        """`pause_ticks` is how long to look at each step, for the sake of someone watching."""
        self.look = look
        self._tap_ticks = tap_ticks
        self._pause_ticks = pause_ticks

    def rest(self, ticks: int) -> "Move":
        for _ in range(ticks):
            yield ()

    def pause(self, times: float = 1) -> "Move":
        return self.rest(round(times * self._pause_ticks))

    def tap(self, key: str) -> "Move":
        for _ in range(self._tap_ticks):
            yield (key,)
        yield from self.rest(self._tap_ticks)

    def point_at(self, tile: str) -> "Move":
        """It gives up if the tile goes."""
        while tile in (seen := self.look())["tiles"] and seen["chosen"] != tile:
            tiles = seen["tiles"]
            yield from self.tap(way_to(seen["places"], tiles.index(seen["chosen"]), tiles.index(tile)))

    def choose(self, tile: str) -> "Move":
        """Steer to a tile and press A, for as long as that tile asks."""
        yield from self.point_at(tile)
        if self.look()["chosen"] != tile:
            yield ()
            return
        yield from self.pause(0.5)
        if not self.look().get("must_hold"):
            yield from self.tap("a")
            return
        while self.look().get("must_hold"):
            yield ("a",)
        yield from self.rest(self._tap_ticks)

    def turn_to(self, tile: str, value: object) -> "Move":
        """Turn a tile until it shows a value. If the screen has no such tile, this does nothing."""
        while self.look().get("values", {}).get(tile, value) != value:
            yield from self.choose(tile)


def way_to(places: "list[tuple[int, int]]", start: int, goal: int) -> str:
    return first_push(start, goal, lambda at: [step_cursor(places, at, 1 << way) for way in range(4)])


def first_push(start: int, goal: int, neighbours: "Callable[[int], Sequence[int]]") -> str:
    """The push that begins a shortest path. `neighbours` gives where each of WAYS leads from a place."""
    pushes = {start: ""}
    queue = [start]
    for here in queue:
        if here == goal:
            return pushes[goal]
        for way, there in enumerate(neighbours(here)):
            if there not in pushes:
                pushes[there] = pushes[here] or WAYS[way]
                queue.append(there)
    raise ValueError(f"No pushes of the stick lead from place {start} to place {goal}.")

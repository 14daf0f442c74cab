"""Runs the app's ticks 60 times a second, and gives the time between them to the link and the heap."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from halfseek.portable import const
from halfseek.runtime import heap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App

_SHORTEST_TICK_MS = const(12)  # the keys' debounce rests on this
_MOST_HASTE_MS = const(16 - _SHORTEST_TICK_MS)
_POLL_GAPS_MS = const((3, 1, 4, 2, 4, 3, 2))  # uneven, or the link's clocks would all be late alike
# A poll is begun only if it will end before the next tick.
_POLL_MS = const(4)
_JUDGING_POLL_MS = const(7)


class Loop:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._tick_began_ms = ticks_ms()
        self._polls = 0
        self._tidied_at: "int | None" = None

    def run(self) -> None:
        while True:
            self.turn()

    def turn(self) -> None:
        app = self._app
        app.tick()
        # Only news and a change of screen allocate, so only they can have brought on a collection.
        news = app.node.news + app.screens_shown
        if news != self._tidied_at and heap.tidy(not app.drew):
            self._tidied_at = news
        self._wait_for_tick()

    def _wait_for_tick(self) -> None:
        app = self._app
        node = app.node
        now_ms = ticks_ms()
        due_ms = ticks_add(self._tick_began_ms, app.tick_ms())
        while (left_ms := ticks_diff(due_ms, now_ms)) > 0:
            if node.company and left_ms >= (_JUDGING_POLL_MS if node.busy else _POLL_MS):
                app.poll_link()
                self._polls = (self._polls + 1) % len(_POLL_GAPS_MS)
                left_ms = min(ticks_diff(due_ms, ticks_ms()), _POLL_GAPS_MS[self._polls])
            sleep_ms(max(left_ms, 0))
            now_ms = ticks_ms()
        # A late tick is made up for a little at a time, and never by a burst of short ones.
        self._tick_began_ms = ticks_add(now_ms, max(left_ms, -_MOST_HASTE_MS))

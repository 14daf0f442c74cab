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
_BUSY_GAP_MS = const(3)  # more, while the panel is busy: a poll that finds nothing takes 0.4 ms
# A poll is begun only if it will end before the next tick.
_POLL_MS = const(4)
_JUDGING_POLL_MS = const(7)
_STILL_TICKS = const(30)  # since the last press: a player who is tapping will soon tap again
_NEWS_PER_COLLECTION = const(60)  # two seconds of a linked game
_COLLECTION_SIGN_MS = const(3)  # a turn that ends so much later than the last may have met one


class Loop:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._tick_began_ms = ticks_ms()
        self._polls = self._late_ms = 0
        self._news_collected = app.node.news
        self._may_have_holes = True

    def run(self) -> None:
        while True:
            self.turn()

    def turn(self) -> None:
        app = self._app
        if self._may_have_holes:
            self._may_have_holes = False
            heap.fill_holes()
        app.tick()
        still = not app.drew and app.power.idle_ticks > _STILL_TICKS
        if still and app.node.news - self._news_collected > _NEWS_PER_COLLECTION:
            self._news_collected = app.node.news
            self._may_have_holes = True
            heap.collect()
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
                gap_ms = _POLL_GAPS_MS[self._polls] + (_BUSY_GAP_MS if app.drew else 0)
                left_ms = min(ticks_diff(due_ms, ticks_ms()), gap_ms)
            sleep_ms(max(left_ms, 0))
            now_ms = ticks_ms()
        self._may_have_holes |= -left_ms > self._late_ms + _COLLECTION_SIGN_MS
        self._late_ms = -left_ms
        # A late tick is made up for a little at a time, and never by a burst of short ones.
        self._tick_began_ms = ticks_add(now_ms, max(left_ms, -_MOST_HASTE_MS))

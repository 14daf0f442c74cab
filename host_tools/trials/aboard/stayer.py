"""Plays game after game, and prints the live heap at the end of each.

After every few it leaves the table, looks in on another screen, and changes a choice or two.
"""

import gc

from .pilot import Pilot, screen_name
from .rig import A, B

_SAMPLE_TICKS = 50
_LONGEST_GAME_TICKS = 20 * 60 * 60
_OUTINGS = ("solo", "solo", "pass", "album", "free", "rules", "settings", "lesson", "together")
_CHOICES = ("variant", "rivals", "players", "speed", "classic", "mirror", "animal")


class Stayer(Pilot):
    def __init__(self) -> None:
        super().__init__()
        self._screen = self._goal = ""
        self._peak_bytes = self._game_ticks = self._errands = 0
        self._plays_on = True

    def before_tick(self) -> None:
        name = screen_name(self.app)
        if name != self._screen:
            self._screen = name
            self._arrive(name)
        self._game_ticks += 1
        assert self._game_ticks < _LONGEST_GAME_TICKS, "no game has ended for 20 minutes, in " + name
        # Collecting hides fragmentation, so it is done only in the run that sizes the heap.
        if self.options["sizing"] and not self._game_ticks % _SAMPLE_TICKS:
            self._live_bytes()
        self.hold(self._keys(name))

    def _arrive(self, name: str) -> None:
        self._goal = _OUTINGS[self.below(len(_OUTINGS))]
        self._errands = self.below(4)
        self._plays_on = bool(self.below(3))
        if self.options["short"]:
            self.app.saves.settings["target"] = 1
            self._goal = "solo" if self._goal == "pass" else self._goal
            self._errands = 0
        if name == "Result":
            live = self._live_bytes()
            print("REPORT", [live, self._peak_bytes, live + gc.mem_free(), self._game_ticks])  # type: ignore[attr-defined]
            self._game_ticks = 0

    def _live_bytes(self) -> int:
        gc.collect()
        live: int = gc.mem_alloc()  # type: ignore[attr-defined]
        self._peak_bytes = max(self._peak_bytes, live)
        return live

    def _keys(self, name: str) -> int:
        if name == "Play":
            return self.towards_win()
        if name == "Home":
            return self.towards_tile(self._goal)
        if name == "Result":
            return self.tap(A if self._plays_on else B)
        if self.held & A:
            self._errands -= 1
            self._goal = _CHOICES[self.below(len(_CHOICES))]
        if name in ("Solo", "PassAndPlay"):
            return self.towards_tile(self._goal if self._errands > 0 else "go")
        return self.tap(A if name == "Title" or self._errands > 0 else B)

"""Plays game after game, and prints the live heap at the end of each.

After every few it leaves the table, looks in on another screen, and changes a choice or two.
"""

import gc

from driver.journey import ON_THE_ROAD, step_along_the_road

from halfseek.runtime import heap

from .rig import Rig

_SAMPLE_TICKS = 50
_LONGEST_GAME_TICKS = 20 * 60 * 60
_OUTINGS = (
    "solo",
    "solo",
    "pass",
    "album",
    "puzzles",
    "free",
    "rules",
    "settings",
    "lesson",
    "journey",
    "together",
)
_STOPS_AN_OUTING = 3
_CHOICES = ("variant", "rivals", "players", "speed", "classic", "mirror", "animal")


class Marathon(Rig):
    def __init__(self):
        super().__init__()
        # The firmware does this only on a chip, where a block is half the size.
        heap.collect_every = lambda step_bytes: gc.threshold(2 * step_bytes)
        self._keys = self.keys_of(self._play_for_ever())
        self._peak_bytes = self._game_ticks = 0

    def before_tick(self):
        self._game_ticks += 1
        assert self._game_ticks < _LONGEST_GAME_TICKS, "no game has ended for 20 minutes"
        # Collecting hides fragmentation, so it is done only in the run that sizes the heap.
        if self.options["sizing"] and not self._game_ticks % _SAMPLE_TICKS:
            self._live_bytes()
        self.hold(next(self._keys))

    def _play_for_ever(self):
        driver = self.driver
        short = self.options["short"]
        while True:
            screen = self.app.screen_name
            if screen == "title":
                yield from driver.tap("a")
            elif screen == "home":
                outing = _OUTINGS[self.below(len(_OUTINGS))]
                yield from driver.choose("solo" if short and outing == "pass" else outing)
            elif screen in ("solo", "pass_and_play"):
                if short:
                    yield from driver.turn_to("target", 1)
                for _ in range(0 if short else self.below(4)):
                    yield from driver.choose(_CHOICES[self.below(len(_CHOICES))])
                yield from driver.choose("go")
            elif screen == "play":
                yield from driver.step_towards_win()
            elif screen == "world_map" and not short:
                yield from self._travel()
            elif screen == "result":
                self._report()
                key = "a" if self.below(3) else "b"
                while self.app.screen_name == "result":
                    yield from driver.tap(key)
            elif screen == "album" and self.below(3):
                tiles = self.look()["tiles"]  # an item's motion or a shadow, and as often the monsters
                yield from driver.choose(tiles[self.below(len(tiles))] if self.below(2) else "monsters")
            elif screen == "free_play":
                for key in "aaaybb":  # as far as keeping a monster
                    yield from driver.tap(key)
            else:
                for _ in range(0 if short else self.below(4)):
                    yield from driver.tap("a")
                while self.app.screen_name == screen:
                    yield from driver.tap("b")

    def _travel(self):
        """Do the next few stops, or a race."""
        last_screen = self.app.screens_shown + len(ON_THE_ROAD) * _STOPS_AN_OUTING
        while self.app.screen_name in ON_THE_ROAD and self.app.screens_shown < last_screen:
            yield from step_along_the_road(self.driver)
        while self.app.screen_name == "world_map":
            yield from self.driver.tap("b")

    def _report(self):
        live = self._live_bytes()
        print("REPORT", [live, self._peak_bytes, live + gc.mem_free(), self._game_ticks])
        self._game_ticks = 0

    def _live_bytes(self):
        gc.collect()
        live = gc.mem_alloc()
        self._peak_bytes = max(self._peak_bytes, live)
        return live

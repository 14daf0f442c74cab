"""A scripted child on the journey, from the first power-on. It prints a line for each stop and race."""

import json

from driver.journey import ON_THE_ROAD, step_along_the_road

from .rig import KEYS, Rig

_LONGEST_STEP_TICKS = 30 * 60 * 60
_REGION = 2  # the second stage of a hint


class Child(Rig):
    def __init__(self):
        super().__init__()
        self._keys = self.keys_of(self._for_ever(getattr(self, "_" + self.options["child"])))
        self._screen = self._stop = self._world = None
        self._since = self._shelf_bytes = 0

    def before_tick(self):
        self.hold(next(self._keys))

    def after_tick(self):
        app = self.app
        store = app.scene.store
        assert app.ticks - self._since < _LONGEST_STEP_TICKS, "stuck for half an hour in " + app.screen_name
        if app.screen_name in ON_THE_ROAD[1:]:
            assert store.top <= store.card_at, "the shelf ran over the card"
            self._shelf_bytes = max(self._shelf_bytes, store.top)
            if not self._stop and app.screen_name == "party":
                self._stop = self.look()
        elif app.screen_name == "world_map":
            if self._stop:
                self._report(**{name: self._stop[name] for name in ("card", "level", "mode", "stars")})
            elif self._screen == "result":
                self._report(won=self.look()["crown"])
            self._world = self.look()["world"]
        self._screen = app.screen_name

    def _report(self, **facts):
        facts.update(world=self._world, ticks=self.app.ticks, presses=self.presses, shelf=self._shelf_bytes)
        print("REPORT", json.dumps(facts))
        self._stop = None
        self._since = self.app.ticks

    def _for_ever(self, move):
        while True:
            yield from move()

    def _quick(self):
        """Knows where everything is, and makes three moves a second."""
        yield from step_along_the_road(self.driver)
        yield from self.driver.rest(18)

    def _steady(self):
        """Is never lost, but takes three seconds over every press."""
        yield from step_along_the_road(self.driver)
        yield from self.driver.rest(180)

    def _slow(self):
        """Presses every two seconds, and half of the time sees nothing until the region is lit."""
        found = self.look().get("scores")
        if not self.below(2):
            while (seen := self.look()).get("can_search") and seen["hint"] < _REGION and not seen.get("hand"):
                yield from self.driver.rest(30)
                if seen["screen"] != "stop":
                    break
        while self.look().get("scores") == found:
            yield from step_along_the_road(self.driver)
            yield from self.driver.rest(120)

    def _masher(self):
        """Any of the eight keys, about six times a second, once someone has picked it an animal."""
        while self.app.screen_name in ("title", "journey"):
            yield from self.driver.tap("a")
        key = sorted(KEYS)[self.below(len(KEYS))]
        for _ in range(2 + self.below(5)):
            yield (key,)
        yield from self.driver.rest(2 + self.below(9))

    def _only_a(self):
        yield from self.driver.tap("a")
        yield from self.driver.rest(40)

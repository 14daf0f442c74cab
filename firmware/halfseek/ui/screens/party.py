"""The end of a stop: the finds jump out of the picture and dance, and the stars come out one by one."""

from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import DUSK, PLUM
from halfseek.ui.journey.levels import Visit, stars_for
from halfseek.ui.journey.stop_desk import StopDesk
from halfseek.ui.play.alive import Alive

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.journey.levels import Task

_DEAF_TICKS = const(30)  # a child is often still pressing A as the stop ends
_STAR_TICKS = const(24)
_PARTY_TICKS = const(270)
_DANCERS = const(3)  # what the shelf has room for
_DANCER_PX = const(64)
_CHEERS = (b"C3E3G9", b"C3E3G6-3E3G3A9", b"C3E3G6-3E3G3A3-3G3A3B3-1B9")


class Party(StopDesk):
    def __init__(self, app: "App", task: "Task", hinted: int, search_ticks: int) -> None:
        super().__init__(app, task)
        self.found = task.wanted
        self._visit = Visit(task.card, task.wanted, hinted, search_ticks)
        self._stars = stars_for(self._visit)
        self._ticks = 0
        halves = app.scene.store.halves
        left = self.size // 2 - _DANCER_PX * (min(len(task.wanted), _DANCERS) - 1) // 2
        floor = self.size - _DANCER_PX // 2 - 4
        # MicroPython's sort keeps no order among equals, so the half's number settles a tie.
        in_a_row = sorted((halves[half].x, half) for half in task.wanted[:_DANCERS])
        self._dancers = [
            Alive(app, halves[half].item, left + _DANCER_PX * place, floor, _DANCER_PX, half)
            for place, (_, half) in enumerate(in_a_row)
        ]

    def update(self, keys: "Keys") -> None:
        self._ticks += 1
        self.bob()
        dancing = [dancer.tick() for dancer in self._dancers]
        if any(dancing) or self._ticks <= _STAR_TICKS * (self._stars + 1):
            self.moved = True
        if self._ticks == _STAR_TICKS:  # after the dancers have each begun a tune of their own
            self.app.sound(_CHEERS[self._stars - 1])
        if self._ticks == _PARTY_TICKS or (keys.pressed & (A | B) and self._ticks > _DEAF_TICKS):
            self.leave(self._visit)

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        seen["stars"] = self._stars
        return seen

    def animate(self, scene: "Scene") -> None:
        middle = self.size // 2
        for dancer in self._dancers:
            dancer.describe(scene)
        scene.box(middle, 27, 140, 48, PLUM, 18)
        star = scene.store.sprite("star/40")
        for place in range(3):
            x = middle + 42 * (place - 1)
            shone_ticks = self._ticks - _STAR_TICKS * (place + 1)
            if place < self._stars and shone_ticks >= 0:
                leap = 0 if self.app.calm else max(0, shone_ticks * (12 - shone_ticks) // 4)
                scene.sprite(star, x, 26 - leap)
            else:
                scene.box(x, 27, 14, 14, DUSK, 7)
        if self._ticks > _DEAF_TICKS:
            scene.picture("key-a/28", middle + 82, 28 - self.bob())


SCREEN = Party

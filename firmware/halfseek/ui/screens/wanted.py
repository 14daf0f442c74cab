"""The way into a stop: it is dealt, and the wanted cards are held up until they fly to the market.

With no arguments it gives the lesson, which is the first stop without a map.
"""

from halfseek.game.table import NONE, SLOTS
from halfseek.portable import const
from halfseek.ui.colours import CREAM, PLUM, SUN
from halfseek.ui.journey.levels import FIRST, set_task
from halfseek.ui.journey.stop_desk import StopDesk
from halfseek.ui.play.market import describe_small_card

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_MOST_HELD_UP = const(3)
_HELD_TICKS = const(130)
_FLIGHT_TICKS = const(18)
_CARD_PITCH = const(67)
_LOOK = const(b"E2-1E2G2C5")


class Wanted(StopDesk):
    def __init__(
        self, app: "App", card: "int | None" = None, level: int = FIRST, is_new: bool = True
    ) -> None:
        task = set_task(app, card, level, is_new)
        super().__init__(app, task)
        slots = [slot for slot in range(SLOTS) if task.market[slot] != NONE]
        self._slots = sorted(slots, key=lambda slot: self.market.cells[slot])
        self._ticks = 0
        if task.half_is_alone or len(slots) > _MOST_HELD_UP:
            app.show("stop", task)
        else:
            app.sound(_LOOK)

    def update(self, keys: "Keys") -> None:
        self._ticks += 1
        self.moved = self._ticks > _HELD_TICKS
        self.lay_card(self.task.card)
        if keys.pressed or self._ticks == _HELD_TICKS + (1 if self.app.calm else _FLIGHT_TICKS):
            self.app.show("stop", self.task)

    def spotlit(self) -> bool:
        return True

    def animate(self, scene: "Scene") -> None:
        self.describe_veil(scene)
        middle = self.size // 2
        flown = self._ticks - _HELD_TICKS
        if flown <= 0:
            scene.box(middle, middle - 54, 64, 52, PLUM, 18)
            scene.picture("seek/40", middle, middle - 57)
        for place, slot in enumerate(self._slots):
            item = self.task.market[slot]
            x = middle + (2 * place + 1 - len(self._slots)) * _CARD_PITCH // 2
            if flown <= 0:
                describe_small_card(scene, item, x, middle, SUN)
                continue
            end_x, end_y = self.market.cells[slot]
            x += (end_x - x) * flown // (_FLIGHT_TICKS - 1)
            y = middle + (end_y - middle) * flown // (_FLIGHT_TICKS - 1)
            scene.box(x, y, 34, 34, CREAM, 4)
            scene.picture("item/32/%d" % item, x, y)


SCREEN = Wanted

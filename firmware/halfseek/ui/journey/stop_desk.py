"""What a stop's three screens share. They are three so that none needs more heap than a game does:
`wanted` deals and shows what to look for, `stop` is the search, and `party` celebrates.
"""

from halfseek.game.table import NONE
from halfseek.portable import const
from halfseek.ui.colours import CREAM
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.race import Race, Racer, Side

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.ui.journey.levels import Task, Visit


class StopDesk(Desk):
    """`found` has the halves that have been found so far."""

    def __init__(self, app: "App", task: "Task") -> None:
        super().__init__(app)
        self.task = task
        self.found: "list[int]" = []
        self.mode = task.asks.mirror
        self.face_up = True  # from one of the screens to the next, it is never turned over
        self.lay_card(task.card)

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        seen["scores"] = [len(self.found)]
        seen["level"] = self.task.level
        return seen

    def describe(self, scene: "Scene") -> None:
        self.describe_card(scene)
        self.market.describe(scene)
        # The way back takes the two furthest cells. While matching, B has another meaning.
        if self.task.market[0] == NONE and self.market.cursor is None:
            scene.picture("key-b/28", *self.market.cells[0])
            scene.box(*self.market.cells[1], 30, 30, CREAM)
            scene.picture("back/28", *self.market.cells[1])
        things = len(self.task.wanted)
        racer = Racer(self.app.settings["animal"], 0, "calm" if len(self.found) < things else "cheer", None)
        Race(self).describe([Side([racer], len(self.found), things, None)])

    def leave(self, visit: "Visit | None" = None) -> None:
        """Without a `visit`, the stop was not finished."""
        app = self.app
        first_time = not app.settings["taught"]
        app.settings["taught"] = True
        app.save_soon()
        if first_time and visit:
            app.settings["mirror"] = self.mode  # the only one that has been met
        if first_time and app.node.company:
            app.show("home")  # where friends are waiting
        elif self.task.on_journey:
            app.show("world_map", visit)
        elif first_time and visit:
            app.show("solo", True)
        else:
            app.show("home", "" if first_time else "lesson")

"""The main menu. Its cursor starts on what the player most likely came for."""

from halfseek.game.table import NONE
from halfseek.link import local
from halfseek.portable import const
from halfseek.runtime.loader import installed_screens
from halfseek.ui.menu import Menu, Tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App

# Each tile, and the screen that it leads to.
_MODES = (
    ("solo", "solo"),
    ("together", "lobby"),
    ("pass", "pass_and_play"),
    ("free", "free_play"),
    ("album", "album"),
    ("lesson", "lesson"),
    ("rules", "rulebook"),
    ("settings", "settings"),
)


class Home(Menu):
    def __init__(self, app: "App", start: str = "") -> None:
        installed = installed_screens()
        self._modes = [name for name, screen in _MODES if screen in installed]
        if not app.node.network.ports:
            self._modes.remove("together")
        super().__init__(app, start or ("together" if app.node.company and not app.saves.game else ""))

    def tiles(self) -> "list[Tile]":
        resume = [Tile("resume")] if self.app.saves.game else []
        return resume + [Tile(name) for name in self._modes]

    def choose(self, name: str, step: int) -> None:
        app = self.app
        if name != "resume":
            app.show(dict(_MODES)[name])
        elif local.resume(app.node, app.saves.game) and app.node.seat != NONE:
            app.show("play")
        else:
            app.node.leave()
            app.saves.game = b""

    def back(self) -> None:
        self.app.show("title")


SCREEN = Home

"""The main menu. Its cursor starts on what the player most likely came for."""

from halfseek.game.table import NONE
from halfseek.link import local
from halfseek.portable import const
from halfseek.ui.menu import Menu, tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.ui.menu import Tile

_SCREENS = {"pass": "pass_and_play", "free": "free_play", "rules": "rulebook"}


class Home(Menu):
    def __init__(self, app: "App", start: str = "") -> None:
        if app.snapshot:  # a local game has been left, or played to its end
            app.snapshot = None
            app.saves.game = b""
            app.save_soon()
        super().__init__(app, start or ("together" if app.node.company and not app.saves.game else ""))

    def tiles(self) -> "list[Tile]":
        names = ["solo", "together", "pass", "free", "album", "lesson", "rules", "settings"]
        if not self.app.node.network.ports:
            names.remove("together")
        if self.app.saves.game:
            names.insert(0, "resume")
        return [tile(name) for name in names]

    def choose(self, name: str, step: int) -> None:
        app = self.app
        if name != "resume":
            app.show(_SCREENS.get(name, name))
        elif local.resume(app.node, app.saves.game) and app.node.seat != NONE:
            app.snapshot = local.save
            app.show("play")
        else:
            app.node.leave()
            app.saves.game = b""

    def back(self) -> None:
        self.app.show("title")


SCREEN = Home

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
    ("journey", "journey"),
    ("solo", "solo"),
    ("puzzles", "puzzles"),
    ("together", "lobby"),
    ("pass", "pass_and_play"),
    ("free", "free_play"),
    ("album", "album"),
    ("lesson", "wanted"),
    ("rules", "rulebook"),
    ("settings", "settings"),
)
_IN_FIRST_ROW = const(3)
_IN_OTHER_ROWS = const(4)
_ROWS_Y = const((38, 107, 176))


class Home(Menu):
    def __init__(self, app: "App", start: str = "") -> None:
        installed = installed_screens()
        self._modes = [name for name, screen in _MODES if screen in installed]
        if not app.node.network.ports:
            self._modes.remove("together")
        if app.scene.width < 320:
            self.tile_width = 54
        super().__init__(app, start or _most_likely(app))

    def tiles(self) -> "list[Tile]":
        """Children know a tile by its place, so the one that comes and goes is the last."""
        return [Tile(name) for name in self._modes + (["resume"] if self.app.saves.game else [])]

    def lay_out(self, count: int) -> "list[tuple[int, int]]":
        width = self.app.scene.width
        places = []
        for row, y in enumerate(_ROWS_Y):
            in_row = _IN_OTHER_ROWS if row else _IN_FIRST_ROW
            pitch = 58 if row and width < 320 else 76
            places += [((width + (2 * column + 1 - in_row) * pitch) // 2, y) for column in range(in_row)]
        return places[:count]

    def subtitle(self) -> str:
        return "no-room" if self.app.saves.failed else super().subtitle()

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


def _most_likely(app: "App") -> str:
    if app.saves.game:
        return "resume"
    if app.node.company:
        return "together"
    return "journey" if app.saves.read(app.saves.journey_name) else "solo"


SCREEN = Home

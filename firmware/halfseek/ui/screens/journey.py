"""The way into the journey: who is travelling? Each animal keeps its own stars and its own mirror."""

from halfseek.portable import const
from halfseek.ui.journey.levels import LEVELS
from halfseek.ui.journey.progress import ANIMALS, Progress
from halfseek.ui.menu import Menu, Tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene

_NAMES = ("fox", "rabbit", "bear", "pig", "elephant", "mouse")


class Travellers(Menu):
    def __init__(self, app: "App", first_time: bool = False) -> None:
        """The first time, someone who knows the game is offered a race as well."""
        self._first_time = first_time
        self._stars = [Progress(app.saves, animal).all_stars() for animal in range(ANIMALS)]
        super().__init__(app, _NAMES[app.settings["animal"]])

    def tiles(self) -> "list[Tile]":
        tiles = [
            Tile(name, "animal%d-cheer" % animal, "traveller", self._stars[animal] or None)
            for animal, name in enumerate(_NAMES)
        ]
        return tiles + ([Tile("solo")] if self._first_time else []) + [Tile("back")]

    def choose(self, name: str, step: int) -> None:
        app = self.app
        if name == "solo":
            self._skip()
            app.show("solo", True)
            return
        app.settings["animal"] = animal = _NAMES.index(name)
        app.settings["mirror"] = LEVELS[Progress(app.saves, animal).level].mirror
        app.save_soon()
        app.show("world_map")

    def back(self) -> None:
        self._skip()
        self.app.show("home", "" if self._first_time else "journey")

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        for (x, y), stars in zip(self.places, self._stars):
            if stars:
                scene.picture("star/20", x - (2 if stars < 10 else 10), y + 19)

    def _skip(self) -> None:
        self.app.settings["taught"] = True
        self.app.save_soon()


SCREEN = Travellers

"""The volume and the language."""

from halfseek.portable import const
from halfseek.ui.menu import Menu, tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.ui.menu import Tile

_VOLUMES = const(4)


class Settings(Menu):
    def tiles(self) -> "list[Tile]":
        volume = tile("volume", "volume%d" % self.app.device.buzzer.volume)
        return [volume, tile("language", caption="language-name"), tile("back")]

    def values(self, name: str) -> "tuple[int, int] | None":
        app = self.app
        if name == "volume":
            return app.device.buzzer.volume, _VOLUMES
        languages = app.languages()
        return (languages.index(app.language), len(languages)) if name == "language" else None

    def choose(self, name: str, step: int) -> None:
        app = self.app
        value, count = self.values(name) or (0, 1)
        value = (value + step) % count
        if name == "volume":
            app.saves.settings[name] = app.device.buzzer.volume = value
        else:
            app.saves.settings[name] = app.language = app.languages()[value]
        app.save_soon()

    def back(self) -> None:
        self.app.show("home", "settings")


SCREEN = Settings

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

    def has_values(self, name: str) -> bool:
        return name != "back"

    def choose(self, name: str, step: int) -> None:
        app = self.app
        if name == "volume":
            buzzer = app.device.buzzer
            app.saves.settings[name] = buzzer.volume = (buzzer.volume + step) % _VOLUMES
        else:
            languages = app.languages()
            app.language = languages[(languages.index(app.language) + step) % len(languages)]
            app.saves.settings[name] = app.language
        app.save_soon()

    def back(self) -> None:
        self.app.show("home", "settings")


SCREEN = Settings

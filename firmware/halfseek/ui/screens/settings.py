"""The volume and the language."""

from halfseek.settings import values_of
from halfseek.ui.menu import Menu, Tile


class SettingsMenu(Menu):
    def tiles(self) -> "list[Tile]":
        app = self.app
        volume = app.settings["volume"]
        return [
            Tile("volume", "volume%d" % volume).turning(values_of("volume"), volume),
            Tile("language", caption="language-name").turning(tuple(app.languages()), app.language),
            Tile("back"),
        ]

    def choose(self, name: str, step: int) -> None:
        app = self.app
        if name == "volume":
            app.settings.turn(name, step)
            app.device.buzzer.volume = app.settings[name]
        else:
            languages = app.languages()
            app.language = languages[(languages.index(app.language) + step) % len(languages)]
            app.settings.language = app.language
        app.save_soon()

    def back(self) -> None:
        self.app.show("home", "settings")


SCREEN = SettingsMenu

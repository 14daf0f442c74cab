"""A menu whose tiles turn through settings, for the screens that set a game up."""

from halfseek.game.table import TEAMS
from halfseek.settings import Settings, values_of
from halfseek.ui.menu import Menu, Tile

# For each setting, a picture for each of its values. One that is not here shows its number.
_PICTURES = {
    "animal": tuple("animal%d-cheer" % animal for animal in values_of("animal")),
    "mirror": ("slide", "hop", "helped"),
    "variant": ("own", "shared", "teams"),
    "classic": ("fair", "classic"),
    "speed": ("speed0", "speed1", "speed2"),
    "turns": ("together", "pass"),
    "team": ("team0", "team1"),
}


def picture_of(name: str, value: int) -> str:
    return _PICTURES[name][values_of(name).index(value)]


class Choices(Menu):
    settings: Settings

    def choice(self, name: str) -> Tile:
        value = self.settings[name]
        if name in ("rivals", "bots"):
            tile = Tile(name, "bot", "robots", value)
        elif name not in _PICTURES:
            tile = Tile(name, number=value)
        elif name == "animal":
            tile = Tile(name, picture_of(name, value), "animal")
        elif name == "turns" and not value:
            tile = Tile(name, picture_of(name, value), "at-once")
        else:
            tile = Tile(name, picture_of(name, value))
        return tile.turning(values_of(name), value)

    def make_up_teams(self, name: str, fewest: int, step: int = 1) -> None:
        """Turn a number on until it is enough for two teams. Another menu may have chosen them."""
        while self.settings["variant"] == TEAMS and self.settings[name] < fewest:
            self.settings.turn(name, step)

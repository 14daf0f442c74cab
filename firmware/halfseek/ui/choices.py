"""The settings that tiles turn through, shared by the screens that set a game up.

Each is kept as a number from 0, and 0 is the gentle choice that a child who only presses A gets.
"""

from halfseek.game.table import FAIR_DEAL, HANDICAP, TEAMS
from halfseek.portable import const
from halfseek.ui.menu import Menu, tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.ui.menu import Tile

VARIANTS = ("own", "shared", "teams")

_FULL_TARGET = const(10)
_PICTURES = {
    "animal": tuple("animal%d-cheer" % animal for animal in range(6)),
    "mirror": ("slide", "hop", "helped"),
    "variant": VARIANTS,
    "classic": ("fair", "classic"),
    "speed": ("speed0", "speed1", "speed2"),
    "turns": ("together", "pass"),
    "team": ("team0", "team1"),
}
_NUMBERS = {
    "target": (10, 1, 2, 3, 4, 5, 6, 7, 8, 9),
    "rivals": (1, 2, 3, 4, 5, 0),
    "bots": (0, 1, 2, 3, 4, 5),
    "players": (2, 3, 4, 5, 6),
}


def chosen(settings: "dict[str, int]", name: str) -> int:
    """A setting's value: the number on its tile if it has one."""
    index = settings.get(name, 0)
    return _NUMBERS[name][index] if name in _NUMBERS else index


def house_rules(settings: "dict[str, int]") -> int:
    return 0 if chosen(settings, "classic") else FAIR_DEAL | HANDICAP


def handicap(settings: "dict[str, int]", rules: int) -> "tuple[int, int]":
    """A player's target and mirror. Without the house rule, everyone slides to ten."""
    return (chosen(settings, "target"), chosen(settings, "mirror")) if rules & HANDICAP else (_FULL_TARGET, 0)


class Choices(Menu):
    """A menu whose tiles turn through the values in `settings`."""

    settings: "dict[str, int]"

    def choice(self, name: str) -> "Tile":
        value = chosen(self.settings, name)
        if name in ("rivals", "bots"):
            return tile(name, "bot", "robots", value)
        if name in _NUMBERS:
            return tile(name, number=value)
        picture = _PICTURES[name][value]
        return tile(name, picture, name if name == "animal" else "at-once" if picture == "together" else "")

    def values(self, name: str) -> "tuple[int, int] | None":
        count = len(_NUMBERS.get(name) or _PICTURES.get(name, ()))
        return (self.settings.get(name, 0), count) if count else None

    def turn(self, name: str, step: int) -> None:
        count = len(_NUMBERS[name] if name in _NUMBERS else _PICTURES[name])
        self.settings[name] = (self.settings.get(name, 0) + step) % count

    def make_up_teams(self, name: str, fewest: int, step: int = 1) -> None:
        """Turn a number on until it is enough for two teams. Another menu may have chosen them."""
        while chosen(self.settings, "variant") + 1 == TEAMS and chosen(self.settings, name) < fewest:
            self.turn(name, step)

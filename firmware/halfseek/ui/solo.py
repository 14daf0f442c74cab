"""Setting up a game against bots. The cursor starts on "go", with the choices of last time."""

from halfseek.game.table import SEATS
from halfseek.link import local
from halfseek.portable import const
from halfseek.ui.choices import Choices, chosen, handicap, house_rules
from halfseek.ui.menu import tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.ui.menu import Tile

_FULL_TARGET = const(10)
_FEWEST_RIVALS_IN_TEAMS = const(2)


class Solo(Choices):
    def __init__(self, app: "App", at_once: bool = False) -> None:
        self.settings = app.saves.settings
        self.make_up_teams("rivals", _FEWEST_RIVALS_IN_TEAMS)
        super().__init__(app)
        if at_once:
            self._start()

    def tiles(self) -> "list[Tile]":
        names = ["variant", "animal", "rivals", "speed", "classic"]
        if house_rules(self.settings):
            names += ["mirror", "target"]
        return [tile("go")] + [self.choice(name) for name in names] + [tile("back")]

    def choose(self, name: str, step: int) -> None:
        if name == "go":
            self._start()
        else:
            self.turn(name, step)
            self.make_up_teams("rivals", _FEWEST_RIVALS_IN_TEAMS, step if name == "rivals" else 1)

    def back(self) -> None:
        self.app.save_soon()
        self.app.show("home", "solo")

    def _start(self) -> None:
        app = self.app
        settings = self.settings
        rules = house_rules(settings)
        animal = chosen(settings, "animal")
        players = [(0, animal, 0) + handicap(settings, rules)]
        for seat in range(1, chosen(settings, "rivals") + 1):
            players.append(
                (chosen(settings, "speed") + 1, (animal + seat) % SEATS, seat & 1, _FULL_TARGET, 0)
            )
        local.start(app.node, chosen(settings, "variant") + 1, rules, players)
        app.snapshot = local.save
        app.show("play")


SCREEN = Solo

"""Setting up a game against bots. The cursor starts on "go", with the choices of last time."""

from halfseek.game.table import FEWEST_IN_TEAMS, FULL_TARGET, SEATS, SLIDE
from halfseek.link import local
from halfseek.link.local import Player
from halfseek.portable import const
from halfseek.ui.choices import Choices
from halfseek.ui.menu import Tile

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App

_FEWEST_RIVALS_IN_TEAMS = FEWEST_IN_TEAMS - 1


class Solo(Choices):
    def __init__(self, app: "App", at_once: bool = False) -> None:
        self.settings = app.settings
        self.make_up_teams("rivals", _FEWEST_RIVALS_IN_TEAMS)
        super().__init__(app)
        if at_once:
            self._start()

    def tiles(self) -> "list[Tile]":
        names = ["variant", "animal", "rivals", "speed", "classic"]
        if self.settings.house_rules():
            names += ["mirror", "target"]
        return [Tile("go")] + [self.choice(name) for name in names] + [Tile("back")]

    def choose(self, name: str, step: int) -> None:
        if name == "go":
            self._start()
        else:
            self.settings.turn(name, step)
            self.make_up_teams("rivals", _FEWEST_RIVALS_IN_TEAMS, step if name == "rivals" else 1)

    def back(self) -> None:
        self.app.save_soon()
        self.app.show("home", "solo")

    def _start(self) -> None:
        app = self.app
        settings = self.settings
        rules = settings.house_rules()
        target, mirror = settings.handicap(rules)
        players = [Player(bot=0, animal=settings["animal"], team=0, target=target, mirror=mirror)]
        while len(players) <= settings["rivals"]:
            seat = len(players)
            animal = (settings["animal"] + seat) % SEATS
            players.append(Player(settings["speed"], animal, seat % 2, FULL_TARGET, SLIDE))
        local.start(app.node, settings["variant"], rules, players)
        app.show("play")


SCREEN = Solo

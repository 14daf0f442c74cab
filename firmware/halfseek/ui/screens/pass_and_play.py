"""Setting up Pass and play: first the game, then a page for each player in turn."""

from halfseek.game.table import FEWEST_IN_TEAMS, PASS_AND_PLAY, TEAMS
from halfseek.link import local
from halfseek.link.local import Player
from halfseek.portable import const
from halfseek.settings import Settings
from halfseek.ui.choices import Choices
from halfseek.ui.menu import Tile
from halfseek.ui.seat_row import Seat, describe_seats

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene


class PassAndPlay(Choices):
    def __init__(self, app: "App") -> None:
        self.settings = self._game = app.settings
        # The choices of each player so far. The last is the one who is choosing.
        self._players: "list[Settings]" = []
        self.make_up_teams("players", FEWEST_IN_TEAMS)
        super().__init__(app)

    def tiles(self) -> "list[Tile]":
        if not self._players:
            names = ["players", "variant", "classic"]
        else:
            names = ["animal", "mirror", "target"] if self._game.house_rules() else ["animal"]
            if self._in_teams():
                names.append("team")
        go = Tile("go", caption="go" if self._all_have_chosen() else "next")
        return [go] + [self.choice(name) for name in names] + [Tile("back")]

    def middle_y(self, rows: int) -> int:
        return 139

    def choose(self, name: str, step: int) -> None:
        players = self._players
        if name != "go":
            self.settings.turn(name, step)
        elif self._all_have_chosen():
            self._start()
        else:
            self.settings = Settings()
            self.settings["team"] = len(players) % 2
            players.append(self.settings)
        # A player's page has no variant, so there this does nothing.
        self.make_up_teams("players", FEWEST_IN_TEAMS, step if name == "players" else 1)
        while players and any(other["animal"] == players[-1]["animal"] for other in players[:-1]):
            self.settings.turn("animal", step)

    def back(self) -> None:
        if not self._players:
            self.app.save_soon()
            self.app.show("home", "pass")
            return
        self._players.pop()
        self.settings = self._players[-1] if self._players else self._game
        self.refresh("go")

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        seats: "list[Seat | None]" = [None] * self._game["players"]
        for seat, player in enumerate(self._players):
            seats[seat] = Seat(player["animal"], ["team%d" % player["team"]] if self._in_teams() else [])
        describe_seats(scene, seats, len(self._players) - 1 if self._players else None)

    def _all_have_chosen(self) -> bool:
        return len(self._players) == self._game["players"]

    def _in_teams(self) -> bool:
        return self._game["variant"] == TEAMS

    def _start(self) -> None:
        app = self.app
        rules = self._game.house_rules()
        players = [Player(0, each["animal"], each["team"], *each.handicap(rules)) for each in self._players]
        local.start(app.node, self._game["variant"], rules | PASS_AND_PLAY, players)
        app.show("play")


SCREEN = PassAndPlay

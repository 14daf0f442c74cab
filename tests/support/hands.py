"""One player's hands on one handheld: single moves, where the autoplayer plays whole games."""

from halfseek.game.table import CUT_EDGE, HELPED
from host_tools.device.install import SAVES_FOLDER

_MOST_STEPS = 200
_TURN_OVER_TICKS = 8


class Hands:
    """Each move runs the simulator until it is done. Only `preset` goes behind the keys."""

    def __init__(self, simulator, handheld):
        self.simulator = simulator
        self.handheld = handheld
        self.look = handheld.observe
        self.wait = simulator.wait
        self.wait_for = simulator.run_until
        self.driver = handheld.driver()

    @property
    def app(self):
        return self.handheld.app

    @property
    def screen(self):
        return self.look()["screen"] if self.handheld.ticks else ""

    @property
    def table(self):
        return self.app.node.table

    @property
    def phase(self):
        return self.table.phase

    @property
    def score(self):
        return self.table.score[self.table.side[self.app.node.seat]]

    def preset(self, **settings):
        """As if these had been chosen on an earlier day."""
        self.simulator.run_ticks(0, self.handheld)
        for name, value in settings.items():
            self.app.settings[name] = value

    def press(self, *keys, ms=33):
        for key in keys:
            self.handheld.press(key, ms)

    def choose(self, *tiles):
        for tile in tiles:
            self.handheld.choose(tile)

    def point_at(self, tile):
        self.handheld.perform(self.driver.point_at(tile))

    def tiles(self):
        return self.look()["tiles"]

    def cut_power(self, changes=()):
        """Off and on again, with these files changed meanwhile."""
        self.handheld.power_off()
        for path, content in dict(changes).items():
            self.handheld.write_file(path, content)
        self.handheld.power_on()
        self.simulator.run_ticks(1)

    def saves(self):
        return {path: data for path, data in self.handheld.files().items() if path.startswith(SAVES_FOLDER)}

    def go_home(self, **settings):
        """From the title, as a player who has had the lesson."""
        self.preset(taught=True, **settings)
        self.press("a")

    def play_solo(self, **settings):
        self.go_home(**settings)
        self.choose("solo", "go")
        self.wait_for_card()

    def open_lobby(self):
        self.choose("together")
        self.wait(300)

    def join(self, place=0):
        """Sit at the table in that place of the lobby's list."""
        self.choose(self.tiles()[place])
        self.wait_for(lambda: "animal" in self.tiles())

    def can_search(self):
        return bool(self.handheld.ticks and self.look().get("can_search"))

    def wait_for_card(self):
        self.wait_for(self.can_search, 30_000)
        self.simulator.run_ticks(_TURN_OVER_TICKS)

    def halves(self, in_market=True):
        """The halves of the large card that are in the market, or those that are neither there nor won."""
        items = self.table.halves(self.table.card[self.app.node.seat])
        won = self.table.won(self.table.side[self.app.node.seat])
        return [
            n for n, item in enumerate(items) if (item in self.table.market) == in_market and item not in won
        ]

    def find(self, half):
        """Bring the mirror to a half's cut edge."""
        self._step_until(
            lambda seen: (seen["half"], seen["side"]) == (half, CUT_EDGE),
            lambda: self.driver.step_towards_half(half),
        )

    def aim(self, half, slot=None):
        """Do all of a claim but its last press: of the half's own item, unless a slot is named."""
        self.find(half)
        seen = self.look()
        if seen["mode"] == HELPED:  # which has no matching
            return
        if slot is None:
            slot = seen["market"].index(self.driver.halves_of(seen["card"])[half].item)
        self.press("a")
        self._step_until(lambda seen: seen["cursor"] == slot, lambda: self.driver.step_towards_slot(slot))

    def take(self):
        """Win one small card, and give its item."""
        self.wait_for_card()
        moves = self.table.moves
        half = self.halves()[0]
        item = self.driver.halves_of(self.look()["card"])[half].item
        self.aim(half)
        self.press("a")
        self.wait_for(lambda: self.table.moves != moves)
        return item

    def use_table_page(self, button):
        """Choose "call", "pause" or "leave". A is held for as long as that takes."""
        self.press("b", *{"call": ["right"], "pause": ["right", "right"], "leave": ["left"]}[button])
        self.handheld.hold("a")
        self.wait_for(lambda: (button == "leave" and self.screen == "home") or not self.tiles())
        self.handheld.release()
        self.simulator.run_ticks(3)

    def _step_until(self, done, step):
        for _ in range(_MOST_STEPS):
            if done(self.look()):
                return
            self.handheld.perform(step())
        raise AssertionError(f"The keys do not lead there from {self.look()}.")


def gather(players: list[Hands], **settings: int) -> None:
    """From the title to one table, which the first player lays with these settings."""
    host, *guests = players
    host.go_home(**settings)
    host.open_lobby()
    host.choose("host")
    for guest in guests:
        guest.go_home(**settings)
        guest.open_lobby()
        guest.join()


def deal(players: list[Hands]) -> None:
    """From a table that the first player hosts to the cards lying face up."""
    players[0].choose("go")
    for player in players:
        player.wait_for_card()

"""One player's hands on one handheld: single moves, where the autoplayer plays whole games."""

from collections.abc import Callable
from typing import Any

from halfseek.game import table as tables
from host_tools.sim.autoplayer import _HALF, Half, Move, Player, Wishes
from host_tools.sim.faults import SimulationError
from host_tools.sim.handheld import Handheld
from host_tools.sim.simulator import Simulator

_MOST_STEPS = 200
_TURN_OVER_TICKS = 8


class Hands(Player):
    """Each move runs the simulator until it is done. Only `preset` goes behind the keys."""

    def __init__(self, simulator: Simulator, handheld: Handheld) -> None:
        super().__init__(handheld, Wishes(), [self])
        self.simulator = simulator

    @property
    def app(self) -> Any:  # noqa: ANN401
        return self.handheld.app

    @property
    def screen(self) -> str:
        return type(self.app.screen).__name__ if self.handheld.ticks else ""

    @property
    def table(self) -> tables.Table:
        table: tables.Table = self.app.node.table
        return table

    @property
    def phase(self) -> int:
        return self.table.data[tables.PHASE]

    @property
    def score(self) -> int:
        seat: int = self.app.node.seat
        return self.table.score[self.table.side[seat]]

    def preset(self, **settings: int) -> None:
        """As if these had been chosen on an earlier day. The values are those of `ui/choices.py`."""
        self.simulator.run_ticks(0, self.handheld)
        self.app.saves.settings.update(settings)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.handheld.press(key, 33)

    def wait_for(self, done: Callable[[], object], timeout_ms: int = 10_000) -> None:
        self.simulator.run_until(done, timeout_ms)

    def choose(self, *tiles: str) -> None:
        """Steer to each tile of a menu in turn, and press A."""
        for tile in tiles:
            if tile not in self.tiles():
                raise SimulationError(f"{self.screen} has no tile {tile!r}, only {self.tiles()}.")
            self._do(self._choose(tile))

    def point_at(self, tile: str) -> None:
        self._do(self._choose(tile, "b"), stop_before="b")

    def tiles(self) -> list[str]:
        return getattr(self.look(), "tiles", [])

    def go_home(self, **settings: int) -> None:
        """From the title, as a player who has had the lesson."""
        self.preset(taught=1, **settings)
        self.press("a")

    def play_solo(self, **settings: int) -> None:
        self.go_home(**settings)
        self.choose("solo", "go")
        self.wait_for_card()

    def open_lobby(self) -> None:
        self.choose("together")
        self.simulator.wait(300)

    def join(self, place: int = 0) -> None:
        """Sit at the table in that place of the lobby's list."""
        self.choose(self.tiles()[place])
        self.wait_for(lambda: "animal" in self.tiles())

    def can_search(self) -> bool:
        seen = self.look()
        return bool(
            seen.screen == "Play"
            and seen.mirror
            and not seen.covered
            and seen.market == self.table.market
            and not self.table.flags[seen.seat] & tables.HELD
        )

    def wait_for_card(self) -> None:
        self.wait_for(self.can_search, 30_000)
        self.simulator.run_ticks(_TURN_OVER_TICKS)

    def halves(self, in_market: bool = True) -> list[int]:
        """The halves of the large card that are in the market, or those that are not."""
        items = self.table.halves(self.table.card[self.app.node.seat])
        return [half for half, item in enumerate(items) if (item in self.table.market) == in_market]

    def find(self, half: int) -> None:
        """Bring the mirror to a half's cut edge."""
        for _ in range(_MOST_STEPS):
            seen = self.look()
            if seen.mirror[3:5] == (half, 0):
                return
            self._do(self._find(seen, [Half(*fields) for fields in _HALF.iter_unpack(seen.halves)], half))
        raise SimulationError(f"The mirror does not come to rest on half {half}.")

    def aim(self, half: int, slot: int | None = None) -> None:
        """Do all of a claim but its last press: of the half's own item, unless a slot is named."""
        self.find(half)
        if self.app.screen.mirror.mode == 2:  # the Helped mirror has no matching
            return
        if slot is None:
            slot = self.table.slot_of(self.app.screen.mirror.item(half))
        self.press("a")
        for _ in range(_MOST_STEPS):
            if (seen := self.look()).cursor == slot:
                return
            self._do(self._match(seen, slot))
        raise SimulationError(f"The cursor does not come to slot {slot}.")

    def take(self) -> None:
        """Win one small card."""
        self.wait_for_card()
        moves = self.table.word(tables.MOVES)
        self.aim(self.halves()[0])
        self.press("a")
        self.wait_for(lambda: self.table.word(tables.MOVES) != moves)

    def use_table_page(self, button: str) -> None:
        """Choose "call", "pause" or "leave". A is held for as long as that takes."""
        self.press("b", *{"call": ["right"], "pause": ["right", "right"], "leave": ["left"]}[button])
        self.handheld.hold("a")
        self.wait_for(lambda: not getattr(self.look(), "page", False))
        self.handheld.release()
        self.simulator.run_ticks(3)

    def _do(self, move: Move, stop_before: str = "") -> None:
        for keys in move:
            if stop_before in keys:
                break
            if lifted := self.handheld.held.difference(keys):
                self.handheld.release(*sorted(lifted))
            self.handheld.hold(*keys)
            self.simulator.run_ticks(1, self.handheld)
        self.handheld.release()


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

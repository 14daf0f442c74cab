"""Plays whole games on simulated handhelds, through their keys alone.

`autoplay` takes every handheld from wherever it is, through the menus and the lobby, to the end of
a game. It gives the presses as a script, which replays on any runtime if there was one handheld.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from halfseek.game.table import HELPED, HOP, SLIDE, TEAMS
from host_tools.sim.faults import SimulationError
from host_tools.sim.handheld import Handheld
from host_tools.sim.script import Step
from host_tools.sim.simulator import TICKS_A_SECOND, Simulator

Move = Iterator[Sequence[str]]

MIRRORS = {"slide": SLIDE, "hop": HOP, "helped": HELPED}


@dataclass(frozen=True)
class Wishes:
    """What to choose in the menus, and how to play."""

    variant: int = 1
    target: int = 10
    mirror: str = "slide"
    bots: int | None = None
    """By default, the fewest that make a game."""
    classic: bool = False
    pause_ticks: int = 0
    """How long to look at each step, for the sake of someone watching."""


def autoplay(
    simulator: Simulator,
    wishes: Wishes = Wishes(),
    on_tick: Callable[[], object] = lambda: None,
    timeout_s: int = 900,
) -> list[Step]:
    """Play until every handheld shows the result. Called again, it plays another round."""
    simulator.run_ticks(0)
    players: list[Player] = []
    players += [Player(handheld, wishes, players) for handheld in simulator.devices if handheld.running]
    moves = [player.play() for player in players]
    steps: list[Step] = []
    waited = 0
    for _ in range(timeout_s * TICKS_A_SECOND):
        wanted = [next(move, None) for move in moves]
        changes = []
        for player, keys in zip(players, wanted, strict=True):
            handheld = player.handheld
            for key in sorted(handheld.held.symmetric_difference(keys or ())):
                verb = "release" if key in handheld.held else "hold"
                getattr(handheld, verb)(key)
                changes.append(Step(verb, key, device=handheld.number))
        finished = all(keys is None for keys in wanted)
        if waited and (changes or finished):
            steps.append(Step("wait", ms=round(waited * 1000 / TICKS_A_SECOND)))
            waited = 0
        steps += changes
        if finished:
            return steps
        simulator.run_ticks(1)
        waited += 1
        on_tick()
    screens = ", ".join(player.handheld.observe()["screen"] for player in players)
    raise SimulationError(f"The game did not end within {timeout_s} s. The screens are: {screens}.")


class Player:
    """What one handheld does on each screen. The first of the company lays the table."""

    def __init__(self, handheld: Handheld, wishes: Wishes, company: list["Player"]) -> None:
        self.handheld = handheld
        self.seated = False
        self._driver = handheld.driver(wishes.pause_ticks)
        self._wishes = wishes
        self._company = company

    def play(self) -> Move:
        driver = self._driver
        has_played = False
        while True:
            while not self.handheld.ticks:
                yield ()
            match driver.look()["screen"]:
                case "result" if has_played:
                    return
                case "title" | "result":
                    yield from driver.pause(3)
                    yield from driver.tap("a")
                case "home":
                    yield from driver.choose("together" if len(self._company) > 1 else "solo")
                case "solo":
                    yield from self._set_the_game("rivals")
                    yield from self._set_my_handicap()
                    yield from driver.choose("go")
                case "lobby":
                    yield from self._step_in_the_lobby()
                case "play":
                    has_played = True
                    yield from driver.step_towards_win()
                case _:
                    yield from driver.tap("b")

    def _set_the_game(self, bots_tile: str) -> Move:
        wishes = self._wishes
        fewest = max((3 if wishes.variant == TEAMS else 2) - len(self._company), 0)
        bots = fewest if wishes.bots is None else max(wishes.bots, fewest if fewest > 1 else 0)
        yield from self._driver.turn_to("variant", wishes.variant)
        yield from self._driver.turn_to(bots_tile, bots)
        yield from self._driver.turn_to("classic", wishes.classic)

    def _set_my_handicap(self) -> Move:
        yield from self._driver.turn_to("mirror", MIRRORS[self._wishes.mirror])
        yield from self._driver.turn_to("target", self._wishes.target)

    def _step_in_the_lobby(self) -> Move:
        driver, is_host = self._driver, self is self._company[0]
        tiles = driver.look()["tiles"]
        if "host" in tiles and (is_host or tiles[0] != "host"):
            yield from driver.choose("host" if is_host else tiles[0])
        elif "animal" in tiles and not self.seated:
            if is_host:
                yield from driver.choose("game")
                yield from self._set_the_game("bots")
                yield from driver.tap("b")
            yield from self._set_my_handicap()
            yield from driver.rest(30)  # for the choices to reach the host
            self.seated = True
        elif is_host and all(player.seated for player in self._company):
            yield from driver.choose("go")
        yield from driver.rest(10)

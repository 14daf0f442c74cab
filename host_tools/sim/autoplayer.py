"""A player who works a handheld through its keys alone, though it peeks at the firmware to decide.

`autoplay` takes every handheld from wherever it is, through the menus and the lobby, to the end of
a game. It gives the presses as a script, which replays on any runtime if there was one handheld.
Each move below is a generator, and each value that it yields is the keys to hold for one tick.
"""

import random
import struct
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple

from halfseek.game import table as tables
from halfseek.ui.screen import step_cursor
from host_tools.device.boards import KEY_NAMES
from host_tools.sim.faults import SimulationError
from host_tools.sim.handheld import Handheld
from host_tools.sim.runtimes.unix import UnixRuntime
from host_tools.sim.script import Step
from host_tools.sim.simulator import TICKS_A_SECOND, Simulator
from host_tools.sim.standins.glance import glance

Move = Iterator[Sequence[str]]

MIRRORS = ("slide", "hop", "helped")
_WAYS = KEY_NAMES[:4]
_HALF = struct.Struct("<3B3xH4s")
_NEAR_PX = 2
_NEAR_DEGREES = 8
_GLANCE = "__import__('standins.glance').glance.glance(modules['halfseek.app'].current)"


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


class Half(NamedTuple):
    item: int
    x: int
    y: int
    angle: int
    hops: bytes


class Pose(NamedTuple):
    x: int
    y: int
    angle: int
    half: int
    side: int
    mode: int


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
    screens = ", ".join(player.look().screen for player in players)
    raise SimulationError(f"The game did not end within {timeout_s} s. The screens are: {screens}.")


class Player:
    def __init__(self, handheld: Handheld, wishes: Wishes, company: list["Player"]) -> None:
        self.handheld = handheld
        self._wishes = wishes
        self._company = company
        self._chance = random.Random(handheld.number)
        self._ready = False

    def look(self) -> SimpleNamespace:
        runtime = self.handheld.runtime
        seen = runtime.evaluate(_GLANCE) if isinstance(runtime, UnixRuntime) else glance(self.handheld.app)
        return SimpleNamespace(**seen)

    def play(self) -> Move:
        has_played = False
        while True:
            while not self.handheld.ticks:
                yield ()
            seen = self.look()
            has_played |= seen.screen == "Play"
            match seen.screen:
                case "Result" if has_played:
                    return
                case "Title" | "Result":
                    yield from self._pause(3)
                    yield from _tap("a")
                case "Home":
                    yield from self._choose("together" if len(self._company) > 1 else "solo")
                case "Solo":
                    yield from self._set_up_alone()
                case "Together":
                    yield from self._set_up_together(seen)
                case "Play":
                    yield from self._take_a_step(seen)
                case _:
                    yield from _tap("b")

    def _pause(self, times: float = 1) -> Move:
        yield from [()] * round(times * self._wishes.pause_ticks)

    def _choose(self, tile: str, key: str = "a") -> Move:
        while tile in getattr(seen := self.look(), "tiles", ()):
            if seen.tile == tile:
                yield from self._pause(0.5)
                yield from _tap(key)
                return
            start = seen.tiles.index(seen.tile) if seen.tile in seen.tiles else 0
            yield from _tap(_way_to(seen.places, start, seen.tiles.index(tile)))
        yield ()

    def _set(self, **wanted: int) -> Move:
        """Turn each tile until its setting has that index."""
        for tile, index in wanted.items():
            while tile in getattr(seen := self.look(), "tiles", ()) and seen.settings.get(tile, 0) != index:
                yield from self._choose(tile)

    def _set_handicap(self) -> Move:
        yield from self._set(mirror=MIRRORS.index(self._wishes.mirror), target=self._wishes.target % 10)

    def _bots(self) -> int:
        fewest = max((3 if self._wishes.variant == tables.TEAMS else 2) - len(self._company), 0)
        return fewest if self._wishes.bots is None else max(self._wishes.bots, fewest * (fewest > 1))

    def _set_up_alone(self) -> Move:
        wishes = self._wishes
        yield from self._set(
            variant=wishes.variant - 1, rivals=(self._bots() - 1) % 6, classic=wishes.classic
        )
        yield from self._set_handicap()
        yield from self._choose("go")

    def _set_up_together(self, seen: SimpleNamespace) -> Move:
        wishes, is_host = self._wishes, self is self._company[0]
        if "host" in seen.tiles and (is_host or seen.tiles[0] != "host"):
            yield from self._choose("host" if is_host else seen.tiles[0])
        elif "animal" in seen.tiles and not self._ready:
            if is_host:
                yield from self._choose("game")
                yield from self._set(variant=wishes.variant - 1, bots=self._bots(), classic=wishes.classic)
                yield from _tap("b")
            yield from self._set_handicap()
            yield from [()] * 30  # for the choices to reach the host
            self._ready = True
        elif is_host and all(player._ready for player in self._company):
            yield from self._choose("go")
        yield from [()] * 10

    def _take_a_step(self, seen: SimpleNamespace) -> Move:
        table = tables.Table(seen.deck)
        table.data[:] = seen.table
        flags = table.flags[seen.seat]
        halves = [Half(*fields) for fields in _HALF.iter_unpack(seen.halves)]
        finds = [index for index, half in enumerate(halves) if table.slot_of(half.item) != tables.NONE]
        if seen.page:
            yield from _tap("b")
        elif table.data[tables.PHASE] == tables.PAUSED:
            yield from _tap("a")
        elif seen.covered or not seen.mirror or flags & tables.HELD or seen.market != table.market:
            yield ()
        elif seen.cursor >= 0:
            yield from self._match(seen, table.slot_of(halves[Pose(*seen.mirror).half].item))
        elif finds:
            pose = Pose(*seen.mirror)
            goal = min(finds, key=lambda index: abs(halves[index].x - pose.x) + abs(halves[index].y - pose.y))
            yield from self._find(seen, halves, pose.half if pose.half in finds else goal)
        elif not flags & (tables.REPLACE_USED | tables.VOTED):
            yield from self._make_the_call(must_hold=table.data[tables.VARIANT] == tables.OWN_CARD)
        else:
            yield ()

    def _make_the_call(self, must_hold: bool) -> Move:
        """Replace, or "nothing here": the second button of the table page."""
        yield from _tap("b")
        for key, ticks in (("right", 3), ("a", TICKS_A_SECOND + 4 if must_hold else 3)):
            yield from self._pause()
            if getattr(self.look(), "page", False):
                yield from _tap(key, ticks)
        yield from [()] * 20  # for the referee's answer

    def _match(self, seen: SimpleNamespace, slot: int) -> Move:
        if slot == tables.NONE:
            yield from _tap("b")
        elif seen.cursor != slot:
            yield from _tap(_way_to(seen.places, seen.cursor, slot))
            yield from self._pause(0.2)
        else:
            yield from self._claim()

    def _claim(self) -> Move:
        yield from self._pause()
        yield from _tap("a")
        yield from [()] * 12
        yield from self._pause(2)

    def _find(self, seen: SimpleNamespace, halves: list[Half], goal: int) -> Move:
        pose = Pose(*seen.mirror)
        if pose.half == goal and pose.side:
            yield from _tap("x" if pose.side < 4 else "y")
        elif pose.half == goal and MIRRORS[pose.mode] == "helped":
            yield from self._claim()
        elif pose.half == goal:
            yield from self._pause(1.5)
            yield from _tap("a")
        elif MIRRORS[pose.mode] == "slide":
            yield from self._slide(seen.halves, halves[goal])
        else:
            way = _first_step(pose.half, goal, lambda half: halves[half].hops)
            yield from _tap(_WAYS[way])
            # The opposite push always hops back, which can undo the plan again and again.
            if (mirror := getattr(self.look(), "mirror", None)) and mirror[3] != halves[pose.half].hops[way]:
                yield from _tap(self._chance.choice(_WAYS))

    def _slide(self, card: bytes, goal: Half) -> Move:
        for tick in range(10 * TICKS_A_SECOND):
            seen = self.look()
            if seen.screen != "Play" or seen.halves != card or seen.covered or not seen.mirror:
                break
            pose = Pose(*seen.mirror)
            turn = (goal.angle - pose.angle + 180) % 360 - 180
            keys = [_WAYS[goal.y > pose.y]] * (abs(goal.y - pose.y) > _NEAR_PX)
            keys += [_WAYS[2 + (goal.x > pose.x)]] * (abs(goal.x - pose.x) > _NEAR_PX)
            if abs(turn) > _NEAR_DEGREES:
                keys += ["xy"[turn > 0]] * (tick % 5 < 2)
            elif not keys:
                # If it was here all along and has not settled, a nudge tries again.
                yield from () if tick else _tap(self._chance.choice(_WAYS))
                break
            yield keys
        yield from [()] * 7


def _tap(key: str, ticks: int = 3) -> Move:
    yield from [(key,)] * ticks
    yield from [()] * 3


def _way_to(places: list[tuple[int, int]], start: int, goal: int) -> str:
    return _WAYS[_first_step(start, goal, lambda at: [step_cursor(places, at, 1 << way) for way in range(4)])]


def _first_step(start: int, goal: int, neighbours: Callable[[int], Sequence[int]]) -> int:
    """Which of the four ways begins a shortest path."""
    first_steps = {start: -1, tables.NONE: -1}
    queue = deque([start])
    while queue and goal not in first_steps:
        here = queue.popleft()
        for way, there in enumerate(neighbours(here)):
            if there not in first_steps:
                first_steps[there] = way if here == start else first_steps[here]
                queue.append(there)
    if goal not in first_steps:
        raise SimulationError(f"No pushes of the stick lead from place {start} to place {goal}.")
    return first_steps[goal]

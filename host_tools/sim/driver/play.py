"""The moves of a player who knows every large card by heart."""

from halfseek.game.table import CUT_EDGE, HELPED, SLIDE
from halfseek.gfx.halves import NO_HOP
from halfseek.ui.play.market import step_market

from .menus import WAYS, MenuDriver, first_push

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from halfseek.gfx.halves import Half

    from .menus import Move, Seen

_NEAR_PX = 2
_NEAR_DEGREES = 8
_LONGEST_SLIDE_TICKS = 600


class Driver(MenuDriver):
    def __init__(
        self,
        look: "Callable[[], Seen]",
        halves_of: "Callable[[int], list[Half]]",
        any_way: "Callable[[], str]",
        tap_ticks: int = 3,
        pause_ticks: int = 0,
    ) -> None:
        """`any_way` picks one of WAYS by chance, to shake the mirror out of a rut."""
        super().__init__(look, tap_ticks, pause_ticks)
        self.halves_of = halves_of
        self._any_way = any_way

    def finds(self, seen: "Seen") -> "list[int]":
        """The halves on show that are in the market."""
        halves = self.halves_of(seen["card"])
        return [number for number, half in enumerate(halves) if half.item in seen["market"]]

    def step_towards_win(self) -> "Move":
        """One small move on the play screen, from whatever state it is in."""
        seen = self.look()
        if seen["tiles"]:
            yield from self.tap("b")
        elif seen["cover"] in ("paused", "your-turn"):
            yield from self.tap("a")
        elif not seen["can_search"]:
            yield ()
        elif seen["cursor"] is not None:
            yield from self._match(seen)
        elif finds := self.finds(seen):
            yield from self.claim_one_of(finds, seen)
        elif not seen["called"]:
            yield from self.use_table_page("call")
            yield from self.rest(20)  # for the referee's answer
        else:
            yield ()

    def use_table_page(self, button: str) -> "Move":
        """The button "call" is Replace or "nothing here", whichever this game has."""
        if not self.look()["tiles"]:
            yield from self.tap("b")
            yield from self.pause()
        if button == "call":
            button = "replace" if "replace" in self.look()["tiles"] else "nothing"
        yield from self.choose(button)

    def step_towards_half(self, goal: int) -> "Move":
        """One move that brings the mirror nearer to a half's cut edge."""
        seen = self.look()
        halves = self.halves_of(seen["card"])
        here = seen["half"]
        if here == goal:
            yield from self.tap("x" if seen["side"] < 4 else "y")
        elif seen["mode"] == SLIDE:
            yield from self._slide(seen["card"], halves[goal])
        else:
            way = first_push(here, goal, lambda at: [at if to == NO_HOP else to for to in halves[at].hops])
            yield from self.tap(way)
            # The opposite push always hops back, which can undo the plan again and again.
            if self.look().get("half") not in (None, halves[here].hops[WAYS.index(way)]):
                yield from self.tap(self._any_way())

    def step_towards_slot(self, slot: int) -> "Move":
        seen = self.look()
        cells = seen["cells"]
        yield from self.tap(
            first_push(
                seen["cursor"], slot, lambda at: [step_market(cells, at, 1 << way) for way in range(4)]
            )
        )
        yield from self.pause(0.2)

    def claim_one_of(self, finds: "list[int]", seen: "Seen") -> "Move":
        halves = self.halves_of(seen["card"])
        x, y, _ = seen["mirror"]
        if seen["half"] not in finds:
            yield from self.step_towards_half(
                min(finds, key=lambda n: abs(halves[n].x - x) + abs(halves[n].y - y))
            )
        elif seen["side"] != CUT_EDGE:
            yield from self.step_towards_half(seen["half"])
        elif seen["mode"] == HELPED:
            yield from self._claim()
        else:
            yield from self.pause(1.5)
            yield from self.tap("a")

    def _match(self, seen: "Seen") -> "Move":
        item = self.halves_of(seen["card"])[seen["half"]].item
        if item not in seen["market"] or seen["side"] != CUT_EDGE:
            yield from self.tap("b")
        elif seen["cursor"] != seen["market"].index(item):
            yield from self.step_towards_slot(seen["market"].index(item))
        else:
            yield from self._claim()

    def _claim(self) -> "Move":
        yield from self.pause()
        yield from self.tap("a")
        yield from self.rest(12)
        yield from self.pause(2)

    def _slide(self, card: int, goal: "Half") -> "Move":
        for tick in range(_LONGEST_SLIDE_TICKS):
            seen = self.look()
            if seen.get("card") != card or not seen["mirror"]:
                break
            x, y, angle = seen["mirror"]
            turn = (goal.angle - angle + 180) % 360 - 180
            keys = []
            if abs(goal.y - y) > _NEAR_PX:
                keys.append("down" if goal.y > y else "up")
            if abs(goal.x - x) > _NEAR_PX:
                keys.append("right" if goal.x > x else "left")
            if abs(turn) > _NEAR_DEGREES:
                if tick % 5 < 2:
                    keys.append("y" if turn > 0 else "x")
            elif not keys:
                if not tick:  # it was here all along and has not settled, so a nudge tries again
                    yield from self.tap(self._any_way())
                break
            yield keys
        yield from self.rest(7)

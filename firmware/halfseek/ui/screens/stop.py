"""The search at a stop of the journey: there is no rival, no clock and no penalty.

Nobody is ever stuck. Hints grow, then the hand shows each key, and in the end A does the next step itself.
"""

from halfseek.game.table import CUT_EDGE, HELPED, NONE, SLIDE
from halfseek.hw.keys import A
from halfseek.portable import const
from halfseek.ui.journey import steering
from halfseek.ui.journey.back_key import BackKey
from halfseek.ui.journey.coach import STICK, Coach
from halfseek.ui.journey.stop_desk import StopDesk
from halfseek.ui.play.hints import GHOST, REGION, SMALL_CARD
from halfseek.ui.play.market import HOME
from halfseek.ui.screen import CLICK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.journey.levels import Task
    from halfseek.ui.play.mirror import Mirror

# Hints come of being lost, and not of being slow. So their clock stands still while a child thinks
# between presses, and each press and each fruitless A puts it on.
_THINKING_TICKS = const(4 * 60)
_PRESS_TICKS = const(24)
_HINT_STEP_TICKS = const(6 * 60)
_FIRST_HINT_TICKS = const((11 * 60, 22 * 60))  # for a mirror that hops, and one that slides


class Stop(StopDesk):
    def __init__(self, app: "App", task: "Task") -> None:
        super().__init__(app, task)
        self._wanted = list(task.wanted)  # still
        self._slots = {
            half: list(task.market).index(app.scene.store.halves[half].item) for half in task.wanted
        }
        self._back_key = BackKey(at_once=not task.on_journey)
        self._coach = Coach(self)
        self._hinted = self._search_ticks = self._thinking_ticks = 0
        self._half_is_alone = task.half_is_alone
        self.lay_market(task.market)
        if task.half_is_alone:
            # What is not drawn is not there: neither for the mirror, nor in the market.
            app.scene.store.repaint_card("card/%d/lesson" % self.size)
            self._held().halves = halves = app.scene.store.halves[:1]
            self.lay_market(bytes(item if item == halves[0].item else NONE for item in task.market))
        self.hints.first_ticks = _FIRST_HINT_TICKS[self.mode == SLIDE]
        self.hints.step_ticks = _HINT_STEP_TICKS
        steering.set_out(self._held(), task)
        self._seek_next()

    def update(self, keys: "Keys") -> None:
        searching = self.market.cursor is None
        leaving = self._back_key.is_meant(keys) and searching
        if not self._wanted:
            if keys.pressed or not self.alive:
                self.app.show("party", self.task, self._hinted, self._search_ticks)
        elif leaving:
            self.app.sound(CLICK)
            self.leave()
        else:
            self._seek(keys)
        self.lay_card(self.task.card)
        cursor = self.market.cursor
        self.changed |= searching != (cursor is None)  # for the sign of the way back
        self.crowded = cursor is not None and cursor != HOME  # one frame in the market at a time

    def close(self) -> None:
        self._show_whole_card()

    def must_match(self) -> bool:
        """One card is no choice."""
        return bool(self.task.matching) and sum(item != NONE for item in self.market.items) > 1

    def invites(self, item: int) -> bool:
        return not self._coaching or item == self._held().whole()

    def claim(self, item: int) -> None:
        mirror = self._held()
        half = mirror.half
        if half is None or item != mirror.whole():
            self.market.cursor = list(self.market.items).index(item)  # try another
            self.refuse()
            return
        self._hinted += self._was_carried or bool(self.hints.shown and not self._is_shown_the_way())
        self._wanted.remove(half)
        self.found.append(half)
        self.won += bytes((item,))
        self.lay_market(bytes(NONE if each in self.won else each for each in self.task.market))
        self.changed = True
        self.app.saves.add_to_album(item)
        self.app.save_soon()
        self.celebrate(half)
        self._show_whole_card()  # the picture that a lone half belongs to appears round it
        self._seek_next()

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        seen["can_search"] = bool(self._wanted)
        seen["led"] = self.task.asks.led
        seen["hand"] = 0 if self.alive or not self._coaching else self._coach.key
        return seen

    def animate(self, scene: "Scene") -> None:
        super().animate(scene)
        # A pointer has a guide of its own.
        if self._coaching and self.market.cursor is None and not (self.alive or self.app.fingers):
            self._coach.describe(scene, self._held())

    def describe_corner(self, scene: "Scene", x: int, y: int) -> None:
        if self._coaching and not self.app.fingers:
            self._coach.describe_bubble(scene, x, y)
        else:
            super().describe_corner(scene, x, y)

    def _held(self) -> "Mirror":
        assert self.mirror
        return self.mirror

    def _show_whole_card(self) -> None:
        """If a half was alone, have the card fetched again."""
        if self._half_is_alone:
            self._half_is_alone = False
            self._held().halves = self.app.scene.store.halves
            self.app.scene.store.drop_card()
            self.app.scene.renderer.soil_all()

    def _is_shown_the_way(self) -> bool:
        return len(self.found) < int(self.task.shown_finds)

    def _seek_next(self) -> None:
        hints = self.hints
        self._coaching = self._was_carried = False
        hints.start_again()
        hints.want(self._wanted[0] if self._wanted else None)
        if self._is_shown_the_way():
            # The small card is pointed out, and a sliding mirror has its ghost to make for.
            hints.search_ticks = hints.first_ticks + (2 * _HINT_STEP_TICKS if self.mode == SLIDE else 0)

    def _seek(self, keys: "Keys") -> None:
        mirror = self._held()
        hints = self.hints
        if mirror.half != hints.half and mirror.half in self._wanted:
            hints.want(mirror.half)  # the child has come upon another, so help with that one
        goal = hints.half
        assert goal is not None
        self._coach.look(mirror, goal, self._slots[goal])
        # While matching, the cursor's frame takes the place of the first hint's, so the hand comes sooner.
        from_stage = REGION if self.market.cursor is None else SMALL_CARD
        self._coaching = self._is_shown_the_way() or hints.stage >= from_stage
        if self._coaching:
            self.bob()
        if not self.alive:
            self._keep_time(keys)
            self._follow(keys, goal)
        elif keys.pressed or keys.push_x or keys.push_y:
            self.alive = None
            self.moved = True
            if not keys.pressed & A:  # which only cuts the motion short
                self._follow(keys, goal)

    def _follow(self, keys: "Keys", goal: int) -> None:
        mirror = self._held()
        market = self.market
        push = keys.stepped & STICK
        if keys.pressed & A and self._coach.key != A and self._may_carry():
            self._carry(goal)
        elif push and market.cursor is not None:
            market.cursor = steering.step_among_cards(market.cells, market.items, market.cursor, push)
            self.moved = True
            self.app.sound(CLICK)
        elif push & self._coach.key and self._coaching and self.mode != SLIDE:
            steering.land_on(mirror, goal)  # the push that the hand shows always leads there
            self.mirror_moved()
        elif push and self.task.asks.led:
            steering.hop_among(mirror, self._wanted, push)
            self.mirror_moved()
        else:
            if self._is_shown_the_way() or (self._thinking_ticks and not keys.held):
                self.hints.search_ticks -= 1  # for the one that `search` adds
            self.search(keys)

    def _may_carry(self) -> bool:
        """At the first level there is nothing else for A to mean, so it need not wait for the last hint."""
        return self.hints.stage == GHOST or (self._coaching and self.task.asks.led and self.mode == HELPED)

    def _keep_time(self, keys: "Keys") -> None:
        hints = self.hints
        self._search_ticks += 1
        self._thinking_ticks = _THINKING_TICKS if keys.held else max(0, self._thinking_ticks - 1)
        if keys.pressed & A and self._coach.key != A:
            hints.search_ticks += _HINT_STEP_TICKS
        elif keys.pressed and not self._is_shown_the_way():
            hints.search_ticks += _PRESS_TICKS

    def _carry(self, goal: int) -> None:
        """Do the next step, for a child who presses nothing but A."""
        self._was_carried = True
        if self.market.cursor is not None and self._held().half == goal:
            self.market.cursor = self._slots[goal]
        else:
            self.market.cursor = None
            self._held().rest_on(goal, CUT_EDGE)
        self.mirror_moved()


SCREEN = Stop

"""A stop of the journey: a few things are wanted, and there is no rival, no clock and no penalty.

With no arguments it is the lesson, which is the first stop without a map. Nobody is ever stuck:
hints grow, then the hand shows each key, and in the end A does the next step itself.
"""

from halfseek.game.dealer import Chance
from halfseek.game.table import CUT_EDGE, HELPED, NONE, SLIDE, SLOTS
from halfseek.gfx.angles import sine
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import CREAM
from halfseek.ui.journey.back_key import BackKey
from halfseek.ui.journey.ceremony import MOST_HELD_UP, Opening, Party
from halfseek.ui.journey.coach import STICK, Coach
from halfseek.ui.journey.levels import (
    FIRST,
    LEVELS,
    MATCHING,
    ONE_FIND,
    SLIDING,
    TURNING,
    Visit,
    deal_market,
    stars_for,
    step_among_cards,
    wanted_halves,
)
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.hints import GHOST, REGION
from halfseek.ui.play.race import Side, describe_race
from halfseek.ui.screen import CLICK, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.play.mirror import Mirror

# Hints come of being lost, and not of being slow. So their clock stands still while a child thinks
# between presses, and each press and each fruitless A puts it on.
_THINKING_TICKS = const(4 * 60)
_PRESS_TICKS = const(24)
_HINT_STEP_TICKS = const(6 * 60)
_FIRST_HINT_TICKS = const((11 * 60, 22 * 60))  # for a mirror that hops, and one that slides

_ONE_TURN_OFF = const(2)  # a side of a half
_START_PX = const(56)


class Stop(Desk):
    def __init__(
        self, app: "App", card: "int | None" = None, level: int = FIRST, is_new: bool = True
    ) -> None:
        """At a level that `is_new`, the hand leads the way to the first find or two, at no cost in stars."""
        super().__init__(app)
        self._on_journey = card is not None
        self._card = card = card or 0
        self._level = level
        friends_wait = app.node.company and not app.settings["taught"]
        self._asks = asks = ONE_FIND if friends_wait else LEVELS[level]
        self._shown_finds = 0 if not is_new or level > SLIDING else 2 if level in (FIRST, SLIDING) else 1
        self._back_key = BackKey(at_once=not self._on_journey)
        self._coach = Coach(self)
        self._coaching = self._was_carried = False
        self._hinted = self._search_ticks = self._thinking_ticks = 0
        self._found: "list[int]" = []
        self._opening: "Opening | None" = None
        self._party: "Party | None" = None
        self.mode = asks.mirror
        self.hints.first_ticks = _FIRST_HINT_TICKS[self.mode == SLIDE]
        self.hints.step_ticks = _HINT_STEP_TICKS
        self.lay_card(card)

        halves = app.scene.store.halves
        chance = Chance(app.ticks)
        self._wanted = wanted_halves(asks, halves, chance)
        # In a whole picture, a newcomer cannot tell the reflection from the rest. So one half is alone.
        self._half_is_alone = card == 0 and level == FIRST
        if self._half_is_alone:
            self._wanted = [0] + [half for half in self._wanted if half][: asks.things - 1]
            app.scene.store.repaint_card("card/%d/lesson" % self.size)
        self._items = deal_market(
            asks, halves, self._wanted, app.node.table.deck[0], self.market.narrow, chance
        )
        self._slots = {half: list(self._items).index(halves[half].item) for half in self._wanted}
        if asks.market <= MOST_HELD_UP and not self._half_is_alone:
            self._opening = Opening(self, self._items, list(self._slots.values()))
        else:
            self.lay_market(self._items)
        self._set_out()
        self._seek_next()

    def update(self, keys: "Keys") -> None:
        leaving = self._back_key.is_meant(keys) and self.market.cursor is None
        if self._party:
            if not self._party.tick(keys.pressed & (A | B)):
                self._go_on(finished=True)
        elif not self._wanted:
            self._wait_for_party(keys)
        elif leaving:
            self.app.sound(CLICK)
            self._go_on(finished=False)
        elif not self._opening:
            self._seek(keys)
        elif not self._opening.tick(keys.pressed):
            self._opening = None
            self.lay_market(self._items)
        self.lay_card(self._card)

    def close(self) -> None:
        """If a half was alone, have the card fetched again, whole."""
        if self._half_is_alone:
            self._half_is_alone = False
            self.app.scene.store.drop_card()
            self.app.scene.renderer.soil_all()

    def must_match(self) -> bool:
        return self._level >= MATCHING

    def invites(self, item: int) -> bool:
        return not self._coaching or item == self._held().whole()

    def spotlit(self) -> bool:
        return super().spotlit() or bool(self._opening)

    def claim(self, item: int) -> None:
        mirror = self._held()
        half = mirror.half
        if half is None or item != mirror.whole():
            self.market.cursor = list(self.market.items).index(item)  # try another
            self.refuse()
            return
        self._hinted += self._was_carried or bool(self.hints.shown and not self._is_shown_the_way())
        self._wanted.remove(half)
        self._found.append(half)
        self.won += bytes((item,))
        self.lay_market(bytes(NONE if each == item else each for each in self.market.items))
        self.changed = True
        self.app.saves.add_to_album(item)
        self.app.save_soon()
        self.celebrate(half)
        self.close()  # and the picture that a lone half belongs to appears round it
        mirror.let_go()
        self._seek_next()

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        seen["can_search"] = bool(self._wanted) and not self._opening
        seen["scores"] = [len(self._found)]
        seen["things"] = self._asks.things
        seen["level"] = self._level
        seen["led"] = self._asks.led
        seen["hand"] = self._coach.key if self._shows_the_hand() else 0
        seen["stars"] = self._party and stars_for(self._visit())
        return seen

    def describe(self, scene: "Scene") -> None:
        self.describe_card(scene)
        self.market.describe(scene)
        if self._asks.market < SLOTS - 1:  # the way back to the map takes the two furthest cells
            scene.picture("key-b/28", *self.market.cells[0])
            scene.box(*self.market.cells[1], 30, 30, CREAM)
            scene.picture("back/28", *self.market.cells[1])
        face = "animal%d-%s" % (self.app.settings["animal"], "calm" if self._wanted else "cheer")
        describe_race(self, [Side([face], len(self._found), self._asks.things, "", ())])

    def animate(self, scene: "Scene") -> None:
        ceremony = self._party or self._opening
        if ceremony:
            self.describe_veil(scene)
            ceremony.describe(scene)
            return
        super().animate(scene)
        if self._shows_the_hand():
            self._coach.describe(scene, self._held())

    def _held(self) -> "Mirror":
        assert self.mirror
        return self.mirror

    def _is_shown_the_way(self) -> bool:
        return len(self._found) < self._shown_finds

    def _shows_the_hand(self) -> bool:
        return self._coaching and not (self.alive or self._opening)

    def _set_out(self) -> None:
        """Stand the mirror where this level's idea is the first thing to be met."""
        mirror = self._held()
        first = self._wanted[0]
        if self._level == FIRST or (self.mode == SLIDE and self._is_shown_the_way()):
            # One straight push behind the cut, and facing the half, so that the glass does not hide it.
            half = mirror.halves[first]
            way = (half.angle + 45) // 90 * 90
            x = half.x - (_START_PX * sine(way + 90) >> 14)
            mirror.set_free(x, half.y - (_START_PX * sine(way) >> 14), half.angle)
        elif self._level == TURNING:
            self._land_on(first)
        elif self.mode != SLIDE:
            unwanted = [half for half in range(len(mirror.halves)) if half not in self._wanted]
            mirror.rest_on(max(unwanted, key=lambda half: mirror.halves[half].length), CUT_EDGE)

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
        self._coaching = self._is_shown_the_way() or hints.stage >= REGION
        if self._coaching:
            self.bob()
        if not self.alive:
            self._keep_time(keys)
        cursor = self.market.cursor
        if self.alive and keys.pressed & A:
            self.alive = None
            self.moved = True
        elif keys.pressed & A and self._coach.key != A and self._may_carry():
            self._carry(goal)
        elif keys.stepped & STICK and cursor is not None:
            self.market.cursor = step_among_cards(self.market.cells, self.market.items, cursor, keys.stepped)
            self.moved = True
            self.app.sound(CLICK)
        elif keys.stepped & self._coach.key & STICK and self._coaching and self.mode != SLIDE:
            self._land_on(goal)  # the push that the hand shows always leads there
        elif keys.stepped & STICK and self._asks.led:
            self._hop_among_wanted(keys.stepped)
        else:
            thinking = self._thinking_ticks and not keys.held
            if not self.alive and (thinking or self._is_shown_the_way()):
                hints.search_ticks -= 1  # for the one that `search` adds
            self.search(keys)

    def _may_carry(self) -> bool:
        return self.hints.stage == GHOST or (self._level == FIRST and self._coaching)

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

    def _hop_among_wanted(self, stepped: int) -> None:
        mirror = self._held()
        others = [half for half in self._wanted if half != mirror.half]
        places = [(mirror.x, mirror.y)] + [mirror.halves[half][1:3] for half in others]
        if others:
            self._land_on(others[max(0, step_cursor(places, 0, stepped) - 1)])

    def _land_on(self, half: int) -> None:
        side = CUT_EDGE if self.mode == HELPED else _ONE_TURN_OFF if half & 1 else 8 - _ONE_TURN_OFF
        self._held().rest_on(half, side)
        self.mirror_moved()

    def _wait_for_party(self, keys: "Keys") -> None:
        if keys.pressed or not self.alive:
            self.alive = None
            self.won = b""
            self.changed = True
            self._party = Party(self, self._found, stars_for(self._visit()))

    def _visit(self) -> Visit:
        return Visit(self._card, len(self._found), self._hinted, self._search_ticks)

    def _go_on(self, finished: bool) -> None:
        app = self.app
        first_time = not app.settings["taught"]
        app.settings["taught"] = True
        app.save_soon()
        if first_time and finished:
            app.settings["mirror"] = HELPED  # the only one that has been met
        if first_time and app.node.company:
            app.show("home")  # where friends are waiting
        elif self._on_journey:
            app.show("world_map", self._visit() if finished else None)
        elif first_time and finished:
            app.show("solo", True)
        else:
            app.show("home", "" if first_time else "lesson")


SCREEN = Stop

"""A round of the game: the table, as seen from one seat, laid out on the desk."""

from halfseek.game.table import (
    DEAD_END,
    DEAL,
    DEALING,
    FINISHED,
    HANDICAP,
    HELD,
    HELPED,
    LEAVE,
    MISTAKE,
    NONE,
    OWN_CARD,
    PASS,
    PAUSED,
    REPLACE,
    REPLACE_USED,
    SEATS,
    SLOTS,
    TAKE,
    TEAMS,
    VOTED,
)
from halfseek.game.turns import TURN_BEATS
from halfseek.gfx.scene import OFF_THE_PANEL
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import LEAF, PLUM
from halfseek.ui.play.cover import Cover
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.effects import Effect
from halfseek.ui.play.race import Race, Racer, Side
from halfseek.ui.play.table_page import TablePage
from halfseek.ui.screen import CLICK, face_of, side_scores

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.game.table import Event
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_TICKS_A_SMALL_CARD = const(4)
_DEAL_TICKS = const(12 * _TICKS_A_SMALL_CARD)
_DROP_TICKS = const(14)
_TIP_TICKS = const(8 * 60)
_HELPED_HINT_TICKS = const(12 * 60)
_HINT_TICKS = const(25 * 60)
# A Helped mirror's wait for a whole that is not on the list. It grows with each such claim in a row.
_WAITS_TICKS = const((120, 180, 240, 300))
_CLOSING_IN = const(2)
_LIST_SIDES = const(2)
_DESCRIBE_SIDES = const(1)
_VEIL_DELAY_TICKS = const(2)  # the race has those to itself
_NO_PEEPER = ("robot0/14", OFF_THE_PANEL, 0)
_SHUFFLE = const(b"c1-1d1-1e1-1f1-1g1-1a1-1b1-1C3")
_NEW_CARDS = const(b"G2E2C2E2G4")


class Play(Desk):
    """`seat` is the one on show."""

    in_game = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._table = app.node.table
        self.seat = app.node.seat
        self.market.swaps = True
        self.knows_turning = False
        self._cover = Cover(app.node)
        self._page: "TablePage | None" = None
        self._effect: "Effect | None" = None
        self._deal_ticks = _DEAL_TICKS
        self._timer = self._misses = 0
        self._tip = False  # whether the call is pointed out
        self._described: object = None
        self._race = Race(self)
        self._standings = b""
        self._race_mark = (0, 0)
        self._sides: "list[Side]" = []
        self.race_ticks = 0
        self._race_open = False
        self._peeper: "tuple[str, int, int] | None" = None
        self._look()

    def update(self, keys: "Keys") -> None:
        app = self.app
        table = self._table
        if not table.in_game:
            app.show("home")
            return
        self._run_timers(keys)
        # New scores reach the race in the ticks after the market, so that no frame is late.
        if self.race_ticks == _LIST_SIDES:
            self._list_sides()
        elif self.race_ticks == _DESCRIBE_SIDES and not self._page:
            self._race_open = self.moved = True
            app.scene.reopen(self._race_mark)
        self.race_ticks -= self.race_ticks > 0
        if self._must_look or table.changes != self._changes_seen:
            self._look()
        effect = self._effect
        if not effect and table.phase == FINISHED:
            app.show("result")
        if self._page:
            self._use_page(self._page.update(keys))
        elif keys.pressed & B and self.market.cursor is None:
            self._page = TablePage(self, self.seat, self._call)
            self.changed = True
            app.sound(CLICK)
        if self._page:
            return
        # A proof is seen to its end on the card that it was made on, though the next has been dealt.
        card = effect.event.card if effect and effect.proof else table.card[self.seat]
        self._must_look |= card != self.card
        self.lay_card(card, not self._cover.reason)
        if self._cover.reason:
            if keys.pressed & A and not app.node.play_on() and table.phase == PAUSED:
                app.node.pause(False)
        elif keys.pressed & A and (table.flags[self.seat] & HELD or self.seat != app.node.seat):
            self.refuse()
        else:
            self.search(keys)
            self._must_look |= self.hints.search_ticks == _TIP_TICKS

    def claim(self, item: int) -> None:
        mirror = self.mirror
        assert mirror and mirror.half is not None and self.card is not None
        if not self.app.node.claim(self.card, mirror.half, mirror.side, item, self.app.now_ms):
            self.refuse()

    def unwanted(self) -> None:
        """Or trying every half would beat looking."""
        self.wait_ticks = _WAITS_TICKS[min(self._misses, len(_WAITS_TICKS) - 1)]
        self._misses += 1
        super().unwanted()

    def spotlit(self) -> bool:
        effect = self._effect
        return super().spotlit() or bool(
            effect and effect.proof and effect.ticks > _VEIL_DELAY_TICKS and not effect.disturbed
        )

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        flags = self._table.flags[self.seat]
        reason = self._cover.reason
        seen["scores"] = side_scores(self._table)
        seen["seat"] = self.seat
        seen["cover"] = reason and (reason.caption or "dealing")
        seen["can_search"] = self._shows_the_table() and not (flags & HELD or self.wait_ticks)
        seen["called"] = bool(flags & (REPLACE_USED | VOTED))
        seen["event"] = self._effect and (self._effect.event.kind, self._effect.event.seat)
        seen["tip"] = self._tip
        if self._page:
            seen.update(self._page.observe())
        return seen

    def describe(self, scene: "Scene") -> None:
        if self._page:
            self._page.describe(scene)
            return
        self.describe_card(scene, with_marks=False)
        self.market.describe(scene)
        self._list_sides()
        self._race_open = True

    def animate(self, scene: "Scene") -> None:
        if self._page:
            self._page.animate(scene, self._tip)
            return
        if self._race_open:
            self._race_mark = scene.mark()
        if self._cover.reason:
            drop = max(0, _DROP_TICKS - self._deal_ticks) ** 2
            self._cover.describe(self, scene, drop, self._timer if self._table.phase == DEALING else 0)
            self._race.describe(self._sides)
            return
        if self._race_open:
            self._race_open = False
            self._race.describe(self._sides)
            self.mark_won(scene)
            scene.keep()
        if self._peeper:
            scene.picture(self._peeper[0], self._peeper[1], self._peeper[2])
        if self._timer:
            scene.fill(0, 0, self.size * self._timer // TURN_BEATS, 5, LEAF)
        effect = self._effect
        self.crowded = bool(effect and effect.proof)
        # A rival's proof has the card to itself, unless the player is busy there.
        if effect and self.crowded and not (effect.mine or effect.disturbed) and self.market.cursor is None:
            self.describe_veil(scene)
        else:
            super().animate(scene)
        if effect:
            effect.describe(scene)
        elif self._tip and self.market.cursor is None and not self.notice_ticks:
            x = self.size // 2
            scene.box(x, 28, 88, 48, PLUM, 14)
            scene.picture("key-b/28", x - 22, 28)
            scene.picture("replace/40" if self.silvered else "nothing/40", x + 18, 28)

    def _list_sides(self) -> None:
        table = self._table
        teams = table.variant == TEAMS
        sides: "list[Side | None]" = [None] * SEATS
        self._sides = []
        for step in range(SEATS):
            seat = (self.seat + step) % SEATS
            if seat in table.seats:
                number = table.side[seat]
                side = sides[number]
                if not side:
                    team = number if teams else None
                    side = sides[number] = Side([], table.score[number], table.target[number], team)
                    self._sides.append(side)
                flags = table.flags[seat]
                mood = "sulk" if flags & HELD else "calm"
                voted = None if self.silvered else flags & VOTED
                side.racers.append(Racer(table.animal[seat], table.bot[seat], mood, voted))

    def _find_peeper(self) -> None:
        """A robot that is about to claim peeps at its small card. A shared card's find stays secret."""
        table = self._table
        self._peeper = _NO_PEEPER if self.silvered and any(table.bot) else None
        robot = None
        nearest = _CLOSING_IN - 1
        for seat in table.seats:
            if table.near[seat] > nearest and table.wish[seat] != NONE:
                robot = seat
                nearest = table.near[seat]
        if robot is not None and self.silvered and (slot := table.slot_of(table.wish[robot])) != NONE:
            x, y = self.market.cells[slot]
            self._peeper = "robot%d/14" % table.animal[robot], x + 10, y + 9

    def _shows_the_table(self) -> bool:
        """Whether the card and the market on show are those of now, with no deal or proof to wait for."""
        table = self._table
        laid = self.mirror and self.face_up and self.app.scene.store.card == table.card[self.seat]
        return bool(laid) and self.market.items == table.market

    def _run_timers(self, keys: "Keys") -> None:
        table = self._table
        effect = self._effect
        if effect and not effect.tick(keys):
            self._end_effect(effect)
        self._must_look |= self._cover.tick()
        if self._deal_ticks < _DEAL_TICKS:
            self._deal_ticks += 1
            self.moved = True
            self._must_look |= self._deal_ticks % _TICKS_A_SMALL_CARD == 0
        timer = table.countdown
        if timer and table.phase == DEALING:
            timer = (timer + 4) // 5  # three, two, one
        if timer != self._timer:
            self._timer = min(timer, TURN_BEATS)
            self.moved = True

    def _end_effect(self, effect: Effect) -> None:
        self._effect = None
        self.moved = True
        if effect.mine or effect.proof:
            self.proving = False
            self.alive = None
        self._must_look = True

    def _look(self) -> None:
        """Take in what has changed on the table."""
        node = self.app.node
        table = self._table
        while table.events:
            self._show_event(table.events.pop(0))
        self._cover.hand_over()
        self._changes_seen = table.changes
        self._must_look = False
        effect = self._effect
        if self.seat != node.seat and not effect:
            self.seat = node.seat
            self.mirror = self._page = None
        seat = self.seat
        self.mode = table.mirror[seat]
        self.silvered = table.variant == OWN_CARD
        self._call = "replace" if self.silvered else "nothing"
        old_reason = self._cover.reason
        self._cover.choose_reason(seat, claim_on_show=bool(effect))
        if self._cover.reason and self._cover.reason != old_reason:
            self._page = None
        # All that `describe` shows, but for the market.
        described = (self._cover.reason, seat)
        if described != self._described or self._page:
            self._described = described
            self.changed = True
        standings = bytes(table.flags) + bytes(table.score[:SEATS]) + bytes(table.target)
        won = table.won(table.side[seat])
        if standings != self._standings or won != self.won:
            self._standings = standings
            self.race_ticks = _LIST_SIDES
        if won != self.won:
            self.won = won
            for item in won:
                self.app.saves.add_to_album(item)
        self._find_peeper()
        self.moved = True
        dealt = self._deal_ticks // _TICKS_A_SMALL_CARD
        self.lay_market(bytes(table.market)[:dealt] + bytes((NONE,)) * (SLOTS - dealt))
        self._choose_help()

    def _choose_help(self) -> None:
        """With the handicap, hints lead to a find. If there is none, the call is pointed out."""
        table = self._table
        hints = self.hints
        card = table.card[self.seat]
        helped = self.mode == HELPED
        halves = table.halves(card)
        finds = table.finds(card)
        hints.first_ticks = _HELPED_HINT_TICKS if helped else _HINT_TICKS
        if not (finds and table.rules & HANDICAP and card == self.card):
            hints.want(None)
        elif hints.half is None or halves[hints.half] not in finds:
            hints.want(halves.index(bytes(finds[:1])))
        stuck = (
            not finds and hints.search_ticks >= _TIP_TICKS and (helped or not self.app.settings[self._call])
        )
        self._tip = stuck and not table.flags[self.seat] & (REPLACE_USED | VOTED)

    def _show_event(self, event: "Event") -> None:
        app = self.app
        effect = self._effect
        mine_goes_on = effect and effect.mine  # a rival's news does not cut a player's own short
        if event.kind == DEAL:
            self._deal_ticks = 0
            self._effect = None
            self.hints.start_again()
            app.sound(_SHUFFLE)
        elif event.kind in (PASS, DEAD_END, REPLACE):
            self._cover.announce_new_cards(event)
            self._effect = self.alive = None
            self.proving = False
            self.hints.start_again()
            app.sound(_NEW_CARDS)
        elif event.seat == self.seat:
            self._effect = Effect(self, event, True, "")
            self.proving = self._effect.judged
            if event.kind == TAKE:
                self._misses = 0
                self.hints.start_again()
        elif event.kind in (TAKE, MISTAKE, LEAVE) and not mine_goes_on:
            self._effect = Effect(self, event, False, face_of(self._table, event.seat, "cheer"))
            self.proving = False
        app.save_soon()

    def _use_page(self, button: str) -> None:
        if not button:
            return
        app = self.app
        node = app.node
        self._page = None
        self.changed = True
        app.device.keys.ignore_held()
        app.sound(CLICK)
        if button == "leave":
            app.leave_game()
        elif button == "pause":
            node.pause()
        elif button == self._call:
            app.settings[button] = True
            if not (node.replace() if self.silvered else node.vote(not self._table.flags[self.seat] & VOTED)):
                self.refuse()


SCREEN = Play

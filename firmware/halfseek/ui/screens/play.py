"""A round of the game: the table, as seen from one seat, laid out on the desk."""

from halfseek.game.table import (
    DEAD_END,
    DEAL,
    DEALING,
    FINISHED,
    HELD,
    LEAVE,
    MISTAKE,
    NONE,
    OWN_CARD,
    PASS,
    PAUSED,
    REPLACE,
    REPLACE_USED,
    SLOTS,
    TAKE,
    VOTED,
)
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import LEAF
from halfseek.ui.play.cover import Cover
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.effects import Effect
from halfseek.ui.play.hints import Hints
from halfseek.ui.play.rivals import describe_rivals
from halfseek.ui.play.table_page import TablePage
from halfseek.ui.screen import CLICK, side_scores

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
_TURN_BEATS = const(200)
_SHUFFLE = const(b"c1-1d1-1e1-1f1-1g1-1a1-1b1-1C3")
_NEW_CARDS = const(b"G2E2C2E2G4")


class Play(Desk):
    """`seat` is the one on show."""

    in_game = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._table = app.node.table
        self.seat = app.node.seat
        self._cover = Cover(app.node)
        self._hints = Hints(self)
        self._page: "TablePage | None" = None
        self._effect: "Effect | None" = None
        self._deal_ticks = _DEAL_TICKS
        self._timer = 0
        self._described: object = None
        self._look()

    def update(self, keys: "Keys") -> None:
        app = self.app
        table = self._table
        if not table.in_game:
            app.show("home")
            return
        self._run_timers(keys)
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
        self.lay_card(card, not self._cover.reason)
        if self._cover.reason:
            if keys.pressed & A and not app.node.play_on() and table.phase == PAUSED:
                app.node.pause(False)
        elif keys.pressed & A and (table.flags[self.seat] & HELD or self.seat != app.node.seat):
            self.refuse()
        else:
            self.search(keys)
            self._must_look |= self._hints.tick()

    def claim(self, item: int) -> None:
        mirror = self.mirror
        assert mirror and mirror.half is not None and self.card is not None
        if not self.app.node.claim(self.card, mirror.half, mirror.side, item, self.app.now_ms):
            self.refuse()

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        flags = self._table.flags[self.seat]
        reason = self._cover.reason
        seen["scores"] = side_scores(self._table)
        seen["seat"] = self.seat
        seen["cover"] = reason and (reason.caption or "dealing")
        seen["can_search"] = self._shows_the_table() and not flags & HELD
        seen["called"] = bool(flags & (REPLACE_USED | VOTED))
        seen["event"] = self._effect and (self._effect.event.kind, self._effect.event.seat)
        seen["hint"] = self._hints.place
        seen["tip"] = self._hints.tip
        if self._page:
            seen.update(self._page.observe())
        return seen

    def describe(self, scene: "Scene") -> None:
        if self._page:
            self._page.describe(scene)
            return
        table = self._table
        seat = self.seat
        side = table.side[seat]
        effect = self._effect
        mood = "sulk" if table.flags[seat] & HELD else "calm"
        if effect and effect.mine and effect.took:
            mood = "cheer"
        self.describe_card(scene)
        self.market.describe(scene, table.animal[seat], mood, table.score[side], table.target[side])
        # A mistake or a proof needs the eye, and the shelf, to itself.
        if not (self._cover.reason or (effect and effect.proof)):
            describe_rivals(self, scene, table, seat)

    def animate(self, scene: "Scene") -> None:
        if self._page:
            self._page.animate(scene, self._hints.tip)
            return
        if self._cover.reason:
            drop = max(0, _DROP_TICKS - self._deal_ticks) ** 2
            self._cover.describe(self, scene, drop, self._timer if self._table.phase == DEALING else 0)
            return
        if self._timer:
            scene.fill(0, self.size - 5, self.size * self._timer // _TURN_BEATS, 5, LEAF)
        effect = self._effect
        # A rival's proof has the card to itself, unless the player is busy there.
        if not (effect and effect.proof) or effect.mine or effect.disturbed or self.market.cursor is not None:
            super().animate(scene)
        # One at a time, which also bounds what the shelf must hold.
        if effect:
            effect.describe(scene)
        else:
            self._hints.describe(scene, self._call)

    def _shows_the_table(self) -> bool:
        """Whether the card and the market on show are those of now, with no deal or proof to wait for."""
        table = self._table
        laid = self.mirror and self.face_up and self.app.scene.store.card == table.card[self.seat]
        return bool(laid) and self.market.items == table.market

    def _run_timers(self, keys: "Keys") -> None:
        table = self._table
        effect = self._effect
        if effect and not effect.tick(keys.held):
            self._end_effect(effect)
        self._must_look |= self._cover.tick()
        if self._deal_ticks < _DEAL_TICKS:
            self._deal_ticks += 1
            self.moved = True
            self._must_look |= self._deal_ticks % _TICKS_A_SMALL_CARD == 0
        if self._hints.place:
            self.bob()
        timer = table.countdown
        if timer and table.phase == DEALING:
            timer = (timer + 4) // 5  # three, two, one
        if timer != self._timer:
            self._timer = min(timer, _TURN_BEATS)
            self.moved = True

    def _end_effect(self, effect: Effect) -> None:
        self._effect = None
        self.moved = True
        if effect.mine and effect.took and self.mirror and not effect.disturbed:
            self.mirror.let_go()
        if effect.mine or effect.proof:
            self.proving = False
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
        mine_or_proof = effect if effect and (effect.mine or effect.proof) else None
        rivals = bytes(table.flags) + bytes(table.near) + bytes(table.wish)
        described = (self._cover.reason, seat, table.score[table.side[seat]], mine_or_proof, rivals)
        if described != self._described or self._page:
            self._described = described
            self.changed = True
            self._fill_album()
        self.moved = True
        dealt = self._deal_ticks // _TICKS_A_SMALL_CARD
        self.lay_market(bytes(table.market)[:dealt] + bytes((NONE,)) * (SLOTS - dealt))
        self._hints.choose(seat, self._call)

    def _show_event(self, event: "Event") -> None:
        app = self.app
        effect = self._effect
        # A rival's news does not cut a player's own short, unless it is a proof after a take.
        mine_goes_on = effect and effect.mine and (self.silvered or effect.event.kind == MISTAKE)
        if event.kind == DEAL:
            self._deal_ticks = 0
            self._effect = None
            self._hints.start_again()
            app.sound(_SHUFFLE)
        elif event.kind in (PASS, DEAD_END, REPLACE):
            self._cover.announce_new_cards(event)
            self._effect = None
            self.proving = False
            self._hints.start_again()
            app.sound(_NEW_CARDS)
        elif event.seat == self.seat:
            self._effect = Effect(self, self._table, event, self.seat)
            self.proving = self._effect.judged
            self._hints.start_again()
        elif event.kind in (TAKE, MISTAKE, LEAVE) and not mine_goes_on:
            self._effect = Effect(self, self._table, event, self.seat)
            self.proving = False
        app.save_soon()

    def _fill_album(self) -> None:
        table = self._table
        side = table.side[self.seat]
        first = sum(table.score[:side])
        for item in table.pile[first : first + table.score[side]]:
            self.app.saves.add_to_album(item)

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

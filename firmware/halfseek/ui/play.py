"""A round of the game: the table, as seen from one seat, laid out on the desk."""

from halfseek.game.table import (
    COUNTDOWN,
    DEAD_END,
    DEAL,
    DEALING,
    FINISHED,
    HELD,
    LEAVE,
    MISTAKE,
    OWN_CARD,
    PASS,
    PASS_AND_PLAY,
    PAUSED,
    PHASE,
    PLAYING,
    REPLACE,
    REPLACE_USED,
    RULES,
    TAKE,
    TURN,
    VARIANT,
    VOTED,
)
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import LEAF, PLUM
from halfseek.ui.cover import choose_cover, describe_cover
from halfseek.ui.desk import HOME, SEARCHING, Desk
from halfseek.ui.effects import Effect, describe_rivals
from halfseek.ui.mirror import HELPED
from halfseek.ui.screen import CLICK
from halfseek.ui.table_page import TablePage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.game.table import Event
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.cover import Cover

_NOTICE_TICKS = const(60)
_DEAD_END_TICKS = const(130)
_TIP_TICKS = const(8 * 60)
_HINT_TICKS = const(15 * 60)
_DEAL_TICKS = const(48)
_DROP_TICKS = const(14)
_TURN_BEATS = const(200)
_SHUFFLE = const(b"c1-1d1-1e1-1f1-1g1-1a1-1b1-1C3")
_NEW_CARDS = const(b"G2E2C2E2G4")


class Play(Desk):
    """`seat` is the one on show. `tip` is set while a call should be pointed out."""

    in_game = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._table = app.node.table
        self.seat = app.node.seat
        self.tip = False
        self._page: "TablePage | None" = None
        self._effect: "Effect | None" = None
        self._notice: "Cover | None" = None
        self._cover: "Cover | None" = None
        self._seen = self._turn = self._hint = -1
        self._notice_ticks = self._search_ticks = self._timer = 0
        self._deal_ticks = _DEAL_TICKS
        self._handing_over = False
        self._still: object = None
        self._look()

    def update(self, keys: "Keys") -> None:
        app = self.app
        table = self._table
        data = table.data
        if data[PHASE] < DEALING:
            app.show("home")
            return
        self._run_timers()
        if table.changes != self._seen:
            self._look()
        effect = self._effect
        if data[PHASE] == FINISHED and not effect:
            app.show("result")
        if self._page:
            self._use_page(self._page.update(keys))
        elif keys.pressed & B and self.cursor == SEARCHING:
            self._page = TablePage(self)
            self.changed = True
            app.sound(CLICK)
        if self._page:
            return
        # A proof is seen to its end on the card that it was made on, though the next has been dealt.
        card = effect.card if effect and effect.proof else table.card[self.seat]
        self.lay_card(card, not self._cover)
        if self._cover:
            if keys.pressed & A and data[PHASE] == PAUSED:
                app.node.pause(False)
        elif keys.pressed & A and (table.flags[self.seat] & HELD or self.seat != app.node.seat):
            self.refuse()
        else:
            self.search(keys)
            self._search_ticks += 1
            if self._search_ticks in (_TIP_TICKS, _HINT_TICKS):
                self._seen = -1

    def claim(self, item: int) -> None:
        mirror = self.mirror
        app = self.app
        assert mirror
        if not app.node.claim(app.scene.store.card, mirror.half, mirror.side, item, app.now_ms):
            self.refuse()

    def describe(self, scene: "Scene") -> None:
        if self._page:
            self._page.describe(scene)
            return
        table = self._table
        seat = self.seat
        side = table.side[seat]
        effect = self._effect
        mood = "sulk" if table.flags[seat] & HELD else "calm"
        if effect and effect.mine and effect.kind == TAKE:
            mood = "cheer"
        self.describe_card(scene)
        self.describe_market(scene, table.animal[seat], mood, table.score[side], table.target[side])
        # A mistake or a proof needs the eye, and the shelf, to itself.
        if not (self._cover or (effect and effect.proof)):
            describe_rivals(self, scene, table, seat)

    def animate(self, scene: "Scene") -> None:
        if self._page:
            self._page.animate(scene)
        elif self._cover:
            drop = max(0, _DROP_TICKS - self._deal_ticks) ** 2
            describe_cover(self, scene, self._cover, drop, self._timer * (self._table.data[PHASE] == DEALING))
        else:
            if self._timer:
                scene.fill(0, self.size - 5, self.size * self._timer // _TURN_BEATS, 5, LEAF)
            effect = self._effect
            # A rival's proof has the card to itself, unless the player is busy there.
            if not (effect and effect.proof) or effect.mine or effect.disturbed or self.cursor != SEARCHING:
                super().animate(scene)
            mirror = self.mirror
            # One at a time, which also bounds what the shelf must hold.
            if effect:
                effect.describe(scene)
            elif self._hint >= 0 and mirror:
                x = mirror.middle(self._hint, 0)
                scene.picture("hand/40", x + 14, mirror.middle(self._hint, 1) + 20 + self.bob())
            elif self.tip and self.cursor == SEARCHING:
                x = self.size // 2
                scene.box(x, 28, 88, 48, PLUM, 14)
                scene.picture("key-b/28", x - 22, 28)
                scene.picture("replace/40" if self.silvered else "nothing/40", x + 18, 28)

    def _run_timers(self) -> None:
        """Setting `_seen` to -1 asks for a fresh look at the table."""
        data = self._table.data
        effect = self._effect
        if effect and not effect.tick(self.app.device.keys.held):
            self._effect = None
            self.moved = True
            if effect.mine and effect.kind == TAKE and self.mirror and not effect.disturbed:
                self.mirror.let_go()
            if effect.mine or effect.proof:
                self.proving = False
                self._seen = -1
        if self._notice:
            self._notice_ticks -= 1
            if not self._notice_ticks:
                self._notice = None
                self._seen = -1
        if self._deal_ticks < _DEAL_TICKS:
            self._deal_ticks += 1
            self.moved = True
            if not self._deal_ticks & 3:
                self._seen = -1
        if self._hint >= 0:
            self.bob()
        timer = (data[COUNTDOWN] + 4) // 5 if data[PHASE] == DEALING else data[COUNTDOWN]
        if timer != self._timer:
            self._timer = min(timer, _TURN_BEATS)
            self.moved = True

    def _look(self) -> None:
        """Take in what has changed on the table."""
        app = self.app
        node = app.node
        table = self._table
        data = table.data
        while table.events:
            self._show_event(table.events.pop(0))
        # In Pass and play the clock stops while the handheld changes hands.
        if data[PHASE] == PLAYING:
            self._handing_over = False
        if data[RULES] & PASS_AND_PLAY and not node.linked and PLAYING <= data[PHASE] <= PAUSED:
            if self._turn != data[TURN]:
                self._handing_over = True
                node.pause()
            self._turn = data[TURN]
        self._seen = table.changes
        if self.seat != node.seat and not self._effect:
            self.seat = node.seat
            self.mirror = self._page = None
        seat = self.seat
        self.mode = table.mirror[seat]
        self.silvered = data[VARIANT] == OWN_CARD
        cover = choose_cover(node, seat, self._notice, self._handing_over, not self._effect)
        if cover and cover != self._cover:
            self._page = None
        self._cover = cover
        effect = self._effect
        side = table.side[seat]
        # All that `describe` shows, but for the market.
        mine_or_proof = effect if effect and (effect.mine or effect.proof) else None
        rivals = bytes(table.flags) + bytes(table.near) + bytes(table.wish)
        still = (cover, seat, table.score[side], mine_or_proof, rivals)
        if still != self._still or self._page:
            self._still = still
            self.changed = True
            self._fill_album()
        self.moved = True
        dealt = self._deal_ticks >> 2
        self.lay_market(bytes(table.market)[:dealt] + b"\xff" * (HOME - dealt))
        self._offer_help()

    def _show_event(self, event: "Event") -> None:
        kind, seat = event[:2]
        app = self.app
        if kind == DEAL:
            self._deal_ticks = self._search_ticks = 0
            self._effect = None
            app.sound(_SHUFFLE)
        elif PASS <= kind <= REPLACE:
            name = "replace" if kind == REPLACE else "nothing" if kind == PASS else "deadend"
            caller = self._table.animal[seat] if kind == REPLACE else -1
            self._notice = (name + ("/96" if kind == DEAD_END else "/52"), name, caller, "")
            self._notice_ticks = _DEAD_END_TICKS if kind == DEAD_END else _NOTICE_TICKS
            self._search_ticks = 0
            self._effect = None
            self.proving = False
            app.sound(_NEW_CARDS)
        elif seat == self.seat:
            self._effect = Effect(self, self._table, event, seat)
            self.proving = kind <= MISTAKE
            self._search_ticks = 0
        elif kind <= MISTAKE or kind == LEAVE:
            # A rival's news does not cut a player's own short, unless it is a proof after a take.
            effect = self._effect
            if not (effect and effect.mine and (self.silvered or effect.kind == MISTAKE)):
                self._effect = Effect(self, self._table, event, self.seat)
                self.proving = False
        app.save_soon()

    def _offer_help(self) -> None:
        """After a long search: the Helped mirror's hint, or the first sight of a call."""
        table = self._table
        self._hint = -1
        self.tip = False
        if self._search_ticks >= _TIP_TICKS:
            card = table.card[self.seat]
            finds = table.finds(card)
            helped = self.mode == HELPED
            if not finds:
                untaught = not self.app.saves.get("replace" if self.silvered else "nothing")
                self.tip = (helped or untaught) and not table.flags[self.seat] & (REPLACE_USED | VOTED)
            elif helped and self._search_ticks >= _HINT_TICKS and card == self.app.scene.store.card:
                self._hint = table.halves(card).index(bytes(finds[:1]))

    def _fill_album(self) -> None:
        table = self._table
        side = table.side[self.seat]
        first = sum(table.score[:side])
        album = self.app.saves.album
        for item in table.pile[first : first + table.score[side]]:
            album[item >> 3] |= 1 << (item & 7)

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
            node.leave()
            app.show("home")
        elif button == "pause":
            node.pause()
        elif button != "back":
            app.saves.settings[button] = 1
            if not (node.replace() if self.silvered else node.vote(not self._table.flags[self.seat] & VOTED)):
                self.refuse()


SCREEN = Play

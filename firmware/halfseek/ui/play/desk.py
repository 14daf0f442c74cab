"""A player's desk: the large card, the mirror, the market, and the two steps of a claim.

It knows no rules. A game, the journey and free play each say what lies on it, and what `claim` does.
"""

from halfseek.game.table import HELPED, NONE, SLIDE
from halfseek.gfx.halves import middle_of
from halfseek.gfx.scene import CARD_BANDS, HEIGHT
from halfseek.hw.keys import A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, PLUM, SUN
from halfseek.ui.play.alive import Alive
from halfseek.ui.play.glass import adorn_glass, describe_glass
from halfseek.ui.play.hints import REGION, Hints
from halfseek.ui.play.market import HOME, Market, describe_small_card, step_market
from halfseek.ui.play.mirror import Mirror
from halfseek.ui.screen import CLICK, SHRUG, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_CURTAINS = const(6)
_WIGGLE_TICKS = const(16)
_GLINT_TICKS = const(14)
_SPOTLIT_TICKS = const(150)  # for which a new whole stands out, before the card can be searched again
_NOTICE_TICKS = const(100)
_PUZZLED_TICKS = const(40)
_UNVEILED_TICKS = const(30)  # at the least, so that mashing A cannot make the card flash
_STAGE_PX = const(80)  # the room that a find needs round its middle
_SETTLED = const(b"E1A2")


class Desk(Screen):
    """`mirror` is None until a card is laid, and `alive` unless a find is doing its motion.

    The halves of the items in `won` are ticked, and cannot be claimed. Set `changed` with it.
    """

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.size = app.scene.store.card_size
        self.market = Market(app.scene)
        self.mode = SLIDE
        self.silvered = True
        self.proving = False  # clear glass reflects while it stays where a claim was made
        self.mirror: "Mirror | None" = None
        self.card: "int | None" = None
        self.won = b""
        self.hints = Hints(self)
        self.alive: "Alive | None" = None
        self.crowded = False  # by a second mirror, say, which leaves no room for hints
        self.wait_ticks = 0  # for which the keys do nothing
        self.face_up = self._veiled = False
        self._curtains = self._wiggle_ticks = self._whole_ticks = self.notice_ticks = self._unveiled_ticks = 0
        self._veiled_bands = self._bands_shown = 0
        self.knows_turning = True  # until it is, a mirror that stops on nothing shows the keys that turn it
        self._puzzled_ticks = 0
        self._marks: "list[tuple[int, int]]" = []

    def claim(self, item: int) -> None:
        raise NotImplementedError

    def must_match(self) -> bool:
        """Whether A on a whole leads to the market. If not, it claims at once."""
        return self.mode != HELPED

    def unwanted(self) -> None:
        """A claim at once was for a whole that is not in the market."""
        self.notice_ticks = max(_NOTICE_TICKS, self.wait_ticks)
        self.refuse()

    def spotlit(self) -> bool:
        """Whether the card is dimmed, all but the whole."""
        just_whole = _GLINT_TICKS < self._whole_ticks < _SPOTLIT_TICKS
        return just_whole or self.market.cursor is not None or self.proving or bool(self.alive)

    def invites(self, item: int) -> bool:
        """Whether the card under the cursor is shown with the key that claims it."""
        return True

    def observe(self) -> "dict[str, Any]":
        mirror = self.mirror if self.face_up else None
        return {
            "card": self.card if self.face_up else None,
            "market": [None if item == NONE else item for item in self.market.items],
            "cursor": self.market.cursor,
            "cells": self.market.cells,
            "mirror": mirror and (mirror.x, mirror.y, mirror.angle),
            "mode": self.mode,
            "half": mirror and mirror.half,
            "side": mirror and mirror.side,
            "hint": self.hints.stage,
            "won": list(self.won),
            "whole": mirror.whole() if mirror and (self.silvered or self.proving) else None,
        }

    def lay_card(self, card: int, face_up: bool = True) -> None:
        """Call it every tick. A card is fetched even face down, so that all cards can turn together."""
        store = self.app.scene.store
        if card != self.card:
            self.card = card
            self.mirror = self.alive = None
            self.hints.want(None)
            self.notice_ticks = self._whole_ticks = 0
        if card != store.card or face_up != self.face_up:
            store.load_card(card)
            self._curtains = _CURTAINS if face_up and not self.face_up else 0
            self.face_up = face_up
            self.changed = True
        elif self._curtains:
            self._curtains -= 1
            self.moved = True
        if not (self.mirror and face_up):
            self.market.cursor = None
        if not self.mirror:
            self.mirror = Mirror(store.halves, self.size, self.mode)
        self.mirror.won = self.won
        if self.alive:
            self.moved = True
            if not self.alive.tick():
                self.alive = None
        self._unveiled_ticks = 0 if self._veiled else self._unveiled_ticks + 1
        veiled = face_up and (self.spotlit() or self.hints.stage >= REGION)
        if veiled != self._veiled and (self._veiled or self._unveiled_ticks > _UNVEILED_TICKS):
            self._veiled = veiled
        if self._veiled_bands != CARD_BANDS * self._veiled:  # the veil comes and goes a band a tick
            self._veiled_bands += 1 if self._veiled else -1
            self.moved = True

    def lay_market(self, items: bytes) -> None:
        if items != self.market.items:
            self.moved = True
            self.changed |= not self.market.swaps
            self.market.lay(items, on_show=not self.changed)

    def search(self, keys: "Keys") -> None:
        """Follow the keys, while searching or matching. Any press cuts a find's motion short."""
        mirror = self.mirror
        assert mirror
        if self._wiggle_ticks or 0 < self._whole_ticks <= _GLINT_TICKS or self.notice_ticks == 1:
            self.moved = True
        self._wiggle_ticks -= self._wiggle_ticks > 0
        self._whole_ticks += self._whole_ticks > 0
        self.notice_ticks -= self.notice_ticks > 0
        if keys.stepped & (X | Y):
            self.knows_turning = True
        if self._puzzled_ticks == 1 and mirror.half is None:
            self.notice_ticks = _NOTICE_TICKS
            self.moved = True
        self._puzzled_ticks -= self._puzzled_ticks > 0
        if not self.alive:
            self.hints.tick()
        elif keys.pressed or keys.push_x or keys.push_y:
            self.alive = None
            self.moved = True
        if self.wait_ticks:
            self.wait_ticks -= 1
        elif self.market.cursor is not None:
            self._match(keys, self.market.cursor)
        elif keys.pressed & A:
            self.found_it()
        elif mirror.steer(keys):
            self.mirror_moved()

    def mirror_moved(self) -> None:
        """The keys call this. So does a pointer, after `mirror.set_free` and after `mirror.settle`."""
        mirror = self.mirror
        assert mirror
        self.moved = True
        self.proving = False
        self.alive = None
        self._whole_ticks = self.notice_ticks = 0
        self._puzzled_ticks = 0 if self.knows_turning else _PUZZLED_TICKS
        if mirror.half is not None:
            # Every hop of a Helped mirror makes a whole, so there it is no news.
            item = mirror.whole()
            self._whole_ticks = int(mirror.mode != HELPED and item is not None and item not in self.won)
            self.app.sound(_SETTLED if self._whole_ticks else CLICK)

    def found_it(self) -> None:
        """What A does while searching. Without a whole there is no claim, and so never a mistake."""
        mirror = self.mirror
        assert mirror
        self.moved = True
        self._whole_ticks = self.notice_ticks = 0
        if mirror.half is None:
            mirror.settle()
        item = mirror.whole()
        if item is None:
            self.notice_ticks = _NOTICE_TICKS
            self.refuse()
        elif item in self.won:
            self.refuse()
        elif self.must_match():
            self.market.cursor = HOME
            self.app.sound(CLICK)
        elif item in self.market.items:
            self.claim(item)
        else:
            self.unwanted()

    def celebrate(self, half: int) -> None:
        """Have the whole of a half come alive, and fly to the player's cell."""
        item, x, y = self.app.scene.store.halves[half][:3]
        x = max(_STAGE_PX, min(self.size - _STAGE_PX, x))
        y = max(_STAGE_PX + 16, min(self.size - _STAGE_PX + 16, y))  # most motions go upwards
        self.alive = Alive(self.app, item, x, y, half=half, goal=self.market.cells[HOME])
        self.hints.start_again()

    def refuse(self) -> None:
        self._wiggle_ticks = _WIGGLE_TICKS
        self.moved = True
        self.app.sound(SHRUG)

    def describe_card(self, scene: "Scene", with_marks: bool = True) -> None:
        self._bands_shown = 0
        if self.face_up:
            scene.card()
        else:
            scene.fill(0, 0, self.size, self.size, PLUM)
        scene.fill(self.size, 0, scene.width - self.size, HEIGHT, PLUM)
        scene.fill(0, self.size, self.size, HEIGHT - self.size, PLUM)
        if with_marks:
            self.mark_won(scene)

    def mark_won(self, scene: "Scene") -> None:
        halves = scene.store.halves if self.face_up else ()
        self._marks = [middle_of(half) for half in halves if half.item in self.won]
        self.describe_marks(scene)

    def describe_marks(self, scene: "Scene") -> None:
        if self._marks:
            tick = scene.store.sprite("won/20")
            for x, y in self._marks:
                scene.sprite(tick, x, y)

    def describe_veil(self, scene: "Scene") -> None:
        if self._bands_shown != self._veiled_bands and self.face_up:
            self._bands_shown = self._veiled_bands
            for band in range(CARD_BANDS):
                scene.veil(band, PLUM if band < self._veiled_bands else 0)

    def animate(self, scene: "Scene") -> None:
        mirror = self.mirror
        self.describe_veil(scene)
        if self.alive:
            self.alive.describe(scene)
        if self.alive or not mirror:
            return
        cursor = self.market.cursor
        # One thing at a time, which also bounds what the shelf and the renderer's list must hold.
        if self.hints.stage and not (self.proving or self.crowded or self.notice_ticks or self._curtains):
            self.hints.describe(scene)
        wiggle = (self._wiggle_ticks & 4) - 2 if self._wiggle_ticks else 0
        item = mirror.whole()
        won = item is not None and item in self.won and not self.proving
        describe_glass(
            scene, mirror, self.silvered or self.proving, wiggle, self._veiled and self.spotlit(), won
        )
        # A card is turned by drawing its back aside, from the middle, a pair of strips a tick.
        for strip in range(self._curtains):
            width = self.size // (2 * _CURTAINS)
            scene.fill(strip * width, 0, width, self.size, PLUM)
            scene.fill(self.size - width - strip * width, 0, width, self.size, PLUM)
        if cursor is not None:
            self._describe_matching(scene, mirror, cursor)
        elif self.notice_ticks:
            self._describe_notice(scene, mirror, item)
        elif self._whole_ticks:
            scene.picture("key-a/28", *mirror.beside(14))
            if self._whole_ticks <= _GLINT_TICKS:
                along = (_GLINT_TICKS - 2 * self._whole_ticks) * mirror.reach // _GLINT_TICKS
                adorn_glass(scene, mirror, "sparkle/16", along, mirror.depth)

    def describe_corner(self, scene: "Scene", x: int, y: int) -> None:
        """The sign that is shown while matching."""
        scene.box(x, y, 68, 34, CREAM, 12)
        scene.picture("key-b/28", x - 16, y)
        scene.picture("nothing/28", x + 16, y)

    def _describe_notice(self, scene: "Scene", mirror: Mirror, item: "int | None") -> None:
        """Why A did nothing: the mirror must be turned, or the whole is not on the list."""
        x, y = mirror.beside(44 if item is None else 38)
        if item is None:
            # Each key stands at its own end of the arrow.
            scene.box(x, y, 88, 36, PLUM, 14)
            scene.picture("key-x/28", x - 28, y)
            scene.picture("turn/28", x, y - 2)
            scene.picture("key-y/28", x + 28, y)
        else:
            describe_small_card(scene, item, x, y, BERRY)
            scene.picture("nothing/40", x + 20, y + 20)
            if self.wait_ticks:
                scene.picture("late/28", x - 24, y + 24)

    def _describe_matching(self, scene: "Scene", mirror: Mirror, cursor: int) -> None:
        market = self.market
        item = market.chosen_item()
        x, y = mirror.beside(36)
        # The way out, for a whole that is not there, keeps to a corner that the rest leaves free.
        out_x = 40 if x + mirror.x > self.size else self.size - 48
        out_y = 20 if y + mirror.y > self.size else self.size - 20
        self.describe_corner(scene, out_x, out_y)
        describe_small_card(scene, item, x, y, SUN)
        if cursor == HOME:
            scene.picture("stick/40", x, y)  # on an empty card: steer to the one that belongs here
            return
        market.describe_cursor(scene, cursor)
        if item != NONE and self.invites(item):
            scene.picture("key-a/28", x + 24, y + 26)

    def _match(self, keys: "Keys", cursor: int) -> None:
        market = self.market
        item = market.chosen_item()
        if keys.pressed & B or (keys.pressed & A and cursor == HOME):
            market.cursor = None
        elif keys.pressed & A and item != NONE:
            market.cursor = None
            self.claim(item)
        else:
            market.cursor = step_market(market.cells, cursor, keys.stepped)
        if market.cursor != cursor:
            self.moved = True
            self.app.sound(CLICK)

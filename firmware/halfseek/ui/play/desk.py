"""A player's desk: the large card, the mirror, the market, and the two steps of a claim.

It knows no rules. A game, the lesson and free play each say what lies on it, and what `claim` does.
"""

from halfseek.game.table import HELPED, NONE, SLIDE
from halfseek.gfx.scene import HEIGHT
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import PLUM, SUN
from halfseek.ui.play.glass import adorn_glass, describe_glass
from halfseek.ui.play.market import HOME, Market, describe_small_card
from halfseek.ui.play.mirror import Mirror
from halfseek.ui.screen import CLICK, SHRUG, Screen, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_CURTAINS = const(6)
_WIGGLE_TICKS = const(16)
_GLINT_TICKS = const(14)
_SETTLED = const(b"E1A2")


class Desk(Screen):
    """`mirror` is None until a card is laid."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.size = app.scene.store.card_size
        self.market = Market(app.scene)
        self.mode = SLIDE
        self.silvered = True
        self.proving = False  # clear glass reflects while it stays where a claim was made
        self.mirror: "Mirror | None" = None
        self.card: "int | None" = None
        self.face_up = self._prompt_a = False
        self._curtains = self._wiggle_ticks = self._glint_ticks = 0

    def claim(self, item: int) -> None:
        raise NotImplementedError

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
            "whole": mirror.whole() if mirror and (self.silvered or self.proving) else None,
        }

    def lay_card(self, card: int, face_up: bool = True) -> None:
        """Call it every tick. A card is fetched even face down, so that all cards can turn together."""
        store = self.app.scene.store
        if card != self.card:
            self.card = card
            self.mirror = None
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

    def lay_market(self, items: bytes) -> None:
        if items != self.market.items:
            self.moved = True
            self.changed = self.market.lay(items, on_show=not self.changed)

    def search(self, keys: "Keys") -> None:
        """Follow the keys, while searching or matching."""
        mirror = self.mirror
        assert mirror
        if self._wiggle_ticks or self._glint_ticks:
            self._wiggle_ticks = max(0, self._wiggle_ticks - 1)
            self._glint_ticks = max(0, self._glint_ticks - 1)
            self.moved = True
        if self.market.cursor is not None:
            self._match(keys, self.market.cursor)
        elif keys.pressed & A:
            self._found_it(mirror)
        elif mirror.steer(keys):
            self.moved = True
            self._glint_ticks = 0
            self.proving = False
            if mirror.half is not None:
                slid_home = mirror.mode == SLIDE
                self._glint_ticks = _GLINT_TICKS if slid_home else 0
                self._prompt_a = slid_home
                self.app.sound(_SETTLED if slid_home else CLICK)

    def refuse(self) -> None:
        self._wiggle_ticks = _WIGGLE_TICKS
        self.moved = True
        self.app.sound(SHRUG)

    def describe_card(self, scene: "Scene") -> None:
        if self.face_up:
            scene.card()
        else:
            scene.fill(0, 0, self.size, self.size, PLUM)
        scene.fill(self.size, 0, scene.width - self.size, HEIGHT, PLUM)
        scene.fill(0, self.size, self.size, HEIGHT - self.size, PLUM)

    def animate(self, scene: "Scene") -> None:
        mirror = self.mirror
        if not mirror:
            return
        wiggle = (self._wiggle_ticks & 4) - 2 if self._wiggle_ticks else 0
        describe_glass(scene, mirror, self.silvered or self.proving, wiggle)
        # A card is turned by drawing its back aside, from the middle, a pair of strips a tick.
        for strip in range(self._curtains):
            width = self.size // (2 * _CURTAINS)
            scene.fill(strip * width, 0, width, self.size, PLUM)
            scene.fill(self.size - width - strip * width, 0, width, self.size, PLUM)
        if self._glint_ticks:
            adorn_glass(scene, mirror, "sparkle/16", 2 * self._glint_ticks - _GLINT_TICKS, _GLINT_TICKS)
        if self.market.cursor is not None:
            self._describe_matching(scene, mirror, self.market.cursor)
        elif self._prompt_a and mirror.half is not None:
            adorn_glass(scene, mirror, "key-a/28", -1, 1)

    def _describe_matching(self, scene: "Scene", mirror: Mirror, cursor: int) -> None:
        market = self.market
        market.describe_cursor(scene, cursor)
        item = market.chosen_item()
        x, y = mirror.beside(36)
        if item != NONE:
            describe_small_card(scene, item, x, y, SUN)
            if self.invites(item):
                scene.picture("key-a/28", x + 24, y + 26)
        elif cursor == HOME:
            # An empty card, with a stick on it: steer to the card that belongs here.
            describe_small_card(scene, NONE, x, y, SUN)
            scene.picture("stick/40", x, y)
            x, y = market.cells[HOME]
            scene.picture("arrow-up/20", x, y - 24)
            if market.narrow:
                scene.picture("arrow-left/20", x - 24, y)

    def _found_it(self, mirror: Mirror) -> None:
        self.moved = True
        self._prompt_a = False
        if mirror.half is None:
            mirror.settle()
        item = mirror.item()
        if item is None:
            self.refuse()
        elif mirror.mode != HELPED:
            self.market.cursor = HOME
            self.app.sound(CLICK)
        elif item in self.market.items:
            self.claim(item)
        else:
            self.refuse()

    def _match(self, keys: "Keys", cursor: int) -> None:
        market = self.market
        item = market.chosen_item()
        if keys.pressed & B or (keys.pressed & A and cursor == HOME):
            market.cursor = None
        elif keys.pressed & A and item != NONE:
            market.cursor = None
            self.claim(item)
        else:
            market.cursor = step_cursor(market.cells, cursor, keys.stepped)
        if market.cursor != cursor:
            self.moved = True
            self.app.sound(CLICK)

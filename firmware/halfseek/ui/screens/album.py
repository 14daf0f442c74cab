"""The album: every item that has been won, with its name and its motion. The rest are shadows.

A shadow leads to a card that hides its item, and the heart to the mirror monsters.
"""

from struct import pack_into

from halfseek.hw.keys import A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, PLUM, SUN, WHITE
from halfseek.ui.monsters import Monsters
from halfseek.ui.play.alive import Alive
from halfseek.ui.screen import CLICK, SHRUG, Screen, direction, step_cursor
from halfseek.ui.signposts import describe_key, describe_pages

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_ROWS = const(3)
_PITCH = const(38)
_STAGE_Y = const(51)
_ALIVE_PX = const(72)
_LINGER_TICKS = const(20)  # on an item, before it moves
_FIRST_DRAWN_COLOUR = const(6)  # in a sprite, after its size and its transparent colour
_BUTTONS = ("monsters", "more")


class Album(Screen):
    """Its tiles are one page's items, then the two buttons. `start` is a tile's name."""

    def __init__(self, app: "App", start: str = "") -> None:
        super().__init__(app)
        self._count = app.node.table.deck[0]
        self._columns = 6 if app.scene.width < 320 else 8
        self._on_a_page = self._columns * _ROWS
        self._pages = (self._count + self._on_a_page - 1) // self._on_a_page
        self._found = [item for item in app.saves.album() if item < self._count]
        self._alive: "Alive | None" = None
        self._cursor = self._still_ticks = 0
        item = int(start[4:]) if start[:4] == "item" else self._found[0] if self._found else 0
        self._turn_to(item // self._on_a_page, start or "item%d" % item)

    def observe(self) -> "dict[str, Any]":
        return {
            "album": self._found,
            "item": self._item(),
            "tiles": self._tiles,
            "chosen": self._tiles[self._cursor],
            "places": self._places,
            "moving": bool(self._alive),
        }

    def update(self, keys: "Keys") -> None:
        self._still_ticks += 1
        if keys.pressed & B:
            self.app.show("home", "album")
        elif keys.pressed & A:
            self._choose()
        elif step := direction(keys.pressed, Y, X):
            self._turn_to(self._page + step, "more")
            self.app.sound(CLICK)
        elif (cursor := step_cursor(self._places, self._cursor, keys.stepped)) != self._cursor:
            self._point_at(cursor)
            self.app.sound(CLICK)
        elif self._still_ticks == _LINGER_TICKS and self._item() in self._found:
            self._choose()
        if self._alive:
            self.moved = True
            if not self._alive.tick():
                self._alive = None

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        scene.box(*self._places[self._cursor], 42, 42, SUN, 7)
        for item, (x, y) in zip(self._items, self._places):
            scene.box(x, y, 34, 34, WHITE if item in self._found else DUSK, 4)
        for item, (x, y) in zip(self._items, self._places):
            self._item_picture(item, 32, x, y)
        (left, y), (right, _) = self._places[-2:]
        for x in (left, right):
            scene.box(x, y, 34, 34, CREAM, 4)
        scene.picture("monsters/28", left, y)
        scene.picture("more/28", right, y)
        describe_pages(scene, self._page, self._pages, right, y + 28)
        describe_key(scene, "b", "back", left + 14, 22)
        scene.box(right, 22, 54, 26, CREAM, 10)
        scene.picture("star/16", right - 13, 22)
        self.number(len(self._found), right + 10, 22)
        self._describe_stage(scene)

    def animate(self, scene: "Scene") -> None:
        middle = scene.width // 2
        item = self._item()
        if self._alive:
            self._alive.describe(scene)
        elif item is not None and item in self._found:
            scene.picture("item/58/%d" % item, middle, _STAGE_Y)
        else:
            scene.picture("key-a/28", middle + 36, 18)

    def _item(self) -> "int | None":
        return self._items[self._cursor] if self._cursor < len(self._items) else None

    def _turn_to(self, page: int, tile: str) -> None:
        self._page = page % self._pages
        first = self._page * self._on_a_page
        self._items = range(first, min(self._count, first + self._on_a_page))
        self._tiles = ["item%d" % item for item in self._items] + list(_BUTTONS)
        middle = self.app.scene.width // 2
        columns = self._columns
        left = middle - (columns - 1) * _PITCH // 2
        aside = (middle + 48) // 2
        self._places = [
            (left + at % columns * _PITCH, 143 + at // columns * _PITCH) for at in range(len(self._items))
        ] + [(middle - aside, 64), (middle + aside, 64)]
        self._point_at(self._tiles.index(tile))

    def _point_at(self, cursor: int) -> None:
        self._cursor = cursor
        self._still_ticks = 0
        self._alive = None
        self.changed = True

    def _choose(self) -> None:
        app = self.app
        item = self._item()
        if item is None:
            app.sound(CLICK)
            if self._tiles[self._cursor] == "more":
                self._turn_to(self._page + 1, "more")
            else:
                app.show("monsters" if Monsters(app).kept else "free_play")
        elif item in self._found:
            self._still_ticks = _LINGER_TICKS
            self._alive = self._alive or Alive(app, item, app.scene.width // 2, _STAGE_Y, _ALIVE_PX)
        elif any(item in app.node.table.halves(card) for card in range(app.node.table.deck[1])):
            app.sound(CLICK)
            app.show("shadow", item)
        else:
            app.sound(SHRUG)

    def _describe_stage(self, scene: "Scene") -> None:
        """What is chosen, shown large, with its name."""
        middle = scene.width // 2
        item = self._item()
        is_shadow = item is not None and item not in self._found
        scene.box(middle, _STAGE_Y, 88, 88, DUSK if is_shadow else SUN, 14)
        scene.box(middle, _STAGE_Y, 76, 76, DUSK if is_shadow else CREAM if item is None else WHITE, 9)
        if item is None:
            tile = self._tiles[self._cursor]
            scene.picture("monsters/52" if tile == "monsters" else "album/52", middle, _STAGE_Y)
            self.caption(tile, middle, 111)
        elif is_shadow:
            self._item_picture(item, 58, middle, _STAGE_Y)
            scene.picture("seek/40", middle + 28, _STAGE_Y + 24)
            self.caption("unfound", middle, 111)
        else:
            self.item_name(item, middle, 111)

    def _item_picture(self, item: int, size: int, x: int, y: int) -> None:
        scene = self.app.scene
        at = scene.store.top
        scene.picture("item/%d/%d" % (size, item), x, y)
        if item not in self._found:
            pack_into("<15H", scene.store.memory, at + _FIRST_DRAWN_COLOUR, *(PLUM,) * 15)


SCREEN = Album

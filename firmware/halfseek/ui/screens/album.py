"""The album: every item that has been won, with its name. The rest are shadows."""

from struct import pack_into

from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, PLUM, SUN, WHITE
from halfseek.ui.screen import CLICK, Screen, direction
from halfseek.ui.signposts import describe_key, describe_pages

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_ROWS = const(3)
_PITCH = const(38)
_FIRST_DRAWN_COLOUR = const(6)  # in a sprite, after its size and its transparent colour


class Album(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._items = app.node.table.deck[0]
        self._columns = 6 if app.scene.width < 320 else 8
        self._found = [item for item in app.saves.album() if item < self._items]
        self._item = self._found[0] if self._found else 0

    def update(self, keys: "Keys") -> None:
        step = direction(keys.stepped, RIGHT | A, LEFT) + self._columns * direction(keys.stepped, DOWN, UP)
        if keys.pressed & B:
            self.app.show("home", "album")
        elif step:
            self._item = (self._item + step) % self._items
            self.changed = True
            self.app.sound(CLICK)

    def observe(self) -> "dict[str, Any]":
        return {"album": self._found, "item": self._item}

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        middle = scene.width // 2
        columns = self._columns
        on_page = columns * _ROWS
        page = self._item // on_page
        pages = (self._items + on_page - 1) // on_page
        left = middle - (columns - 1) * _PITCH // 2
        places = [(left + at % columns * _PITCH, 143 + at // columns * _PITCH) for at in range(on_page)]
        items = range(page * on_page, min(self._items, (page + 1) * on_page))
        scene.box(*places[self._item % on_page], 42, 42, SUN, 7)
        for item, (x, y) in zip(items, places):
            scene.box(x, y, 34, 34, WHITE if item in self._found else DUSK, 4)
        for item, (x, y) in zip(items, places):
            self._item_picture(item, 32, x, y)
        aside = (middle + 48) // 2
        describe_key(scene, "b", "back", middle - aside + 14, 51)
        scene.box(middle + aside, 41, 54, 26, CREAM, 10)
        scene.picture("star/16", middle + aside - 13, 41)
        self.number(len(self._found), middle + aside + 10, 41)
        describe_pages(scene, page, pages, middle + aside, 70)
        found = self._item in self._found
        scene.box(middle, 51, 88, 88, SUN if found else DUSK, 14)
        scene.box(middle, 51, 76, 76, WHITE if found else DUSK, 9)
        self._item_picture(self._item, 58, middle, 51)
        if found:
            self.item_name(self._item, middle, 111)
        else:
            self.caption("unfound", middle, 111)

    def _item_picture(self, item: int, size: int, x: int, y: int) -> None:
        scene = self.app.scene
        at = scene.store.top
        scene.picture("item/%d/%d" % (size, item), x, y)
        if item not in self._found:
            pack_into("<15H", scene.store.memory, at + _FIRST_DRAWN_COLOUR, *(PLUM,) * 15)


SCREEN = Album

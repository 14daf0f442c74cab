"""Free play: leaf through the large cards, and try the mirror on any of them."""

from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import PLUM, WHITE
from halfseek.ui.desk import Desk
from halfseek.ui.hints import describe_key
from halfseek.ui.mirror import HELPED
from halfseek.ui.screen import CLICK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys


class FreePlay(Desk):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.mode = app.saves.get("mirror")
        self._cards = app.node.table.deck[1]
        self._number = 0
        self._leafing = True
        self._whole_item = -1

    def update(self, keys: "Keys") -> None:
        if keys.pressed & B and self._leafing:
            self.app.show("home", "free")
        elif keys.pressed & (A | B):
            self._leafing = not self._leafing
            self.changed = True
            self.app.sound(CLICK)
        elif self._leafing:
            if step := bool(keys.pressed & (RIGHT | DOWN)) - bool(keys.pressed & (LEFT | UP)):
                self._number = (self._number + step) % self._cards
                self.app.sound(CLICK)
        else:
            self.search(keys)
        self.lay_card(self._number, True)
        mirror = self.mirror
        assert mirror
        whole = not self._leafing and mirror.half >= 0 and not mirror.side
        item = mirror.item(mirror.half) if whole else -1
        if item != self._whole_item:
            self._whole_item = item
            self.changed = True

    def describe(self, scene: "Scene") -> None:
        self.describe_card(scene)
        x = (self.size + scene.width) // 2
        describe_key(scene, "b", "back", x, 221, True)
        if self._leafing:
            scene.picture("arrow-up/20", x, 22)
            describe_key(scene, "a", "slide", x, 96, True)
            scene.picture("arrow-down/20", x, 142)
        elif self._whole_item >= 0:
            size = 32 if self.size < 240 else 58
            scene.box(x, 82, size + size // 16, size + size // 16, WHITE, 4)
            scene.picture("item/%d/%d" % (size, self._whole_item), x, 82)
        else:
            scene.picture("stick/40", x, 30)
            if self.mode != HELPED:
                for row, name in enumerate(("key-x/28", "turn/28", "key-y/28")):
                    scene.picture(name, x, 80 + 28 * row)

    def animate(self, scene: "Scene") -> None:
        if self._leafing:
            return
        super().animate(scene)
        if self._whole_item >= 0:
            assert self.mirror
            # On the wide screen the name lies on the card, so it keeps away from the mirror.
            y = 222 if self.size < 240 or self.mirror.y < 120 else 18
            scene.box(self.size // 2, y, self.size - 8, 32, PLUM, 12)
            self.item_name(self._whole_item, self.size // 2, y)


SCREEN = FreePlay

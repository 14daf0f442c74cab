"""Free play: leaf through the large cards, and try the mirror on any of them."""

from halfseek.game.table import HELPED
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import PLUM, WHITE
from halfseek.ui.play.desk import Desk
from halfseek.ui.screen import CLICK, direction
from halfseek.ui.signposts import describe_key

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys


class FreePlay(Desk):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.mode = app.settings["mirror"]
        self._cards = app.node.table.deck[1]
        self._number = 0
        self._leafing = True
        self._whole_item: "int | None" = None

    def update(self, keys: "Keys") -> None:
        if keys.pressed & B and self._leafing:
            self.app.show("home", "free")
        elif keys.pressed & (A | B):
            self._leafing = not self._leafing
            self.changed = True
            self.app.sound(CLICK)
        elif self._leafing:
            if step := direction(keys.pressed, RIGHT | DOWN, LEFT | UP):
                self._number = (self._number + step) % self._cards
                self.app.sound(CLICK)
        else:
            self.search(keys)
        self.lay_card(self._number, True)
        mirror = self.mirror
        assert mirror
        item = None if self._leafing else mirror.whole()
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
        elif self._whole_item is not None:
            size = 32 if self.market.narrow else 58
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
        if self._whole_item is not None:
            assert self.mirror
            # On the wide screen the name lies on the card, so it keeps away from the mirror.
            y = 222 if self.size < 240 or self.mirror.y < 120 else 18
            scene.box(self.size // 2, y, self.size - 8, 32, PLUM, 12)
            self.item_name(self._whole_item, self.size // 2, y)


SCREEN = FreePlay

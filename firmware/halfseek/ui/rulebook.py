"""The rule pages, for the adult."""

from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import DUSK, SUN
from halfseek.ui.screen import CLICK, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_PAGES = const(6)


class Rulebook(Screen):
    _page = 0

    def update(self, keys: "Keys") -> None:
        step = bool(keys.pressed & (A | RIGHT | DOWN)) - bool(keys.pressed & (LEFT | UP))
        if keys.pressed & B or self._page + step == _PAGES:
            self.app.show("home", "rules")
        elif step and self._page + step >= 0:
            self._page += step
            self.changed = True
            self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        middle = scene.width // 2
        for page in range(_PAGES):
            size = 12 if page == self._page else 6
            scene.box(middle - 40 + 16 * page, 222, size, size, SUN if size > 6 else DUSK, size // 2)
        scene.picture("key-b/28", 20, 222)
        scene.picture("arrow-right/20", scene.width - 20, 222)
        self.caption("rules%d" % (self._page + 1), middle, 104)


SCREEN = Rulebook

"""The rule pages, for the adult."""

from struct import unpack_from

from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import CREAM
from halfseek.ui.screen import CLICK, Screen, direction
from halfseek.ui.signposts import describe_key, describe_pages

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_PAGES = const(6)
_TOP = const(8)
_BOTTOM = const(200)
_TEXT_WIDTH = const(228)
# The tiles that a page explains, shown if the language leaves room.
_PICTURES = const(("", "", "own replace", "shared nothing", "team0 teams team1", ""))


class Rulebook(Screen):
    _page = 0

    def update(self, keys: "Keys") -> None:
        step = direction(keys.pressed, A | RIGHT | DOWN, LEFT | UP)
        if keys.pressed & B or self._page + step == _PAGES:
            self.app.show("home", "rules")
        elif step and self._page + step >= 0:
            self._page += step
            self.changed = True
            self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        middle = scene.width // 2
        at = scene.store.sprite("text/%s/rules%d" % (self.app.language, self._page + 1))
        width, height = unpack_from("<HB", scene.store.memory, at)
        scene.sprite(at, middle + (width - _TEXT_WIDTH) // 2, _TOP + height // 2)
        if _BOTTOM - _TOP - height >= 62:
            pictures = _PICTURES[self._page].split()
            y = (_TOP + height + _BOTTOM + 4) // 2
            for index, picture in enumerate(pictures):
                x = middle + 34 * (2 * index + 1 - len(pictures))
                scene.box(x, y, 56, 56, CREAM, 11)
                scene.picture(picture + "/52", x, y)
        describe_pages(scene, self._page, _PAGES, middle, 221)
        describe_key(scene, "b", "back", 47, 221)
        describe_key(scene, "a", "go", scene.width - 22, 221)


SCREEN = Rulebook

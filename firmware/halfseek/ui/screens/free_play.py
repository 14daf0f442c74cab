"""Free play: leaf through the large cards, and try the mirror on any of them.

A goes one step further each time: it picks the mirror up, makes it as large as the card, and keeps
the monster that it shows. B goes back to the leafing.
"""

from halfseek.game.table import HELPED, SLIDE
from halfseek.gfx.scene import PAINT
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import PLUM, STEEL, WHITE
from halfseek.ui.monsters import BIG_REACH, MOST_MONSTERS, Monster, Monsters, describe_big_mirror
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.mirror import Mirror
from halfseek.ui.screen import CLICK, direction
from halfseek.ui.signposts import describe_key

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_LEAFING = const("leafing")
_SMALL = const("small")
_BIG = const("big")

_LINE_TICKS = const(40)  # for which the big mirror shows its line, after it has moved
_FLIGHT_TICKS = const(24)
_GROWN = const(b"c2e2g2C3")
_KEPT = const(b"G2E2G2-1A5")


class FreePlay(Desk):
    """Given a monster, it starts with the big mirror standing there."""

    def __init__(self, app: "App", monster: "Monster | None" = None) -> None:
        super().__init__(app)
        self.mode = app.settings["mirror"]
        self._number = monster.card if monster else 0
        self._step = _LEAFING
        self._whole_item: "int | None" = None
        self._line_ticks = self._flight_ticks = 0
        self._column = (self.size + app.scene.width) // 2
        if monster:
            self.lay_card(self._number)
            self._take_big_mirror(monster.x, monster.y, monster.angle)

    def observe(self) -> "dict[str, Any]":
        return dict(super().observe(), step=self._step)

    def update(self, keys: "Keys") -> None:
        if keys.pressed & B:
            self._go_back()
        elif keys.pressed & A:
            self._go_further()
        elif self._step == _BIG:
            self._play_big(keys)
        elif self._step == _SMALL:
            self.search(keys)
        elif step := direction(keys.pressed, RIGHT | DOWN, LEFT | UP):
            self._number = (self._number + step) % self.app.node.table.deck[1]
            self.app.sound(CLICK)
        self.lay_card(self._number)
        item = self._held().whole() if self._step == _SMALL else None
        if item != self._whole_item:
            self._whole_item = item
            self.changed = True

    def mirror_moved(self) -> None:
        super().mirror_moved()
        self._line_ticks = _LINE_TICKS

    def describe(self, scene: "Scene") -> None:
        self.describe_card(scene)
        x = self._column
        narrow = self.market.narrow
        if narrow:
            describe_key(scene, "b", "back", 46, 222)
        else:
            describe_key(scene, "b", "back", x + 14, 221)
        deed = "slide" if self._step == _LEAFING else "big-mirror" if self._step == _SMALL else "monsters"
        describe_key(scene, "a", deed, *self._deed_place())
        if self._step == _LEAFING:
            scene.picture("arrow-up/20", x, 60)
            scene.picture("arrow-down/20", x, 100)
        elif self._whole_item is not None:
            size = 32 if narrow else 58
            scene.box(x, 82, size + size // 16, size + size // 16, WHITE, 4)
            scene.picture("item/%d/%d" % (size, self._whole_item), x, 82)
        else:
            scene.picture("stick/40", x, 30)
            if self._held().mode != HELPED:
                for row, name in enumerate(("key-x/28", "turn/28", "key-y/28")):
                    scene.picture(name, x, 72 + 28 * row)

    def animate(self, scene: "Scene") -> None:
        if self._step == _BIG:
            self._animate_big(scene)
        elif self._step == _SMALL:
            super().animate(scene)
        if self._whole_item is not None:
            # The name lies on the card, so it keeps away from the mirror.
            y = self.size - 18 if 2 * self._held().y < self.size else 18
            scene.box(self.size // 2, y, self.size - 8, 32, PLUM, 12)
            self.item_name(self._whole_item, self.size // 2, y)

    def _held(self) -> Mirror:
        assert self.mirror
        return self.mirror

    def _deed_place(self) -> "tuple[int, int]":
        return (222, 222) if self.market.narrow else (self._column + 14, 180)

    def _go_back(self) -> None:
        self.app.sound(CLICK)
        if self._step == _LEAFING:
            self.app.show("home", "free")
        elif self._step == _BIG:
            self.mirror = None  # the desk then lays a small one
        self._step = _LEAFING
        self.changed = True

    def _go_further(self) -> None:
        if self._step == _LEAFING:
            self._step = _SMALL
            self.changed = True
            self.app.sound(CLICK)
            return
        mirror = self._held()
        if self._step == _SMALL:
            self._take_big_mirror(mirror.x, mirror.y, mirror.angle)
            self.app.sound(_GROWN)
        else:
            self._keep(Monster(self._number, self.size, mirror.x, mirror.y, mirror.angle))

    def _take_big_mirror(self, x: int, y: int, angle: int) -> None:
        self.mirror = Mirror([], self.size, SLIDE)  # with no halves, it settles nowhere
        self.mirror.set_free(x, y, angle)
        self._step = _BIG
        self._line_ticks = _LINE_TICKS
        self._flight_ticks = 0
        self.changed = True

    def _keep(self, monster: Monster) -> None:
        monsters = Monsters(self.app)
        if monster not in monsters.kept:
            if len(monsters.kept) == MOST_MONSTERS:
                self.app.show("monsters", monster)  # nothing is dropped unless the child picks it
                return
            monsters.kept.append(monster)
            monsters.save()
        self.app.sound(_KEPT)
        self._line_ticks = 0
        self._flight_ticks = _FLIGHT_TICKS
        self.moved = True

    def _play_big(self, keys: "Keys") -> None:
        if self._flight_ticks or self._line_ticks == 1:
            self.moved = True
        self._flight_ticks -= self._flight_ticks > 0
        self._line_ticks -= self._line_ticks > 0
        if self._held().steer(keys):
            self.mirror_moved()

    def _animate_big(self, scene: "Scene") -> None:
        mirror = self._held()
        describe_big_mirror(scene, mirror.x, mirror.y, mirror.angle)
        if self._flight_ticks:
            # The heart flies from the monster to its tile.
            x, y = self._deed_place()
            to_go = 0 if self.app.calm else self._flight_ticks * self._flight_ticks
            x += (self.size // 2 - x) * to_go // (_FLIGHT_TICKS * _FLIGHT_TICKS)
            y += (self.size // 2 - y) * to_go // (_FLIGHT_TICKS * _FLIGHT_TICKS)
            scene.picture("monsters/56", x, y)
        elif self._line_ticks:
            scene.slab(PAINT, mirror.x, mirror.y, mirror.angle, BIG_REACH, -2, 0, STEEL)


SCREEN = FreePlay

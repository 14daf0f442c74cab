"""The album's mirror monsters, one to a page. Holding A throws one away."""

from halfseek.gfx.scene import HEIGHT
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import BERRY, DUSK, PLUM, SUN
from halfseek.ui.monsters import MOST_MONSTERS, Monster, Monsters, describe_big_mirror
from halfseek.ui.screen import CLICK, SHRUG, Screen, direction
from halfseek.ui.signposts import describe_key

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_HOLD_TICKS = const(90)
_BAR_TICKS = const(45)  # for which a mere tap leaves the bar on show


class MonsterPages(Screen):
    """A `newcomer` from free play has found the album full. It takes the place of the one thrown away."""

    def __init__(self, app: "App", newcomer: "Monster | None" = None) -> None:
        super().__init__(app)
        self._monsters = Monsters(app)
        self._newcomer = newcomer
        self._page = 0 if newcomer else len(self._monsters.kept) - 1
        self._held_ticks = self._bar_ticks = 0
        self._just_thrown = False
        size = app.scene.store.card_size
        self._bar_place = size // 2, size - 26
        self._bin_place = (222, 222) if app.scene.width < 320 else ((size + app.scene.width) // 2 + 14, 180)

    def observe(self) -> "dict[str, Any]":
        kept = self._monsters.kept
        return {
            "tiles": ["bin"],
            "chosen": "bin",
            "places": [self._bar_place if self._newcomer else self._bin_place],
            "must_hold": not self._just_thrown,
            "monsters": len(kept),
            "monster": tuple(kept[self._page]),
            "full": bool(self._newcomer),
        }

    def update(self, keys: "Keys") -> None:
        if not keys.held & A:
            self._held_ticks = 0
            self._just_thrown = False
        elif not self._just_thrown:
            self._held_ticks += 1
        if self._held_ticks or self._bar_ticks:
            self._bar_ticks = _BAR_TICKS if self._held_ticks else self._bar_ticks - 1
            self.moved = True
        if keys.pressed & B:
            self.app.sound(CLICK)
            self._leave()
        elif self._held_ticks == _HOLD_TICKS:
            self._throw_away()
        elif step := direction(keys.pressed, RIGHT | DOWN, LEFT | UP):
            self._turn_to(self._page + step)
            self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        store = scene.store
        size = store.card_size
        monster = self._monsters.kept[self._page]
        store.load_card(monster.card)
        scene.card()
        describe_big_mirror(
            scene, monster.x * size // monster.size, monster.y * size // monster.size, monster.angle
        )
        scene.fill(size, 0, scene.width - size, HEIGHT, PLUM)
        scene.fill(0, size, size, HEIGHT - size, PLUM)
        x = (size + scene.width) // 2
        narrow = scene.width < 320
        scene.picture("arrow-up/20", x, 14)
        for page in range(MOST_MONSTERS):
            side = 10 if page == self._page else 6 if page < len(self._monsters.kept) else 2
            colour = SUN if page == self._page else BERRY if page < len(self._monsters.kept) else DUSK
            scene.box(x, 31 + 9 * page, side, side, colour, side // 2)
        scene.picture("arrow-down/20", x, 148)
        describe_key(scene, "b", "back", *((46, 222) if narrow else (x + 14, 221)))
        describe_key(scene, "a", "bin", *self._bin_place)

    def animate(self, scene: "Scene") -> None:
        if not (self._bar_ticks or self._newcomer):
            return
        # The key, a bar that fills while it is held, and the bin; then who is waiting for the place.
        x, y = self._bar_place
        scene.box(x, y, 196 if self._newcomer else 168, 44, PLUM, 14)
        if self._newcomer:
            x -= 16
            scene.picture("monsters/56", x + 92, y - 10)
        scene.fill(x - 48, y - 6, _HOLD_TICKS, 12, DUSK)
        scene.fill(x - 48, y - 6, self._held_ticks, 12, BERRY)
        scene.picture("key-a/28", x - 64, y)
        scene.picture("bin/40", x + 58, y)
        scene.picture("hand/40", x - 50, y + (16 if self._held_ticks else 22))

    def _turn_to(self, page: int) -> None:
        self._page = page % len(self._monsters.kept)
        self._held_ticks = self._bar_ticks = 0
        self.changed = True

    def _throw_away(self) -> None:
        kept = self._monsters.kept
        del kept[self._page]
        self._just_thrown = True
        if self._newcomer:
            kept.append(self._newcomer)
        self._monsters.save()
        self.app.sound(SHRUG)
        if self._newcomer or not kept:
            self._leave()
        else:
            self._turn_to(min(self._page, len(kept) - 1))

    def _leave(self) -> None:
        if self._newcomer:
            self.app.show("free_play", self._newcomer)
        else:
            self.app.show("album", "monsters")


SCREEN = MonsterPages

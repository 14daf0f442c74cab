"""How a stop opens and closes: the wanted things are held up, and at the end the picture celebrates."""

from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, PLUM, SUN
from halfseek.ui.play.alive import Alive
from halfseek.ui.play.market import describe_small_card

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.ui.play.desk import Desk

MOST_HELD_UP = const(3)

_HELD_TICKS = const(110)
_FLIGHT_TICKS = const(18)
_CARD_PITCH = const(67)
_WANTED = const(b"E2-1E2G2C5")

_DEAF_TICKS = const(30)  # a child is often still pressing A as the stop ends
_STAR_TICKS = const(24)
_PARTY_TICKS = const(270)
_DANCERS = const(3)  # what the shelf has room for
_DANCER_PX = const(64)
_CHEERS = (b"C3E3G9", b"C3E3G6-3E3G3A9", b"C3E3G6-3E3G3A3-3G3A3B3-1B9")


class Opening:
    """The wanted cards, large, until they fly to their slots."""

    def __init__(self, desk: "Desk", items: bytes, slots: "list[int]") -> None:
        self._desk = desk
        self._items = items
        self._slots = sorted(slots, key=lambda slot: desk.market.cells[slot])
        self._ticks = 0
        desk.app.sound(_WANTED)

    def tick(self, pressed: int) -> bool:
        """Say whether there is more to show. Any press ends it."""
        self._ticks += 1
        if self._ticks > _HELD_TICKS:
            self._desk.moved = True
        return not pressed and self._ticks < _HELD_TICKS + (0 if self._desk.app.calm else _FLIGHT_TICKS)

    def describe(self, scene: "Scene") -> None:
        desk = self._desk
        middle = desk.size // 2
        flown = self._ticks - _HELD_TICKS
        if flown <= 0:
            scene.box(middle, middle - 54, 64, 52, PLUM, 18)
            scene.picture("seek/40", middle, middle - 57)
        for place, slot in enumerate(self._slots):
            x = middle + (2 * place + 1 - len(self._slots)) * _CARD_PITCH // 2
            if flown <= 0:
                describe_small_card(scene, self._items[slot], x, middle, SUN)
                continue
            end_x, end_y = desk.market.cells[slot]
            x += (end_x - x) * flown // _FLIGHT_TICKS
            y = middle + (end_y - middle) * flown // _FLIGHT_TICKS
            scene.box(x, y, 38, 38, CREAM, 6)
            scene.picture("item/32/%d" % self._items[slot], x, y)


class Party:
    """The finds jump out of the picture and dance, and the stars come out one by one."""

    def __init__(self, desk: "Desk", found: "list[int]", stars: int) -> None:
        self._desk = desk
        self._stars = stars
        self._ticks = 0
        halves = desk.app.scene.store.halves
        middle = desk.size // 2
        floor = desk.size - _DANCER_PX // 2 - 4
        self._dancers = [
            Alive(desk.app, halves[half].item, middle + _DANCER_PX * (place - 1), floor, _DANCER_PX, half)
            for place, half in enumerate(sorted(found[-_DANCERS:], key=lambda half: halves[half].x))
        ]

    def tick(self, pressed: int) -> bool:
        """Say whether there is more to show."""
        self._ticks += 1
        self._desk.bob()
        dancing = [dancer.tick() for dancer in self._dancers]
        if any(dancing) or self._ticks <= _STAR_TICKS * (self._stars + 1):
            self._desk.moved = True
        if self._ticks == _STAR_TICKS:  # after the dancers have each begun a tune of their own
            self._desk.app.sound(_CHEERS[self._stars - 1])
        return self._ticks < _PARTY_TICKS and not (pressed and self._ticks > _DEAF_TICKS)

    def describe(self, scene: "Scene") -> None:
        desk = self._desk
        middle = desk.size // 2
        for dancer in self._dancers:
            dancer.describe(scene)
        scene.box(middle, 27, 140, 48, PLUM, 18)
        star = scene.store.sprite("star/40")
        for place in range(3):
            x = middle + 42 * (place - 1)
            shone_ticks = self._ticks - _STAR_TICKS * (place + 1)
            if place < self._stars and shone_ticks >= 0:
                scene.sprite(
                    star, x, 26 - (0 if desk.app.calm else max(0, shone_ticks * (12 - shone_ticks) // 4))
                )
            else:
                scene.box(x, 27, 14, 14, DUSK, 7)
        if self._ticks > _DEAF_TICKS:
            scene.picture("key-a/28", middle + 82, 28 - desk.bob())

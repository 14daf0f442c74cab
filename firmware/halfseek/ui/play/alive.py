"""A find comes alive: it stands upright, grows, and does its own thing, to its own tune."""

from halfseek.gfx.angles import sine
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene

ITEM_PX = const(96)
_RISE_TICKS = const(14)
_MOTION_TICKS = const(56)
_LEAVE_TICKS = const(14)
_LEFT_PX = const(24)
_FRAME_BYTES = const(5)  # x and y plus _BIAS, half of the angle, and per cent of the width and height
_BIAS = const(128)
_SPARKLES = const(6)
_RISING = const(b"C2E2G3")


class Alive:
    """Call `tick` once a tick, and `describe` from `animate`. It plays round x and y, `size` pixels tall.

    With `half` it first rises from that half of the card on show, and with `goal` it flies there at the end.
    """

    def __init__(
        self,
        app: "App",
        item: int,
        x: int,
        y: int,
        size: int = ITEM_PX,
        half: "int | None" = None,
        goal: "tuple[int, int] | None" = None,
    ) -> None:
        self._app = app
        self._x = x
        self._y = y
        self._size = size
        self._goal = goal
        self._ticks = 0
        store = app.scene.store
        deck = store.deck
        # A deck may have been packed before items had motions, or a picture to do them with.
        self._picture = "half/96/%d" % item
        if not deck.find(self._picture):
            self._picture = "item/58/%d" % item
        choices = deck.read("motions") if deck.find("motions") else None
        self._frames = store.interface.read("motion/%d" % (choices[1 + item] if choices else 0))
        if half is not None:
            self._ticks = -_RISE_TICKS
            self._half = store.halves[half]
            self._angle = (self._half.angle + 90) % 180 - 90
            flags_at = 1 + app.node.table.deck[0] + 2 * (store.card or 0)
            if choices and choices[flags_at + half // 8] >> half % 8 & 1:
                self._angle += 180 if self._angle < 0 else -180
            app.sound(_RISING)

    def tick(self) -> bool:
        """Say whether there is more to show."""
        if not self._ticks:
            self._app.sound(bytes(self._frames[_FRAME_BYTES * _MOTION_TICKS :]))
        self._ticks += 1
        return self._ticks < _MOTION_TICKS + (_LEAVE_TICKS if self._goal else 0)

    def describe(self, scene: "Scene") -> None:
        ticks = 0 if self._app.calm else self._ticks
        x = self._x
        y = self._y
        width = height = size = self._size
        angle = 0
        if ticks < 0:
            half = self._half
            to_go = 256 * ticks * ticks // (_RISE_TICKS * _RISE_TICKS)
            x += (half.x - x) * to_go >> 8
            y += (half.y - y) * to_go >> 8
            angle = self._angle * to_go >> 8
            width = height = size + ((max(half.length, 2 * half.depth) + 6 - size) * to_go >> 8)
        elif ticks < _MOTION_TICKS:
            frames = self._frames
            at = _FRAME_BYTES * ticks
            x += (frames[at] - _BIAS) * size // ITEM_PX
            y += (frames[at + 1] - _BIAS) * size // ITEM_PX
            angle = 2 * frames[at + 2]
            width = size * frames[at + 3] // 100
            height = size * frames[at + 4] // 100
        elif self._goal:
            ticks -= _MOTION_TICKS - 1
            gone = 256 * ticks * ticks // (_LEAVE_TICKS * _LEAVE_TICKS)
            x += (self._goal[0] - x) * gone >> 8
            y += (self._goal[1] - y) * gone >> 8
            width = height = size - ((size - _LEFT_PX) * ticks // _LEAVE_TICKS)
        sparkle = scene.store.sprite("sparkle/16")  # always, so that the find keeps its place on the shelf
        if not self._app.calm and -_RISE_TICKS // 2 < self._ticks < _RISE_TICKS:
            reach = size * (52 + 2 * self._ticks) // ITEM_PX
            for degrees in range(0, 360, 360 // _SPARKLES):
                scene.sprite(
                    sparkle,
                    self._x + (reach * sine(degrees + 90) >> 14),
                    self._y + (reach * sine(degrees) >> 14),
                )
        scene.turned(self._picture, x, y, angle, width, height)

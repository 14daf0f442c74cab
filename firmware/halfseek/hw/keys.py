"""The keys, read once a tick.

Ticks start at least 12 ms apart, which outlasts a contact's bounce, so sampling is the debounce.
A tap that begins and ends inside one long tick is caught by an interrupt instead.
"""

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import Pin

    from halfseek.hw.stick import Stick

UP = const(1)
DOWN = const(2)
LEFT = const(4)
RIGHT = const(8)
A = const(16)
B = const(32)
X = const(64)
Y = const(128)

_FULL_PUSH = const(16)
_REPEAT_DELAY_TICKS = const(22)
_REPEAT_TICKS = const(10)  # six steps a second, so a held key can flash nothing more than three times


class Keys:
    """After `scan`, each of these is a mask of keys:

    `held` are down, `pressed` went down in this tick, and `stepped` are pressed or, all but A and
    B, repeating. `push_x` and `push_y` give the stick's lean, from -16 to 16.
    """

    def __init__(self, pins: "list[Pin | None]", stick: "Stick | None") -> None:
        """`pins` are pulled-up inputs, in the order of the keys above."""
        self._pins = pins
        self._stick = stick
        self.held = self.pressed = self.stepped = self.push_x = self.push_y = 0
        self._tapped = self._down = self._was_down = self._ignored = self._held_ticks = 0
        for pin in self._pins:
            if pin:
                pin.irq(self._note_tap, pin.IRQ_FALLING)

    def scan(self) -> None:
        tapped = self._tapped
        self._tapped = down = 0
        key = 1
        for pin in self._pins:
            if pin and not pin():
                down |= key
            key <<= 1
        # A contact bounces as it opens too, so an edge counts only after the key has rested.
        down |= tapped & ~(self._down | self._was_down)
        self.push_x = _FULL_PUSH * ((down >> 3 & 1) - (down >> 2 & 1))
        self.push_y = _FULL_PUSH * ((down >> 1 & 1) - (down & 1))
        if self._stick:
            down |= self._stick.read(self)
        self.pressed = self.stepped = down & ~self._down
        self._was_down = self._down
        self._down = down
        self._ignored &= down
        self.held = down & ~self._ignored
        if self._ignored:
            self.push_x = self.push_y = 0
        self._held_ticks = 0 if self.pressed or not down else self._held_ticks + 1
        if self._held_ticks == _REPEAT_DELAY_TICKS:
            self._held_ticks -= _REPEAT_TICKS
            self.stepped = self.held & ~(A | B)

    def ignore_held(self) -> None:
        """The keys that are down do nothing more until they are let go."""
        self._ignored = self._down
        self.held = self.pressed = self.stepped = self.push_x = self.push_y = 0

    def _note_tap(self, pin: "Pin") -> None:
        self._tapped |= 1 << self._pins.index(pin)

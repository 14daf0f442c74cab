"""The keys, read once a tick.

Ticks start at least 12 ms apart, which outlasts a contact's bounce, so sampling is the debounce.
A tap that begins and ends inside one long tick is caught by an interrupt instead.
"""

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import Pin

UP = const(1)
DOWN = const(2)
LEFT = const(4)
RIGHT = const(8)
A = const(16)
B = const(32)
X = const(64)
Y = const(128)

FULL_PUSH = const(16)
_REPEAT_DELAY_TICKS = const(22)
_REPEAT_TICKS = const(10)  # six steps a second, so a held key can flash nothing more than three times


class Keys:
    """After `scan`, each of these is a mask of keys:

    `held` are down, `pressed` went down in this tick, and `stepped` are pressed or, all but A and
    B, repeating. `push_x` and `push_y` give the stick's lean, from -16 to 16.
    """

    def __init__(self, pins: "list[Pin | None]") -> None:
        """`pins` are pulled-up inputs, in the order of the keys above."""
        self._pins = pins
        self.held = self.pressed = self.stepped = self.push_x = self.push_y = 0
        self._tapped = self._down = self._was_down = self._ignored = self._held_ticks = 0
        for pin in self._pins:
            if pin:
                pin.irq(self._note_tap, pin.IRQ_FALLING)

    def scan(self) -> None:
        tapped = self._tapped
        self._tapped = 0
        down = 0
        key = UP
        for pin in self._pins:
            if pin and not pin():
                down |= key
            key <<= 1
        # A contact bounces as it opens too, so an edge counts only after the key has rested.
        down |= tapped & ~(self._down | self._was_down)
        down |= self._read_lean(down)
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

    def _read_lean(self, down: int) -> int:
        """Set `push_x` and `push_y`, and give any further keys that the lean amounts to."""
        self.push_x = (FULL_PUSH if down & RIGHT else 0) - (FULL_PUSH if down & LEFT else 0)
        self.push_y = (FULL_PUSH if down & DOWN else 0) - (FULL_PUSH if down & UP else 0)
        return 0

    def _note_tap(self, pin: "Pin") -> None:
        self._tapped |= 1 << self._pins.index(pin)

"""An analogue thumbstick: a lean for the mirror, and four keys for everything else."""

from machine import ADC, Pin

from halfseek.hw.keys import DOWN, FULL_PUSH, LEFT, RIGHT, UP, Keys
from halfseek.portable import const

_MIDDLE = const(0x8000)
_WORST_CENTRE = const(9000)  # further off than this at power-on, a thumb is on it
_DEAD_ZONE = const(4000)
_FULL_LEAN = const(26000)
# A direction is let go well short of where it is pressed, so a trembling thumb gives one press.
_PRESS_PUSH = const(9)
_RELEASE_PUSH = const(5)


class _Axis:
    def __init__(self, pin: int, sign: int, low_key: int, high_key: int) -> None:
        self._adc = ADC(Pin(pin))
        self._sign = sign
        self._low_key = low_key
        self._high_key = high_key
        centre = sum(self._adc.read_u16() for _ in range(8)) // 8
        self._centre = centre if abs(centre - _MIDDLE) < _WORST_CENTRE else _MIDDLE
        self.key = 0

    def read(self) -> int:
        lean = (self._adc.read_u16() - self._centre) * self._sign
        push = (abs(lean) - _DEAD_ZONE) * FULL_PUSH // (_FULL_LEAN - _DEAD_ZONE)
        push = max(0, min(FULL_PUSH, push))
        key = self._high_key if lean > 0 else self._low_key
        self.key = key if push >= (_RELEASE_PUSH if key == self.key else _PRESS_PUSH) else 0
        return push if lean > 0 else -push


class KeysWithStick(Keys):
    def __init__(self, pins: "list[Pin | None]", wiring: "tuple[int, int, int, int]") -> None:
        super().__init__(pins)
        x_pin, y_pin, x_sign, y_sign = wiring
        self._x = _Axis(x_pin, x_sign, LEFT, RIGHT)
        self._y = _Axis(y_pin, y_sign, UP, DOWN)

    def _read_lean(self, down: int) -> int:
        super()._read_lean(down)  # a board may have direction keys beside its stick
        self.push_x = self._x.read() or self.push_x
        self.push_y = self._y.read() or self.push_y
        return self._x.key | self._y.key

"""Tunes on a piezo, a note at a time, without ever waiting.

A tune is pairs of characters: a note and its length. The notes are c d e f g a b, in capitals an
octave higher, and - is a rest. The length is a digit, in thirtieths of a second.
"""

from machine import PWM, Pin

from halfseek.portable import const

_A_TO_G_HZ = const((880, 988, 523, 587, 659, 698, 784))
_DUTY_BY_VOLUME = const((0, 700, 4000, 32768))
_TICKS_A_LENGTH = const(2)
# The codes of a tune's characters.
_REST = const(45)
_ZERO = const(48)
_CAPITAL_A = const(65)
_SMALL_A = const(97)


class Buzzer:
    def __init__(self, pin: "int | None") -> None:
        self._pwm = None if pin is None else PWM(Pin(pin))
        self.volume = 0
        self.play(b"")

    def play(self, tune: bytes) -> None:
        """Start a tune, in place of any other."""
        self._tune = tune
        self._at = 0
        self._ticks_left = 1
        self.tick()

    def tick(self) -> None:
        if not self._ticks_left or not self._pwm:
            return
        self._ticks_left -= 1
        if self._ticks_left:
            return
        duty = 0
        if self._at < len(self._tune):
            note = self._tune[self._at]
            self._ticks_left = _TICKS_A_LENGTH * (self._tune[self._at + 1] - _ZERO)
            self._at += 2
            if note != _REST:
                is_low = note >= _SMALL_A
                self._pwm.freq(_A_TO_G_HZ[note - _SMALL_A] if is_low else 2 * _A_TO_G_HZ[note - _CAPITAL_A])
                duty = _DUTY_BY_VOLUME[self.volume]
        self._pwm.duty_u16(duty)

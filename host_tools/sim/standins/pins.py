"""`machine.Pin`, `PWM` and `ADC`. A pin serves one function at a time: the last that claimed it."""

from . import signals
from .core import core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .core import Signal

_PIN_COUNT = 30 if core.chip == "rp2040" else 49
_ADC_PINS = range(26, 30) if core.chip == "rp2040" else range(1, 21)


class Pad:
    """The state of one leg of the chip, shared by every `Pin` that names it."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.owner: object = None  # a peripheral, or None for plain input and output
        self.is_output = False
        self.level = 0
        self.pulled_up = False
        self.grounded = False
        self.millivolts = 0
        self.trigger = 0
        self.handler: Callable[[Pin], object] | None = None
        self.pin: Pin | None = None

    def read(self) -> int:
        if self.is_output and self.owner is None:
            return self.level
        return 1 if self.pulled_up and not self.grounded else 0


_pads: "dict[int, Pad]" = {}


def pad_of(pin: "Pin | int") -> Pad:
    if isinstance(pin, Pin):
        return pin.pad
    if not 0 <= pin < _PIN_COUNT:
        raise ValueError("invalid pin")
    if pin not in _pads:
        _pads[pin] = Pad(pin)
    return _pads[pin]


def claim(pin: "Pin | int", owner: object) -> Pad:
    """Give a pin to a peripheral. Whatever drove it before no longer does."""
    pad = pad_of(pin)
    pad.owner = owner
    core.send(signals.DRIVE, pad.number, signals.FLOATING)
    return pad


class Pin:
    IN = 0
    OUT = 1
    PULL_UP = 1
    PULL_DOWN = 2
    IRQ_FALLING = 4
    IRQ_RISING = 8

    def __init__(
        self, number: "Pin | int", mode: "int | None" = None, pull: "int | None" = None, *, value: int = -1
    ) -> None:
        self.pad: Pad = pad_of(number)
        if mode is not None:
            self.init(mode, pull, value=value)

    def init(self, mode: int, pull: "int | None" = None, *, value: int = -1) -> None:
        pad = self.pad
        pad.owner = None
        pad.is_output = mode == Pin.OUT
        pad.pulled_up = pull == Pin.PULL_UP
        if value >= 0:
            pad.level = 1 if value else 0
        core.send(signals.DRIVE, pad.number, pad.level if pad.is_output else signals.FLOATING)

    def value(self, level: object = None) -> "int | None":
        pad = self.pad
        if level is None:
            return pad.read()
        if pad.level != bool(level):
            pad.level ^= 1
            if pad.is_output and pad.owner is None:
                core.send(signals.DRIVE, pad.number, pad.level)
                if pad.level and pad.number == core.probe_pin:
                    core.probe_rose()
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    def irq(
        self,
        handler: "Callable[[Pin], object] | None" = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        if hard and core.chip != "rp2040":
            raise TypeError("extra keyword arguments given")
        self.pad.pin = self
        self.pad.handler = handler
        self.pad.trigger = trigger


class PWM:
    def __init__(self, pin: "Pin | int", *, freq: int = 0, duty_u16: int = 0) -> None:
        self._pad = claim(pin, self)
        self._hz = 0
        self._duty = 0
        if freq:
            self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hz: "int | None" = None) -> int:
        if hz is not None:
            if hz < 8:
                raise ValueError("freq too small")
            self._hz = hz
            self._publish()
        return self._hz

    def duty_u16(self, duty: "int | None" = None) -> int:
        if duty is not None:
            if not 0 <= duty <= 65535:
                raise ValueError("duty_u16 must be from 0 to 65535")
            self._duty = duty
            self._publish()
        return self._duty

    def deinit(self) -> None:
        self.duty_u16(0)

    def _publish(self) -> None:
        if self._pad.owner is self:
            core.send(signals.PWM, self._pad.number, self._hz, self._duty if self._hz else 0)


class ADC:
    ATTN_11DB = 3

    def __init__(self, pin: "Pin | int", *, atten: int = ATTN_11DB) -> None:
        if pad_of(pin).number not in _ADC_PINS:
            raise ValueError("Pin doesn't have ADC capabilities")
        self._pad = claim(pin, self)

    def read_u16(self) -> int:
        core.advance(2)
        reading = min(self._pad.millivolts * 4096 // 3300, 4095)
        return reading << 4 | reading >> 8


def _on_switch(signal: "Signal") -> None:
    pad = pad_of(signal[2])
    before = pad.read()
    pad.grounded = bool(signal[3])
    edge = Pin.IRQ_FALLING if before else Pin.IRQ_RISING
    if pad.read() != before and pad.trigger & edge and pad.handler and pad.pin:
        pad.handler(pad.pin)


def _on_voltage(signal: "Signal") -> None:
    pad_of(signal[2]).millivolts = signal[3]


core.listeners[signals.SWITCH] = _on_switch
core.listeners[signals.VOLTAGE] = _on_voltage

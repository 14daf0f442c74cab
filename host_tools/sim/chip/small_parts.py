"""The lesser peripherals that the emulator lacks, or models more finely than the host can afford."""

import random
from collections.abc import Callable

from rp2040py.peripherals.io import RPIO
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.peripherals.timer import TIMERAWL, RPTimer

from host_tools.sim.chip.bus import PWM_FUNCTION, Bus
from host_tools.sim.standins import signals
from host_tools.sim.standins.core import START_US

_SLICE_BYTES = 0x14
_PWM_DIVIDER, _PWM_TOP = 0x04, 0x10
_RANDOM_BIT = 0x1C
_GPIO_CONTROLS_END = 0xF0
_READ_UNIQUE_ID = 0x4B


class Pwm(BasePeripheral):
    """Reports a frequency and a duty, where the emulator would toggle the pin 40,000 times a second."""

    def __init__(self, bus: Bus) -> None:
        super().__init__(bus.mcu, "PWM")
        self._bus = bus
        self._registers = {n * _SLICE_BYTES + _PWM_DIVIDER: 16 for n in range(8)}
        self._registers |= {n * _SLICE_BYTES + _PWM_TOP: 0xFFFF for n in range(8)}
        self._pins: list[int] = []

    def note_pins(self) -> None:
        self._pins = self._bus.pins_with(PWM_FUNCTION)
        self._report()

    def read_uint32(self, offset: int) -> int:
        return self._registers.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        self._registers[offset] = value
        self._report()

    def _report(self) -> None:
        for pin in self._pins:
            control, divider, _, compare, top = (
                self.read_uint32((pin >> 1 & 7) * _SLICE_BYTES + offset)
                for offset in range(0, _SLICE_BYTES, 4)
            )
            hz = round(16 * 125_000_000 / ((divider or 4096) * (top + 1)))
            duty = min((compare >> 16 * (pin & 1) & 0xFFFF) / (top + 1), 1) if control & 1 else 0
            self._bus.send(signals.PWM, pin, hz, 65535 * duty)


class PinFunctions(RPIO):
    """Says when a pin may have changed hands."""

    def __init__(self, bus: Bus, on_change: Callable[[], None]) -> None:
        super().__init__(bus.mcu, "IO_BANK0")
        self._on_change = on_change

    def write_uint32(self, offset: int, value: int) -> None:
        super().write_uint32(offset, value)
        if offset < _GPIO_CONTROLS_END:
            self._on_change()


class Timer(RPTimer):
    """Starts just before the ticks wrap, and hurries through `sleep_us`, which only watches it."""

    def __init__(self, bus: Bus) -> None:
        super().__init__(bus.mcu, "TIMER")
        self._epoch_nanos = -START_US * 1000.0
        self._bus = bus
        self._last_look_ns = self._spinning_since_ns = 0.0

    def read_uint32(self, offset: int) -> int:
        if offset == TIMERAWL:
            now_ns = self._bus.clock.nanos
            if now_ns - self._last_look_ns > 1_500:
                self._spinning_since_ns = now_ns
            elif now_ns - self._spinning_since_ns > 10_000:
                self._bus.skip(min((now_ns - self._spinning_since_ns) / 8, 25_000))
            self._last_look_ns = self._bus.clock.nanos
        return super().read_uint32(offset)


class RingOscillator(BasePeripheral):
    """The source of `os.urandom`."""

    def __init__(self, bus: Bus, seed: int) -> None:
        super().__init__(bus.mcu, "ROSC")
        self._noise = random.Random(seed)

    def read_uint32(self, offset: int) -> int:
        return self._noise.getrandbits(1) if offset == _RANDOM_BIT else 0xFFFFFFFF

    def write_uint32(self, offset: int, value: int) -> None:
        pass


def give_unique_id(bus: Bus, unique_id: bytes) -> None:
    """The emulator's flash chip has no serial number, so every handheld would have the same."""
    flash = bus.mcu.ssi
    shift_byte = flash._shift_byte

    def answer(byte: int) -> int:
        usual: int = shift_byte(byte)
        place = len(flash._tx_buffer) - 6  # after the command and four dummy bytes
        return unique_id[place] if flash._tx_buffer[0] == _READ_UNIQUE_ID and 0 <= place < 8 else usual

    flash._shift_byte = answer

"""One boot of the emulated RP2040, speaking the same signals as the stand-in modules do."""

import math
from functools import partial
from typing import Any

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.rp2040 import RP2040

from host_tools.sim.chip import small_parts
from host_tools.sim.chip.bus import Bus
from host_tools.sim.chip.flash import FlashChip
from host_tools.sim.chip.spi import SPI_BASES, Spi, SpiChannel
from host_tools.sim.chip.uart import UART_BASES, Uart
from host_tools.sim.chip.usb import UsbConsole
from host_tools.sim.faults import HardwareFault
from host_tools.sim.runtimes import Boot, Files, Outside
from host_tools.sim.standins import signals

_IO_BANK0, _PWM, _TIMER, _ROSC = 0x40014000, 0x40050000, 0x40054000, 0x40060000
_FIRST_ADC_PIN = 26


class _Engine:
    """All that `execute_batch` needs. It looks at `stopped` before every instruction."""

    __slots__ = ("clock", "rp2040", "stopped")

    def __init__(self, mcu: Any) -> None:  # noqa: ANN401
        self.rp2040, self.clock, self.stopped = mcu, mcu.clock, False


class _Log:
    """The emulator remarks on every register that it does not model. One remark matters."""

    def debug(self, part: str, message: str) -> None:
        pass

    info = debug

    def warning(self, part: str, message: str) -> None:
        if part == "RP2040":  # an address that is unaligned, or where there is nothing
            raise HardwareFault(f"A real chip would stop with a hard fault: {message}.")

    def error(self, part: str, message: str) -> None:
        raise HardwareFault(f"The emulator's {part} gave up: {message}.")


class ChipRuntime:
    def __init__(self, flash: FlashChip, boot: Boot, outside: Outside) -> None:
        self.mcu: Any = RP2040()
        """The emulator itself, for a test that wants its memory or its cycle count."""
        mcu = self.mcu
        mcu.logger = _Log()
        mcu.load_bootrom(BOOTROM_B1)
        content = flash.holding(boot.files)
        mcu.flash[: len(content)] = content
        mcu.pio = []  # nothing here uses them, and each is asked after every instruction
        self._flash = flash
        self._probe_pin = boot.probe_pin
        self._edges_left = 0
        self._engine = _Engine(mcu)
        self._horizon = mcu.clock.create_alarm(self._pause)
        self._bus = bus = Bus(mcu, boot.time_us, outside)

        self._spis = [Spi(bus, number) for number in range(2)]
        self._uarts = [Uart(bus, number) for number in range(2)]
        self._pwm = small_parts.Pwm(bus)
        replacements = {
            **dict(zip(SPI_BASES, self._spis, strict=True)),
            **dict(zip(UART_BASES, self._uarts, strict=True)),
            _PWM: self._pwm,
            _IO_BANK0: small_parts.PinFunctions(bus, self._note_pins),
            _TIMER: small_parts.Timer(bus),
            _ROSC: small_parts.RingOscillator(bus, boot.serial + boot.time_us),
        }
        mcu.peripherals.update({address >> 12: part for address, part in replacements.items()})
        mcu.dma.channels = [SpiChannel(bus, index, self._spis) for index in range(len(mcu.dma.channels))]
        small_parts.give_unique_id(bus, b"\xe6\x61\x41\x04" + boot.serial.to_bytes(4, "big"))
        mcu.watchdog.on_watchdog_trigger = self._restart
        for pin in mcu.gpio:
            pin.add_listener(partial(self._on_pin, pin.index))
        self._usb = UsbConsole(mcu.usb_ctrl, outside.print)
        mcu.leave_reset()

    @property
    def due_us(self) -> int:
        return math.floor(self._bus.to_us(self.mcu.clock.nanos))

    def run(self, horizon_us: int, edges: int) -> None:
        self._edges_left = edges
        self._horizon.schedule(max(self._bus.to_ns(horizon_us + 1) - self.mcu.clock.nanos, 0) + 1)
        self._engine.stopped = False
        while not self._engine.stopped:
            execute_batch(self._engine, 1)  # type: ignore[arg-type]

    def deliver(self, kind: int, time_us: int, a: int, b: int, data: bytes) -> None:
        if kind == signals.SERIAL:
            for uart in self._uarts:
                uart.hear(self._bus.to_ns(time_us), a, b, data)
        elif kind == signals.TYPED:
            self._usb.type(data)
        elif kind == signals.VOLTAGE:
            self.mcu.adc.channel_values[a - _FIRST_ADC_PIN] = min(b * 4096 // 3300, 4095)
        elif kind == signals.SWITCH:
            pin = self.mcu.gpio[a]
            change = partial(pin.set_input_value, False) if b else pin.release_input
            delay_ns = self._bus.to_ns(time_us) - self.mcu.clock.nanos
            self.mcu.clock.create_alarm(change).schedule(max(delay_ns, 0))

    def files(self) -> Files:
        return self._flash.files_in(self.mcu.flash)

    def close(self) -> None:
        self._pause()

    def _pause(self) -> None:
        self._engine.stopped = True

    def _restart(self) -> None:
        self._bus.send(signals.RESET)
        self._pause()

    def _on_pin(self, pin: int, state: int, _before: int) -> None:
        self._bus.send(signals.DRIVE, pin, min(state, signals.FLOATING))
        if state >= signals.FLOATING:
            self._note_pins()
        elif state == 1 and pin == self._probe_pin:
            self._edges_left -= 1
            if self._edges_left == 0:
                self._pause()

    def _note_pins(self) -> None:
        self._pwm.note_pins()
        for uart in self._uarts:
            uart.note_pins()
        for spi in self._spis:
            spi.forget_setup()

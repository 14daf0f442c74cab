"""`machine`, as far as the firmware uses it."""

from . import signals
from .core import core
from .pins import ADC, PWM, Pin
from .spi import SPI, Registers
from .uart import UART

__all__ = ["ADC", "PWM", "SPI", "UART", "Pin", "freq", "idle", "mem32", "reset", "unique_id"]

_USB_HZ = 48_000_000
_cpu_hz = 125_000_000 if core.chip == "rp2040" else 160_000_000
mem32 = Registers()


def freq(cpu_hz: "int | None" = None, peripheral_hz: "int | None" = None) -> int:
    global _cpu_hz
    if cpu_hz is None:
        return _cpu_hz
    if core.chip == "rp2040":
        if peripheral_hz not in (None, _USB_HZ, cpu_hz):
            raise ValueError("peripheral freq must be 48_000_000 or the same as the MCU freq")
        core.peripheral_hz = peripheral_hz or _USB_HZ
    elif peripheral_hz is not None:
        raise TypeError("function takes at most 1 argument")
    elif cpu_hz not in (20_000_000, 40_000_000, 80_000_000, 160_000_000, 240_000_000):
        raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
    _cpu_hz = cpu_hz
    return cpu_hz


def unique_id() -> bytes:
    """A flash chip's serial number, or on an ESP32 its network address."""
    return (b"\xe6\x61\x41\x04" if core.chip == "rp2040" else b"\x24\x58") + core.serial.to_bytes(4, "big")


def idle() -> None:
    core.advance(1000)


def reset() -> None:
    core.stop(signals.RESET)

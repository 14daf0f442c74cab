"""`time`, with a 32-bit chip's ticks."""

from .core import TICKS_PERIOD, core

_HALF_PERIOD = TICKS_PERIOD // 2


def ticks_ms() -> int:
    return core.uptime_us() // 1000 % TICKS_PERIOD


def ticks_us() -> int:
    return core.uptime_us() % TICKS_PERIOD


def ticks_add(ticks: int, delta: int) -> int:
    if not -_HALF_PERIOD < delta < _HALF_PERIOD:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) % TICKS_PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _HALF_PERIOD) % TICKS_PERIOD - _HALF_PERIOD


def sleep_us(duration_us: int) -> None:
    core.sleep(duration_us)


def sleep_ms(duration_ms: int) -> None:
    core.sleep(duration_ms * 1000)


def sleep(seconds: float) -> None:
    core.sleep(int(seconds * 1_000_000))

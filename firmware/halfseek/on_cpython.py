"""CPython's versions of the names in `portable.py`. This file is never installed on a device."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Value = TypeVar("Value")

_TICKS_PERIOD = 1 << 30


def const(value: "Value") -> "Value":
    return value


def ptr8(buffer: "Any") -> "Any":  # noqa: ANN401
    """Viper code here casts a buffer only to its own item size, so the buffer is the pointer."""
    return buffer


ptr16 = ptr32 = ptr8


class micropython:
    viper = staticmethod(const)


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % _TICKS_PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _TICKS_PERIOD // 2) % _TICKS_PERIOD - _TICKS_PERIOD // 2

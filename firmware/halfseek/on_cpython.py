"""CPython's versions of the names in `portable.py`. This file is never installed on a device."""

import io
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, TypeVar

    Value = TypeVar("Value")

_TICKS_PERIOD = 1 << 30


def const(value: "Value") -> "Value":
    return value


def ptr8(buffer: "Any") -> "Any":
    return memoryview(buffer).cast("B")


def ptr16(buffer: "Any") -> "Any":
    return ptr8(buffer).cast("H")


def ptr32(buffer: "Any") -> "Any":
    return ptr8(buffer).cast("i")


class micropython:
    viper = asm_thumb = staticmethod(const)


class _Inflater(io.RawIOBase):
    def __init__(self, source: "BinaryIO", _format: int, window_bits: int) -> None:
        self._source = source
        self._zlib = zlib.decompressobj(-window_bits)

    def readinto(self, buffer: "Any") -> int:
        data = b""
        while len(data) < len(buffer) and not self._zlib.eof:
            packed = self._zlib.unconsumed_tail or self._source.read(256)
            more = self._zlib.decompress(packed, len(buffer) - len(data))
            if not (packed or more):
                raise EOFError
            data += more
        buffer[: len(data)] = data
        return len(data)


class deflate:
    RAW = 1
    DeflateIO = _Inflater


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % _TICKS_PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _TICKS_PERIOD // 2) % _TICKS_PERIOD - _TICKS_PERIOD // 2

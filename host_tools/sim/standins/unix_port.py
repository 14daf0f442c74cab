"""Runs inside MicroPython's unix port: puts the stand-ins in place, then starts `main.py`.

Signals cross two pipes. Those going out gather in a buffer until the chip pauses.
"""

import gc
import os
import struct
import sys

from . import finger, signals
from .core import BYTE_STRINGS, core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OUTBOX_BYTES = 2048
_SMALL_BYTES = 16


class Pipes:
    def __init__(self, in_descriptor: int, out_descriptor: int) -> None:
        # MicroPython's `write` takes a length, which spares a slice.
        self._in: Any = open(in_descriptor, "rb")  # noqa: SIM115
        self._out: Any = open(out_descriptor, "wb")  # noqa: SIM115
        self._outbox = bytearray(_OUTBOX_BYTES)
        self._used = 0
        self._header = bytearray(signals.HEADER_BYTES)

    def send(self, kind: int, time_us: int, a: int, b: int, c: int, data: "Any", size: int) -> None:  # noqa: ANN401
        if self._used + signals.HEADER_BYTES + _SMALL_BYTES > _OUTBOX_BYTES:
            self._flush()
        struct.pack_into(signals.HEADER, self._outbox, self._used, kind, time_us, a, b, c, size)
        self._used += signals.HEADER_BYTES
        if size > _SMALL_BYTES or not isinstance(data, BYTE_STRINGS):
            self._flush()
            self._out.write(data, size)
        else:
            for index in range(size):
                self._outbox[self._used + index] = data[index]
            self._used += size

    def pause(self, until_us: int) -> None:
        self.send(signals.WAITING, until_us, 0, 0, 0, b"", 0)
        self._flush()
        while True:
            if self._in.readinto(self._header) != signals.HEADER_BYTES:
                sys.exit()
            if self._header[0] == signals.RUN:
                core.allow(self._number(1, 8), self._number(9, 4))
                return
            kind, time_us, a, b, c, size = struct.unpack(signals.HEADER, self._header)
            data = self._in.read(size)
            if kind == signals.EXPRESSION:
                self._answer(data)
            else:
                core.receive((kind, time_us, a, b, c, data))

    def _number(self, start: int, size: int) -> int:
        """`struct.unpack` would allocate, and this is done on every pause."""
        number = 0
        for index in range(start + size - 1, start - 1, -1):
            number = number << 8 | self._header[index]
        return number

    def _answer(self, expression: bytes) -> None:
        try:
            outcome = (True, eval(expression, {"gc": gc, "modules": sys.modules}))
        except Exception as error:  # it is the asker's, and must not land in the firmware
            outcome = (False, repr(error))
        answer = repr(outcome).encode()
        self.send(signals.EXPRESSION, 0, 0, 0, 0, answer, len(answer))
        self._flush()

    def _flush(self) -> None:
        self._out.write(self._outbox, self._used)
        self._used = 0


class RepeatableOs:
    """The port's own `os`, but with the chip's random bytes."""

    def __getattr__(self, name: str) -> object:
        return getattr(os, name)

    def urandom(self, count: int) -> bytes:
        return bytes(core.random_byte() for _ in range(count))


def start(pipes: Pipes, chip: str, serial: int, now_us: int, drift_ppm: int, probe_pin: int) -> None:
    core.start(pipes, chip, serial, now_us, drift_ppm, probe_pin)
    finger.listen()
    modules: Any = sys.modules
    for name in ("machine", "time") + (("rp2",) if chip == "rp2040" else ("network", "espnow")):
        __import__("standins." + name)
        modules[name] = modules["standins." + name]
    modules["os"] = RepeatableOs()
    sys.path[:] = [""]
    gc.collect()
    core.advance(0)
    try:
        if "main.py" in os.listdir():
            with open("main.py") as file:
                exec(compile(file.read(), "main.py", "exec"), {"__name__": "__main__"})
    except SystemExit:
        pass
    except Exception as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
    core.stop(signals.ENDED)

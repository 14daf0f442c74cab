"""A conversation with one device, over mpremote's raw REPL transport.

`connect` opens it. Every failure on the way becomes a `UserError` that names its own fix.
"""

import base64
import contextlib
import errno
import hashlib
import io
import json
import struct
import time
from collections.abc import Callable, Iterator
from typing import Any

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from host_tools.device.install import read_source
from host_tools.device.usb.ports import HOLD_BOOTSEL, WIPE
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE

TEMPORARY = "halfseek.tmp"
FULL = "The device's flash is full."
# Opening the port resets some ESP32 boards, which then miss the first Ctrl-C.
GREETING_WAITS_S = (2, 10, 10)
SILENCE_S = 15
# A port that is a URL leads to an emulator, which is some fifty times slower than a chip.
EMULATED_SILENCE_S = 300

_CHUNK_BYTES = 6144  # a multiple of three, so that only the last chunk has base64 padding
_READ_BYTES = 6144
_READY = b"\t"
_COPY_ATTEMPTS = 2
_INTERRUPTING_S = 1
# Such a handler lasts under 250 us on the emulated chip, and Ctrl-Cs that arrive together count as one.
_INTERRUPT_GAPS_S = (0, 0, 20e-6, 0, 50e-6, 100e-6)
# A watchdog that the last program started outlives a soft reset, and MicroPython cannot stop one.
# Clearing WATCHDOG's CTRL register does. Its address is in the Pico SDK's addressmap.h for each chip.
_STOP_WATCHDOG = """\
import sys
if getattr(sys, 'platform', '') == 'rp2':
    import machine, os
    machine.mem32[0x400D8000 if 'RP2350' in os.uname().machine else 0x40058000] = 0
"""


class DeviceError(UserError):
    """Code that the host sent raised an exception on the device."""


class Connection:
    """A device at its raw REPL. Call `start_agent` before `call` and the file methods."""

    def __init__(self, port: str, transport: SerialTransport) -> None:
        self.port = port
        self.silence_s = _silence_s(port)
        self._transport = transport

    def run(self, code: str, on_byte: Callable[[bytes], None] | None = None) -> str:
        """Run code on the device, and give what it printed."""
        printed = bytearray()

        def consume(byte: bytes) -> None:
            printed.extend(byte.strip(b"\x04"))
            if on_byte:
                on_byte(byte)

        with self._watching_cable():
            _, traceback = self._transport.exec_raw(code, self.silence_s, consume)
        if not traceback:
            return printed.decode(errors="replace")
        complaint = printable(traceback.decode(errors="replace")).strip()
        if complaint.endswith(("OSError: 28", "ENOSPC")):
            raise UserError(f"{FULL} Remove some of your own files with mpremote, then flash again.")
        raise DeviceError(f"The device on {self.port} reported an error. Try again.\n{complaint}")

    def start(self, code: str) -> None:
        """Set code running that need not end, as if from power-on. `read_line` gives what it prints."""
        with self._watching_cable():
            # This soft reset clears out the agent, whose crumbs leave no hole for the game's buffer.
            self._transport.enter_raw_repl(timeout_overall=self.silence_s)
            self._transport.exec_raw_no_follow(code)

    def read_line(self, wait_s: float) -> str | None:
        with self._watching_cable():
            line: bytes = self._transport.read_until(1, b"\n", timeout=wait_s, timeout_overall=wait_s)
        return line.strip(b"\x04\r\n").decode(errors="replace") if line.endswith(b"\n") else None

    def start_agent(self) -> None:
        self.run(read_source(FIRMWARE / "installer" / "agent.py").decode() + "\nimport json")

    def call(self, name: str, *arguments: object, on_byte: Callable[[bytes], None] | None = None) -> Any:  # noqa: ANN401
        """Call a function of `firmware/installer/agent.py`."""
        answer = self.run(f"print(json.dumps({name}(*{arguments!r})))", on_byte)
        try:
            return json.loads(answer)
        except ValueError:
            raise UserError(
                f"Something else on the device on {self.port} is printing, probably started by its boot.py. "
                "Rename that file with mpremote, and try again."
            ) from None

    def read(self, path: str, start: int, count: int) -> bytes:
        end = start + count
        return b"".join(
            base64.b64decode(self.call("read", path, at, min(_READ_BYTES, end - at)))
            for at in range(start, end, _READ_BYTES)
        )

    def read_whole(self, path: str, size: int) -> bytes:
        """A file, checked against the device's own digest of it."""
        for _ in range(_COPY_ATTEMPTS):
            content = self.read(path, 0, size)
            if self.call("digests", [path]) == [digest(content)]:
                return content
        raise UserError(
            f"{printable(path)} was garbled on its way here, twice. Try another USB cable or socket."
        )

    def write(self, path: str, content: bytes, on_sent: Callable[[int], object]) -> None:
        """Replace a file in one step, once the device has read the new one back correctly."""
        for _ in range(_COPY_ATTEMPTS):
            if self._send(path, content, on_sent):
                return
            on_sent(-len(content))
        raise UserError(
            f"{path} did not read back as it was written, twice. Try another USB cable or socket; "
            "if that does not help, the board's flash chip may be worn out."
        )

    @contextlib.contextmanager
    def restarting_if_refused(self) -> Iterator[None]:
        """For the steps before anything changes: if they stop, the device goes back to what it was doing."""
        try:
            yield
        except (UserError, OSError, KeyboardInterrupt):
            with contextlib.suppress(UserError):
                self.restart()
            raise

    def restart(self) -> None:
        """Start `main.py`. A soft reset does that and leaves the port where it is."""
        with self._watching_cable():
            self._transport.exit_raw_repl()
            self._transport.serial.write(b"\x04")
            self._transport.read_until(1, b"soft reboot", timeout=self.silence_s)

    def _send(self, path: str, content: bytes, on_sent: Callable[[int], object]) -> bool:
        unsent = io.BytesIO(content)

        def answer(byte: bytes) -> None:
            if byte == _READY:
                chunk = unsent.read(_CHUNK_BYTES)
                self._transport.serial.write(base64.b64encode(chunk))
                on_sent(len(chunk))

        arguments = (path, TEMPORARY, len(content), _CHUNK_BYTES, digest(content))
        return bool(self.call("receive", *arguments, on_byte=answer))

    @contextlib.contextmanager
    def _watching_cable(self) -> Iterator[None]:
        try:
            with _quietly():
                yield
        except (TransportError, OSError, struct.error):
            raise UserError(
                f"The connection to {self.port} was lost. Plug the device in again and repeat the command: "
                "it carries on from where it stopped, and the saves are safe."
            ) from None


@contextlib.contextmanager
def connect(port: str) -> Iterator[Connection]:
    """Stop whatever the device on `port` is running, and bring it to a fresh raw REPL."""
    transport = _open(port)
    try:
        _greet(port, transport)
        connection = Connection(port, transport)
        connection.run(_STOP_WATCHDOG)
        yield connection
    finally:
        # Closing first lowers the modem lines, which fails on a port that has gone.
        with contextlib.suppress(OSError):
            transport.close()
        transport.serial.close()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def printable(text: str) -> str:
    """Text from a device, made safe for a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text.replace("\r\n", "\n"))


def _silence_s(port: str) -> float:
    return EMULATED_SILENCE_S if "://" in port else SILENCE_S


def _quietly() -> contextlib.AbstractContextManager[object]:
    """mpremote prints the bytes that it did not expect, which mean nothing to a maker."""
    return contextlib.redirect_stdout(io.StringIO())


def _open(port: str) -> SerialTransport:
    try:
        return SerialTransport(port, timeout=_silence_s(port))
    except (TransportError, ValueError):
        raise UserError(_why_it_will_not_open(port)) from None


def _why_it_will_not_open(port: str) -> str:
    """mpremote has one message for every cause, so ask the system again."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        # Windows denies access to a port that is in use, and pyserial keeps only its words.
        if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError" in str(error)):
            return (
                f"{port} is in use by another program. Close Thonny, mpremote or the serial monitor "
                "that has it open, and try again."
            )
        if code in (errno.EACCES, errno.EPERM):
            return (
                f"You have no permission to use {port}. Join the group that owns it, usually with "
                "`sudo usermod -aG dialout $USER` (on Arch, uucp), then log out and in again."
            )
    return (
        f"There is no device at {port}. Check the cable and the name, or leave the port out "
        "and halfseek will look for the device."
    )


def _greet(port: str, transport: SerialTransport) -> None:
    # A program that reads no input would otherwise block a write for ever.
    transport.serial.write_timeout = _silence_s(port)
    for attempt, wait_s in enumerate(GREETING_WAITS_S):
        with contextlib.suppress(TransportError, OSError), _quietly():
            if attempt:
                _interrupt_hard(transport)
            transport.enter_raw_repl(timeout_overall=wait_s)
            return
    with contextlib.suppress(Exception):  # each system has its own error for a port that has gone
        transport.serial.reset_output_buffer()  # or closing the port waits for them to be read
    raise UserError(
        f"The device on {port} does not answer as MicroPython does. If it has the game, hold B while you "
        f"switch it on, and try again. If it has no MicroPython: {HOLD_BOOTSEL}, and run `halfseek flash`.\n"
        f"If it has a program of its own, its main.py or boot.py is keeping Ctrl-C out. {WIPE}\n"
        "For an ESP32, `halfseek flash --help` gives the steps, which erase it too."
    )


def _interrupt_hard(transport: SerialTransport) -> None:
    """A program that catches Ctrl-C and carries on still ends if the next one lands in its handler."""
    deadline = time.monotonic() + _INTERRUPTING_S
    while time.monotonic() < deadline:
        for gap_s in _INTERRUPT_GAPS_S:
            transport.serial.write(b"\x03")
            time.sleep(gap_s)
        if b">>> " in transport.serial.read(transport.serial.in_waiting):
            return

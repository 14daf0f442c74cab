"""`machine.UART`: bytes take their time on the wire, and a full buffer loses the newest."""

from . import signals
from .core import core
from .pins import Pin, claim, pad_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .core import Signal

_FIFO_BYTES = 32 if core.chip == "rp2040" else 128
_RP2040_TX_PINS = ((0, 12, 16, 28), (4, 8, 20, 24))
_BYTE_US_AT_1_BAUD = 10 * 1_000_000  # a byte is ten bits on the wire
_receivers: "dict[int, UART]" = {}


class UART:
    def __init__(
        self,
        number: int,
        baudrate: int = 115_200,
        *,
        tx: "Pin | int",
        rx: "Pin | int",
        txbuf: int = 256,
        rxbuf: int = 256,
        timeout: int = 0,
        timeout_char: int = 0,
    ) -> None:
        if core.chip == "rp2040":
            if pad_of(tx).number not in _RP2040_TX_PINS[number]:
                raise ValueError("bad TX pin")
            if pad_of(rx).number - 1 not in _RP2040_TX_PINS[number]:
                raise ValueError("bad RX pin")
            if max(txbuf, rxbuf) > 32766:
                raise ValueError("buffer too large")
        self._tx = claim(tx, self)
        self._baud = baudrate
        self._timeout_us = timeout * 1000
        self._gap_us = max(timeout_char, 1) * 1000
        self._tx_room = txbuf + _FIFO_BYTES
        self._tx_idle_at_us = 0
        self._ring = bytearray(rxbuf + _FIFO_BYTES)
        self._first = self._waiting = 0
        self._on_the_wire: list[Signal] = []
        self._taken = 0  # bytes of the first signal on the wire that have arrived
        _receivers[claim(rx, self).number] = self

    def any(self) -> int:
        core.advance(1)
        self._collect()
        return self._waiting

    def readinto(self, buffer: "bytearray | memoryview", size: int = -1) -> "int | None":
        size = len(buffer) if size < 0 else min(size, len(buffer))
        count = 0
        while count < size and self._await_byte(self._gap_us if count else self._timeout_us):
            ring, first, run = self._ring, self._first, min(self._waiting, size - count)
            for offset in range(run):
                buffer[count + offset] = ring[(first + offset) % len(ring)]
            self._first = (first + run) % len(ring)
            self._waiting -= run
            count += run
        return count if count or not size else None

    def read(self, size: int = -1) -> "bytes | None":
        buffer = bytearray(len(self._ring) if size < 0 else size)
        count = self.readinto(buffer)
        return None if count is None else bytes(buffer[:count])

    def write(self, data: "bytes | bytearray | memoryview", size: int = -1) -> "int | None":
        """An RP2040 takes what fits, and waits for more room only by luck. An ESP32 always waits."""
        size = len(data) if size < 0 else min(size, len(data))
        start_us = max(core.now_us, self._tx_idle_at_us)
        room = self._tx_room - (start_us - core.now_us) * self._baud // _BYTE_US_AT_1_BAUD
        count = min(size, room) if core.chip == "rp2040" else size
        if count <= 0:
            return None if size else 0
        self._tx_idle_at_us = start_us + self._wire_us(count)
        if self._tx.owner is self:
            core.send_at(start_us, signals.SERIAL, self._tx.number, self._baud, data, count)
        core.advance(1 + self._wire_us(max(count - room, 0)))
        return count

    def txdone(self) -> bool:
        core.advance(1)
        return core.now_us >= self._tx_idle_at_us

    def flush(self) -> None:
        core.advance(max(self._tx_idle_at_us - core.now_us, 0))

    def deinit(self) -> None:
        self._tx.owner = None
        for pin in [pin for pin in _receivers if _receivers[pin] is self]:
            del _receivers[pin]

    def hear(self, signal: "Signal") -> None:
        self._collect()
        if abs(signal[3] - self._baud) * 25 > self._baud:
            noise = bytes(core.random_byte() for _ in signal[5])
            signal = (signal[0], signal[1], signal[2], signal[3], 0, noise)
        self._on_the_wire.append(signal)

    def _wire_us(self, count: int) -> int:
        return -(-count * _BYTE_US_AT_1_BAUD // self._baud)

    def _await_byte(self, patience_us: int) -> bool:
        self._collect()
        if not self._waiting:
            # The RP2040's driver gives up only once more than the time-out has passed, in whole ms.
            deadline_us = core.now_us + patience_us + (1000 if core.chip == "rp2040" else 0)
            while not self.any() and core.now_us < deadline_us:
                core.advance(100)
        return self._waiting > 0

    def _collect(self) -> None:
        """Move into the buffer the bytes that have arrived since it was last looked at."""
        ring = self._ring
        while self._on_the_wire:
            _, start_us, _, baud, _, data = self._on_the_wire[0]
            arrived = min((core.now_us - start_us) * baud // _BYTE_US_AT_1_BAUD, len(data))
            for index in range(self._taken, min(arrived, self._taken + len(ring) - self._waiting)):
                ring[(self._first + self._waiting) % len(ring)] = data[index]
                self._waiting += 1
            if arrived < len(data):
                self._taken = arrived
                return
            self._taken = 0
            self._on_the_wire.pop(0)


def _on_serial(signal: "Signal") -> None:
    if signal[2] in _receivers:
        _receivers[signal[2]].hear(signal)


core.listeners[signals.SERIAL] = _on_serial

"""`espnow`, for broadcasts, with the limits and the error codes of MicroPython 1.28."""

from . import signals
from .core import core
from .machine import unique_id
from .network import STA_IF, WLAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .core import Signal

MAX_DATA_LEN = 250
_BROADCAST = b"\xff" * signals.ADDRESS_BYTES
_MAX_PEERS = 20
_PACKET_OVERHEAD_BYTES = 13
_QUEUE_US = 32 * signals.airtime_us(MAX_DATA_LEN)  # the driver's default 32 transmit buffers
_ERRORS = {"NOT_INIT": 1, "ARG": 2, "FULL": 4, "NOT_FOUND": 5, "EXIST": 7, "IF": 8}


def _error(name: str) -> OSError:
    return OSError(-(0x3064 + _ERRORS[name]), "ESP_ERR_ESPNOW_" + name)


class ESPNow:
    def __init__(self) -> None:
        self._active = False
        self._rxbuf = self._room = 526
        self._timeout_ms = 300_000
        self._peers: list[bytes] = []
        self._packets: list[bytes] = []
        self._idle_at_us = 0
        self._sent = self._heard = self._dropped = 0
        self._message = bytearray(MAX_DATA_LEN)
        core.listeners[signals.PACKET] = self._hear

    def config(self, *, rxbuf: int = 0, timeout_ms: "int | None" = None) -> None:
        self._rxbuf = rxbuf or self._rxbuf
        self._timeout_ms = self._timeout_ms if timeout_ms is None else timeout_ms

    def active(self, on: object = None) -> bool:
        if on is not None and bool(on) != self._active:
            self._active = bool(on)
            self._room = self._rxbuf  # so a size set after this has no effect
            self._peers.clear()
            self._packets.clear()
        return self._active

    def add_peer(self, address: bytes) -> None:
        self._check_active()
        if address in self._peers:
            raise _error("EXIST")
        if len(self._peers) == _MAX_PEERS:
            raise _error("FULL")
        self._peers.append(address)

    def send(self, address: bytes, message: "bytes | bytearray | memoryview", sync: bool = True) -> bool:
        self._check_active()
        if not 0 < len(message) <= MAX_DATA_LEN:
            raise _error("ARG")
        if address not in self._peers:
            raise _error("NOT_FOUND")
        if not WLAN.switched_on[STA_IF]:
            raise _error("IF")
        if address != _BROADCAST:
            raise NotImplementedError("the simulator's radio only broadcasts")
        core.advance(max(self._idle_at_us - _QUEUE_US - core.now_us, 1))
        start_us = max(core.now_us, self._idle_at_us)
        self._idle_at_us = start_us + signals.airtime_us(len(message))
        packet = unique_id() + bytes(message)
        core.send_at(start_us, signals.PACKET, WLAN.channel, 0, packet, len(packet))
        self._sent += 1
        if sync:
            core.advance(self._idle_at_us - core.now_us)
        return True

    def any(self) -> bool:
        self._check_active()
        core.advance(1)
        return bool(self._packets)

    def irecv(self, timeout_ms: "int | None" = None) -> "tuple[bytes, bytearray] | tuple[None, None]":
        """Like the real one, it spoils the message that it gave last time."""
        timeout_ms = self._timeout_ms if timeout_ms is None else timeout_ms
        deadline_us = core.now_us + timeout_ms * 1000
        while not self.any():
            if 0 <= timeout_ms and core.now_us >= deadline_us:  # noqa: SIM300
                return None, None
            core.advance(1000)
        packet = self._packets.pop(0)
        # CPython cannot resize a buffer that has a view, so the last message is wiped instead.
        self._message[:] = bytes(len(self._message))
        self._message = bytearray(packet[signals.ADDRESS_BYTES :])
        self._room += len(self._message) + _PACKET_OVERHEAD_BYTES
        return packet[: signals.ADDRESS_BYTES], self._message

    def recv(self, timeout_ms: "int | None" = None) -> "tuple[bytes, bytes] | tuple[None, None]":
        address, message = self.irecv(timeout_ms)
        return (address, bytes(message)) if address and message else (None, None)

    def stats(self) -> "tuple[int, int, int, int, int]":
        return self._sent, self._sent, 0, self._heard, self._dropped

    def _check_active(self) -> None:
        if not self._active:
            raise _error("NOT_INIT")

    def _hear(self, signal: "Signal") -> None:
        if not (self._active and any(WLAN.switched_on) and signal[2] == WLAN.channel):
            return
        cost = len(signal[5]) - signals.ADDRESS_BYTES + _PACKET_OVERHEAD_BYTES
        if cost > self._room:
            self._dropped += 1
            return
        self._room -= cost
        self._heard += 1
        self._packets.append(signal[5])

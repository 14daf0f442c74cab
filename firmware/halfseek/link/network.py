"""What every handheld does for the link, in a game or not: pass frames on, and keep the time.

A ring is each TX wired to the next RX. A frame goes round once and dies at its sender, which
thereby learns that the ring is closed. A bridge gives itself away by marking its frames BY_AIR.
"""

from struct import unpack_from

from halfseek.game.table import ROUND
from halfseek.link.frames import (
    BEACON,
    BY_AIR,
    HOPS,
    KIND,
    TABLE,
    seal,
    since,
)
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from halfseek.link.frames import Port

# What the UART leads to.
NOTHING = const(0)
RING = const(1)
BRIDGE = const(2)

SILENCE_BEATS = const(20)
_LAST_HOP = const(7)  # So a ring may have eight devices, and a frame whose sender has gone still dies.
_CLOCK_WINDOW = const(16)


class Network:
    """The ports, and what has been heard on them.

    clock       the game's time in ms, modulo 2**16. It follows the stamps of the game `following`.
    stamp       the time on the frame in hand, with its journey added.
    cable       NOTHING, RING or BRIDGE.
    on_ring     whether our tablemates were last heard by cable.
    solitude    beats since another handheld was heard.
    unproven    beats since anything showed that we reach the others.
    """

    def __init__(self, device: bytes, ports: "Sequence[Port]") -> None:
        self.device = device
        self.ports = ports
        self.clock = self.stamp = 0
        self.following = b""
        self.on_ring = False
        self.cable = NOTHING
        self.solitude = self.unproven = self._cable_silence = SILENCE_BEATS
        self._samples = 0
        self._best_error = -0x8000

    def pass_on(self, port: "Port", frame: memoryview, now_ms: int) -> bytes:
        """Forward a frame. Give the bytes where a table has its game and deck, unless there is no news."""
        game: bytes
        hops, sender, stamp, game = unpack_from(">B4sH7s" if len(frame) >= ROUND else ">B4sH4s", frame, HOPS)
        if port.wired:
            self.cable = BRIDGE if hops == BY_AIR else RING
            self._cable_silence = 0
        if sender == self.device:
            if hops != BY_AIR:
                self.unproven = 0
            return b""
        if frame[KIND] == BEACON:
            return b""
        self.solitude = 0
        self.stamp = stamp = stamp + len(frame) // port.bytes_per_ms
        if game == self.following and frame[KIND] == TABLE:
            stamp = self._keep_time(stamp)
        if hops < _LAST_HOP:
            frame[HOPS] = hops + 1
            port.send(seal(frame, stamp), now_ms)
        return game

    def heard_tablemate(self, frame: memoryview) -> None:
        # On a ring, only our own frames coming back prove anything: it may be cut further on.
        self.on_ring = frame[HOPS] != BY_AIR
        if not self.on_ring:
            self.unproven = 0

    def send(self, frame: memoryview, now_ms: int) -> None:
        for port in self.ports:
            port.send(frame, now_ms)

    def beat(self) -> None:
        self.solitude = min(self.solitude + 1, SILENCE_BEATS)
        self.unproven = min(self.unproven + 1, SILENCE_BEATS)
        if self._cable_silence < SILENCE_BEATS:
            self._cable_silence += 1
        else:
            self.cable = NOTHING

    def _keep_time(self, stamp: int) -> int:
        """Trust the least delayed of the recent stamps: a frame can be late, but never early."""
        error = since(stamp, self.clock)
        if error > self._best_error:
            self._best_error = error
        self._samples += 1
        if error > 0 or self._samples >= _CLOCK_WINDOW:
            self.clock = (self.clock + self._best_error) & 0xFFFF
            self._samples = 0
            self._best_error = -0x8000
        return self.clock

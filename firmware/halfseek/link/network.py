"""What every handheld does for the link, in a game or not: pass frames on, and keep the time.

A ring is each TX wired to the next RX. A frame goes round once and dies at its sender, which
thereby learns that the ring is closed. A bridge gives itself away by marking its frames BY_AIR.
"""

from halfseek.game.table import GAME, ROUND
from halfseek.link.frames import (
    BEACON,
    BY_AIR,
    HOPS,
    KIND,
    PROTOCOL,
    SENDER,
    STAMP,
    TABLE,
    VERSION,
    seal,
    since,
)
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from halfseek.link.frames import Port
    from halfseek.link.node import Node

# What the UART leads to.
NOTHING = const(0)
RING = const(1)
BRIDGE = const(2)

SILENCE_BEATS = const(20)
_LAST_HOP = const(7)  # So a ring may have eight devices, and a frame whose sender has gone still dies.
_FRAMES_PER_POLL = const(6)
_CLOCK_WINDOW = const(16)


class Network:
    """The ports, and what has been heard on them.

    clock       the game's time in ms, modulo 2**16. It follows the stamps of the game `following`.
    stamp       the time on the frame in hand, with its journey added.
    cable       NOTHING, RING or BRIDGE.
    solitude    beats since another handheld was heard.
    unproven    beats since anything showed that we reach the others.
    """

    def __init__(self, device: bytes, ports: "Sequence[Port]") -> None:
        self.device = device
        self.ports = ports
        self.clock = self.stamp = 0
        self.following: bytes | None = None
        self.cable = NOTHING
        self.solitude = self.unproven = self._cable_silence = SILENCE_BEATS
        self._samples = 0
        self._best_error = -0x8000

    def poll(self, now_ms: int, node: "Node") -> None:
        """Forward what has arrived, then let the node hear it."""
        for port in self.ports:
            for _ in range(_FRAMES_PER_POLL):
                frame = port.receive(now_ms)
                if frame is None:
                    break
                hops = frame[HOPS]
                if port.wired:
                    self.cable = BRIDGE if hops == BY_AIR else RING
                    self._cable_silence = 0
                if frame[SENDER:STAMP] == self.device:
                    if hops != BY_AIR:
                        self.unproven = 0
                elif frame[KIND] != BEACON:
                    self.solitude = 0
                    stamp = (frame[STAMP] << 8 | frame[STAMP + 1]) + len(frame) // port.bytes_per_ms
                    if frame[KIND] == TABLE and frame[VERSION] == PROTOCOL:
                        self.stamp = stamp
                        if frame[GAME:ROUND] == self.following:
                            stamp = self._keep_time(stamp)
                    if hops < _LAST_HOP:
                        frame[HOPS] = hops + 1
                        port.send(seal(frame, stamp), now_ms)
                    node.hear(frame)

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
        self._best_error = max(self._best_error, error)
        self._samples += 1
        if error > 0 or self._samples >= _CLOCK_WINDOW:
            self.clock = (self.clock + self._best_error) & 0xFFFF
            self._samples = 0
            self._best_error = -0x8000
        return self.clock

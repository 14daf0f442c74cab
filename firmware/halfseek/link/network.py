"""What every handheld does for the link, in a game or not: pass frames on, and keep the time.

A ring is each TX wired to the next RX. A frame goes round once and dies at its sender, which
thereby learns that the ring is closed. A bridge gives itself away by marking its frames BY_AIR.
"""

from halfseek.link.frames import (
    BEACON,
    BY_AIR,
    HOPS,
    KIND,
    LONGEST,
    MESSAGE,
    SENDER,
    STAMP,
    TABLE,
    holds,
    seal,
    since,
    word,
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
GONE_FOR_GOOD_BEATS = const(1200)
_LAST_HOP = const(7)  # So a ring may have eight devices, and a frame whose sender has gone still dies.
_CLOCK_WINDOW = const(16)


class Network:
    """The ports, and what has been heard on them.

    cable       NOTHING, RING or BRIDGE.
    on_ring     whether our tablemates were last heard by cable.
    solitude    beats since another handheld was heard.
    unproven    beats since anything showed that we reach the others.
    """

    def __init__(self, device: bytes, ports: "Sequence[Port]") -> None:
        self.device = device
        self.ports = ports
        self.on_ring = False
        self.cable = NOTHING
        self.solitude = self.unproven = self._cable_silence = SILENCE_BEATS
        self._following = b""
        self._stamp = self._skew_ms = self._samples = self._best_error = 0

    def clock(self, now_ms: int) -> int:
        """The game's time in ms, modulo 2**16."""
        return ((now_ms & 0xFFFF) + self._skew_ms) & 0xFFFF

    def follow(self, key: bytes) -> None:
        """Keep the clock by the stamps on this game's tables. With no key, it runs free."""
        self._following = key

    def set_clock_by_last_frame(self, now_ms: int) -> None:
        self._skew_ms = (self._stamp - now_ms) & 0xFFFF

    def trust(self) -> None:
        """Take it that we reach the others, until silence says otherwise."""
        self.unproven = 0

    def pass_on(self, port: "Port", frame: memoryview, now_ms: int) -> bool:
        """Forward a frame, and say whether it is from another handheld."""
        hops = frame[HOPS]
        if port.wired:
            self.cable = BRIDGE if hops == BY_AIR else RING
            self._cable_silence = 0
        if holds(frame, SENDER, self.device):
            if hops != BY_AIR:
                self.unproven = 0
            return False
        if frame[KIND] == BEACON:
            return False
        self.solitude = 0
        self._stamp = stamp = word(frame, STAMP) + len(frame) // port.bytes_per_ms
        if self._following and len(frame) == LONGEST and frame[KIND] == TABLE and self._is_followed(frame):
            self._keep_time(since(stamp, self.clock(now_ms)))
            stamp = self.clock(now_ms)
        if hops < _LAST_HOP:
            frame[HOPS] = hops + 1
            port.send(seal(frame, stamp), now_ms)
        return True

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
        self.unproven = min(self.unproven + 1, GONE_FOR_GOOD_BEATS)
        if self._cable_silence < SILENCE_BEATS:
            self._cable_silence += 1
        else:
            self.cable = NOTHING

    def _is_followed(self, frame: memoryview) -> bool:
        return holds(frame, MESSAGE, self._following)

    def _keep_time(self, error_ms: int) -> None:
        """Trust the least delayed of the recent stamps: a frame can be late, but never early."""
        if not self._samples or error_ms > self._best_error:
            self._best_error = error_ms
        self._samples += 1
        if error_ms > 0 or self._samples >= _CLOCK_WINDOW:
            self._skew_ms = (self._skew_ms + self._best_error) & 0xFFFF
            self._samples = 0

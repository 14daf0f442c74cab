"""The bridge's whole job: frames from its cable go to the air, and frames from the air to its cable.

It reads only the envelope, so it need not change when the game does. `firmware/bridge/main.py` runs it.
"""

from halfseek.link import frames
from halfseek.link.frames import BY_AIR, HOPS, STAMP
from halfseek.portable import const, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.link.frames import Port

_BEACON_MS = const(500)
_FRAMES_PER_POLL = const(4)


class Relay:
    def __init__(self, cable: "Port", radio: "Port") -> None:
        self._cable = cable
        self._radio = radio
        self._beacon = frames.blank(frames.BEACON, frames.SHORTEST, bytes(4))
        self._beacon[HOPS] = BY_AIR
        frames.seal(self._beacon)
        self._beacon_ms = 0

    def poll(self, now_ms: int) -> None:
        for _ in range(_FRAMES_PER_POLL):
            frame = self._cable.receive(now_ms)
            if frame is None:
                break
            # Only the handheld's own frames go out, so a bridge wired to itself cannot flood the air.
            if not frame[HOPS]:
                self._radio.send(_restamped(frame, self._cable), now_ms)
        for _ in range(_FRAMES_PER_POLL):
            frame = self._radio.receive(now_ms)
            if frame is None:
                break
            self._cable.send(_restamped(frame, self._radio), now_ms)
        if not 0 <= ticks_diff(now_ms, self._beacon_ms) < _BEACON_MS:
            self._beacon_ms = now_ms
            self._cable.send(self._beacon, now_ms)


def _restamped(frame: memoryview, source: "Port") -> memoryview:
    return frames.seal(frame, frames.word(frame, STAMP) + len(frame) // source.bytes_per_ms)

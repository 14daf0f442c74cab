"""Frames by ESP-NOW broadcast. `Air` is handed an active `espnow.ESPNow`, as `hw.radio` makes one."""

from halfseek.link.frames import BY_AIR, HOPS, is_intact
from halfseek.portable import const, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from espnow import ESPNow

EVERYONE = b"\xff\xff\xff\xff\xff\xff"
_PACKETS_PER_CALL = const(4)
# `send` waits for up to 2 s while the radio's queue is full, so stay far below what it can carry.
_MS_PER_SEND = const(6)
_BURST_MS = const(36)


class Air:
    wired = False
    bytes_per_ms = 100  # 1 Mbit/s, less the radio's own headers.

    def __init__(self, radio: "ESPNow") -> None:
        self._radio = radio
        self._sent_ms = 0
        self._backlog_ms = 0

    def receive(self, now_ms: int) -> "memoryview | None":
        for _ in range(_PACKETS_PER_CALL):
            if not self._radio.any():
                break
            try:
                packet = self._radio.irecv(0)[1]
            except (OSError, ValueError):
                # A damaged receive buffer stays damaged until the driver makes a new one.
                self._restart()
                break
            if packet:
                frame = memoryview(packet)
                if is_intact(frame):
                    frame[HOPS] = BY_AIR
                    return frame
        return None

    def send(self, frame: memoryview, now_ms: int) -> None:
        self._backlog_ms = max(0, self._backlog_ms - abs(ticks_diff(now_ms, self._sent_ms)))
        self._sent_ms = now_ms
        if self._backlog_ms < _BURST_MS:
            self._backlog_ms += _MS_PER_SEND
            try:
                # The driver takes any buffer, though its stub asks for bytes.
                self._radio.send(EVERYONE, frame, False)  # type: ignore[call-overload]
            except OSError:
                pass  # To the protocol, this is one more lost frame.

    def _restart(self) -> None:
        try:
            self._radio.active(False)
            self._radio.active(True)
            self._radio.add_peer(EVERYONE)
        except OSError:
            pass

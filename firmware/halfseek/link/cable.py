"""Frames over a stream of bytes that may hold anything.

`Cable` is handed something like a `machine.UART`. It reads only what is waiting and writes only
what will fit, so it never blocks, and it leaves all work on single bytes to C.
"""

from halfseek.link.frames import LENGTH, LONGEST, MARK_H, MARK_S, SHORTEST, is_intact
from halfseek.portable import const, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import UART

BAUD = const(460_800)
RX_BUFFER_BYTES = const(1280)
TX_BUFFER_BYTES = const(1024)
_BYTES_PER_MS = const(46)
_GAP_MS = const(30)  # A frame that pauses this long was cut short, or was never a frame.
_STEPS_PER_CALL = const(8)


class Cable:
    wired = True
    bytes_per_ms = _BYTES_PER_MS

    def __init__(self, uart: "UART") -> None:
        self._uart = uart
        self._buffer = bytearray(LONGEST)
        self._view = memoryview(self._buffer)
        self._rest = self._view[SHORTEST:]
        self._short = self._view[:SHORTEST]  # kept, since nearly all short frames are of one length
        self._filled = 0
        self._spent = 0
        self._read_ms = 0
        self._sent_ms = 0
        self._backlog = 0

    def receive(self, now_ms: int) -> "memoryview | None":
        """Read a frame's head, then just the rest of it, so that good frames are never moved."""
        waiting = self._uart.any()
        if not (waiting or self._filled):
            return None
        if self._spent:
            self._discard(self._spent)
        buffer = self._buffer
        for _ in range(_STEPS_PER_CALL):
            filled = self._filled
            length = SHORTEST if filled < SHORTEST else buffer[LENGTH]
            if filled >= SHORTEST and not (buffer[0] == MARK_H and buffer[1] == MARK_S and length <= LONGEST):
                self._resynchronise()
            elif filled >= length:
                if length != LONGEST and length != len(self._short):
                    self._short = self._view[:length]
                frame = self._view if length == LONGEST else self._short
                if is_intact(frame):
                    if filled == length:
                        self._filled = 0
                    else:
                        self._spent = length
                    return frame
                self._resynchronise()
            elif waiting:
                space = self._rest if filled else self._view
                if filled and filled != SHORTEST:
                    space = self._view[filled:]
                count = self._uart.readinto(space, min(waiting, length - filled)) or 0
                waiting -= count
                self._filled = filled + count
                self._read_ms = now_ms
            elif filled and not 0 <= ticks_diff(now_ms, self._read_ms) <= _GAP_MS:
                self._resynchronise()
            else:
                break
        return None

    def send(self, frame: memoryview, now_ms: int) -> None:
        # A UART does not say how full it is, and would wait or cut the frame short. So keep count.
        elapsed_ms = ticks_diff(now_ms, self._sent_ms)
        backlog = self._backlog - elapsed_ms * _BYTES_PER_MS if 0 <= elapsed_ms <= _GAP_MS else 0
        backlog = len(frame) + (backlog if backlog > 0 else 0)
        if backlog <= TX_BUFFER_BYTES - _BYTES_PER_MS:
            self._backlog = backlog
            self._sent_ms = now_ms
            self._uart.write(frame)

    def _resynchronise(self) -> None:
        """Skip to the next place where a frame could start: one may hide inside a false one."""
        filled = self._filled
        start = self._buffer.find(b"HS", 1, filled)
        if start < 0:
            start = filled - 1 if filled > 1 and self._buffer[filled - 1] == MARK_H else filled
        self._discard(start)

    def _discard(self, count: int) -> None:
        self._spent = 0
        self._filled -= count
        if self._filled:
            self._view[: self._filled] = self._buffer[count : count + self._filled]

"""`rp2.DMA`, for the one job that it has here: feeding bytes to an SPI bus."""

from . import signals
from .core import core
from .spi import SPI, byte_count

_FIFO_BYTES = 8
_SPI0_TX_REQUEST = 16
# Enable, size, the two increments and the request line: the fields that matter for this job.
_CHECKED_BITS = 0x1F803D


class DMA:
    channel = 0

    def __init__(self) -> None:
        self.read: bytes | bytearray | memoryview = b""
        self.write: object = None
        self.count = 0
        self.ctrl = 0
        self._source: object = None
        self._size = 0
        self._done_at_us = 0
        self._finish = self._report  # bound once, so that a transfer allocates nothing

    def pack_ctrl(
        self,
        *,
        enable: bool = True,
        size: int = 2,
        inc_read: bool = True,
        inc_write: bool = True,
        chain_to: int = 0,
        treq_sel: int = 0x3F,
        irq_quiet: bool = True,
        bswap: bool = False,
    ) -> int:
        flags = enable | inc_read << 4 | inc_write << 5 | irq_quiet << 21 | bswap << 22
        return flags | size << 2 | chain_to << 11 | treq_sel << 15

    def config(
        self,
        read: "bytes | bytearray | memoryview | None" = None,
        write: object = None,
        count: "int | None" = None,
        ctrl: "int | None" = None,
        trigger: bool = False,
    ) -> None:
        self.read = self.read if read is None else read
        self.write = self.write if write is None else write
        self.count = self.count if count is None else count
        self.ctrl = self.ctrl if ctrl is None else ctrl
        if trigger:
            self._start()

    def active(self, start: object = None) -> bool:
        """False as soon as the last byte is in the FIFO, which is before it is on the wire."""
        busy = core.now_us < self._done_at_us
        if start:
            self._start()
        elif busy:
            core.advance(self._done_at_us - core.now_us)
        return busy

    def close(self) -> None:
        self.write = None

    def _start(self) -> None:
        spi = self.write
        if not isinstance(spi, SPI):
            raise NotImplementedError("the simulator's DMA writes only to an SPI object")
        wanted = self.pack_ctrl(size=0, inc_write=False, treq_sel=_SPI0_TX_REQUEST + 2 * spi.bus)
        if (self.ctrl ^ wanted) & _CHECKED_BITS:
            raise ValueError("DMA to SPI needs size=0, inc_write=False and that bus's treq_sel")
        if core.now_us < self._done_at_us:
            raise ValueError("DMA was started again in the middle of a transfer")
        if self.count > byte_count(self.read):
            raise ValueError("DMA would read past the end of its buffer")
        # The chip's read address moves on with the transfer, so it must be set again each time.
        self._source, self.read, self._size = self.read, b"", self.count
        spi.start(self._source, self._size, True)
        self._done_at_us = core.alarm_us = spi.idle_at_us - spi.wire_us(_FIFO_BYTES)
        core.on_alarm = self._finish
        core.advance(0)

    def _report(self) -> None:
        core.send(signals.DMA_DONE, 0, 0, 0, self._source, self._size)

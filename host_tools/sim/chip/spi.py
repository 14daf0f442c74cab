"""An SPI block whose bytes take their time on the wire, and DMA that feeds it a buffer at a time."""

import math
from typing import Any

from rp2040py.peripherals import dma
from rp2040py.peripherals.peripheral import BasePeripheral

from host_tools.sim.chip.bus import SPI_FUNCTION, Bus
from host_tools.sim.standins import signals

# RP2040 datasheet, section 4.4.4.
SPI_BASES = (0x4003C000, 0x40040000)
_CONTROL, _DATA, _STATUS, _PRESCALE = 0x00, 0x08, 0x0C, 0x10
_TX_EMPTY, _TX_NOT_FULL, _RX_NOT_EMPTY, _BUSY = 1, 2, 4, 16
_FIFO_BYTES = 8
_SPI0_TX_REQUEST = 16
_RAM = 0x20000000


class Spi(BasePeripheral):
    def __init__(self, bus: Bus, number: int) -> None:
        super().__init__(bus.mcu, f"SPI{number}")
        self.number = number
        self.idle_at_ns = 0.0
        self.byte_ns = 1.0
        self.unread = 0
        """Bytes that have come, or will come, into the receive FIFO."""
        self._bus = bus
        self._registers: dict[int, int] = {}
        self._hz = 0

    def forget_setup(self) -> None:
        self._hz = 0

    def transmit(self, data: bytes, by_dma: bool) -> None:
        if not self._hz:
            self._announce_setup()
        now_ns = self._bus.clock.nanos
        self.unread = min(self.unread, _FIFO_BYTES + self._in_flight()) + len(data)
        self.idle_at_ns = max(self.idle_at_ns, now_ns) + len(data) * self.byte_ns
        self._bus.send(signals.SPI_WRITE, self._hz, by_dma, (self.idle_at_ns - now_ns) / 1000, data)

    def read_uint32(self, offset: int) -> int:
        if offset not in (_DATA, _STATUS):
            return self._registers.get(offset, 0)
        in_flight = self._in_flight()
        self.unread = min(self.unread, _FIFO_BYTES + in_flight)
        if offset == _DATA:
            self.unread = max(self.unread - 1, in_flight)
            return 0
        status = (_BUSY if in_flight else 0) | (_TX_EMPTY if in_flight <= 1 else 0)
        status |= _TX_NOT_FULL if in_flight <= _FIFO_BYTES else 0
        return status | (_RX_NOT_EMPTY if self.unread > in_flight else 0)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == _DATA:
            self.transmit(bytes((value & 255,)), False)
            return
        self._registers[offset] = value
        if offset in (_CONTROL, _PRESCALE):
            self.forget_setup()

    def _in_flight(self) -> int:
        return max(math.ceil((self.idle_at_ns - self._bus.clock.nanos) / self.byte_ns), 0)

    def _announce_setup(self) -> None:
        control = self._registers.get(_CONTROL, 0)
        polarity, phase = control >> 6 & 1, control >> 7 & 1
        divisor = max(self._registers.get(_PRESCALE, 0), 2) * ((control >> 8 & 255) + 1)
        self._hz = self._bus.peripheral_hz // divisor
        self.byte_ns = (8.5 if phase else 9.5) * 1e9 / self._hz
        roles = {pin % 4: pin for pin in self._bus.pins_with(SPI_FUNCTION) if pin >> 3 & 1 == self.number}
        self._bus.send(signals.SPI_SETUP, roles.get(2, -1), roles.get(3, -1), polarity << 1 | phase)


class SpiChannel(dma.RPDMAChannel):
    """A DMA channel. Any job but moving bytes to or from an SPI block is done as the emulator would."""

    def __init__(self, bus: Bus, index: int, spis: list[Spi]) -> None:
        self._bus = bus
        self._spis = {SPI_BASES[spi.number] + _DATA: spi for spi in spis}
        self._done_at_ns: float | None = None
        self._source: Any = None
        self._done = bus.clock.create_alarm(self._finish)
        self._drain = bus.clock.create_alarm(self._start_draining)
        super().__init__(bus.mcu.dma, bus.mcu, index)

    def schedule_transfer(self) -> None:
        if self._done_at_ns is not None:
            return
        spi = self._spis.get(self._write_addr)
        is_plain = self._data_size == 1 and self._ctrl & (dma.INCR_READ | dma.INCR_WRITE) == dma.INCR_READ
        if spi and is_plain and self.treq == _SPI0_TX_REQUEST + 2 * spi.number:
            memory = self.rp2040.sram if self._read_addr >= _RAM else self.rp2040.flash
            start = self._read_addr & 0xFFFFFF
            self._source = memory[start : start + self._trans_count]
            self._read_addr += self._trans_count
            spi.transmit(bytes(self._source), True)
            self._finish_at(spi.idle_at_ns - _FIFO_BYTES * spi.byte_ns)
        elif self._read_addr in self._spis:
            # `SPI.write` starts this channel and the sending one together, in either order.
            self._drain.schedule(0)
        else:
            super().schedule_transfer()

    def read_uint32(self, offset: int) -> int:
        if self._done_at_ns is not None and offset in dma.CTRL_REGS:
            self._bus.skip_if_spinning(self._done_at_ns)
        return super().read_uint32(offset)

    def abort(self) -> None:
        self._done.cancel()
        self._done_at_ns = self._source = None
        super().abort()

    def _start_draining(self) -> None:
        """Bytes left in the receive FIFO by an earlier transfer make this one end early."""
        spi = self._spis[self._read_addr]
        spi.unread = max(spi.unread - self._trans_count, 0)
        self._finish_at(spi.idle_at_ns - spi.unread * spi.byte_ns)

    def _finish_at(self, time_ns: float) -> None:
        self._done_at_ns = time_ns
        self._done.schedule(max(time_ns - self._bus.clock.nanos, 0))

    def _finish(self) -> None:
        source, self._source, self._done_at_ns = self._source, None, None
        self._ctrl &= ~dma.BUSY
        self._trans_count = 0
        if not self._ctrl & dma.IRQ_QUIET:
            self.dma.int_raw |= 1 << self.index
            self.dma.check_interrupts()
        if source is not None:
            self._bus.send(signals.DMA_DONE, data=bytes(source))

"""A PL011 with both FIFOs, a baud rate and its interrupts. The emulator's own hangs MicroPython."""

import math
from collections import deque

from rp2040py.irq import IRQ
from rp2040py.peripherals.peripheral import BasePeripheral

from host_tools.sim.chip.bus import UART_FUNCTION, Bus
from host_tools.sim.standins import signals

# RP2040 datasheet, section 4.2.8.
UART_BASES = (0x40034000, 0x40038000)
_DATA, _FLAGS, _WHOLE_DIVISOR, _FRACTION, _CONTROL = 0x00, 0x18, 0x24, 0x28, 0x30
_LEVELS, _MASK, _RAW_STATUS, _MASKED_STATUS, _CLEAR = 0x34, 0x38, 0x3C, 0x40, 0x44
_BUSY, _RX_EMPTY, _TX_FULL, _TX_EMPTY = 0x08, 0x10, 0x20, 0x80
_RX_INTERRUPT, _TX_INTERRUPT, _TIMEOUT_INTERRUPT = 0x10, 0x20, 0x40
_FIFO_BYTES = 32
_LEVEL_BYTES = (4, 8, 16, 24, 28)
_TIMEOUT_BYTES = 3.2


class Uart(BasePeripheral):
    def __init__(self, bus: Bus, number: int) -> None:
        super().__init__(bus.mcu, f"UART{number}")
        self._bus = bus
        self._number = number
        self._registers = {_LEVELS: 0x12, _MASK: 0, _CONTROL: 0x300, _WHOLE_DIVISOR: 0, _FRACTION: 0}
        self._status = 0
        self._baud = 1
        self._byte_ns = 1e10
        self._tx_pin = self._rx_pin = -1
        self._tx_idle_at_ns = 0.0
        self._fifo: deque[int] = deque()
        self._arriving: deque[tuple[float, int]] = deque()
        self._tx_low = bus.clock.create_alarm(lambda: self._raise(_TX_INTERRUPT))
        self._quiet = bus.clock.create_alarm(lambda: self._raise(_TIMEOUT_INTERRUPT if self._fifo else 0))
        self._arrival = bus.clock.create_alarm(self._take_byte)

    def note_pins(self) -> None:
        ours = [pin for pin in self._bus.pins_with(UART_FUNCTION) if (pin + 4) >> 3 & 1 == self._number]
        roles = {pin % 4: pin for pin in ours}
        self._tx_pin, self._rx_pin = roles.get(0, -1), roles.get(1, -1)

    def hear(self, start_ns: float, pin: int, baud: int, data: bytes) -> None:
        if pin != self._rx_pin or not self._registers[_CONTROL] & 1:
            return
        garbling = 0xA5 if abs(baud - self._baud) * 25 > self._baud else 0
        # Bytes from a device that was running a little behind must not all land at once.
        start_ns = max(start_ns, self._arriving[-1][0] if self._arriving else self._bus.clock.nanos)
        self._arriving.extend((start_ns + (n + 1) * 1e10 / baud, b ^ garbling) for n, b in enumerate(data))
        self._await_byte()

    def read_uint32(self, offset: int) -> int:
        if offset == _FLAGS:
            queued = self._queued()
            flags = (_BUSY if queued else 0) | (_TX_FULL if queued > _FIFO_BYTES else 0)
            return flags | (_TX_EMPTY if queued <= 1 else 0) | (0 if self._fifo else _RX_EMPTY)
        if offset == _DATA:
            byte = self._fifo.popleft() if self._fifo else 0
            if len(self._fifo) < self._level(3):
                self._lower(_RX_INTERRUPT if self._fifo else _RX_INTERRUPT | _TIMEOUT_INTERRUPT)
            return byte
        if offset == _MASKED_STATUS:
            return self._status & self._registers[_MASK]
        return self._status if offset == _RAW_STATUS else self._registers.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == _DATA:
            self._transmit(value & 255)
        elif offset == _CLEAR:
            self._lower(self.raw_write_value)
        else:
            self._registers[offset] = value
            divisor = 64 * self._registers[_WHOLE_DIVISOR] + self._registers[_FRACTION]
            self._baud = 4 * self._bus.peripheral_hz // max(divisor, 64)
            self._byte_ns = 1e10 / self._baud
            self._raise(0)

    def _transmit(self, byte: int) -> None:
        now_ns = self._bus.clock.nanos
        start_ns = max(self._tx_idle_at_ns, now_ns)
        self._tx_idle_at_ns = start_ns + self._byte_ns
        self._bus.send(signals.SERIAL, self._tx_pin, self._baud, data=bytes((byte,)), at_ns=start_ns)
        until_low_ns = start_ns - now_ns - self._level(0) * self._byte_ns
        if until_low_ns > 0:
            self._lower(_TX_INTERRUPT)
            self._tx_low.schedule(until_low_ns)

    def _await_byte(self) -> None:
        if self._arriving:
            self._arrival.schedule(max(self._arriving[0][0] - self._bus.clock.nanos, 0))

    def _take_byte(self) -> None:
        _, byte = self._arriving.popleft()
        if len(self._fifo) < _FIFO_BYTES:
            self._fifo.append(byte)
            if len(self._fifo) == self._level(3):
                self._raise(_RX_INTERRUPT)
        self._quiet.schedule(_TIMEOUT_BYTES * self._byte_ns)
        self._await_byte()

    def _queued(self) -> int:
        return max(math.ceil((self._tx_idle_at_ns - self._bus.clock.nanos) / self._byte_ns), 0)

    def _level(self, shift: int) -> int:
        return _LEVEL_BYTES[self._registers[_LEVELS] >> shift & 7]

    def _raise(self, interrupts: int) -> None:
        self._status |= interrupts
        self.rp2040.set_interrupt(IRQ.UART0 + self._number, bool(self._status & self._registers[_MASK]))

    def _lower(self, interrupts: int) -> None:
        if self._status & interrupts:
            self._status &= ~interrupts
            self._raise(0)

"""`machine.SPI`, with the chip's rounding of the rate and its appetite for a MISO pin."""

from . import signals
from .core import BYTE_STRINGS, core
from .pins import Pin, claim, pad_of

_DEFAULT_MISO = (16, 8)
_STATUS_REGISTERS = (0x4003C00C, 0x4004000C)
_IDLE = 0b00011
_BUSY = 0b10010
_buses: "dict[int, SPI]" = {}


def _rp2040_rate(wanted_hz: int) -> int:
    """The fastest even division of the peripheral clock that is not above the rate asked for."""
    return core.peripheral_hz // (2 * -(-core.peripheral_hz // (2 * wanted_hz)))


def _check_rp2040_pin(bus: int, pin: "Pin | int", role: int, name: str) -> None:
    number = pad_of(pin).number
    if number % 4 != role or number >> 3 & 1 != bus:
        raise ValueError("bad " + name + " pin")


class SPI:
    def __init__(
        self,
        bus: int,
        baudrate: int = 1_000_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: "Pin | int",
        mosi: "Pin | int",
        miso: "Pin | int | None" = None,
    ) -> None:
        if bus not in ((0, 1) if core.chip == "rp2040" else (1, 2)):
            raise ValueError("SPI(" + str(bus) + ") doesn't exist")
        if core.chip == "rp2040":
            _check_rp2040_pin(bus, sck, 2, "SCK")
            _check_rp2040_pin(bus, mosi, 3, "MOSI")
            # As in MicroPython 1.24, where None means "the default pin" and not "no pin".
            miso = _DEFAULT_MISO[bus] if miso is None else miso
            _check_rp2040_pin(bus, miso, 0, "MISO")
        if miso is not None:
            claim(miso, self)
        self.bus = bus
        self.idle_at_us = 0
        self._mode = polarity << 1 | phase
        self._sck = claim(sck, self).number
        self._mosi = claim(mosi, self).number
        self.init(baudrate)
        _buses[bus] = self

    def init(self, baudrate: int) -> None:
        if core.chip == "rp2040":
            self.hz = _rp2040_rate(baudrate)
            quirk = 0
        else:
            self.hz = core.peripheral_hz // -(-core.peripheral_hz // baudrate)
            quirk = signals.CLOCK_STARTS_LOW
        core.send(signals.SPI_SETUP, self._sck, self._mosi, self._mode | quirk)

    def __repr__(self) -> str:
        settings = (self.bus, self.hz, self._mode >> 1, self._mode & 1)
        return "SPI({}, baudrate={}, polarity={}, phase={}, bits=8)".format(*settings)

    def write(self, data: "bytes | bytearray | memoryview") -> None:
        self.start(data, byte_count(data), False)
        core.advance(self.idle_at_us - core.now_us)

    def start(self, data: object, size: int, by_dma: bool) -> None:
        """Put bytes on the wire, behind any that are still in the FIFO."""
        self.idle_at_us = max(self.idle_at_us, core.now_us) + self.wire_us(size)
        core.send(signals.SPI_WRITE, self.hz, by_dma, self.idle_at_us - core.now_us, data, size)

    def wire_us(self, size: int) -> int:
        # The RP2040 pauses between bytes: for half a clock when the phase is 1, else for one and a half.
        half_clocks = 16 if core.chip != "rp2040" else 17 if self._mode & 1 else 19
        return -(-size * half_clocks * 500_000 // self.hz)


def byte_count(data: "bytes | bytearray | memoryview") -> int:
    if isinstance(data, BYTE_STRINGS):
        return len(data)
    view = data if isinstance(data, memoryview) else memoryview(data)
    return len(view) * view.itemsize


class Registers:
    """`machine.mem32`. Only the SPI status registers are there."""

    def __getitem__(self, address: int) -> int:
        if core.chip != "rp2040" or address not in _STATUS_REGISTERS:
            raise NotImplementedError("the simulator has no register at " + hex(address))
        spi = _buses.get(_STATUS_REGISTERS.index(address))
        if spi is None or core.now_us >= spi.idle_at_us:
            return _IDLE
        core.advance(spi.idle_at_us - core.now_us)
        return _BUSY

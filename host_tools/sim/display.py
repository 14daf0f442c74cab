"""The wires between a chip and its panel: SPI, the three control lines and the backlight."""

from host_tools.device.boards import Board
from host_tools.sim.faults import HardwareFault
from host_tools.sim.panel import Panel
from host_tools.sim.standins.signals import CLOCK_STARTS_LOW, FLOATING


class Display:
    def __init__(self, board: Board, lenient: bool = False) -> None:
        self.panel = Panel(board, lenient)
        self.spi_hz = 0
        self.last_byte_us = 0.0
        """When the latest byte reached the panel, or will."""
        self._clock_and_data = board.spi[1:]
        self._dc_pin, self._cs_pin, self._reset_pin, self._backlight_pin = board.control
        self.let_go()

    def let_go(self) -> None:
        """The chip has been reset, so it drives nothing. The panel keeps its state."""
        self.backlight = float(self._backlight_pin is None)
        self._dc = FLOATING
        self._selected = self._cs_pin is None
        self._connected = False
        self._mode = 0
        self._stray_edge_due = False
        self._in_flight = b""
        self.last_byte_us = 0.0

    def drive(self, pin: int, level: int, time_us: float) -> None:
        if pin == self._dc_pin and level != self._dc:
            self._require_quiet("DC", time_us)
            self._dc = level
        elif pin == self._cs_pin and (level == 0) != self._selected:
            self._require_quiet("CS", time_us)
            self._selected = level == 0
        elif pin == self._reset_pin:
            self.panel.set_reset(level == 0, time_us)
        elif pin == self._backlight_pin:
            self.backlight = float(level == 1)
        elif pin in self._clock_and_data:
            self._connected = False

    def dim(self, pin: int, duty: float) -> None:
        if pin == self._backlight_pin:
            self.backlight = duty

    def connect(self, sck: int, mosi: int, mode: int) -> None:
        if (sck, mosi) == self._clock_and_data:
            self._connected, self._mode = True, mode & ~CLOCK_STARTS_LOW
            self._stray_edge_due = bool(mode & CLOCK_STARTS_LOW) and self._mode >= 2

    def write(self, data: bytes, time_us: float, hz: int, duration_us: float, by_dma: bool) -> None:
        stray_edge, self._stray_edge_due = self._stray_edge_due, False
        if not (self._connected and self._selected):
            return
        if stray_edge and self._cs_pin is not None:
            raise HardwareFault(
                f"An ESP32 holds SCK low until its first byte, so in SPI mode {self._mode} that byte gains a "
                "clock edge. Send one while CS is high, or use mode 0."
            )
        # In mode 2 the data changes on the edge that the panel samples, but just too late to matter.
        if self._mode == 1 or (self._mode == 2 and not self.panel.lenient):
            raise HardwareFault(f"The panel samples on the rising edge, so SPI mode {self._mode} is wrong.")
        if hz > self.panel.fastest_hz:
            raise HardwareFault(f"SPI runs at {hz} Hz; the panel takes {self.panel.fastest_hz} at most.")
        if self._dc == FLOATING:
            raise HardwareFault(
                f"Nothing drives DC (pin {self._dc_pin}). SPI takes a pin for MISO, so set up DC after it."
            )
        self.spi_hz = hz
        self.last_byte_us = time_us + duration_us
        if by_dma:
            self._in_flight = data
        if self._dc:
            self.panel.data(data)
        else:
            for code in data:
                self.panel.command(code, time_us)

    def check_dma_source(self, data: bytes) -> None:
        sent, self._in_flight = self._in_flight, b""
        if sent and data != sent:
            raise HardwareFault("A buffer was changed while DMA was sending it to the panel.")

    def _require_quiet(self, line: str, time_us: float) -> None:
        if time_us < self.last_byte_us:
            raise HardwareFault(
                f"{line} moved {self.last_byte_us - time_us:.1f} us before the last byte left."
            )

"""The LCD: an ST7789 or an ILI9341, which share every command used here.

Page numbers are those of the Sitronix ST7789V datasheet, version 1.3. On an RP2040 or an RP2350
pixels leave by DMA, so `send` returns at once; elsewhere it blocks.
"""

import sys
from struct import pack_into
from time import sleep_ms, ticks_diff, ticks_ms

import machine

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_DO_NOTHING = const(b"\x00")
_SOFTWARE_RESET = const(b"\x01")
_SLEEP_IN = const(b"\x10")
_SLEEP_OUT = const(b"\x11")
_INVERSION_OFF = const(b"\x20")
_INVERSION_ON = const(b"\x21")
_DISPLAY_ON = const(b"\x29")
_COLUMNS = const(b"\x2a")
_ROWS = const(b"\x2b")
_WRITE_PIXELS = const(b"\x2c")
_ORIENTATION = const(b"\x36")
_PIXEL_FORMAT = const(b"\x3a")
_RGB565 = const(b"\x55")

_COMMAND_GAP_MS = const(6)  # 5 ms after a reset or a change of sleep (pages 49, 182), rounded up
_SLEEP_GAP_MS = const(121)  # 120 ms between one of those and a change of sleep (pages 49, 184)

# For each bus: its DMA request for sending, and its status register (the Pico SDK's dreq.h, addressmap.h).
_RP2040_BUSES = const(((16, 0x4003C00C), (18, 0x4004000C)))
_RP2350_BUSES = const(((24, 0x4008000C), (26, 0x4008800C)))
_SPI_BUSY = const(0x10)


def output_pin(number: "int | None", level: int) -> "Callable[[int], object]":
    """What sets a pin's level. For a signal that is not wired, it does nothing."""
    if number is None:
        return lambda level: None
    return machine.Pin(number, machine.Pin.OUT, value=level)


class Panel:
    def __init__(self, board: "Any", spi_hz: int) -> None:
        """Reset the panel. It needs 120 ms before `wake`, which the caller can put to use."""
        self._board = board
        self.width: int = board.WIDTH
        self.height: int = board.HEIGHT
        self._range = bytearray(4)
        bus, clock, data = board.SPI
        mode = board.SPI_MODE
        self.spi = machine.SPI(
            bus,
            spi_hz,
            polarity=mode >> 1,
            phase=mode & 1,
            sck=machine.Pin(clock),
            mosi=machine.Pin(data),
            miso=None,
        )
        # Only now the other pins: MicroPython 1.24 takes a MISO pin for the bus whatever we pass,
        # and on these boards that is DC, the backlight or a key.
        data_pin, select_pin, reset_pin, light_pin = board.CONTROL
        self._is_data = output_pin(data_pin, 1)
        self._deselect = output_pin(select_pin, 1)
        self._backlight = None if light_pin is None else machine.PWM(machine.Pin(light_pin))
        if self._backlight:
            self._backlight.freq(20_000)
        self.light(0)
        self._dma = None
        if board.CHIP == "rp2040":
            import rp2

            self._dma = dma = rp2.DMA()
            is_rp2350 = "RP2350" in getattr(sys.implementation, "_machine", "")
            request, self._status = (_RP2350_BUSES if is_rp2350 else _RP2040_BUSES)[bus]
            # Chained to itself is not chained. Up to 1.25, the default for that is wrong on an RP2350.
            channel = dma.channel  # type: ignore[attr-defined]  # The stubs leave it out.
            control = dma.pack_ctrl(size=0, inc_write=False, treq_sel=request, chain_to=channel)
            dma.config(write=self.spi, ctrl=control)
        self._sending = False
        self._settle_clock()
        if reset_pin is None:
            sleep_ms(_SLEEP_GAP_MS)  # the last program may have woken it a moment ago
            self._command(_SOFTWARE_RESET)
        else:
            reset = output_pin(reset_pin, 0)
            sleep_ms(1)
            reset(1)
        self._changed_ms = ticks_ms()

    def set_rate(self, spi_hz: int) -> None:
        self.finish()
        self.spi.init(baudrate=spi_hz)
        self._settle_clock()

    def wake(self) -> None:
        self._change_sleep(_SLEEP_OUT)
        self._command(_PIXEL_FORMAT, _RGB565)
        self._command(_ORIENTATION, bytes((self._board.MADCTL,)))
        self._command(_INVERSION_ON if self._board.INVERT else _INVERSION_OFF)
        self._command(_DISPLAY_ON)

    def sleep(self) -> None:
        self.light(0)
        self._change_sleep(_SLEEP_IN)

    def light(self, percent: int) -> None:
        if self._backlight:
            self._backlight.duty_u16(percent * 0xFFFF // 100)

    def open_window(self, left: int, top: int, right: int, bottom: int) -> None:
        """Aim the next pixels at a rectangle. `right` and `bottom` are just outside it."""
        x, y = self._board.OFFSET
        pack_into(">HH", self._range, 0, x + left, x + right - 1)
        self._command(_COLUMNS, self._range)
        pack_into(">HH", self._range, 0, y + top, y + bottom - 1)
        self._command(_ROWS, self._range)
        self._command(_WRITE_PIXELS)
        self._deselect(0)
        self._sending = True

    def send(self, pixels: memoryview, size: int) -> None:
        """Start sending. The buffer must stay as it is until the next call here returns."""
        dma = self._dma
        if dma:
            while dma.active():
                pass
            dma.config(read=pixels, count=size, trigger=True)
        else:
            self.spi.write(pixels[:size])

    def finish(self) -> None:
        """Wait until the last pixel is on the panel."""
        if self._sending:
            self._sending = False
            # When the DMA is done, up to eight bytes are still in the SPI's queue.
            while self._dma and (self._dma.active() or machine.mem32[self._status] & _SPI_BUSY):
                pass
            self._deselect(1)

    def _command(self, command: bytes, parameters: "bytes | bytearray | None" = None) -> None:
        # A write this short also empties the receive queue, which DMA leaves overflowing.
        self.finish()
        self._deselect(0)
        self._is_data(0)
        self.spi.write(command)
        self._is_data(1)
        if parameters:
            self.spi.write(parameters)
        self._deselect(1)

    def _settle_clock(self) -> None:
        """An ESP32 holds SCK low until its first byte, which in mode 3 gains a clock edge and is misread
        (esp-idf issue 12543). So that byte is a "do nothing", sent while the panel is deselected.
        """
        if not self._dma:
            self._is_data(0)
            self.spi.write(_DO_NOTHING)
            self._is_data(1)

    def _change_sleep(self, command: bytes) -> None:
        waited_ms = ticks_diff(ticks_ms(), self._changed_ms)
        if 0 <= waited_ms < _SLEEP_GAP_MS:
            sleep_ms(_SLEEP_GAP_MS - waited_ms)
        self._command(command)
        self._changed_ms = ticks_ms()
        sleep_ms(_COMMAND_GAP_MS)

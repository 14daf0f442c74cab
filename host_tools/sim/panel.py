"""A strict ST7789 or ILI9341, which knows nothing but the bytes on its bus and when they came.

Where a real panel would quietly show rubbish, this one raises `HardwareFault`. Page numbers are
those of Sitronix's ST7789V datasheet, version 1.3.

Well-known drivers break some of the datasheet's rules, and real glass lets them. A lenient panel
does what the glass does at each `_object`, and raises only for what it cannot draw.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from host_tools.device.boards import Board
from host_tools.packing.colours import from_rgb565
from host_tools.sim.faults import HardwareFault

Pixels = NDArray[np.uint8]
"""Rows of (red, green, blue)."""
Memory = NDArray[np.uint16]

_ROWS, _COLUMNS = 320, 240
_NOTHING, _SOFT_RESET, _SLEEP_IN, _SLEEP_OUT = 0x00, 0x01, 0x10, 0x11
_INVERT_OFF, _INVERT_ON, _DISPLAY_OFF, _DISPLAY_ON = 0x20, 0x21, 0x28, 0x29
_SET_COLUMNS, _SET_ROWS, _WRITE, _WRITE_ON = 0x2A, 0x2B, 0x2C, 0x3C
_MADCTL, _COLMOD, _RAM_CONTROL, _LCM_CONTROL = 0x36, 0x3A, 0xB0, 0xC0
_MIRROR_ROWS, _MIRROR_COLUMNS, _SWAP_AXES, _BGR = 0x80, 0x40, 0x20, 0x08

# How many parameter bytes each command takes. The controllers' own commands only tune the glass.
_SHARED = dict.fromkeys(b"\x00\x01\x10\x11\x13\x20\x21\x28\x29\x2c\x34\x3c", 0)
_SHARED |= {0x26: 1, 0x2A: 4, 0x2B: 4, 0x35: 1, 0x36: 1, 0x3A: 1}
_PARAMETERS = {
    "st7789": _SHARED
    | {0xB0: 2, 0xB2: 5, 0xB7: 1, 0xBB: 1, 0xC0: 1, 0xC2: 2, 0xC3: 1, 0xC4: 1, 0xC6: 1, 0xD0: 2}
    | {0xE0: 14, 0xE1: 14},
    "ili9341": _SHARED
    | {0xB1: 2, 0xB6: 4, 0xC0: 1, 0xC1: 1, 0xC5: 2, 0xC7: 1, 0xCB: 5, 0xCF: 3, 0xE8: 3, 0xEA: 2}
    | {0xE0: 15, 0xE1: 15, 0xED: 4, 0xF2: 1, 0xF7: 1},
}
# Each bit of the LCM register that differs from its default overturns a setting (page 275).
_LCM_DEFAULT, _LCM_INVERT = 0x2C, 0x10
_LCM_TO_MADCTL = {0x40: _MIRROR_ROWS, 0x20: _BGR, 0x08: _MIRROR_COLUMNS, 0x02: _SWAP_AXES}
_FASTEST_HZ = {"st7789": 62_500_000, "ili9341": 40_000_000}


class Panel:
    """The board's wiring file says how the glass is mounted, and whether it needs inverting."""

    def __init__(self, board: Board, lenient: bool = False) -> None:
        self.lenient = lenient
        self.fastest_hz = _FASTEST_HZ[board.panel]
        self._board = board
        self._parameter_counts = _PARAMETERS[board.panel]
        self._memory = _noise().copy()  # no reset clears it (page 202)
        self._frozen: Memory | None = None
        self._freezing = False
        self._pending = b""
        self._reset_since_us: float | None = None
        self._ready_us = self._may_wake_us = self._may_sleep_us = 0.0
        self._hardware_reset()

    @property
    def showing(self) -> bool:
        return self._awake and self._display_on

    def picture(self, frozen: bool = False) -> Pixels:
        """What a player sees, if the backlight is on."""
        board = self._board
        if not self.showing:
            return np.zeros((board.height, board.width, 3), np.uint8)
        memory = self._frozen if frozen and self._frozen is not None else self._memory
        left, top = board.offset
        glass = _addressed(memory, board.madctl)[top : top + board.height, left : left + board.width]
        if self._inverted ^ bool(self._overturned & _LCM_INVERT) != board.invert:
            glass = ~glass
        colours = _colours().take(glass, axis=0)
        return colours[..., ::-1] if (self._orientation ^ board.madctl) & _BGR else colours

    def freeze(self) -> None:
        """Remember the picture as it is now, for whoever looks while the next is half drawn."""
        self._frozen, self._freezing = None, True

    def set_reset(self, held: bool, time_us: float) -> None:
        since_us = self._reset_since_us
        if held and since_us is None:
            self._reset_since_us = time_us
        elif not held and since_us is not None:
            if time_us - since_us < 10:
                self._object("The panel's reset pulse must last 10 us (page 48).")
            self._reset_since_us = None
            if time_us - since_us < 5:  # the chip takes that for a spike
                return
            self._hardware_reset()
            self._ready_us, self._may_wake_us = time_us + 5_000, time_us + 120_000

    def command(self, code: int, time_us: float) -> None:
        self._end_command()
        if code not in self._parameter_counts:
            self._object(f"The {self._board.panel} has no command {code:#04x}.")
            code = _NOTHING
        if self._reset_since_us is not None:
            self._object(f"Command {code:#04x} came while the panel was held in reset.")
            code = _NOTHING
        if time_us < self._ready_us:
            self._object(f"Command {code:#04x} came within 5 ms of a reset, sleep in or sleep out.")
        self._command = code
        if code in (_WRITE, _WRITE_ON):
            self._begin_write(code == _WRITE)
        elif code in (_SOFT_RESET, _SLEEP_IN, _SLEEP_OUT):
            self._change_power(code, time_us)
        elif code in (_INVERT_OFF, _INVERT_ON):
            self._inverted = code == _INVERT_ON
        elif code in (_DISPLAY_OFF, _DISPLAY_ON):
            self._display_on = code == _DISPLAY_ON

    def data(self, data: bytes) -> None:
        if self._command in (_WRITE, _WRITE_ON):
            self._write(data)
            return
        self._pending += data
        wanted = self._parameter_counts[self._command]
        if len(self._pending) > wanted:
            self._object(f"Command {self._command:#04x} takes {wanted} bytes, and got more.")
            self._pending = self._pending[:wanted]
        if len(self._pending) == wanted:
            self._apply_parameters(self._pending)

    @property
    def _orientation(self) -> int:
        """MADCTL, as it takes effect."""
        return self._madctl ^ sum(bit for lcm, bit in _LCM_TO_MADCTL.items() if self._overturned & lcm)

    def _object(self, complaint: str) -> None:
        if not self.lenient:
            raise HardwareFault(complaint)

    def _hardware_reset(self) -> None:
        self._madctl = 0
        self._colour_mode = 6  # 18 bits a pixel
        self._command = _NOTHING
        self._pending = b""
        self._software_reset()

    def _software_reset(self) -> None:
        self._awake = self._display_on = self._inverted = False
        self._pixel_type = ">u2"
        self._overturned = 0
        rows, columns = _addressed(self._memory, self._madctl).shape
        self._columns, self._rows = slice(0, columns), slice(0, rows)
        self._cursor = 0

    def _change_power(self, code: int, time_us: float) -> None:
        self._ready_us = time_us + 5_000
        if code == _SOFT_RESET:
            self._may_wake_us = time_us + 120_000
            self._software_reset()
        elif code == _SLEEP_OUT:
            if time_us < self._may_wake_us:
                self._object("Sleep out came within 120 ms of a reset (pages 49 and 163).")
            self._awake, self._may_sleep_us = True, time_us + 120_000
        else:
            if time_us < self._may_sleep_us:
                self._object("Sleep in came within 120 ms of sleep out (page 184).")
            self._awake = False

    def _end_command(self) -> None:
        pending, self._pending = self._pending, b""
        if self._command in (_WRITE, _WRITE_ON):
            if pending:
                self._object("A write to the panel ended in the middle of a pixel.")
        elif self._command in (_SET_COLUMNS, _SET_ROWS, _MADCTL, _COLMOD):
            wanted = self._parameter_counts[self._command]
            if len(pending) < wanted:
                self._object(f"Command {self._command:#04x} takes {wanted} bytes, and got fewer.")

    def _apply_parameters(self, parameters: bytes) -> None:
        command, is_st7789 = self._command, self._board.panel == "st7789"
        if command == _SET_COLUMNS:
            self._columns = self._span(parameters, 1)
        elif command == _SET_ROWS:
            self._rows = self._span(parameters, 0)
        elif command == _MADCTL:
            self._madctl = parameters[0]
        elif command == _COLMOD:
            self._colour_mode = parameters[0] & 7
        elif is_st7789 and command == _RAM_CONTROL:
            self._pixel_type = "<u2" if parameters[1] & 0x08 else ">u2"
        elif is_st7789 and command == _LCM_CONTROL:
            self._overturned = parameters[0] ^ _LCM_DEFAULT
            if self._overturned:
                self._object("Register 0xc0 must stay at 0x2c, or it overturns MADCTL (page 275).")

    def _span(self, parameters: bytes, axis: int) -> slice:
        first, last = parameters[0] << 8 | parameters[1], parameters[2] << 8 | parameters[3]
        limit = (_ROWS, _COLUMNS)[axis ^ bool(self._orientation & _SWAP_AXES)]
        if not first <= last < limit:
            name = ("Rows", "Columns")[axis]
            self._object(f"{name} {first} to {last} are not within the panel's 0 to {limit - 1}.")
        return slice(first, max(first, last) + 1)

    def _begin_write(self, from_the_start: bool) -> None:
        if self._colour_mode != 5:
            raise HardwareFault("Pixels came before COLMOD had chosen 16 bits a pixel (page 224).")
        self._window = _addressed(self._memory, self._orientation)[self._rows, self._columns]
        if from_the_start:
            self._cursor = 0

    def _write(self, data: bytes) -> None:
        data = self._pending + data
        count = len(data) // 2
        self._pending = data[count * 2 :]
        window, start = self._window, self._cursor
        height, width = (span.stop - span.start for span in (self._rows, self._columns))
        if start * 2 + len(data) > height * width * 2:
            self._object(f"More pixels came than the {height * width} that the window holds.")
        if self._freezing:
            self._frozen, self._freezing = self._memory.copy(), False
        pixels = np.frombuffer(data, self._pixel_type, count)
        if start + count > window.size or window.shape != (height, width):
            # Surplus pixels wrap round to the start, and those outside the memory are lost (page 124).
            rows, columns = np.divmod(np.arange(start, start + count) % (height * width), width)
            inside = (rows < window.shape[0]) & (columns < window.shape[1])
            window[rows[inside], columns[inside]] = pixels[inside]
        elif start % width or count % width:
            window.flat[start : start + count] = pixels
        else:
            window[start // width : (start + count) // width] = pixels.reshape(-1, width)
        self._cursor += count


def _addressed(memory: Memory, madctl: int) -> Memory:
    """The memory as rows and columns address it under that MADCTL (page 215)."""
    view = memory[:: -1 if madctl & _MIRROR_ROWS else 1, :: -1 if madctl & _MIRROR_COLUMNS else 1]
    return view.T if madctl & _SWAP_AXES else view


@cache
def _noise() -> Memory:
    return np.random.default_rng(0).integers(0, 1 << 16, (_ROWS, _COLUMNS), np.uint16)


@cache
def _colours() -> Pixels:
    """Each RGB565 word, at eight bits a channel."""
    return from_rgb565(np.arange(1 << 16)).astype(np.uint8)

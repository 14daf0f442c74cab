"""Keeps the list of what is on the panel, and redraws what changed, a strip at a time.

`put` writes the next entry of the list and marks the panel dirty where it differs from the last
time. `draw` turns the dirty part into strips: while one leaves by DMA, the next is composed.

Every entry comes down to *runs*: stretches of one row, clipped here, which a kernel then paints.
A kernel takes (job, strip, memory). A job is rows of four 32-bit words:

    colour, palette's place in memory, step of u, step of v
    byte offset in the strip, pixels, u, v          one row for each run
    0, 0, -, -                                      the end

For a card u is a byte's place in memory, for a sprite a nibble's. For the mirror, u and v are
card coordinates times 2**15, and the card's size is in the colour word's upper half.

The viper functions here only index their pointers, so CPython runs them as they are.
"""

# Viper cannot spell "returns nothing" with None.
# mypy: disable-error-code="return"

import sys
from array import array

from halfseek.portable import const, micropython, ptr16, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.hw.panel import Panel

if sys.platform == "rp2":
    from halfseek.gfx.kernels_thumb import KERNELS
elif sys.implementation.name == "micropython":
    from halfseek.gfx.kernels_viper import KERNELS
else:
    from halfseek.gfx.kernels_plain import KERNELS

_MAX_ENTRIES = const(96)
_MAX_STRIP_ROWS = const(24)
_BAND_SHIFT = const(3)  # dirt is tracked in bands of eight rows
_BANDS = const(30)
_CLEAN = const(999)

# An entry's words. None is negative: on a 64-bit host, viper loads 32 bits without their sign.
_COLUMNS = const(0)  # left | right << 16, clipped
_ROWS = const(1)  # top | bottom << 16, clipped
_CORNER = const(2)  # x | y << 16 before clipping, each plus _BIAS
_KIND = const(3)  # index in KERNELS | _SHAPED | the place of its spans in memory << 2
_COLOUR = const(4)  # for a card or a sprite, a stamp that differs when the pixels do
_SOURCE = const(5)  # the palette's place in memory | source pixels a row << 20
_WORDS = const(6)
_BIAS = const(0x2000)

_CARD = const(1)
_MIRROR = const(3)
_SHAPED = const(4)


@micropython.viper
def _soil(dirty_buffer: object, columns: int, rows: int) -> object:
    dirty = ptr32(dirty_buffer)
    band = (rows & 0xFFFF) >> _BAND_SHIFT << 1
    last = ((rows >> 16) - 1) >> _BAND_SHIFT << 1
    while band <= last:
        if columns & 0xFFFF < dirty[band]:
            dirty[band] = columns & 0xFFFF
        if columns >> 16 > dirty[band + 1]:
            dirty[band + 1] = columns >> 16
        band += 2


class Renderer:
    def __init__(self, panel: "Panel", memory: bytearray, strips: "tuple[bytearray, bytearray]") -> None:
        self._panel = panel
        self._memory = memory
        self._strips = strips
        # One entry more than the list holds: the last is where `put` builds the new one.
        self._entries = array("i", bytes(4 * _WORDS * (_MAX_ENTRIES + 1)))
        self._job = array("i", bytes(16 * (_MAX_STRIP_ROWS + 2)))
        self._dirty = array("i", (_CLEAN, 0) * _BANDS)
        # The mirror's u and v at its entry's corner, and their steps from one column to the next.
        self.reflection = array("i", (0, 0, 0, 0))
        self.width = panel.width
        self.height = panel.height
        self.count = 0
        self._shown = 0

    def soil_all(self) -> None:
        _soil(self._dirty, self.width << 16, self.height << 16)

    @micropython.viper
    def put(
        self, kind: int, x: int, y: int, width: int, height: int, colour: int, source: int, edge: int
    ) -> object:
        """Add an entry, clipped to the panel and to the square of side `edge` at its corner."""
        entries = ptr32(self._entries)
        at = int(self.count) * _WORDS
        new = _MAX_ENTRIES * _WORDS
        if at == new:
            raise ValueError("the page has too many parts")
        self.count = int(self.count) + 1
        left = x if x > 0 else 0
        top = y if y > 0 else 0
        right = int(min(x + width, edge, self.width))
        bottom = int(min(y + height, edge, self.height))
        if left >= right or top >= bottom:
            top = 0
            bottom = 0
            left = 0
            right = 0
        entries[new + _COLUMNS] = left | right << 16
        entries[new + _ROWS] = top | bottom << 16
        entries[new + _CORNER] = x + _BIAS | y + _BIAS << 16
        entries[new + _KIND] = kind
        entries[new + _COLOUR] = colour
        entries[new + _SOURCE] = source
        word = 0
        while word < _WORDS and entries[at + word] == entries[new + word]:
            word += 1
        if word < _WORDS:
            _soil(self._dirty, entries[at + _COLUMNS], entries[at + _ROWS])
            _soil(self._dirty, entries[new + _COLUMNS], entries[new + _ROWS])
            while word < _WORDS:
                entries[at + word] = entries[new + word]
                word += 1

    def draw(self) -> None:
        """Bring the panel up to date with the list."""
        dirty = self._dirty
        entries = self._entries
        while self._shown > self.count:
            self._shown -= 1
            at = self._shown * _WORDS
            _soil(dirty, entries[at + _COLUMNS], entries[at + _ROWS])
            entries[at + _ROWS] = 0
        self._shown = self.count
        panel = self._panel
        strip, spare = self._strips
        band = 0
        while band < 2 * _BANDS:
            left = dirty[band]
            right = dirty[band + 1]
            top = row = band << _BAND_SHIFT - 1
            while band < 2 * _BANDS and dirty[band] == left and dirty[band + 1] == right:
                dirty[band] = _CLEAN
                dirty[band + 1] = 0
                band += 2
            if left == _CLEAN:
                continue
            bottom = band << _BAND_SHIFT - 1
            row_bytes = 2 * (right - left)
            most_rows = min(len(strip) // row_bytes, _MAX_STRIP_ROWS)
            while row < bottom:
                rows = min(most_rows, bottom - row)
                self._compose(strip, left, right, row, row + rows)
                if row == top:
                    panel.open_window(left, top, right, bottom)
                panel.send(strip, rows * row_bytes)
                strip, spare = spare, strip
                row += rows
        panel.finish()

    @micropython.viper
    def _compose(self, strip: object, left: int, right: int, top: int, bottom: int) -> object:
        entries = ptr32(self._entries)
        job = ptr32(self._job)
        memory = ptr16(self._memory)
        reflection = ptr32(self.reflection)
        at = 0 - _WORDS
        last = (int(self.count) - 1) * _WORDS
        while at < last:
            at += _WORDS
            rows = entries[at + _ROWS]
            row = rows & 0xFFFF
            end_row = rows >> 16
            if row >= bottom or end_row <= top:
                continue
            first = entries[at + _COLUMNS] & 0xFFFF
            limit = entries[at + _COLUMNS] >> 16
            if first >= right or limit <= left:
                continue
            if row < top:
                row = top
            if end_row > bottom:
                end_row = bottom
            # From here on, columns and rows count from the entry's own corner.
            x = (entries[at + _CORNER] & 0xFFFF) - _BIAS
            y = (entries[at + _CORNER] >> 16) - _BIAS
            first = (first if first > left else left) - x
            limit = (limit if limit < right else right) - x
            offset = (row - top) * (right - left) + x - left
            row -= y
            end_row -= y
            kind = entries[at + _KIND] & 3
            spans = entries[at + _KIND] >> 3
            shaped = entries[at + _KIND] & _SHAPED
            palette = entries[at + _SOURCE] & 0xFFFFF
            u_down = entries[at + _SOURCE] >> 20
            u_across = 1
            v = 0
            v_across = 0
            u = (palette + 32) * 2
            if kind == _CARD:
                u = palette + 512 + y * u_down + x
            job[0] = entries[at + _COLOUR] & 0xFFFF | u_down << 16
            if kind == _MIRROR:
                u = reflection[0]
                v = reflection[1]
                u_across = reflection[2]
                v_across = reflection[3]
                u_down = v_across  # a reflection's matrix is symmetric, with no trace
            job[1] = palette
            job[2] = u_across
            job[3] = v_across
            run = 4
            while row < end_row:
                start = first
                end = limit
                if shaped:
                    start = memory[spans + row + row]
                    end = memory[spans + row + row + 1]
                    if start < first:
                        start = first
                    if end > limit:
                        end = limit
                if start < end:
                    job[run] = (offset + start) << 1
                    job[run + 1] = end - start
                    if kind:
                        job[run + 2] = u + start * u_across + row * u_down
                        job[run + 3] = v + start * v_across - row * u_across
                    run += 4
                offset += right - left
                row += 1
            job[run + 1] = 0
            KERNELS[kind](self._job, strip, self._memory)

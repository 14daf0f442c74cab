"""Keeps the list of what is on the panel, and redraws what changed, a strip at a time.

A scene writes `entries`. `draw` compares them with the last list, and has the kernel compose each
dirty rectangle in strips: while one strip leaves by DMA, the next is made.

An entry is eight 16-bit words:

    x, y, width, height   x and y are signed
    kind                  0 colour, 1 card, 2 sprite, 3 mirror; 4 more if it has spans, 8 more if it is
                          cut off at the card's edge, 16 more for a card or mirror that is veiled,
                          and 32 more for a sprite that is turned
    colour                what a fill paints, a veil, and the mirror beyond the card; a sprite's stamp
    source                half of the place of a sprite's palette in memory; or any stamp
    spans                 half of the place of its spans: for each row, its first column and its end

A veil mixes one quarter of its colour into each pixel, and a sprite's soft colour n mixes n quarters:
each of red, green and blue gains `n * (new // 4 - old // 4)`.

A turned sprite is symmetric, and its spans follow a map of nine 32-bit words: u and v at the entry's
corner, their steps across, their steps down, all times 2**15; and a shift, a middle and a stretch. A
pixel shows the sprite's column `abs(u) + shift`, or else column 0, and its row v. Past the middle row,
that row is repeated `stretch` times. Where both a column and a row are repeated, nothing is drawn.

There are three kernels. `compose(window, entries, strip, memory)` paints a strip.
A window is 32-bit words: the strip's left,
right, top and bottom; the count of entries; the card's place in memory and its size; the mirror's
u and v at its entry's corner, and their steps from one column to the next. Those are coordinates
on the card, times 2**15. The rest of the window is the kernel's to use.

`outline(shape, memory)` writes spans. A shape is 32-bit words: their place in
memory, the width and the rows; then four edges of three words each. A pixel is inside when
`first + column * second + row * third >= 0` for every edge.

`find_dirt(new, old, count, dirt)` brings the old list up to date, and adds to the dirt where each
entry that differed was and is. Dirt is 32-bit words: how many follow, then the left, right, top
and bottom of up to five rectangles. Two become one when that adds under 1,600 clean pixels, which
take as long to send as it takes to start another rectangle.
"""

from array import array

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.hw.panel import Panel

    Kernels = Any  # a module that has the three: the checker cannot follow viper's and Thumb's types

ENTRY_BYTES = const(16)
_MAX_ENTRIES = const(98)
_WINDOW_WORDS = const(22)
_SHAPE_WORDS = const(15)
_MAX_RECTANGLES = const(5)
_ENTRY_WIDTH_AT = const(4)
# The first words of a window. A rectangle of dirt has its edges in the same order.
_LEFT = const(0)
_RIGHT = const(1)
_TOP = const(2)
_BOTTOM = const(3)
_COUNT = const(4)


class Renderer:
    def __init__(self, panel: "Panel", kernels: "Kernels", memory: bytearray, strips: memoryview) -> None:
        """`strips` has room for two. Between draws it is free for other work."""
        self._panel = panel
        self._kernels = kernels
        self._memory = memory
        self._strips = (strips[: len(strips) // 2], strips[len(strips) // 2 :])
        self.width = panel.width
        self.entries = bytearray(ENTRY_BYTES * _MAX_ENTRIES)
        self.count = 0
        self._shown = bytearray(ENTRY_BYTES * _MAX_ENTRIES)
        self._shown_count = 0
        self.window = array("i", bytes(4 * _WINDOW_WORDS))
        self.shape = array("i", bytes(4 * _SHAPE_WORDS))
        self._dirt = array("i", bytes(4 + 16 * _MAX_RECTANGLES))

    def cut_shape(self) -> None:
        self._kernels.outline(self.shape, self._memory)

    def soil_all(self) -> None:
        self._dirt[:5] = array("i", (4, 0, self.width, 0, self._panel.height))

    def draw(self) -> None:
        """Bring the panel up to date with the list."""
        entries = self.entries
        count = self.count
        for dropped in range(count, self._shown_count):
            at = ENTRY_BYTES * dropped + _ENTRY_WIDTH_AT
            entries[at] = entries[at + 1] = 0
        dirt = self._dirt
        self._kernels.find_dirt(entries, self._shown, max(count, self._shown_count), dirt)
        window = self.window
        window[_COUNT] = self._shown_count = count
        compose = self._kernels.compose
        panel = self._panel
        memory = self._memory
        strip, spare = self._strips
        while dirt[0]:
            dirt[0] -= 4
            at = 1 + dirt[0]
            window[_LEFT] = left = dirt[at + _LEFT]
            window[_RIGHT] = right = min(dirt[at + _RIGHT], panel.width)
            top = row = dirt[at + _TOP]
            bottom = min(dirt[at + _BOTTOM], panel.height)
            row_bytes = 2 * (right - left)
            if row_bytes <= 0:
                continue
            # The wire is idle until the first strip is made, so that one is a half.
            most_rows = len(strip) // row_bytes
            end = row + (most_rows + 1 >> 1)
            while row < bottom:
                window[_TOP] = row
                window[_BOTTOM] = end = end if end < bottom else bottom
                compose(window, entries, strip, memory)
                if row == top:
                    panel.open_window(left, top, right, bottom)
                panel.send(strip, (end - row) * row_bytes)
                strip, spare = spare, strip
                row = end
                end += most_rows
        panel.finish()

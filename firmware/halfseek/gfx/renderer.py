"""Keeps the list of what is on the panel, and redraws what changed, a strip at a time.

A scene writes `entries`. `draw` compares them with the last list, and has the kernel compose each
dirty rectangle in strips: while one strip leaves by DMA, the next is made.

An entry is eight 16-bit words:

    x, y, width, height   x and y are signed
    kind                  0 colour, 1 card, 2 sprite, 3 mirror; 4 more if it has spans, and 8 more
                          if it is cut off at the card's edge
    colour                what a fill paints, and the mirror beyond the card; a sprite's stamp
    source                half of the place of a sprite's palette in memory; or any stamp
    spans                 half of the place of its spans: for each row, its first column and its end

The kernel is `compose(window, entries, strip, memory)`. A window is 32-bit words: the strip's left,
right, top and bottom; the count of entries; the card's place in memory and its size; the mirror's
u and v at its entry's corner, and their steps from one column to the next. Those are coordinates
on the card, times 2**15. The rest of the window is the kernel's to use.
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
    from halfseek.gfx.compose_thumb import compose
elif sys.implementation.name == "micropython":
    from halfseek.gfx.compose_viper import compose
else:
    from halfseek.gfx.compose_plain import compose  # type: ignore[assignment]

ENTRY_BYTES = const(16)
_MAX_ENTRIES = const(96)
_WINDOW_WORDS = const(21)
_MAX_RECTANGLES = const(5)
_NEAR_PX = const(6)  # aiming the panel anew costs about as much as sending a gap this wide


@micropython.viper
def _find_dirt(new_list: object, old_list: object, count: int, dirt_buffer: object) -> object:
    """Bring the old list up to date, and add the old and new place of each entry that differs.

    `dirt` is the words in use, then left, right, top and bottom of each rectangle. None is negative:
    on a 64-bit host viper loads 32 bits without their sign. CPython runs this function as it is.
    """
    dirt = ptr32(dirt_buffer)
    old = ptr16(old_list)
    new = ptr16(new_list)
    at = count << 3
    while at:
        at -= 8
        word = at + 7
        while word >= at and old[word] == new[word]:
            word -= 1
        while word >= at:
            left = (old[at] ^ 0x8000) - 0x8000
            top = (old[at + 1] ^ 0x8000) - 0x8000
            right = left + old[at + 2]
            bottom = top + old[at + 3]
            if right > 0 and bottom > 0 and right > left:
                # Swallow every rectangle that is near, and one more if there is no room for this.
                end = other = dirt[0]
                while other:
                    other -= 4
                    if (end == 4 * _MAX_RECTANGLES and not other) or (
                        left < dirt[other + 2] + _NEAR_PX
                        and dirt[other + 1] < right + _NEAR_PX
                        and top < dirt[other + 4] + _NEAR_PX
                        and dirt[other + 3] < bottom + _NEAR_PX
                    ):
                        left = left if left < dirt[other + 1] else dirt[other + 1]
                        right = right if right > dirt[other + 2] else dirt[other + 2]
                        top = top if top < dirt[other + 3] else dirt[other + 3]
                        bottom = bottom if bottom > dirt[other + 4] else dirt[other + 4]
                        end -= 4
                        while other < end:
                            other += 1
                            dirt[other] = dirt[other + 4]
                dirt[end + 1] = left if left > 0 else 0
                dirt[end + 2] = right
                dirt[end + 3] = top if top > 0 else 0
                dirt[end + 4] = bottom
                dirt[0] = end + 4
            if word == at + 8:
                break
            word = at
            while word < at + 8:
                old[word] = new[word]
                word += 1


class Renderer:
    def __init__(self, panel: "Panel", memory: bytearray, strips: memoryview) -> None:
        """`strips` has room for two. Between draws it is free for other work."""
        self._panel = panel
        self._memory = memory
        self._strips = (strips[: len(strips) // 2], strips[len(strips) // 2 :])
        self.width = panel.width
        self.entries = bytearray(ENTRY_BYTES * _MAX_ENTRIES)
        self.count = 0
        self._shown = bytearray(ENTRY_BYTES * _MAX_ENTRIES)
        self._shown_count = 0
        self.window = array("i", bytes(4 * _WINDOW_WORDS))
        self._dirt = array("i", bytes(4 + 16 * _MAX_RECTANGLES))

    def soil_all(self) -> None:
        self._dirt[:5] = array("i", (4, 0, self.width, 0, self._panel.height))

    def draw(self) -> None:
        """Bring the panel up to date with the list."""
        entries = self.entries
        count = self.count
        for dropped in range(count, self._shown_count):
            entries[ENTRY_BYTES * dropped + 4] = entries[ENTRY_BYTES * dropped + 5] = 0  # its width
        dirt = self._dirt
        _find_dirt(entries, self._shown, max(count, self._shown_count), dirt)
        window = self.window
        window[4] = self._shown_count = count
        panel = self._panel
        memory = self._memory
        strip, spare = self._strips
        while dirt[0]:
            dirt[0] = at = dirt[0] - 4
            window[0] = left = dirt[at + 1]
            window[1] = right = min(dirt[at + 2], panel.width)
            top = row = dirt[at + 3]
            bottom = min(dirt[at + 4], panel.height)
            row_bytes = 2 * (right - left)
            # The wire is idle until the first strip is made, so that one is small.
            rows = 2
            while row_bytes > 0 and row < bottom:
                rows = min(rows, len(strip) // row_bytes, bottom - row)
                window[2] = row
                window[3] = row + rows
                compose(window, entries, strip, memory)
                if row == top:
                    panel.open_window(left, top, right, bottom)
                panel.send(strip, rows * row_bytes)
                strip, spare = spare, strip
                row += rows
                rows *= 2
        panel.finish()

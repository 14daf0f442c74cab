"""What a screen can ask for: fills, rounded boxes, pictures, the large card and the mirror.

A screen describes itself from back to front. What stays still comes first; after `keep` comes
what moves, and `rewind` describes that part alone. The card's corner is the panel's.
"""

# Viper cannot spell "returns nothing" with None.
# mypy: disable-error-code="return"

from struct import pack_into, unpack_from

from halfseek.gfx.angles import sine
from halfseek.gfx.renderer import Renderer
from halfseek.gfx.store import Store
from halfseek.portable import const, micropython, ptr16

# The kinds of entry, in the order of their kernels.
PAINT = const(0)
CLEAR = const(1)
_SPRITE = const(2)
SILVER = const(3)

_SHAPED = const(4)
_NO_EDGE = const(999)
_SPRITE_HEADER_BYTES = const(4)
# A slab's spans follow its box: x and y from the mirror's middle, plus this; then width and height.
_BOX_BIAS = const(0x4000)
_BOX_BYTES = const(8)


@micropython.viper
def _cut_spans(
    memory: object, at: int, end_at: int, width: int, low: int, high: int, right: int, down: int
) -> object:
    """Narrow each row's span to the columns where low <= column * right + row * down < high.

    A span is its first column and its end, in 16 bits each. `right` is above 0. A `width` starts
    the spans afresh; with 0 they are narrowed further.
    """
    spans = ptr16(memory)
    while at < end_at:
        if width:
            spans[at] = 0
            spans[at + 1] = width
        start = (low + right - 1) // right
        end = (high + right - 1) // right
        if start > spans[at]:
            spans[at] = start if start < 0xFFFF else 0xFFFF
        if end < spans[at + 1]:
            spans[at + 1] = end if end > 0 else 0
        low -= down
        high -= down
        at += 2


def rgb(colour: int) -> int:
    """Turn 0xRRGGBB into RGB565, with its bytes swapped so that the high one is sent first."""
    packed = colour >> 8 & 0xF800 | colour >> 5 & 0x7E0 | colour >> 3 & 0x1F
    return packed >> 8 | (packed & 255) << 8


class Scene:
    def __init__(self, renderer: Renderer, store: Store) -> None:
        self._renderer = renderer
        self.store = store
        self.width = renderer.width
        self._kept_entries = self._kept_things = 0
        self._box_key = self._box_at = 0

    def clear(self) -> None:
        self._kept_entries = self._kept_things = 0
        self.rewind()

    def keep(self) -> None:
        self._kept_entries = self._renderer.count
        self._kept_things = self.store.things

    def rewind(self) -> None:
        self._renderer.count = self._kept_entries
        self.store.rewind(self._kept_things)
        self._box_key = 0

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._renderer.put(PAINT, x, y, width, height, colour, 0, _NO_EDGE)

    def box(self, x: int, y: int, width: int, height: int, colour: int, radius: int = 8) -> None:
        """A fill with round corners, centred on x and y."""
        key = (radius << 9 | width) << 9 | height
        if key != self._box_key:  # a row of like boxes shares one outline
            store = self.store
            self._box_key = key
            self._box_at = store.top
            if not store.holds(key):
                store.reserve(key, 4 * height)
                inset = radius
                for row in range(height + 1 >> 1):
                    rise = max(2 * (radius - row) - 1, 0)
                    while inset and (2 * (radius - inset) + 1) ** 2 + rise * rise <= 4 * radius * radius:
                        inset -= 1
                    pack_into("<HH", store.memory, self._box_at + 4 * row, inset, width - inset)
                    pack_into("<HH", store.memory, store.top - 4 * row - 4, inset, width - inset)
        x -= width >> 1
        y -= height >> 1
        self._renderer.put(_SHAPED | self._box_at << 2, x, y, width, height, colour, radius, _NO_EDGE)

    def picture(self, name: str, x: int, y: int) -> None:
        """A sprite from a pack, centred on x and y."""
        self.sprite(self.store.sprite(name), x, y)

    def sprite(self, at: int, x: int, y: int) -> None:
        """A sprite that is in the store already."""
        width, height, stamp = unpack_from("<HHH", self.store.memory, at)
        source = at + _SPRITE_HEADER_BYTES | (width + 1 & ~1) << 20
        x -= width >> 1
        y -= height >> 1
        self._renderer.put(_SPRITE, x, y, width, height, stamp, source, _NO_EDGE)

    def card(self, top: int, rows: int) -> None:
        """Some rows of the large card."""
        store = self.store
        size = store.card_size
        self._renderer.put(CLEAR, 0, top, size, rows, store.card, store.card_at | size << 20, size)

    def slab(
        self, kind: int, x: int, y: int, angle: int, reach: int, back: int, front: int, colour: int
    ) -> None:
        """A turned rectangle on the card, placed like a mirror whose line has its middle at x, y.

        It runs `reach` each way along the line, and from `back` to `front` in the direction of
        `angle`. `kind` is PAINT for `colour`, CLEAR for the card itself, or SILVER for the card's
        reflection in the line, with `colour` wherever that looks past the card's edge.
        """
        store = self.store
        memory = store.memory
        size = store.card_size
        at = store.top
        key = ~(((angle << 7) + reach << 7) - back << 3) - front
        if not store.holds(key):
            self._outline_slab(key, angle, reach, back, front)
        left = (memory[at] | memory[at + 1] << 8) - _BOX_BIAS
        top = (memory[at + 2] | memory[at + 3] << 8) - _BOX_BIAS
        if kind == SILVER:
            u_across = -sine(2 * angle + 90)
            v_across = -sine(2 * angle)
            reflection = self._renderer.reflection
            reflection[0] = (x << 15) + u_across * (2 * left + 1) + v_across * (2 * top + 1)
            reflection[1] = (y << 15) + v_across * (2 * left + 1) - u_across * (2 * top + 1)
            reflection[2] = 2 * u_across
            reflection[3] = 2 * v_across
        self._renderer.put(
            kind | _SHAPED | at + _BOX_BYTES << 2,
            x + left,
            y + top,
            memory[at + 4] | memory[at + 5] << 8,
            memory[at + 6] | memory[at + 7] << 8,
            colour | angle << 16,
            store.card_at | size << 20,
            size,
        )

    def _outline_slab(self, key: int, angle: int, reach: int, back: int, front: int) -> None:
        across = sine(angle + 90)
        down = sine(angle)
        left = (min(back * across, front * across) - reach * abs(down)) >> 14
        top = (min(back * down, front * down) - reach * abs(across)) >> 14
        width = (((front - back) * abs(across) + 2 * reach * abs(down)) >> 14) + 2
        height = (((front - back) * abs(down) + 2 * reach * abs(across)) >> 14) + 2
        store = self.store
        at = store.top
        store.reserve(key, _BOX_BYTES + 4 * height)
        pack_into("<4H", store.memory, at, left + _BOX_BIAS, top + _BOX_BIAS, width, height)
        # Two pairs of parallel edges: those along the line, then those across it.
        for _ in range(2):
            if across < 0:
                across, down = -across, -down
                back, front = -front, -back
            corner = across * (2 * left + 1) + down * (2 * top + 1)  # the first pixel's centre
            low = (back << 15) - corner
            high = (front << 15) - corner
            _cut_spans(
                store.memory,
                at + _BOX_BYTES >> 1,
                store.top >> 1,
                width,
                low,
                high,
                2 * across or 1,
                2 * down,
            )
            across, down = -down, across
            back, front = -reach, reach
            width = 0

"""What a screen can ask for: fills, rounded boxes, pictures, the large card and the mirror.

A screen describes itself from back to front. What stays still comes first; after `keep` comes
what moves, and `rewind` describes that part alone. The card's corner is the panel's.
"""

from struct import pack_into

from halfseek.gfx.angles import sine
from halfseek.gfx.renderer import ENTRY_BYTES, Renderer
from halfseek.gfx.store import Store
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.renderer import Kernels
    from halfseek.hw.panel import Panel

HEIGHT = const(240)  # of every panel

# The kinds of entry: see `renderer.py`.
PAINT = const(0)
CLEAR = const(1)
_SPRITE = const(2)
SILVER = const(3)

_HAS_SPANS = const(4)
_ON_CARD = const(8)
# Bytes into the renderer's window.
_CARD_AT = const(20)
_REFLECTION_AT = const(28)

_SPRITE_HEADER_BYTES = const(4)
# A slab's spans follow its box: x and y from the mirror's middle, plus this; then width and height.
_BOX_BIAS = const(0x4000)
_BOX_BYTES = const(8)
_STAMPS = const(65521)  # a prime, so that two shapes with one box do not share a stamp
_MOVING_REACH = const(49)


def rgb(colour: int) -> int:
    """Turn 0xRRGGBB into RGB565, with its bytes swapped so that the high one is sent first."""
    packed = colour >> 8 & 0xF800 | colour >> 5 & 0x7E0 | colour >> 3 & 0x1F
    return packed >> 8 | (packed & 255) << 8


class Scene:
    def __init__(self, panel: "Panel", kernels: "Kernels", store: Store) -> None:
        self.renderer = renderer = Renderer(panel, kernels, store.memory, store.strips)
        self.store = store
        self.width = renderer.width
        pack_into("2i", renderer.window, _CARD_AT, store.card_at, store.card_size)
        self._kept_entries = self._kept_things = 0
        self._box_key = self._box_at = 0

    def clear(self) -> None:
        self._kept_entries = self._kept_things = 0
        self.rewind()

    def keep(self) -> None:
        self._kept_entries = self.renderer.count
        self._kept_things = self.store.things

    def rewind(self) -> None:
        self.renderer.count = self._kept_entries
        self.store.rewind(self._kept_things)
        self._box_key = 0

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._put(x, y, width, height, PAINT, colour, 0, 0)

    def box(self, x: int, y: int, width: int, height: int, colour: int, radius: int = 8) -> None:
        """A fill with round corners, centred on x and y."""
        key = (radius << 9 | width) << 9 | height
        if key != self._box_key:  # a row of like boxes shares one outline
            store = self.store
            self._box_key = key
            self._box_at = store.top
            if not store.holds(key):
                store.reserve(key, 4 * height)
                memory = store.memory
                at = self._box_at
                pack_into("3i48s", self.renderer.shape, 0, at, width, height, b"")  # no edge cuts
                self.renderer.cut_shape()
                inset = radius
                for row in range(min(radius, height // 2)):
                    rise = 2 * (radius - row) - 1
                    room = 4 * radius * radius - rise * rise
                    while inset and (2 * (radius - inset) + 1) * (2 * (radius - inset) + 1) <= room:
                        inset -= 1
                    pack_into("2H", memory, at + 4 * row, inset, width - inset)
                    pack_into("2H", memory, store.top - 4 * row - 4, inset, width - inset)
        self._put(x - width // 2, y - height // 2, width, height, _HAS_SPANS, colour, radius, self._box_at)

    def picture(self, name: str, x: int, y: int) -> None:
        """A sprite from a pack, centred on x and y."""
        self.sprite(self.store.sprite(name), x, y)

    def mark(self) -> "tuple[int, int]":
        """Where a run of pictures starts, in the renderer's list and in the store's."""
        return self.renderer.count, self.store.things

    def swap(self, mark: "tuple[int, int]", place: int, name: str, x: int, y: int) -> None:
        """Change one kept picture of a run for another of its size, and leave the rest described."""
        first_entry, first_thing = mark
        store = self.store
        things = store.things
        self.renderer.count = first_entry + place
        store.rewind(first_thing + place)
        self.picture(name, x, y)
        store.things = things

    def sprite(self, at: int, x: int, y: int) -> None:
        """A sprite that is in the store already."""
        memory = self.store.memory
        width = memory[at] | memory[at + 1] << 8
        height = memory[at + 2] | memory[at + 3] << 8
        stamp = memory[at + 4] | memory[at + 5] << 8
        palette = at + _SPRITE_HEADER_BYTES
        self._put(x - width // 2, y - height // 2, width, height, _SPRITE, stamp, palette >> 1, 0)

    def card(self) -> None:
        store = self.store
        self._put(0, 0, store.card_size, store.card_size, CLEAR | _ON_CARD, 0, store.card or 0, 0)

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
        at = store.top
        key = ~(((angle << 7) + reach << 7) - back << 3) - front
        if not store.holds(key):
            self._outline_slab(key, angle, reach, back, front)
        left = (memory[at] | memory[at + 1] << 8) - _BOX_BIAS
        top = (memory[at + 2] | memory[at + 3] << 8) - _BOX_BIAS
        if kind == SILVER:
            u_across = -sine(2 * angle + 90)
            v_across = -sine(2 * angle)
            column = 2 * left + 1  # the first pixel's centre, in half pixels
            row = 2 * top + 1
            u = (x << 15) + u_across * column + v_across * row
            v = (y << 15) + v_across * column - u_across * row
            pack_into("4i", self.renderer.window, _REFLECTION_AT, u, v, 2 * u_across, 2 * v_across)
        width = memory[at + 4] | memory[at + 5] << 8
        height = memory[at + 6] | memory[at + 7] << 8
        kind |= _HAS_SPANS | _ON_CARD
        self._put(x + left, y + top, width, height, kind, colour, key % _STAMPS, at + _BOX_BYTES)

    def _put(
        self, x: int, y: int, width: int, height: int, kind: int, colour: int, source: int, spans: int
    ) -> None:
        renderer = self.renderer
        at = ENTRY_BYTES * renderer.count
        pack_into("2h6H", renderer.entries, at, x, y, width, height, kind, colour, source, spans >> 1)
        renderer.count += 1

    def _outline_slab(self, key: int, angle: int, reach: int, back: int, front: int) -> None:
        across = sine(angle + 90)
        down = sine(angle)
        left = (min(back * across, front * across) - reach * abs(down)) >> 14
        top = (min(back * down, front * down) - reach * abs(across)) >> 14
        width = (((front - back) * abs(across) + 2 * reach * abs(down)) >> 14) + 2
        height = (((front - back) * abs(down) + 2 * reach * abs(across)) >> 14) + 2
        store = self.store
        at = store.top
        # A moving mirror takes the same room at every angle, so what stands after it can stay.
        rows = 2 * reach + front - back + 2 if reach <= _MOVING_REACH else height
        store.reserve(key, _BOX_BYTES + 4 * rows)
        pack_into("4H", store.memory, at, left + _BOX_BIAS, top + _BOX_BIAS, width, height)
        # How far the first pixel's centre is in front of the line, and along it, times 2**15.
        ahead = across * (2 * left + 1) + down * (2 * top + 1)
        along = across * (2 * top + 1) - down * (2 * left + 1)
        across *= 2
        down *= 2
        reach <<= 15
        shape = self.renderer.shape
        pack_into("6i", shape, 0, at + _BOX_BYTES, width, height, ahead - (back << 15), across, down)
        pack_into("6i", shape, 24, (front << 15) - 1 - ahead, -across, -down, reach + along, -down, across)
        pack_into("3i", shape, 48, reach - 1 - along, down, -across)
        self.renderer.cut_shape()

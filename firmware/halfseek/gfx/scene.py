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

CARD_BANDS = const(4)
OFF_THE_PANEL = const(-99)  # an x for what is not shown, but must keep the place of what follows it

# The kinds of entry: see `renderer.py`.
PAINT = const(0)
CLEAR = const(1)
_SPRITE = const(2)
SILVER = const(3)
VEILED = const(16)  # added to CLEAR or SILVER

_HAS_SPANS = const(4)
_ON_CARD = const(8)
_TURNED = const(32)
# Bytes into the renderer's window.
_CARD_AT = const(20)
_REFLECTION_AT = const(28)

_SPRITE_HEADER_BYTES = const(4)
_ENTRY_KIND_AT = const(8)
_ENTRY_COLOUR_AT = const(10)
# An outline is a box, a turned sprite's stamp and map, and spans. The box is x and y from the pivot,
# plus this; then width and height.
_BOX_BIAS = const(0x4000)
_MAPPED_STAMP_AT = const(8)
_SPANS_AT = const(48)
_FRAME_SCALE = const(2)  # a frame is packed at twice its size, so that it is smooth at any angle
_STAMPS = const(65521)  # a prime, so that two shapes with one box do not share a stamp
_MOVING_REACH = const(62)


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
        self.box_key = 0  # the last box's shape, whose outline the next may share
        self._box_at = self._card_entry = self._silver_entry = 0

    def clear(self) -> None:
        self._kept_entries = self._kept_things = 0
        self.rewind()

    def keep(self) -> None:
        self._kept_entries = self.renderer.count
        self._kept_things = self.store.things

    def reopen(self, mark: "tuple[int, int]") -> None:
        """Stop keeping what came after a `mark`, so that just that part can be described and kept again."""
        self._kept_entries, self._kept_things = mark

    def rewind(self) -> None:
        self.renderer.count = self._kept_entries
        self.store.rewind(self._kept_things)
        self.box_key = 0

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._put(x, y, width, height, PAINT, colour, 0, 0)

    def box(
        self, x: int, y: int, width: int, height: int, colour: int, radius: int = 8, kind: int = PAINT
    ) -> None:
        """A fill with round corners, centred on x and y."""
        key = (radius << 9 | width) << 9 | height
        if key != self.box_key:  # a row of like boxes shares one outline
            store = self.store
            self.box_key = key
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
        self._put(
            x - width // 2, y - height // 2, width, height, kind | _HAS_SPANS, colour, radius, self._box_at
        )

    def picture(self, name: str, x: int, y: int) -> None:
        """A sprite from a pack, centred on x and y."""
        self.sprite(self.store.sprite(name), x, y)

    def picture_on_card(self, name: str, x: int, y: int) -> None:
        """The same, cut off at the card's edge."""
        self.picture(name, x, y)
        self.renderer.entries[ENTRY_BYTES * (self.renderer.count - 1) + _ENTRY_KIND_AT] |= _ON_CARD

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

    def move(self, first_entry: int, right: int, down: int) -> None:
        """Move the entries from that one on. A mirror among them reflects from its new place."""
        renderer = self.renderer
        entries = renderer.entries
        for entry in range(first_entry, renderer.count):
            at = ENTRY_BYTES * entry
            x = (entries[at] | entries[at + 1] << 8) + right
            y = (entries[at + 2] | entries[at + 3] << 8) + down
            pack_into("2H", entries, at, x & 0xFFFF, y & 0xFFFF)
        if first_entry <= self._silver_entry < renderer.count:
            renderer.window[_REFLECTION_AT // 4] += right << 15
            renderer.window[_REFLECTION_AT // 4 + 1] += down << 15

    def recolour(self, mark: "tuple[int, int]", place: int, colour: int) -> None:
        """Change the colour of a kept fill or box, so many entries on from a mark."""
        pack_into("H", self.renderer.entries, ENTRY_BYTES * (mark[0] + place) + _ENTRY_COLOUR_AT, colour)

    def sprite(self, at: int, x: int, y: int) -> None:
        """A sprite that is in the store already."""
        memory = self.store.memory
        width = memory[at] | memory[at + 1] << 8
        height = memory[at + 2]
        stamp = memory[at + 4] | memory[at + 5] << 8
        palette = at + _SPRITE_HEADER_BYTES
        self._put(x - width // 2, y - height // 2, width, height, _SPRITE, stamp, palette >> 1, 0)

    def card(self) -> None:
        """In CARD_BANDS bands, from the top down, so that a veil need not send it all in one tick."""
        size = self.store.card_size
        height = size // CARD_BANDS
        self._card_entry = self.renderer.count
        for band in range(CARD_BANDS):
            # They overlap by a row, or a page that draws them at another scale would show seams.
            self._put(0, band * height, size, height + 1, CLEAR | _ON_CARD, 0, self.store.card or 0, 0)

    def veil(self, band: int, colour: int) -> None:
        """Mix a quarter of a colour into a band of the card as it was described, or nothing if it is 0."""
        at = ENTRY_BYTES * (self._card_entry + band) + _ENTRY_KIND_AT
        pack_into("2H", self.renderer.entries, at, CLEAR | _ON_CARD | (VEILED if colour else 0), colour)

    def spotlight(self, x: int, y: int, radius: int, colour: int) -> None:
        """A disc of the card with no veil, in a ring."""
        self.box(x, y, 2 * radius + 6, 2 * radius + 6, colour, radius + 3, PAINT | _ON_CARD)
        self.box(x, y, 2 * radius, 2 * radius, 0, radius, CLEAR | _ON_CARD)

    def slab(
        self, kind: int, x: int, y: int, angle: int, reach: int, back: int, front: int, colour: int
    ) -> None:
        """A turned rectangle on the card, placed like a mirror whose line has its middle at x, y.

        It runs `reach` each way along the line, and from `back` to `front` in the direction of
        `angle`. `kind` is PAINT for `colour`, CLEAR for the card itself, or SILVER for the card's
        reflection in the line, with `colour` wherever that looks past the card's edge. VEILED
        mixes a quarter of `colour` into either of those. A scene may have only one SILVER slab.
        """
        at = self.store.top
        key = self._outline(angle, reach, back, front)
        self._put_outlined(at, x, y, kind | _ON_CARD, colour, key % _STAMPS)
        if kind & 3 == SILVER:
            self._silver_entry = self.renderer.count - 1
            u_across = -sine(2 * angle + 90)
            v_across = -sine(2 * angle)
            column = self._first_centre(at)
            row = self._first_centre(at + 2)
            u = (x << 15) + u_across * column + v_across * row
            v = (y << 15) + v_across * column - u_across * row
            pack_into("4i", self.renderer.window, _REFLECTION_AT, u, v, 2 * u_across, 2 * v_across)

    def frame(self, name: str, x: int, y: int, angle: int, reach: int, back: int, front: int) -> None:
        """A hollow picture on the card, placed like a slab with its top at `front`.

        Its corners keep their size, and its middle row and column are stretched to fit.
        """
        self._turn(name, x, y, angle, reach, back, front, _ON_CARD)

    def turned(self, name: str, x: int, y: int, angle: int, width: int, height: int) -> None:
        """A symmetric square picture at any size, centred on x and y, and turned clockwise."""
        self._turn(name, x, y, (angle - 90) % 360, width >> 1, -height >> 1, height >> 1, 0)

    def _turn(
        self, name: str, x: int, y: int, angle: int, reach: int, back: int, front: int, framed: int
    ) -> None:
        store = self.store
        memory = store.memory
        sprite = store.sprite(name)
        at = store.top
        stamp = memory[sprite + 4] | memory[sprite + 5] << 8
        key = self._outline(angle, reach, back, front)
        if stamp != memory[at + _MAPPED_STAMP_AT] | memory[at + _MAPPED_STAMP_AT + 1] << 8:
            columns = memory[sprite]
            rows = memory[sprite + 2]
            if framed:
                u_scale = v_scale = _FRAME_SCALE << 8
                shift = columns - _FRAME_SCALE * reach
                stretch = _FRAME_SCALE * (front - back) - rows
            else:
                u_scale = (rows << 7) // reach
                v_scale = (rows << 8) // (front - back)
                shift = columns - (rows >> 1)  # a sprite may be the right half alone
                stretch = 0
            # Each step is for half a pixel, as are the column and row of the first pixel's centre.
            u_across = -sine(angle) * u_scale >> 8
            u_down = sine(angle + 90) * u_scale >> 8
            v_across = -sine(angle + 90) * v_scale >> 8
            v_down = -sine(angle) * v_scale >> 8
            column = self._first_centre(at)
            row = self._first_centre(at + 2)
            u = u_across * column + u_down * row
            v = v_across * column + v_down * row + (front * v_scale << 7)
            at_map = at + _MAPPED_STAMP_AT
            pack_into("7i", memory, at_map, stamp, u, v, 2 * u_across, 2 * v_across, 2 * u_down, 2 * v_down)
            pack_into("3i", memory, at_map + 28, shift, rows >> 1, stretch)
        palette = sprite + _SPRITE_HEADER_BYTES
        self._put_outlined(at, x, y, _SPRITE | _TURNED | framed, (key + stamp) % _STAMPS, palette >> 1)

    def _first_centre(self, at: int) -> int:
        """An edge of an outline's box, as the centre of its first pixel, in half pixels from the pivot."""
        memory = self.store.memory
        return 2 * ((memory[at] | memory[at + 1] << 8) - _BOX_BIAS) + 1

    def _put_outlined(self, at: int, x: int, y: int, kind: int, colour: int, source: int) -> None:
        memory = self.store.memory
        x += (memory[at] | memory[at + 1] << 8) - _BOX_BIAS
        y += (memory[at + 2] | memory[at + 3] << 8) - _BOX_BIAS
        width = memory[at + 4] | memory[at + 5] << 8
        height = memory[at + 6] | memory[at + 7] << 8
        self._put(x, y, width, height, kind | _HAS_SPANS, colour, source, at + _SPANS_AT)

    def _put(
        self, x: int, y: int, width: int, height: int, kind: int, colour: int, source: int, spans: int
    ) -> None:
        renderer = self.renderer
        at = ENTRY_BYTES * renderer.count
        pack_into("2h6H", renderer.entries, at, x, y, width, height, kind, colour, source, spans >> 1)
        renderer.count += 1

    def _outline(self, angle: int, reach: int, back: int, front: int) -> int:
        """Have a slab's outline next on the shelf, and give its key there, which is unlike any box's."""
        store = self.store
        key = ~((((angle << 7) + reach << 7) - back << 7) + front)
        if store.holds(key):
            return key
        across = sine(angle + 90)
        down = sine(angle)
        left = (min(back * across, front * across) - reach * abs(down)) >> 14
        top = (min(back * down, front * down) - reach * abs(across)) >> 14
        width = (((front - back) * abs(across) + 2 * reach * abs(down)) >> 14) + 2
        height = (((front - back) * abs(down) + 2 * reach * abs(across)) >> 14) + 2
        at = store.top
        # A moving mirror takes the same room at every angle, so what stands after it can stay. No
        # diagonal is longer than the long side and half the short one.
        sides = 2 * reach + front - back
        rows = sides - min(2 * reach, front - back) // 2 + 2 if reach <= _MOVING_REACH else height
        store.reserve(key, _SPANS_AT + 4 * rows)
        pack_into("5H", store.memory, at, left + _BOX_BIAS, top + _BOX_BIAS, width, height, 0)
        # How far the first pixel's centre is in front of the line, and along it, times 2**15.
        ahead = across * (2 * left + 1) + down * (2 * top + 1)
        along = across * (2 * top + 1) - down * (2 * left + 1)
        across *= 2
        down *= 2
        reach <<= 15
        shape = self.renderer.shape
        pack_into("6i", shape, 0, at + _SPANS_AT, width, height, ahead - (back << 15), across, down)
        pack_into("6i", shape, 24, (front << 15) - 1 - ahead, -across, -down, reach + along, -down, across)
        pack_into("3i", shape, 48, reach - 1 - along, down, -across)
        self.renderer.cut_shape()
        return key

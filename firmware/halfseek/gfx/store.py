"""The one buffer that holds every pixel on show: a shelf of small things, then the large card.

A screen asks for the same things in the same order each time it describes itself, so the shelf
needs no allocator. It is filled from the start, and what already stands in the right place is not
loaded again. A page with no card on it may run on over the card, which is then loaded anew.
"""

from struct import pack_into

from halfseek.gfx.halves import Half, read_halves
from halfseek.gfx.pack import Pack
from halfseek.portable import const

_SHELF_BYTES = const(16 * 1024)
_STRIPS_BYTES = const(2 * 3900)  # between draws, the packs borrow them to decode in
_CARD_SIZES = const((240, 204, 180))
_PALETTE_BYTES = const(512)
_FIRST_COLOUR = const(4)
_MAX_THINGS = const(66)  # `make mash` reports the most that it has seen


class Store:
    # Set once they have been checked. Without them, only shapes and plain text can be drawn.
    deck: Pack
    interface: Pack

    def __init__(self, shelf_bytes: int, card_size: int, strips: memoryview) -> None:
        """`strips` is where the renderer composes. Between draws, the packs borrow it."""
        self.strips = strips
        self.memory = bytearray(shelf_bytes + _PALETTE_BYTES + card_size * card_size)
        self.card_size = card_size
        self.card_at = shelf_bytes
        self.card: "int | None" = None
        self.halves: "list[Half]" = []
        # Thing n has _keys[n], and stood from _starts[n] to _ends[n] when it was last asked for.
        self._keys: "list[object]" = [None] * _MAX_THINGS
        self._starts = [0] * _MAX_THINGS
        self._ends = [0] * _MAX_THINGS
        self.things = self._intact = 0
        self.top = 0
        self._loads = 0

    def forget(self) -> None:
        for index in range(_MAX_THINGS):
            self._keys[index] = None  # a key may be a screen's own object, and would keep its code loaded
        self.things = 0

    def rewind(self, things: int) -> None:
        """Keep only the first `things`; what is asked for next stands after them."""
        self._intact = self.things  # any beyond those of the last time may have been written over
        self.skip_to(things)

    def skip_to(self, things: int) -> None:
        """Go on after so many things, which the caller knows to be in their places."""
        self.things = things
        self.top = self._ends[things - 1] if things else 0

    def holds(self, key: object) -> bool:
        """Step over the next thing if it is the one wanted."""
        index = self.things
        if index >= self._intact or self._keys[index] != key or self._starts[index] != self.top:
            return False
        self.things = index + 1
        self.top = self._ends[index]
        return True

    def reserve(self, key: object, size: int) -> None:
        """Make room for the next thing, which the caller then writes at the old `top`."""
        index = self.things
        end = self.top + size + (-size & 3)  # a word that is out of line would fault its load
        if end > len(self.memory):
            raise ValueError("the page does not fit the store")
        if end > self.card_at:
            self.card = None
        self._keys[index] = key
        self._starts[index] = self.top
        self._ends[index] = self.top = end
        self.things = index + 1

    def sprite(self, name: str, pack: "Pack | None" = None) -> int:
        """Give the sprite's place in `memory`. A mode with a pack of its own names it."""
        start = self.top
        if not self.holds(name):
            of_deck = name.startswith("item/") or name.startswith("half/") or name.startswith("name/")
            pack = pack or (self.deck if of_deck else self.interface)
            size = pack.need(name)
            self.reserve(name, size)
            pack.read_into(memoryview(self.memory)[start : start + size])
            pack_into("<H", self.memory, start + _FIRST_COLOUR, self.new_stamp())
        return start

    def new_stamp(self) -> int:
        """A serial number, for the place of a sprite's colour 0, which is never drawn.

        It tells the renderer that these are new pixels, though they stand where the old ones did.
        """
        self._loads = self._loads % 0xFFFF + 1
        return self._loads

    def load_card(self, card: int) -> None:
        if card != self.card:
            if self.top > self.card_at:
                self.forget()
            deck = self.deck
            self.halves = read_halves(deck.read("halves/%d/%d" % (self.card_size, card)))
            deck.need("card/%d/%d" % (self.card_size, card))
            deck.read_into(memoryview(self.memory)[self.card_at :])
            self.card = card

    def drop_card(self) -> None:
        """Have the card fetched again when it is next wanted."""
        self.card = None

    def repaint_card(self, name: str) -> None:
        """Put another picture of the deck in the card's place, if it has one of that name."""
        if self.deck.find(name):
            self.deck.read_into(memoryview(self.memory)[self.card_at :])


def open_store(folder: str, panel_width: int, frugal: bool = False) -> Store:
    """Check the packs in a folder, and take the large buffers. `frugal` halves the strips."""
    strips = memoryview(bytearray(_STRIPS_BYTES // 2 if frugal else _STRIPS_BYTES))
    deck = Pack(folder + "deck.pack", strips)
    # The largest that leave room for the market. The installer brings smaller ones to a small heap.
    sizes = [size for size in _CARD_SIZES if size < panel_width and deck.find("card/%d/0" % size)]
    store = Store(_SHELF_BYTES, sizes[0] if sizes else _CARD_SIZES[1], strips)
    store.deck = deck
    store.interface = Pack(folder + "ui.pack", strips)
    return store

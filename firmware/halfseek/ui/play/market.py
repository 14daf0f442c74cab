"""The market beside the large card: twelve small cards, the player's own cell, and the cursor."""

from halfseek.game.table import NONE, SLOTS
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP
from halfseek.portable import const
from halfseek.ui.colours import DUSK, SUN, WHITE
from halfseek.ui.screen import step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene

HOME = SLOTS  # the animal's cell comes after the slots

_PITCH = const(32)
_CELL = const(31)
HOME_PX = const(48)  # the height of the animal's cell, and its width on a narrow panel
# Where the first push up, down, left and right leads: into the thick of the cards, so that none is
# more than three pushes away.
_NARROW_DOORS = const((3, 0, 8, 11))
_WIDE_DOORS = const((6, 0, 4, 7))


class Market:
    """`cells` has the middle of each slot and of HOME. `cursor` is one of those, or None while searching."""

    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self.narrow = scene.width < 320
        if self.narrow:
            self.cells = [(223, 16 + _PITCH * slot) for slot in range(6)]
            self.cells += [(176 - _PITCH * slot, 223) for slot in range(6)] + [(216, 216)]
        else:
            x = (scene.store.card_size + scene.width) // 2
            self.cells = [(x - 19 + 38 * (slot % 2), 16 + _PITCH * (slot // 2)) for slot in range(SLOTS)]
            self.cells.append((x, 216))
        self.home_width = HOME_PX if self.narrow else scene.width - scene.store.card_size - 4
        self.items = bytes((NONE,)) * SLOTS
        self.cursor: "int | None" = None
        self.swaps = False  # whether cards change one by one, for which empty slots take room on the shelf
        self._pictures = scene.mark()

    def chosen_item(self) -> int:
        return NONE if self.cursor is None or self.cursor == HOME else self.items[self.cursor]

    def lay(self, items: bytes, on_show: bool) -> None:
        """Describing the whole desk takes more than a frame, so a market `on_show` changes just its cells."""
        old = self.items
        chosen = self.chosen_item()
        self.items = items
        if chosen != self.chosen_item():
            self.cursor = HOME
        for slot in range(SLOTS if on_show else 0):
            if items[slot] != old[slot]:
                self._scene.recolour(self._pictures, slot - SLOTS, DUSK if items[slot] == NONE else WHITE)
                self._scene.swap(self._pictures, slot, *self._picture(slot))

    def describe(self, scene: "Scene") -> None:
        """The small cards. HOME is for the `Race` to fill."""
        for slot in range(SLOTS):
            x, y = self.cells[slot]
            colour = DUSK if self.items[slot] == NONE else WHITE
            if self.narrow and slot >= 6:
                scene.box(x, y, _CELL, 34, colour, 4)
            else:
                scene.box(x, y, 34 if self.narrow else 37, _CELL, colour, 4)
        self._pictures = scene.mark()
        for slot in range(SLOTS):
            if self.swaps or self.items[slot] != NONE:
                scene.picture(*self._picture(slot))

    def describe_cursor(self, scene: "Scene", cursor: int, colour: int = SUN) -> None:
        x, y = self.cells[cursor]
        scene.fill(x - 20, y - 20, 40, 5, colour)
        scene.fill(x - 20, y + 15, 40, 5, colour)
        scene.fill(x - 20, y - 20, 5, 40, colour)
        scene.fill(x + 15, y - 20, 5, 40, colour)

    def _picture(self, slot: int) -> "tuple[str, int, int]":
        """An empty slot has one too, off the panel, which keeps the place of the next."""
        x, y = self.cells[slot]
        return (
            ("item/32/0", x, -_PITCH) if self.items[slot] == NONE else ("item/32/%d" % self.items[slot], x, y)
        )


def step_market(cells: "list[tuple[int, int]]", cursor: int, stepped: int) -> int:
    """The cell that a push of the stick leads to."""
    if cursor == HOME:
        doors = _NARROW_DOORS if cells[0][0] == cells[1][0] else _WIDE_DOORS
        for way, door in zip((UP, DOWN, LEFT, RIGHT), doors):
            if stepped & way:
                return door
    return step_cursor(cells, cursor, stepped)


def describe_small_card(scene: "Scene", item: int, x: int, y: int, colour: int) -> None:
    """One of the market's cards, held up large. NONE gives an empty one."""
    scene.box(x, y, 72, 72, colour, 10)
    scene.box(x, y, 64, 64, WHITE, 7)
    if item != NONE:
        scene.picture("item/58/%d" % item, x, y)

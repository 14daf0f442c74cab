"""The market beside the large card: twelve small cards, the player's own cell, and the cursor."""

from halfseek.game.table import NONE, SLOTS
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, DUSK, SUN, WHITE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene

HOME = SLOTS  # the animal's cell comes after the slots

_PITCH = const(34)
_CELL = const(33)


class Market:
    """`cells` has the middle of each slot and of HOME. `cursor` is one of those, or None while searching."""

    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self.narrow = scene.width < 320
        if self.narrow:
            self.cells = [(223, 17 + _PITCH * slot) for slot in range(6)]
            self.cells += [(187 - _PITCH * slot, 223) for slot in range(6)] + [(223, 223)]
        else:
            x = (scene.store.card_size + scene.width) // 2
            self.cells = [(x - 19 + 39 * (slot % 2), 17 + _PITCH * (slot // 2)) for slot in range(SLOTS)]
            self.cells.append((x, 222))
        self.items = bytes((NONE,)) * SLOTS
        self.cursor: "int | None" = None
        self._pictures = scene.mark()

    def chosen_item(self) -> int:
        return NONE if self.cursor is None or self.cursor == HOME else self.items[self.cursor]

    def lay(self, items: bytes, on_show: bool) -> bool:
        """Change the cards, and say whether the market must be described again.

        Describing the whole desk takes half a frame, so a refill that is `on_show` changes just its cell.
        """
        old = self.items
        chosen = self.chosen_item()
        self.items = items
        if chosen != self.chosen_item():
            self.cursor = HOME
        if not on_show or NONE in items + old:
            return True
        for slot in range(SLOTS):
            if items[slot] != old[slot]:
                self._scene.swap(self._pictures, slot, "item/32/%d" % items[slot], *self.cells[slot])
        return False

    def describe(self, scene: "Scene", animal: int, mood: str, score: int, target: int) -> None:
        for slot in range(SLOTS):
            x, y = self.cells[slot]
            scene.box(x, y, _CELL, _CELL, DUSK if self.items[slot] == NONE else WHITE, 4)
        self._pictures = scene.mark()
        for slot in range(SLOTS):
            if self.items[slot] != NONE:
                scene.picture("item/32/%d" % self.items[slot], *self.cells[slot])
        x, y = self.cells[HOME]
        face = "animal%d-%s/22" % (animal, mood)
        if self.narrow:
            scene.box(x, y, _CELL, 34, CREAM, 4)
            scene.picture(face, x, y - 5)
            _describe_pips(scene, x - 12, y + 8, 6, 6, score, target)
        else:
            scene.box(x, y, 72, 34, CREAM, 4)
            scene.picture(face, x - 24, y)
            _describe_pips(scene, x - 7, y - 6, 9, 12, score, target)

    def describe_cursor(self, scene: "Scene", cursor: int) -> None:
        x, y = self.cells[cursor]
        reach = 40 if cursor == HOME and not self.narrow else 20
        scene.fill(x - reach, y - 20, 2 * reach, 5, SUN)
        scene.fill(x - reach, y + 15, 2 * reach, 5, SUN)
        scene.fill(x - reach, y - 20, 5, 40, SUN)
        scene.fill(x + reach - 5, y - 20, 5, 40, SUN)


def describe_small_card(scene: "Scene", item: int, x: int, y: int, colour: int) -> None:
    """One of the market's cards, held up large. NONE gives an empty one."""
    scene.box(x, y, 72, 72, colour, 10)
    scene.box(x, y, 64, 64, WHITE, 7)
    if item != NONE:
        scene.picture("item/58/%d" % item, x, y)


def _describe_pips(scene: "Scene", x: int, y: int, across: int, down: int, score: int, target: int) -> None:
    """A won card is a large pip and one still to win is a dot, so colour is not the only sign."""
    if target <= 5:
        y += down // 2
    for pip in range(target):
        pip_x = x + across * (pip % 5)
        pip_y = y + down * (pip // 5)
        if pip < score:
            scene.box(pip_x, pip_y, across - 1, across - 1, BERRY, (across - 1) // 2)
        else:
            scene.fill(pip_x - 1, pip_y - 1, across // 3, across // 3, DUSK)

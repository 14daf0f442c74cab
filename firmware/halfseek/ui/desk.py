"""A player's desk: the large card, the mirror, the market, and the two steps of a claim.

It knows no rules. A game, the lesson and free play each say what lies on it, and what `claim` does.
"""

from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, DUSK, PLUM, SUN, WHITE
from halfseek.ui.mirror import HELPED, SLIDE, Mirror
from halfseek.ui.screen import CLICK, SHRUG, Screen, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

SEARCHING = const(-1)
HOME = const(12)  # the animal's cell, after the market's twelve

_NONE = const(255)
_PITCH = const(34)
_CELL = const(33)
_CURTAINS = const(6)
_WIGGLE_TICKS = const(16)
_GLINT_TICKS = const(14)
_SETTLED = const(b"E1A2")


class Desk(Screen):
    """`cursor` is SEARCHING, or while matching a slot of the market or HOME.

    Setting `mirror` to None asks for a fresh one.
    """

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.size = app.scene.store.card_size
        self._narrow = self.size < 240
        if self._narrow:
            self.cells = [(223, 17 + _PITCH * slot) for slot in range(6)]
            self.cells += [(187 - _PITCH * slot, 223) for slot in range(6)] + [(223, 223)]
        else:
            self.cells = [(261 + 39 * (slot & 1), 17 + _PITCH * (slot >> 1)) for slot in range(12)]
            self.cells.append((280, 222))
        self.market = bytes((_NONE,)) * HOME
        self.mode = SLIDE
        self.silvered = True
        self.proving = False  # clear glass reflects while it stays where a claim was made
        self.mirror: "Mirror | None" = None
        self.cursor = SEARCHING
        self._card = -1
        self.face_up = self._prompt_a = False
        self._market_mark = self._curtains = self._wiggle_ticks = self._glint_ticks = 0

    def claim(self, item: int) -> None:
        raise NotImplementedError

    def invites(self, item: int) -> bool:
        """Whether the card under the cursor is shown with the key that claims it."""
        return True

    def lay_card(self, card: int, face_up: bool = True) -> None:
        """Call it every tick. A card is fetched even face down, so that all cards can turn together."""
        store = self.app.scene.store
        if card != self._card:
            self._card = card
            self.mirror = None
        if card != store.card or face_up != self.face_up:
            store.load_card(card)
            self._curtains = _CURTAINS if face_up and not self.face_up else 0
            self.face_up = face_up
            self.changed = True
        elif self._curtains:
            self._curtains -= 1
            self.moved = True
        if not (self.mirror and face_up):
            self.cursor = SEARCHING
        if not self.mirror:
            self.mirror = Mirror(store, self.mode)

    def lay_market(self, market: bytes) -> None:
        """Describing the whole desk takes half a frame, so a refill changes just its own cell."""
        old = self.market
        self.market = market
        if market == old:
            return
        if 0 <= self.cursor < HOME and market[self.cursor] != old[self.cursor]:
            self.cursor = HOME
        self.moved = True
        self.changed |= _NONE in market + old
        for slot in range(0 if self.changed else HOME):
            if market[slot] != old[slot]:
                self.app.scene.swap(
                    self._market_mark + 0x101 * slot, "item/32/%d" % market[slot], *self.cells[slot]
                )

    def search(self, keys: "Keys") -> None:
        """Follow the keys, while searching or matching."""
        mirror = self.mirror
        assert mirror
        if self._wiggle_ticks or self._glint_ticks:
            self._wiggle_ticks = max(0, self._wiggle_ticks - 1)
            self._glint_ticks = max(0, self._glint_ticks - 1)
            self.moved = True
        if self.cursor != SEARCHING:
            self._match(keys)
        elif keys.pressed & A:
            self._found_it(mirror)
        elif mirror.steer(keys):
            self.moved = True
            self._glint_ticks = 0
            self.proving = False
            if mirror.half >= 0:
                slid_home = mirror.mode == SLIDE
                self._glint_ticks = _GLINT_TICKS * slid_home
                self._prompt_a = slid_home
                self.app.sound(_SETTLED if slid_home else CLICK)

    def refuse(self) -> None:
        self._wiggle_ticks = _WIGGLE_TICKS
        self.moved = True
        self.app.sound(SHRUG)

    def describe_card(self, scene: "Scene") -> None:
        if self.face_up:
            scene.card()
        else:
            scene.fill(0, 0, self.size, self.size, PLUM)
        scene.fill(self.size, 0, scene.width - self.size, 240, PLUM)
        scene.fill(0, self.size, self.size, 240 - self.size, PLUM)

    def describe_market(self, scene: "Scene", animal: int, mood: str, score: int, target: int) -> None:
        for slot in range(HOME):
            x, y = self.cells[slot]
            scene.box(x, y, _CELL, _CELL, DUSK if self.market[slot] == _NONE else WHITE, 4)
        self._market_mark = scene.mark()
        for slot in range(HOME):
            if self.market[slot] != _NONE:
                scene.picture("item/32/%d" % self.market[slot], *self.cells[slot])
        x, y = self.cells[HOME]
        narrow = self._narrow
        scene.box(x, y, _CELL if narrow else 72, 34, CREAM, 4)
        scene.picture("animal%d-%s/22" % (animal, mood), x if narrow else x - 24, y - 5 * narrow)
        # A won card is a large pip and one still to win is a dot, so colour is not the only sign.
        across, down = (6, 6) if narrow else (9, 12)
        x -= 12 if narrow else 7
        y += (8 if narrow else -6) + (down // 2 if target <= 5 else 0)
        for pip in range(target):
            pip_x = x + across * (pip % 5)
            pip_y = y + down * (pip // 5)
            if pip < score:
                scene.box(pip_x, pip_y, across - 1, across - 1, BERRY, across - 1 >> 1)
            else:
                scene.fill(pip_x - 1, pip_y - 1, across // 3, across // 3, DUSK)

    def animate(self, scene: "Scene") -> None:
        mirror = self.mirror
        if not mirror:
            return
        mirror.describe(
            scene, self.silvered or self.proving, (self._wiggle_ticks & 4) - 2 if self._wiggle_ticks else 0
        )
        # A card is turned by drawing its back aside, from the middle, a pair of strips a tick.
        for strip in range(self._curtains):
            width = self.size // (2 * _CURTAINS)
            scene.fill(strip * width, 0, width, self.size, PLUM)
            scene.fill(self.size - width - strip * width, 0, width, self.size, PLUM)
        if self._glint_ticks:
            mirror.adorn(scene, "sparkle/16", 2 * self._glint_ticks - _GLINT_TICKS, _GLINT_TICKS)
        if self._prompt_a and self.cursor == SEARCHING and mirror.half >= 0:
            mirror.adorn(scene, "key-a/28", -1, 1)
        if self.cursor == SEARCHING:
            return
        x, y = self.cells[self.cursor]
        reach = 40 if self.cursor == HOME and not self._narrow else 20
        scene.fill(x - reach, y - 20, 2 * reach, 5, SUN)
        scene.fill(x - reach, y + 15, 2 * reach, 5, SUN)
        scene.fill(x - reach, y - 20, 5, 40, SUN)
        scene.fill(x + reach - 5, y - 20, 5, 40, SUN)
        item = _NONE if self.cursor == HOME else self.market[self.cursor]
        zoom_x, zoom_y = mirror.beside(36)
        if item != _NONE:
            self.zoom(scene, item, zoom_x, zoom_y, SUN)
            if self.invites(item):
                scene.picture("key-a/28", zoom_x + 24, zoom_y + 26)
        elif self.cursor == HOME:
            # An empty card, with a stick on it: steer to the card that belongs here.
            self.zoom(scene, _NONE, zoom_x, zoom_y, SUN)
            scene.picture("stick/40", zoom_x, zoom_y)
            scene.picture("arrow-up/20", x, y - 24)
            if self._narrow:
                scene.picture("arrow-left/20", x - 24, y)

    def zoom(self, scene: "Scene", item: int, x: int, y: int, colour: int) -> None:
        scene.box(x, y, 72, 72, colour, 10)
        scene.box(x, y, 64, 64, WHITE, 7)
        if item != _NONE:
            scene.picture("item/58/%d" % item, x, y)

    def _found_it(self, mirror: Mirror) -> None:
        self.moved = True
        self._prompt_a = False
        if mirror.half < 0 and not mirror.settle():
            self.refuse()
        elif mirror.mode != HELPED:
            self.cursor = HOME
            self.app.sound(CLICK)
        elif mirror.item(mirror.half) in self.market:
            self.claim(mirror.item(mirror.half))
        else:
            self.refuse()

    def _match(self, keys: "Keys") -> None:
        cursor = self.cursor
        if keys.pressed & B or (keys.pressed & A and cursor == HOME):
            self.cursor = SEARCHING
        elif keys.pressed & A and self.market[cursor] != _NONE:
            self.cursor = SEARCHING
            self.claim(self.market[cursor])
        else:
            self.cursor = step_cursor(self.cells, cursor, keys.stepped)
        if self.cursor != cursor:
            self.moved = True
            self.app.sound(CLICK)

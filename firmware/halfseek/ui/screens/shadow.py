"""Where a shadow in the album leads: a card that hides its item. Making that whole wins it."""

from halfseek.game.table import NONE, SLOTS
from halfseek.gfx.halves import read_halves
from halfseek.hw.keys import B
from halfseek.portable import const
from halfseek.ui.colours import CREAM
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.market import HOME, HOME_PX
from halfseek.ui.screen import CLICK
from halfseek.ui.signposts import describe_key

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_SLOT = const(2)  # beside the card, on both screens
_HINT_TICKS = const(8 * 60)


class Shadow(Desk):
    def __init__(self, app: "App", item: int) -> None:
        super().__init__(app)
        self.mode = app.settings["mirror"]
        self._item = item
        _, self._number, self._half = max(self._hiding_places())
        self.lay_card(self._number)
        self.lay_market(bytes(item if slot == _SLOT else NONE for slot in range(SLOTS)))
        self.hints.first_ticks = self.hints.step_ticks = _HINT_TICKS
        self.hints.want(self._half)

    def update(self, keys: "Keys") -> None:
        if keys.pressed & B or (self.won and not self.alive):
            self.app.sound(CLICK)
            self.app.show("album", "item%d" % self._item)
        elif not self.won:
            self.search(keys)
        self.lay_card(self._number)

    def must_match(self) -> bool:
        return False

    def claim(self, item: int) -> None:
        self.app.saves.add_to_album(item)
        self.app.save_soon()
        self.won = bytes((item,))
        self.changed = True
        self.celebrate(self._half)

    def describe(self, scene: "Scene") -> None:
        self.describe_card(scene)
        x, y = self.market.cells[_SLOT]
        scene.box(x, y, 33, 33, CREAM, 4)
        scene.picture("item/32/%d" % self._item, x, y)
        x, y = self.market.cells[HOME]
        scene.box(x, y, self.market.home_width, HOME_PX, CREAM, 8)
        scene.picture("album/28", x, y)
        describe_key(scene, "b", "back", *((46, 222) if self.market.narrow else (x + 14, 168)))

    def _hiding_places(self) -> "list[tuple[int, int, int]]":
        """The length, the card and the number of each of the item's halves. The longest is the easiest."""
        table = self.app.node.table
        deck = self.app.scene.store.deck
        return [
            (half.length, card, number)
            for card in range(table.deck[1])
            if self._item in table.halves(card)
            for number, half in enumerate(read_halves(deck.read("halves/%d/%d" % (self.size, card))))
            if half.item == self._item
        ]


SCREEN = Shadow

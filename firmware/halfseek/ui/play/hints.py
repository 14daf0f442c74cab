"""Help after a long search: the Helped mirror's hint, or the first sight of a call."""

from halfseek.game.table import HELPED, REPLACE_USED, VOTED
from halfseek.gfx.halves import middle_of
from halfseek.portable import const
from halfseek.ui.colours import PLUM

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.ui.play.desk import Desk

_TIP_TICKS = const(8 * 60)
_HINT_TICKS = const(15 * 60)


class Hints:
    """`place` is where the hand points, if anywhere. `tip` is set while a call should be pointed out."""

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._search_ticks = 0
        self.place: "tuple[int, int] | None" = None
        self.tip = False

    def start_again(self) -> None:
        self._search_ticks = 0

    def tick(self) -> bool:
        """Count a tick of searching, and say whether more help has fallen due."""
        self._search_ticks += 1
        return self._search_ticks in (_TIP_TICKS, _HINT_TICKS)

    def choose(self, seat: int, call: str) -> None:
        app = self._desk.app
        table = app.node.table
        self.place = None
        self.tip = False
        if self._search_ticks < _TIP_TICKS:
            return
        card = table.card[seat]
        finds = table.finds(card)
        helped = self._desk.mode == HELPED
        if not finds:
            self.tip = (helped or not app.settings[call]) and not table.flags[seat] & (REPLACE_USED | VOTED)
        elif helped and self._search_ticks >= _HINT_TICKS and card == app.scene.store.card:
            self.place = middle_of(app.scene.store.halves[table.halves(card).index(bytes(finds[:1]))])

    def describe(self, scene: "Scene", call: str) -> None:
        desk = self._desk
        if self.place and desk.mirror:
            x, y = self.place
            scene.picture("hand/40", x + 14, y + 20 + desk.bob())
        elif self.tip and desk.market.cursor is None:
            x = desk.size // 2
            scene.box(x, 28, 88, 48, PLUM, 14)
            scene.picture("key-b/28", x - 22, 28)
            scene.picture(call + "/40", x + 18, 28)

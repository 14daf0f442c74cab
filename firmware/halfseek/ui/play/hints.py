"""Help that grows while a search goes on: the small card, then the region, then a ghost of the mirror."""

from halfseek.game.table import CUT_EDGE, SLIDE
from halfseek.gfx.halves import middle_of
from halfseek.portable import const
from halfseek.ui.colours import LEAF
from halfseek.ui.play.glass import describe_frame
from halfseek.ui.play.mirror import Mirror

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.gfx.scene import Scene

    Desk = Any  # which imports this module

SMALL_CARD = const(1)
REGION = const(2)
GHOST = const(3)


class Hints:
    """A desk ticks and describes its own. Whoever uses the desk says which half is wanted.

    `stage` is the help on show, or 0, and `shown` is the most that there has been in this search.
    The first comes after `first_ticks` of searching, and each next one `step_ticks` later.
    """

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self.first_ticks = 20 * 60
        self.step_ticks = 10 * 60
        self.half: "int | None" = None
        self.start_again()

    def start_again(self) -> None:
        self.search_ticks = self.stage = self.shown = 0
        self._desk.moved = True

    def want(self, half: "int | None") -> None:
        """Name a half of the card on the desk, or None for no hints. The search's clock runs on."""
        self.half = half
        if half is None:
            self.stage = 0
            return
        desk = self._desk
        halves = desk.app.scene.store.halves
        self._item = halves[half].item
        self._ghost: "Mirror | None" = None  # few searches come to that
        # The region is off centre, so that there is still something to find in it.
        x, y = middle_of(halves[half])
        self._x = x + (desk.size // 2 - x) // 5
        self._y = y + (desk.size // 2 - y) // 5

    def tick(self) -> None:
        self.search_ticks += 1
        overdue = self.search_ticks - self.first_ticks
        stage = 0 if self.half is None or overdue < 0 else min(GHOST, SMALL_CARD + overdue // self.step_ticks)
        if stage != self.stage:
            self.stage = stage
            self.shown = max(self.shown, stage)
            self._desk.moved = True
        if stage:
            self._desk.bob()

    def describe(self, scene: "Scene") -> None:
        """What lies beneath the mirror."""
        desk = self._desk
        assert desk.mirror
        searching = desk.market.cursor is None
        if searching and self.stage >= REGION:
            scene.spotlight(self._x, self._y, desk.size // 4, LEAF)
            desk.describe_marks(scene)
        if (
            searching
            and self.stage == GHOST
            and self.half is not None
            and (desk.mirror.half != self.half or desk.mirror.side != CUT_EDGE)
        ):
            if not self._ghost:
                self._ghost = Mirror(scene.store.halves, desk.size, SLIDE)
                self._ghost.rest_on(self.half, CUT_EDGE)
            describe_frame(scene, self._ghost, "mirror-ghost/24")
        for slot in range(len(desk.market.items)):
            if desk.market.items[slot] == self._item:
                desk.market.describe_cursor(scene, slot, LEAF)
                x, y = desk.market.cells[slot]
                if y > desk.size:
                    scene.picture("arrow-down/20", x, y - 34 + desk.bob())
                else:
                    scene.picture("arrow-right/20", x - 34 + desk.bob(), y)

"""What the players' moves look and sound like, on every screen.

An effect is drawn in front of the desk, and the keys work on beneath it.
"""

from halfseek.game.table import CUT_EDGE, MISTAKE, SLIDE, TAKE
from halfseek.hw.keys import A
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, PLUM, SUN, WHITE
from halfseek.ui.play.glass import describe_glass
from halfseek.ui.play.market import HOME, describe_small_card
from halfseek.ui.play.mirror import Mirror

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Event, Table
    from halfseek.gfx.scene import Scene
    from halfseek.ui.play.desk import Desk

WON = const(b"C2E2G2-1G5")
_LOST = const(b"e4d4c7")
_LATE = const(b"g2-1g3")
_RIVAL = const(b"g2C3")

_FLIGHT_TICKS = const(26)
_TAKE_OFF_TICK = const(7)
_TICKS = const(60)
_MISTAKE_TICKS = const(120)  # as long as the hold: time to compare the two pictures


def fly(scene: "Scene", item: int, start: "tuple[int, int]", end: "tuple[int, int]", ticks: int) -> None:
    """A small card on its way, swinging out over the large card."""
    if 0 <= ticks < _FLIGHT_TICKS:
        swing = ticks * (_FLIGHT_TICKS - ticks) // 3
        x = start[0] + (end[0] - start[0]) * ticks // _FLIGHT_TICKS - swing
        y = max(20, start[1] + (end[1] - start[1]) * ticks // _FLIGHT_TICKS - swing // 2)
        scene.box(x, y, 40, 40, SUN, 5)
        scene.fill(x - 17, y - 17, 34, 34, WHITE)
        scene.picture("item/32/%d" % item, x, y)


class Effect:
    """`proof` is the claimer's mirror, if the claim was made on the card that lies on this desk.

    `disturbed` says that the player has gone on searching meanwhile.
    """

    def __init__(self, desk: "Desk", table: "Table", event: "Event", my_seat: int) -> None:
        self.event = event
        self.took = event.kind == TAKE
        self.judged = event.kind in (TAKE, MISTAKE)
        self.mine = event.seat == my_seat
        self.disturbed = False
        self.proof = None
        self._desk = desk
        self._face = "animal%d-%s/22" % (table.animal[event.seat], "cheer" if self.took else "sulk")
        self._score = table.score[table.side[event.seat]]
        self._ticks = 0
        self._place = (38, 20)
        store = desk.app.scene.store
        if self.judged and event.card == store.card and (self.mine or not desk.silvered):
            self.proof = Mirror(store.halves, desk.size, SLIDE)
            self.proof.rest_on(event.half, event.side)
            self._place = self.proof.beside(36)
        elif self.mine and desk.mirror:
            self._place = desk.mirror.beside(36)
        tune = WON if self.took else _LOST if self.judged else _LATE
        desk.app.sound(tune if self.mine else _RIVAL)

    def tick(self, keys_held: int) -> bool:
        """Say whether there is more to show."""
        self._ticks += 1
        if keys_held & ~A:
            self.disturbed = True
        if self._ticks <= _FLIGHT_TICKS + _TAKE_OFF_TICK:
            self._desk.moved = True
        return self._ticks < (_MISTAKE_TICKS if self.mine and self.event.kind == MISTAKE else _TICKS)

    def describe(self, scene: "Scene") -> None:
        market = self._desk.market
        if self.took or not self.mine:
            self._describe_score(scene)
        elif not self.judged:
            scene.picture("late/40", *self._place)
        elif market.cursor is None:
            self._describe_mistake(scene)
        if self.took:
            end = market.cells[HOME] if self.mine else self._place
            fly(scene, self.event.item, market.cells[self.event.slot], end, self._ticks - _TAKE_OFF_TICK)

    def _describe_score(self, scene: "Scene") -> None:
        """A part a tick, so that fetching them from flash never makes the player's mirror stutter."""
        ticks = self._ticks
        x, y = self._place
        if self.proof and ticks > 1 and not self.mine:
            describe_glass(scene, self.proof, True)
        if ticks > 2:
            scene.box(x, y, 70, 34, PLUM, 6)
            scene.fill(x - 32, y - 14, 64, 28, CREAM)
        if ticks > 3:
            scene.picture(self._face, x - 16, y)
        if ticks > 5 and self.judged:
            self._desk.number(self._score, x + 14, y)
        elif ticks > 5:
            scene.picture("leave/28", x + 14, y)
        if self.mine:
            scene.picture("tick/40", x, y - 32 if y > 52 else y + 36)
            x, y = self._desk.market.cells[self.event.slot]
            scene.picture("sparkle/16", x - 12, y - 10)

    def _describe_mistake(self, scene: "Scene") -> None:
        proof = self.proof
        size = self._desk.size
        x, y = self._place
        if proof and proof.side == CUT_EDGE:
            # What the mirror made, beside what was claimed, and clear of the half itself.
            x = size // 2 + 46
            y = 42 if 2 * proof.y > size else size - 42
            describe_small_card(scene, proof.halves[self.event.half].item, x - 92, y, BERRY)
        describe_small_card(scene, self.event.item, x, y, BERRY)
        scene.picture("cross/40", x - 46 if x > 66 else x + 46, y)

"""What the players' moves look and sound like, on every screen.

An effect is drawn in front of the desk, and the keys work on beneath it.
"""

from halfseek.game.table import MISTAKE, SLIDE, TAKE
from halfseek.gfx.part import Part
from halfseek.portable import const
from halfseek.ui.colours import BERRY, WHITE
from halfseek.ui.play.glass import describe_glass
from halfseek.ui.play.market import HOME, describe_small_card
from halfseek.ui.play.mirror import Mirror

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Event
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.play.desk import Desk

_PROVED = const(b"C2E2G2-1G5")
_LOST = const(b"e4d4c7")
_LATE = const(b"g2-1g3")
_RIVAL = const(b"g2C3")

# A rival's card starts once the market and the race have had a tick each, so that no frame is late.
_TAKE_OFF_TICK = const(4)
_TICKS = const(40)
_OWN_PROOF_TICKS = const(50)
_LONG_TICKS = const(120)  # as long as the hold: time to compare two pictures, or to enjoy one


class Effect:
    """`proof` is the claimer's mirror, if the claim was made on the card that lies on this desk.

    `disturbed` says that the player has gone on searching meanwhile.
    """

    def __init__(self, desk: "Desk", event: "Event", mine: bool, face: str) -> None:
        self.event = event
        self.took = event.kind == TAKE
        self.judged = event.kind in (TAKE, MISTAKE)
        self.mine = mine
        self.disturbed = not mine and bool(desk.app.device.keys.held)
        self.proof = None
        self._desk = desk
        self._face = face
        self._onlooker = Part()
        self._small_card = Part()
        self.ticks = 0
        self._last_tick = _TICKS
        mirror = desk.mirror
        store = desk.app.scene.store
        if self.judged and event.card == store.card and (mine or not desk.silvered):
            self.proof = mirror = Mirror(store.halves, desk.size, SLIDE)
            mirror.rest_on(event.half, event.side)
            self._last_tick = _LONG_TICKS
            if mine and self.took:
                self._last_tick = 1 if desk.silvered else _OWN_PROOF_TICKS
        self._place = mirror.beside(36) if mirror and mine else desk.market.cells[HOME]
        tune = _PROVED if self.took else _LOST if self.judged else _LATE
        desk.app.sound(tune if mine else _RIVAL)

    def tick(self, keys: "Keys") -> bool:
        """Say whether there is more to show. The player's own find ends with its motion, or at a press."""
        desk = self._desk
        self.ticks += 1
        if keys.pressed or keys.push_x or keys.push_y:
            self.disturbed = True
        if self.ticks <= _TICKS:
            desk.moved = True
        if not (self.mine and self.took and self.proof):
            return self.ticks < self._last_tick
        if self.ticks == self._last_tick:
            desk.celebrate(self.event.half)
        return not self.disturbed and (self.ticks < self._last_tick or bool(desk.alive))

    def describe(self, scene: "Scene") -> None:
        market = self._desk.market
        x, y = self._place
        if self.mine and not self.judged:
            scene.picture("late/40", x, y)
        elif self.mine and not self.took:
            if market.cursor is None:
                describe_small_card(scene, self.event.item, x, y, BERRY)
                scene.picture("cross/40", x + 22, y + 22)
        elif not self.mine and market.cursor is None and not self._desk.notice_ticks:
            if self.proof:
                describe_glass(scene, self.proof, True, 0, not self.disturbed)
                # The claimer looks on from the market, where no half can be covered.
                if self._onlooker.begin(scene, None):
                    self._desk.face(self._face, *market.cells[min(self.event.slot, HOME)])
                    self._onlooker.end(scene)
            ticks = self.ticks - _TAKE_OFF_TICK
            if self.took and 0 <= ticks < _TICKS - _TAKE_OFF_TICK:
                # The small card slides down the market and into the race, clear of the large card.
                x, y = market.cells[self.event.slot]
                end_x, end_y = market.cells[HOME]
                gone = 256 * ticks * ticks // ((_TICKS - _TAKE_OFF_TICK) * (_TICKS - _TAKE_OFF_TICK))
                x += (end_x - x) * gone >> 8
                y += (end_y - y) * gone >> 8
                if self._small_card.begin(scene, None, x, y):
                    scene.box(x, y, 38, 38, BERRY, 6)
                    scene.fill(x - 16, y - 16, 32, 32, WHITE)
                    scene.picture("item/32/%d" % self.event.item, x, y)
                    self._small_card.end(scene)

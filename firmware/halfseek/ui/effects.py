"""What the players' moves look and sound like: a claim, on every screen, and a rival's vote or approach.

An effect is drawn in front of the desk, and the keys work on beneath it.
"""

from halfseek.game.table import MISTAKE, NONE, TAKE, VOTED
from halfseek.hw.keys import A
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, PLUM, SUN, WHITE
from halfseek.ui.desk import HOME
from halfseek.ui.mirror import SLIDE, Mirror

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Event, Table
    from halfseek.gfx.scene import Scene
    from halfseek.ui.desk import Desk

WON = const(b"C2E2G2-1G5")
_LOST = const(b"e4d4c7")
_LATE = const(b"g2-1g3")
_RIVAL = const(b"g2C3")

_CLOSING_IN = const(2)
_FLIGHT_TICKS = const(26)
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


def describe_rivals(desk: "Desk", scene: "Scene", table: "Table", my_seat: int) -> None:
    """Who has voted "nothing here", and the bot that is nearest to a claim."""
    x = 16
    nearest = my_seat
    for seat in table.seats:
        if table.flags[seat] & VOTED:
            if x == 16:
                scene.box(x, desk.size - 18, 26, 26, SUN, 10)
                scene.picture("nothing/16", x, desk.size - 18)
            x += 28
            scene.box(x, desk.size - 18, 26, 26, CREAM, 10)
            scene.picture("animal%d-calm/22" % table.animal[seat], x, desk.size - 18)
        if table.near[seat] > table.near[nearest]:
            nearest = seat
    if table.near[nearest] >= _CLOSING_IN:
        # On a shared card its goal would give a find away, so there it heads for the corner.
        slot = table.slot_of(table.wish[nearest]) if desk.silvered else NONE
        x, y = desk.cells[min(slot, HOME)]
        last_step = table.near[nearest] > _CLOSING_IN
        edge = desk.size - (10 if last_step else 34)
        desk.face(table.animal[nearest], "cheer" if last_step else "calm", min(x, edge), min(y, edge))


class Effect:
    """`proof` is the claimer's mirror, if the claim was made on the card that lies on this desk.

    `disturbed` says that the player has gone on searching meanwhile.
    """

    def __init__(self, desk: "Desk", table: "Table", event: "Event", my_seat: int) -> None:
        self.kind, seat, self._item, self._slot, self.card, half, side, _ = event
        self._desk = desk
        self._face = "animal%d-%s/22" % (table.animal[seat], "cheer" if self.kind == TAKE else "sulk")
        self._score = table.score[table.side[seat]]
        self.mine = mine = seat == my_seat
        self._ticks = self.disturbed = 0
        self.proof = None
        self._place = (38, 20)
        store = desk.app.scene.store
        if self.kind <= MISTAKE and self.card == store.card and (mine or not desk.silvered):
            self.proof = proof = Mirror(store, SLIDE)
            proof.rest_on(half, side)
            self._place = proof.beside(36)
        elif mine and desk.mirror:
            self._place = desk.mirror.beside(36)
        tune = WON if self.kind == TAKE else _LOST if self.kind == MISTAKE else _LATE
        desk.app.sound(tune if mine else _RIVAL)

    def tick(self, keys_held: int) -> bool:
        """Say whether there is more to show."""
        self._ticks += 1
        self.disturbed |= keys_held & ~A
        if self._ticks <= _FLIGHT_TICKS + 7:
            self._desk.moved = True
        return self._ticks < (_MISTAKE_TICKS if self.mine and self.kind == MISTAKE else _TICKS)

    def describe(self, scene: "Scene") -> None:
        desk = self._desk
        proof = self.proof
        ticks = self._ticks
        x, y = self._place
        if self.kind == TAKE or not self.mine:
            # A part a tick, so that fetching them from flash never makes the player's mirror stutter.
            if proof and ticks > 1 and not self.mine:
                proof.describe(scene, True)
            if ticks > 2:
                scene.box(x, y, 70, 34, PLUM, 6)
                scene.fill(x - 32, y - 14, 64, 28, CREAM)
            if ticks > 3:
                scene.picture(self._face, x - 16, y)
            if ticks > 5 and self.kind <= MISTAKE:
                desk.number(self._score, x + 14, y)
            elif ticks > 5:
                scene.picture("leave/28", x + 14, y)
            if self.mine:
                scene.picture("tick/40", x, y - 32 if y > 52 else y + 36)
                scene.picture("sparkle/16", desk.cells[self._slot][0] - 12, desk.cells[self._slot][1] - 10)
        elif self.kind != MISTAKE:
            scene.picture("late/40", x, y)
        elif desk.cursor < 0:
            if proof and not proof.side:
                # What the mirror made, beside what was claimed, and clear of the half itself.
                x = desk.size // 2 + 46
                y = 42 if 2 * proof.y > desk.size else desk.size - 42
                desk.zoom(scene, proof.item(proof.half), x - 92, y, BERRY)
            desk.zoom(scene, self._item, x, y, BERRY)
            scene.picture("cross/40", x - 46 if x > 66 else x + 46, y)
        if self.kind == TAKE:
            fly(
                scene,
                self._item,
                desk.cells[self._slot],
                desk.cells[HOME] if self.mine else (x, y),
                ticks - 7,
            )

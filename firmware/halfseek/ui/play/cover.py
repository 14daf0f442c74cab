"""The back of the large card, which says why play is not going on."""

from collections import namedtuple

from halfseek.game.table import DEAD_END, DEALING, PASS_AND_PLAY, PAUSED, PLAYING, REPLACE
from halfseek.link.node import BROKEN_RING, FINE
from halfseek.portable import const
from halfseek.ui.colours import CREAM, LEAF, SUN, WHITE
from halfseek.ui.screen import face_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Event
    from halfseek.gfx.scene import Scene
    from halfseek.link.node import Node
    from halfseek.ui.play.desk import Desk

# `face` is who caused it, or None. `key` is the picture of the key that leads on, if one does.
Reason = namedtuple("Reason", ("picture", "caption", "face", "key"))

_NOTICE_TICKS = const(60)
_DEAD_END_TICKS = const(130)
_BEATS_A_PX = const(10)  # of the bar that shows how long lost friends' seats will wait
_INSET = const(4)
_BORDER = const(4)


class Cover:
    """`reason` is the most pressing one, or None while the card lies face up."""

    def __init__(self, node: "Node") -> None:
        self._node = node
        self.reason: "Reason | None" = None
        self._notice: "Reason | None" = None
        self._notice_ticks = self._patience_px = 0
        self._turn: "int | None" = None
        self._handing_over = False

    def announce_new_cards(self, event: "Event") -> None:
        self._notice_ticks = _NOTICE_TICKS
        if event.kind == DEAD_END:
            self._notice = Reason("deadend/96", "deadend", None, "")
            self._notice_ticks = _DEAD_END_TICKS
        elif event.kind == REPLACE:
            self._notice = Reason("replace/52", "replace", face_of(self._node.table, event.seat), "")
        else:
            self._notice = Reason("nothing/52", "nothing", None, "")

    def tick(self) -> bool:
        """Say whether a notice has just run out, or the wait for lost friends has moved on."""
        if self._node.status != FINE:
            before = self._patience_px
            self._patience_px = (self._node.patience_beats + _BEATS_A_PX - 1) // _BEATS_A_PX
            if self._patience_px != before:
                return True
        if not self._notice:
            return False
        self._notice_ticks -= 1
        if not self._notice_ticks:
            self._notice = None
        return not self._notice

    def hand_over(self) -> None:
        """In Pass and play the clock stops while the handheld changes hands."""
        node = self._node
        table = node.table
        if table.phase == PLAYING:
            self._handing_over = False
        if table.rules & PASS_AND_PLAY and not node.linked and table.phase in (PLAYING, PAUSED):
            if self._turn != table.turn:
                self._handing_over = True
                node.pause()
            self._turn = table.turn

    def choose_reason(self, seat: int, claim_on_show: bool) -> None:
        node = self._node
        table = node.table
        mine = table.turn == seat
        self.reason = None
        if node.status != FINE:
            name = "cable" if node.status == BROKEN_RING else "search"
            caption, key = (name, "key-b/28") if node.patience_beats else ("play-on", "key-a/28")
            self.reason = Reason(name + "/96", caption, None, key)
        elif table.phase == DEALING:
            self.reason = Reason("emblem/96", "", None, "")
        elif self._notice:
            self.reason = self._notice
        elif table.phase == PAUSED and not self._handing_over:
            self.reason = Reason("pause/52", "paused", face_of(table, table.paused_by), "key-a/28")
        elif table.rules & PASS_AND_PLAY and not claim_on_show and (self._handing_over or not mine):
            face = face_of(table, table.turn, "cheer") + "/96"
            self.reason = (
                Reason(face, "your-turn", None, "key-a/28") if mine else Reason(face, "waiting", None, "")
            )

    def describe(self, desk: "Desk", scene: "Scene", drop: int, countdown: int) -> None:
        """`drop` is how far above its place a card that is being dealt still is."""
        assert self.reason
        picture, caption, face, key = self.reason
        x = desk.size // 2
        y = x - drop
        side = desk.size - 2 * _INSET
        for edge in (_INSET, desk.size - _INSET - _BORDER):
            scene.fill(_INSET, edge - drop, side, _BORDER, CREAM)
            scene.fill(edge, _INSET - drop, _BORDER, side, CREAM)
        for corner in range(4):
            scene.box(x + (x - 18) * (corner % 2 * 2 - 1), y + (x - 18) * (corner // 2 * 2 - 1), 8, 8, SUN, 4)
        node = self._node
        sign_x = x
        if node.status != FINE:
            scene.fill(x - self._patience_px // 2, y - 82, self._patience_px, 5, LEAF)
        elif caption == "paused" and node.linked:
            # The table's look, for a friend who comes late.
            sign_x -= 38
            scene.box(x + 42, y - 24, 72, 72, WHITE, 16)
            scene.picture("item/58/%d" % node.table.look, x + 42, y - 24)
        if picture.endswith("/52"):
            scene.box(sign_x, y - 24, 72, 72, CREAM, 16)
        scene.picture(picture, sign_x, y - 24)
        if face:
            desk.face(face, sign_x - 38, y - 58)
        if caption:
            desk.caption(caption, x, y + 42)
        if key:
            scene.picture(key, x, y + 74)
        if countdown:
            scene.box(x, y + 56, 34, 34, CREAM, 17)
            desk.number(countdown, x, y + 56)

"""The back of the large card, which says why play is not going on."""

from halfseek.game.table import DEALING, PASS_AND_PLAY, PAUSED, PAUSED_BY, PHASE, RULES, TURN
from halfseek.link.node import BROKEN_RING
from halfseek.portable import const
from halfseek.ui.colours import CREAM, SUN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.link.node import Node
    from halfseek.ui.desk import Desk

    # A picture, a caption's key, the animal that is the cause or -1, and the key that leads on.
    Cover = tuple[str, str, int, str]

_INSET = const(4)
_BORDER = const(4)


def choose_cover(
    node: "Node", seat: int, notice: "Cover | None", handing_over: bool, claim_is_shown: bool
) -> "Cover | None":
    """The most pressing reason, or None while the card lies face up."""
    table = node.table
    data = table.data
    if node.status:
        name = "cable" if node.status == BROKEN_RING else "search"
        return name + "/96", name, -1, "key-b/28"
    if data[PHASE] == DEALING:
        return "emblem/96", "", -1, ""
    if notice:
        return notice
    if data[PHASE] == PAUSED and not handing_over:
        return "pause/52", "paused", table.animal[data[PAUSED_BY]], "key-a/28"
    mine = data[TURN] == seat
    if data[RULES] & PASS_AND_PLAY and claim_is_shown and (handing_over or not mine):
        face = "animal%d-cheer/96" % table.animal[data[TURN]]
        return (face, "your-turn", -1, "key-a/28") if mine else (face, "waiting", -1, "")
    return None


def describe_cover(desk: "Desk", scene: "Scene", cover: "Cover", drop: int, countdown: int) -> None:
    """`drop` is how far above its place a card that is being dealt still is."""
    picture, caption, animal, key = cover
    x = desk.size // 2
    y = x - drop
    side = desk.size - 2 * _INSET
    for edge in (_INSET, desk.size - _INSET - _BORDER):
        scene.fill(_INSET, edge - drop, side, _BORDER, CREAM)
        scene.fill(edge, _INSET - drop, _BORDER, side, CREAM)
    for corner in range(4):
        scene.box(x + (x - 18) * (corner % 2 * 2 - 1), y + (x - 18) * (corner // 2 * 2 - 1), 8, 8, SUN, 4)
    if picture.endswith("/52"):
        scene.box(x, y - 24, 72, 72, CREAM, 16)
    scene.picture(picture, x, y - 24)
    if animal >= 0:
        desk.face(animal, "calm", x - 38, y - 58)
    if caption:
        desk.caption(caption, x, y + 42)
    if key:
        scene.picture(key, x, y + 74)
    if countdown:
        scene.box(x, y + 56, 34, 34, CREAM, 17)
        desk.number(countdown, x, y + 56)

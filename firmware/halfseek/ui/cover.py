"""The back of the large card, which says why play is not going on."""

from halfseek.portable import const
from halfseek.ui.colours import CREAM, SUN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.ui.desk import Desk

    # A picture, a caption's key, the animal that is the cause or -1, and the key that leads on.
    Cover = tuple[str, str, int, str]

_INSET = const(4)
_BORDER = const(4)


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

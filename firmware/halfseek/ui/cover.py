"""The back of the large card, which says why play is not going on."""

from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, SUN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.ui.desk import Desk

    # A picture, a caption's key, the animal that is the cause or -1, and whether A goes on.
    Cover = tuple[str, str, int, bool]

_INSET = const(6)


def describe_cover(desk: "Desk", scene: "Scene", cover: "Cover", drop: int, countdown: int) -> None:
    """`drop` is how far above its place a card that is being dealt still is."""
    picture, caption, animal, waits_for_a = cover
    x = desk.size // 2
    y = x - drop
    side = desk.size - 2 * _INSET
    for edge in (_INSET, desk.size - _INSET - 2):
        scene.fill(_INSET, edge - drop, side, 2, DUSK)
        scene.fill(edge, _INSET - drop, 2, side, DUSK)
    if picture.endswith("/52"):
        scene.box(x, y - 24, 72, 72, CREAM, 16)
    scene.picture(picture, x, y - 24)
    if animal >= 0:
        desk.face(animal, "calm", x - 38, y - 58)
    if caption:
        desk.caption(caption, x, y + 42)
    if waits_for_a:
        scene.picture("key-a/28", x, y + 74)
    for dot in range(countdown):
        scene.box(x + 12 * (2 * dot + 1 - countdown), y + 56, 16, 16, SUN)

"""The signposts of the screens that are not menus: what a key does, and which page this is."""

from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, SUN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene


def describe_key(scene: "Scene", key: str, picture: str, x: int, y: int) -> None:
    """A small tile at x, y, and the key that chooses it, on its left."""
    scene.box(x, y, 34, 34, CREAM, 10)
    scene.picture(picture + "/28", x, y)
    scene.picture("key-%s/28" % key, x - 28, y)


def describe_pages(scene: "Scene", page: int, pages: int, x: int, y: int) -> None:
    for dot in range(pages):
        size = 12 if dot == page else 6
        scene.box(x + 7 * (2 * dot + 1 - pages), y, size, size, SUN if dot == page else DUSK, size // 2)

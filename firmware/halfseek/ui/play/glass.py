"""How the mirror looks."""

from halfseek.gfx.angles import sine
from halfseek.gfx.scene import CLEAR, PAINT, SILVER, Scene
from halfseek.portable import const
from halfseek.ui.colours import GLASS, PLUM, STEEL, SUN, WHITE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.ui.play.mirror import Mirror

_FRAME_PX = const(3)


def describe_glass(scene: Scene, mirror: "Mirror", silvered: bool, wiggle: int = 0) -> None:
    x = mirror.x + wiggle
    y = mirror.y
    angle = mirror.angle
    reach = mirror.reach
    back = -mirror.depth
    resting = mirror.half is not None
    # Light and dark together show on any picture.
    scene.slab(PAINT, x, y, angle, reach + _FRAME_PX + 2, back - _FRAME_PX - 2, 0, WHITE)
    scene.slab(PAINT, x, y, angle, reach + _FRAME_PX, back - _FRAME_PX, 0, STEEL)
    scene.slab(SILVER if silvered else CLEAR, x, y, angle, reach, back, 0, GLASS)
    if not resting or not silvered:  # a line would be a seam through the whole item
        scene.slab(PAINT, x, y, angle, reach, -3, 0, STEEL)
    across = sine(angle + 90)
    down = sine(angle)
    if not resting and silvered:
        # A streak of light across a far corner says that this is glass.
        streak_x = x + ((back + 13) * across + (reach - 13) * down >> 14)
        streak_y = y + ((back + 13) * down - (reach - 13) * across >> 14)
        scene.slab(PAINT, streak_x, streak_y, (angle + 45) % 360, 15, -4, 0, WHITE)
    along_x = -(reach + 2) * down >> 14
    along_y = (reach + 2) * across >> 14
    # The knobs mark the line's ends, and light up when a claim can be made.
    scene.box(x + along_x, y + along_y, 12, 12, PLUM if resting else STEEL, 6)
    scene.box(x - along_x, y - along_y, 12, 12, PLUM if resting else STEEL, 6)
    if resting:
        scene.box(x + along_x, y + along_y, 8, 8, SUN, 4)
        scene.box(x - along_x, y - along_y, 8, 8, SUN, 4)


def adorn_glass(scene: Scene, mirror: "Mirror", picture: str, along: int, span: int) -> None:
    """A sticker on the frame's far edge, `along` parts in `span` of the way to its end."""
    along = along * mirror.reach // span
    across = sine(mirror.angle + 90)
    down = sine(mirror.angle)
    x = mirror.x - (mirror.depth * across + along * down >> 14)
    scene.picture(picture, x, mirror.y - (mirror.depth * down - along * across >> 14))

"""How the mirror looks."""

from halfseek.gfx.angles import sine
from halfseek.gfx.scene import CLEAR, SILVER, VEILED, Scene
from halfseek.portable import const
from halfseek.ui.colours import GLASS, WHITE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from halfseek.ui.play.mirror import Mirror

    class Placed(Protocol):
        x: int
        y: int
        angle: int
        reach: int
        depth: int


# How far a frame's picture goes beyond the glass: at its ends, and behind it and before it.
_ENDS_PX = const(8)
_SIDES_PX = const(6)


def describe_glass(
    scene: Scene, mirror: "Mirror", silvered: bool, wiggle: int = 0, spotlit: bool = False, won: bool = False
) -> None:
    """Silvered glass reflects. The other kind is frosted, and asks what the half might be.

    The frame is yellow only on the cut of a half not yet `won`. `spotlit` lifts the card's veil from a whole.
    """
    x = mirror.x + wiggle
    y = mirror.y
    angle = mirror.angle
    reach = mirror.reach
    depth = mirror.depth
    on_a_cut = not won and mirror.whole() is not None
    spotlit = spotlit and on_a_cut
    # All in one number, since a tuple would be rubbish for every frame.
    look = angle << 19 | reach << 11 | depth << 3 | silvered << 2 | on_a_cut << 1 | spotlit
    if not mirror.part.begin(scene, look, x, y):
        return
    if spotlit:
        scene.slab(CLEAR, x, y, angle, reach, 0, depth, 0)
    if silvered and on_a_cut:
        # The tint and the line go, and the frame opens out round the whole thing.
        scene.slab(SILVER, x, y, angle, reach, -depth, 0, GLASS)
        scene.frame("mirror-whole/24", x, y, angle, reach + _ENDS_PX, -depth - _ENDS_PX, depth + _ENDS_PX)
        adorn_glass(scene, mirror, "knob/12", reach + 3, 0, wiggle)
        adorn_glass(scene, mirror, "knob/12", -reach - 3, 0, wiggle)
    elif silvered:
        scene.slab(SILVER | VEILED, x, y, angle, reach, -depth, 0, GLASS)
        describe_frame(scene, mirror, "mirror/24", wiggle)
        adorn_glass(scene, mirror, "glint/28", max(0, reach - 18), max(depth - 16, depth >> 1), wiggle)
    else:
        scene.slab(CLEAR | VEILED, x, y, angle, reach, -depth, 0, WHITE)
        describe_frame(scene, mirror, "mirror-ready/24" if on_a_cut else "mirror/24", wiggle)
        adorn_glass(scene, mirror, "query/20", 0, depth >> 1, wiggle)
    mirror.part.end(scene)


def describe_frame(scene: Scene, mirror: "Placed", picture: str = "mirror/24", wiggle: int = 0) -> None:
    back = -mirror.depth - _SIDES_PX
    scene.frame(picture, mirror.x + wiggle, mirror.y, mirror.angle, mirror.reach + _ENDS_PX, back, _SIDES_PX)


def adorn_glass(
    scene: Scene, mirror: "Mirror", picture: str, along: int, behind: int, wiggle: int = 0
) -> None:
    """An upright picture, so far along the mirror's line and so far behind it."""
    across = sine(mirror.angle + 90)
    down = sine(mirror.angle)
    x = mirror.x + wiggle - (behind * across + along * down >> 14)
    y = mirror.y - (behind * down - along * across >> 14)
    scene.picture_on_card(picture, x, y)

"""The journey's coach, for a finger: a hand that does the next step on the card itself."""

from halfseek.game.table import SLIDE
from halfseek.gfx.halves import middle_of
from halfseek.portable import const
from halfseek.touch.signs import add_sticker
from halfseek.ui.play.mirror import turn_between

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.gfx.scene import Scene

_HAND = "hand/40"
_SMALL_HAND = "hand/28"
_CORNER_PX = const(17)
_TIP_PX = const((11, 15))  # from the fingertip to the picture's middle
_NEAR_PX = const(12)
_NEAR_DEGREES = const(15)
_GLIDE_TICKS = const(50)
_CYCLE_TICKS = const(100)  # it waits a little where it starts, and longer where it ends
_WAIT_TICKS = const(16)


def describe_guide(scene: "Scene", desk: "Any", knob: "tuple[int, int]") -> None:
    mirror = desk.mirror
    goal = desk.hints.half
    if goal is None:
        return
    half = mirror.halves[goal]
    end = (half.x, half.y) if mirror.mode == SLIDE else middle_of(half)
    is_near = abs(mirror.x - half.x) + abs(mirror.y - half.y) <= _NEAR_PX
    is_askew = abs(turn_between(mirror.angle, half.angle)) > _NEAR_DEGREES
    if mirror.whole() == half.item:
        x, y = desk.market.cells[list(desk.market.items).index(half.item)]
        # A smaller hand, at the card's corner, leaves its picture in view.
        add_sticker(
            scene, _SMALL_HAND, min(x + _CORNER_PX, scene.width - 10), min(y + _CORNER_PX, 228) + desk.bob()
        )
        return
    if mirror.half == goal or (mirror.mode == SLIDE and is_near and is_askew):
        x, y = knob
    else:
        done = _GLIDE_TICKS if desk.app.calm else desk.app.ticks % _CYCLE_TICKS - _WAIT_TICKS
        done = max(0, min(_GLIDE_TICKS, done))
        x = mirror.x + (end[0] - mirror.x) * done // _GLIDE_TICKS
        y = mirror.y + (end[1] - mirror.y) * done // _GLIDE_TICKS
    add_sticker(scene, _HAND, x + _TIP_PX[0], y + _TIP_PX[1] + desk.bob())

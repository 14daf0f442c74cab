"""The row of seats above a menu, which shows who is playing while a game is set up."""

from collections import namedtuple

from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, SUN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene

# `marks` names the small pictures under the animal.
Seat = namedtuple("Seat", ("animal", "marks"))

_Y = const(29)


def describe_seats(scene: "Scene", seats: "list[Seat | None]", mine: "int | None") -> None:
    pitch = 39 if scene.width < 320 else 46
    for index, seat in enumerate(seats):
        x = (scene.width + (2 * index + 1 - len(seats)) * pitch) // 2
        if index == mine:
            scene.box(x, _Y, 42, 54, SUN, 13)
        scene.box(x, _Y, 34, 46, CREAM if seat else DUSK, 9)
        if seat:
            animal, marks = seat
            scene.picture("animal%d-cheer/22" % animal, x, _Y - 9 if marks else _Y)
            for place, mark in enumerate(marks):
                scene.picture(mark + "/16", x + 8 * (2 * place + 1 - len(marks)), _Y + 12)

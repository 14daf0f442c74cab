"""The row of seats above a menu, which shows who is playing while a game is set up."""

from collections import namedtuple

from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, SUN, WHITE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene

# `marks` names the small pictures under the animal.
Seat = namedtuple("Seat", ("animal", "marks"))

_Y = const(29)
_LOOK_PX = const(62)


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


def describe_table(scene: "Scene", look: int, seats: "list[Seat | None]", mine: int) -> None:
    """A linked table: the picture that friends know it by, then narrower seats with their marks stacked."""
    pitch = 29 if scene.width < 320 else 38
    left = (scene.width - _LOOK_PX - len(seats) * pitch) // 2
    y = 2 + _LOOK_PX // 2
    scene.box(left + _LOOK_PX // 2 - 1, y, _LOOK_PX, _LOOK_PX, WHITE, 11)
    scene.picture("item/58/%d" % look, left + _LOOK_PX // 2 - 1, y)
    columns = [left + _LOOK_PX + 2 + index * pitch + pitch // 2 for index in range(len(seats))]
    if mine < len(seats):
        scene.box(columns[mine], y, pitch + 2, _LOOK_PX + 2, SUN, 11)
    for x, seat in zip(columns, seats):
        scene.box(x, y, pitch - 4, _LOOK_PX - 4, CREAM if seat else DUSK, 8)
    for x, seat in zip(columns, seats):
        if seat:
            top = y - 8 * len(seat.marks)
            face = "robot%d/22" if "bot" in seat.marks else "animal%d-cheer/22"
            scene.picture(face % seat.animal, x, top)
            for place, mark in enumerate(seat.marks):
                scene.picture(mark + "/16", x, top + 19 + 16 * place)

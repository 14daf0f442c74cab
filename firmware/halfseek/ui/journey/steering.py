"""Where a stop puts the mirror and the market's cursor, when it makes their way shorter than a game does."""

from halfseek.game.table import CUT_EDGE, HELPED, HOP, NONE, SLIDE, SLOTS
from halfseek.gfx.angles import sine
from halfseek.portable import const
from halfseek.ui.screen import step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.ui.journey.levels import Task
    from halfseek.ui.play.mirror import Mirror

_ONE_TURN_OFF = const((2, 6))  # the sides of a half next to its cut
_BEHIND_PX = const(56)


def set_out(mirror: "Mirror", task: "Task") -> None:
    """Stand the mirror where the level's idea is the first thing to be met."""
    first = task.wanted[0]
    if mirror.mode == HOP and task.asks.led:
        land_on(mirror, first)
    elif task.asks.led or (mirror.mode == SLIDE and task.shown_finds):
        # One straight push from the cut, and facing the half, so that the glass does not hide it.
        _, x, y, _, _, angle, _ = mirror.halves[first]
        way = (angle + 45) // 90 * 90
        mirror.set_free(x - (_BEHIND_PX * sine(way + 90) >> 14), y - (_BEHIND_PX * sine(way) >> 14), angle)
    elif mirror.mode != SLIDE:
        unwanted = [half for half in range(len(mirror.halves)) if half not in task.wanted]
        mirror.rest_on(max(unwanted, key=lambda half: mirror.halves[half].length), CUT_EDGE)


def land_on(mirror: "Mirror", half: int) -> None:
    """A mirror that can be turned is left with one turn to make, either way."""
    mirror.rest_on(half, CUT_EDGE if mirror.mode == HELPED else _ONE_TURN_OFF[half & 1])


def hop_among(mirror: "Mirror", wanted: "list[int]", stepped: int) -> None:
    """Any push leads to another wanted half, and to one that lies that way if it can.

    The mirror may know only the first of the card's halves, while that one stands alone.
    """
    others = [half for half in wanted if half != mirror.half and half < len(mirror.halves)]
    if others:
        places = [(mirror.x, mirror.y)] + [mirror.halves[half][1:3] for half in others]
        land_on(mirror, others[max(0, step_cursor(places, 0, stepped) - 1)])


def step_among_cards(cells: "list[tuple[int, int]]", items: bytes, cursor: int, stepped: int) -> int:
    """The cell that a push leads to. Most are empty, and those are passed over."""
    slots = [cursor] + [slot for slot in range(SLOTS) if items[slot] != NONE and slot != cursor]
    return slots[step_cursor([cells[slot] for slot in slots], 0, stepped)]

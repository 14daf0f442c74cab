"""The moves of a player who knows every mirror puzzle's answer."""

from halfseek.gfx.angles import sine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from halfseek.ui.puzzles.mirror import Solution

    from .menus import MenuDriver, Move

_NEAR_PX = 3  # it stops short on purpose, and lets the mirror settle


def solve(driver: "MenuDriver", solution: "Solution | None") -> "Move":
    """Bring the mirror to a solution. With None, say that the target cannot be made."""
    while (seen := driver.look()).get("done") is False:
        if not solution:
            yield from driver.tap("a")
            continue
        angle = seen["mirror"][2]
        turn = (solution[0] - angle) % 360
        ahead = solution[1] - seen["distance"]
        if turn:
            yield from driver.tap("y" if turn <= 180 else "x")
        elif abs(ahead) <= _NEAR_PX:
            yield ()
        elif right := ahead * sine(angle + 90):
            yield ("right" if right > 0 else "left",)
        else:
            yield ("down" if ahead * sine(angle) > 0 else "up",)

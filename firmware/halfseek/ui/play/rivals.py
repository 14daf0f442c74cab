"""Signs of what the others are about to do."""

from halfseek.game.table import NONE, VOTED
from halfseek.portable import const
from halfseek.ui.colours import CREAM, SUN
from halfseek.ui.play.market import HOME

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Table
    from halfseek.gfx.scene import Scene
    from halfseek.ui.play.desk import Desk

_CLOSING_IN = const(2)


def describe_rivals(desk: "Desk", scene: "Scene", table: "Table", my_seat: int) -> None:
    """Who has voted "nothing here", and the bot that is nearest to a claim."""
    x = 16
    nearest = my_seat
    for seat in table.seats:
        if table.flags[seat] & VOTED:
            if x == 16:
                scene.box(x, desk.size - 18, 26, 26, SUN, 10)
                scene.picture("nothing/16", x, desk.size - 18)
            x += 28
            scene.box(x, desk.size - 18, 26, 26, CREAM, 10)
            scene.picture("animal%d-calm/22" % table.animal[seat], x, desk.size - 18)
        if table.near[seat] > table.near[nearest]:
            nearest = seat
    if table.near[nearest] >= _CLOSING_IN:
        # On a shared card its goal would give a find away, so there it heads for the corner.
        slot = table.slot_of(table.wish[nearest]) if desk.silvered else NONE
        x, y = desk.market.cells[HOME if slot == NONE else slot]
        last_step = table.near[nearest] > _CLOSING_IN
        edge = desk.size - (10 if last_step else 34)
        desk.face(table.animal[nearest], "cheer" if last_step else "calm", min(x, edge), min(y, edge))

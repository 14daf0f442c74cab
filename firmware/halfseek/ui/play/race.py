"""The race, in the market's last cell: a jar for each side, which fills as its cards are won."""

from collections import namedtuple

from halfseek.gfx.scene import rgb
from halfseek.portable import const
from halfseek.ui.colours import CREAM
from halfseek.ui.play.market import HOME, HOME_PX

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.ui.play.desk import Desk

# `faces` has a picture for each player, less its size, and `voters` those who say "nothing here".
# `flag` is a team's picture, or empty.
Side = namedtuple("Side", ("faces", "score", "target", "flag", "voters"))

_THEIRS = rgb(0xB9AEDB)
_WON = rgb(0x7FDC86)
_NARROWEST_JAR_PX = const(16)


def describe_race(desk: "Desk", sides: "list[Side]") -> None:
    """The player's own side comes first. One that is ahead of all the others wears a crown."""
    scene = desk.app.scene
    across = desk.market.home_width
    left, top = desk.market.cells[HOME]
    left -= across // 2
    top -= HOME_PX // 2
    # Jars stand side by side while there is room, and otherwise lie in two stacks.
    standing = across >= _NARROWEST_JAR_PX * len(sides)
    columns = len(sides) if standing else 2
    width = across // columns
    height = HOME_PX // ((len(sides) + columns - 1) // columns)
    places = [(left + at % columns * width, top + at // columns * height) for at in range(len(sides))]
    for x, y in places:
        scene.box(
            x + width // 2,
            y + height // 2,
            width - 1,
            height - 1,
            CREAM if (x, y) == places[0] else _THEIRS,
            3,
        )
    shares = [100 * min(side.score, side.target) // side.target for side in sides]
    for (x, y), share, (faces, score, _, flag, voters) in zip(places, shares, sides):
        if standing:
            level = (height - 3) * share // 100
            scene.fill(x + 2, y + height - 1 - level, width - 3, level, _WON)
            x += width // 2
            if flag:
                scene.picture(flag + "/16", x - 4, y + 10)
            desk.number(score, x + 6 if flag else x, y + 10)
            y += 36 - 8 * (len(faces) - 1) + 3 * (len(faces) > 1)
        else:
            scene.fill(x + 2, y + 2, (width - 3) * share // 100, height - 3, _WON)
            y += height // 2
            desk.number(score, x + width // 4, y)
            x += width - 8
        size = 22 if standing and width > 22 and len(faces) == 1 else 16
        for place, face in enumerate(faces):
            aside = (width - 16) // 2 * (place % 2 * 2 - 1) if len(faces) > 1 else 0
            scene.picture("%s/%d" % (face, size), x + aside, y + 8 * place)
            if face in voters:
                scene.picture("nothing/16", x + aside + 3, y + 8 * place + 3)
    best = max(shares)
    if best and len(sides) > 1 and shares.count(best) == 1:
        x, y = places[shares.index(best)]
        scene.picture("crown/12", *((x + width // 2, y + 22) if standing else (x + width - 8, y)))

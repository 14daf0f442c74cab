"""The race, in the market's last cell: a jar for each side, which fills as its cards are won."""

from collections import namedtuple

from halfseek.gfx.scene import rgb
from halfseek.portable import const
from halfseek.ui.colours import CREAM, SUN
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
    """The player's own side comes first. One that is ahead of all the others is crowned, or turns gold."""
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
    shares = [100 * min(side.score, side.target) // side.target for side in sides]
    best = max(shares)
    crown = None
    for place, (faces, score, _, flag, voters) in enumerate(sides):
        x = left + place % columns * width
        y = top + place // columns * height
        share = shares[place]
        ahead = len(sides) > 1 and share == best and shares.count(best) == 1
        roomy = standing and not flag
        scene.fill(
            x + 1, y + 1, width - 1, height - 1, SUN if ahead and not roomy else _THEIRS if place else CREAM
        )
        if standing:
            level = (height - 1) * share // 100
            scene.fill(x + 1, y + height - level, width - 1, level, _WON)
            x += width // 2
            if flag:
                scene.picture(flag + "/14", x - 4, y + 9)
            elif ahead:
                crown = x, y + 23
            desk.number(score, x + 7 if flag else x, y + 10, 16 if roomy else 12)
            y += 36 if roomy else 24
        else:
            scene.fill(x + 1, y + 1, (width - 1) * share // 100, height - 1, _WON)
            y += height // 2
            desk.number(score, x + width // 4, y, 12)
            x += width * 3 // 4 - 1
        aside = (14 - width) // 2 + 1 if flag else 0
        for face in faces:  # a team stands in a zigzag
            scene.picture(face + ("/22" if roomy and width > 22 else "/14"), x + aside, y)
            if face in voters:
                scene.picture("nothing/12", x + aside + 4, y + 4)
            aside = -aside
            y += 8
    if crown:  # last, so that nothing else moves on the shelf when the lead changes
        scene.picture("crown/12", *crown)

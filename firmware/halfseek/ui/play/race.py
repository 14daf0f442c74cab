"""The race, in the market's last cell: a jar for each side, which fills as its cards are won."""

from collections import namedtuple

from halfseek.gfx.part import Part
from halfseek.gfx.scene import OFF_THE_PANEL, rgb
from halfseek.portable import const
from halfseek.ui.colours import CREAM, SUN
from halfseek.ui.play.market import HOME, HOME_PX
from halfseek.ui.screen import face_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.ui.play.desk import Desk

Racer = namedtuple("Racer", ("animal", "bot", "mood", "voted"))  # `voted` is None in a game with no votes
Side = namedtuple("Side", ("racers", "score", "target", "team"))  # `team` may be None

_THEIRS = rgb(0xB9AEDB)
_WON = rgb(0x7FDC86)
_NARROWEST_JAR_PX = const(16)


class Race:
    """The player's own side comes first. One that is ahead of all the others is crowned, or turns gold.

    Six jars take most of a frame to describe. So a vote or a crown moves nothing else in the scene,
    and only a jar that has changed is described again.
    """

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._jars: "list[Part]" = []

    def describe(self, sides: "list[Side]") -> None:
        scene = self._desk.app.scene
        market = self._desk.market
        left, top = market.cells[HOME]
        left -= market.home_width // 2
        top -= HOME_PX // 2
        count = len(sides)
        # Jars stand side by side while there is room, and otherwise lie in two stacks.
        self._standing = market.home_width >= _NARROWEST_JAR_PX * count
        columns = count if self._standing else 2
        self._width = width = market.home_width // columns
        self._height = height = HOME_PX // ((count + columns - 1) // columns)
        self._vote = scene.store.sprite("nothing/12")
        shares = [100 * min(side.score, side.target) // side.target for side in sides]
        best = max(shares)
        leader = shares.index(best) if count > 1 and shares.count(best) == 1 else None
        self._roomy = self._standing and sides[0].team is None  # enough for large digits, and a crown
        while len(self._jars) < count:
            self._jars.append(Part())
        for place, side in enumerate(sides):
            colour = SUN if place == leader and not self._roomy else _THEIRS if place else CREAM
            if self._jars[place].begin(scene, (side, colour, count, self._vote)):
                x = left + place % columns * width
                self._describe_jar(side, x, top + place // columns * height, colour, shares[place])
                self._jars[place].end(scene)
        if self._roomy and count > 1:
            x = OFF_THE_PANEL if leader is None else left + leader * width + width // 2
            scene.picture("crown/12", x, top + 23)

    def _describe_jar(self, side: Side, x: int, y: int, colour: int, share: int) -> None:
        desk = self._desk
        scene = desk.app.scene
        width = self._width
        height = self._height
        flagged = side.team is not None
        roomy = self._roomy
        scene.fill(x + 1, y + 1, width - 1, height - 1, colour)
        if self._standing:
            level = (height - 1) * share // 100
            scene.fill(x + 1, y + height - level, width - 1, level, _WON)
            x += width // 2
            if flagged:
                scene.picture("team%d/14" % side.team, x - 4, y + 9)
            desk.number(side.score, x + 7 if flagged else x, y + 10, 16 if roomy else 12)
            y += 36 if roomy else 24
        else:
            scene.fill(x + 1, y + 1, (width - 1) * share // 100, height - 1, _WON)
            y += height // 2
            desk.number(side.score, x + width // 4, y, 12)
            x += width * 3 // 4 - 1
        aside = (14 - width) // 2 + 1 if flagged else 0
        for animal, bot, mood, voted in side.racers:  # a team stands in a zigzag
            scene.picture(
                face_name(animal, bot, mood) + ("/22" if roomy and width > 22 else "/14"), x + aside, y
            )
            if voted is not None:
                scene.sprite(self._vote, x + aside + 4 if voted else OFF_THE_PANEL, y + 4)
            aside = -aside
            y += 8

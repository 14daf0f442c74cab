"""What every screen is, and the few drawings and moves that most of them share."""

from halfseek.gfx.scene import HEIGHT
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP
from halfseek.portable import const
from halfseek.ui.colours import CREAM, PLUM

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.game.table import Table
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

CLICK = const(b"C1")
SHRUG = const(b"e2c3")

_BOB = const(b"\x00\x01\x03\x04\x04\x03\x01\x00")
_ROUND_THE_BACK = const(1000)


class Screen:
    """A screen's module names its class `SCREEN`, and `App.show` takes the module's name.

    Each tick the app calls `update` and then `draw`. That calls `describe` and `animate` if
    `changed` was set, or `animate` alone if `moved` was.
    """

    in_game = False
    may_save = False  # even while linked

    def __init__(self, app: "App") -> None:
        self.app = app
        self.changed = True
        self.moved = False

    def update(self, keys: "Keys") -> None:
        """Follow the keys and the table."""

    def close(self) -> None:
        """The app is about to drop this screen."""

    def describe(self, scene: "Scene") -> None:
        """What stays still."""
        scene.fill(0, 0, scene.width, HEIGHT, PLUM)

    def animate(self, scene: "Scene") -> None:
        """What moves, in front of that."""

    def observe(self) -> "dict[str, Any]":
        """What it shows, in plain values, for programs that play. It tells nothing that is hidden."""
        return {}

    def draw(self, scene: "Scene") -> bool:
        """Bring the panel up to date, and say whether there was anything to do."""
        if self.changed:
            scene.clear()
            self.describe(scene)
            if self.app.power.battery_low or self.app.saves.failed:
                scene.box(16, 16, 28, 28, CREAM)
                scene.picture("battery/22" if self.app.power.battery_low else "no-room/22", 16, 16)
            scene.keep()
        elif self.moved:
            scene.rewind()
        else:
            return False
        self.animate(scene)
        self.changed = self.moved = False
        scene.renderer.draw()
        return True

    def caption(self, key: str, x: int, y: int) -> None:
        self.app.scene.picture("text/%s/%s" % (self.app.language, key), x, y)

    def item_name(self, item: int, x: int, y: int) -> None:
        scene = self.app.scene
        name = "name/%s/%d" % (self.app.language, item)
        # A deck may have been packed before the interface gained this language.
        scene.picture(name if scene.store.deck.find(name) else "name/en/%d" % item, x, y)

    def face(self, face: str, x: int, y: int) -> None:
        """A small face on a disc, which can lie on any picture."""
        scene = self.app.scene
        scene.box(x, y, 30, 30, PLUM, 12)
        scene.box(x, y, 26, 26, CREAM, 10)
        scene.picture(face + "/22", x, y)

    def number(self, value: int, x: int, y: int, size: int = 16) -> None:
        digits = b"%d" % value  # making a string takes 0.3 ms, to look for it among all the names
        pitch = size * 5 // 8
        x -= pitch // 2 * (len(digits) - 1)
        for digit in digits:
            self.app.scene.picture("digit%c/%d" % (digit, size), x, y)
            x += pitch

    def bob(self) -> int:
        """A gentle rise and fall, in pixels, for what should catch the eye. Ask in `update` too."""
        ticks = 1 if self.app.calm else self.app.ticks
        if not ticks & 7:
            self.moved = True
        return _BOB[ticks >> 3 & 7]


def direction(keys: int, forward: int, backward: int) -> int:
    """1 if a mask of keys has any of `forward`, -1 for `backward`, and 0 for both or neither."""
    return bool(keys & forward) - bool(keys & backward)


def step_cursor(places: "list[tuple[int, int]]", cursor: int, stepped: int) -> int:
    """The place that a push of the stick leads to. Past an edge it comes round the other side."""
    right = direction(stepped, RIGHT, LEFT)
    down = 0 if right else direction(stepped, DOWN, UP)
    if not (right or down):
        return cursor
    from_x, from_y = places[cursor]
    least_cost = 9 * _ROUND_THE_BACK
    for index, (x, y) in enumerate(places):
        ahead = (x - from_x) * right + (y - from_y) * down
        aside = abs((x - from_x) * down + (y - from_y) * right)
        cost = ahead % _ROUND_THE_BACK + 2 * aside
        if ahead and cost < least_cost:
            cursor = index
            least_cost = cost
    return cursor


def face_of(table: "Table", seat: int, mood: str = "calm") -> str:
    return face_name(table.animal[seat], table.bot[seat], mood)


def face_name(animal: int, bot: int, mood: str) -> str:
    """The name of a player's picture, less its size."""
    return "robot%d" % animal if bot else "animal%d-%s" % (animal, mood)


def side_scores(table: "Table") -> "list[int]":
    """The cards won by each side, up to the last that has a player."""
    return list(table.score[: 1 + max([table.side[seat] for seat in table.seats] or [0])])

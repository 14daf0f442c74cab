"""A menu of picture tiles, with a caption for the adult. A chooses, and B goes back."""

from halfseek.hw.keys import A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import CREAM, PLUM, SUN
from halfseek.ui.screen import CLICK, Screen, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

    # A tile's name, its picture, its caption, and a number to show on it or -1.
    Tile = tuple[str, str, str, int]

_COLUMNS = const(3)
_ROW_PITCH = const(69)
_CHOSEN = const(b"G1C2")


def tile(name: str, picture: str = "", caption: str = "", number: int = -1) -> "Tile":
    return name, picture or name, caption or picture or name, number


class Menu(Screen):
    """A subclass lists its `tiles`, and acts on one in `choose`. The tile "back" is the key B."""

    def __init__(self, app: "App", start: str = "") -> None:
        super().__init__(app)
        self._tiles: "list[Tile]" = []
        self._cursor = 0
        self.refresh(start)

    def tiles(self) -> "list[Tile]":
        raise NotImplementedError

    def choose(self, name: str, step: int) -> None:
        """`step` is 1 for the key A. On a tile with several values, X and Y send -1 and 1 too."""
        raise NotImplementedError

    def values(self, name: str) -> "tuple[int, int] | None":
        """For a tile that turns through several values: which one it shows, and of how many."""
        return None

    def back(self) -> None:
        raise NotImplementedError

    def middle_y(self, rows: int) -> int:
        """Where the tiles are centred. A menu with something above them moves them down."""
        return 107

    def chosen_name(self) -> str:
        return self._tiles[self._cursor][0] if self._tiles else ""

    def refresh(self, stay_on: str = "") -> None:
        """List the tiles again. The cursor keeps to its tile, or starts over if that is gone."""
        stay_on = stay_on or self.chosen_name()
        self._tiles = tiles = self.tiles()
        names = [each[0] for each in tiles]
        self._cursor = names.index(stay_on) if stay_on in names else 0
        width = self.app.scene.width
        columns = 2 if len(tiles) == 4 else _COLUMNS
        rows = (len(tiles) + columns - 1) // columns
        pitch = 74 if width < 320 else 88
        self.places = []
        for index in range(len(tiles)):
            row, column = divmod(index, columns)
            in_row = min(columns, len(tiles) - row * columns)
            if rows > 2:
                in_row = columns  # a short last row keeps to the columns, so the stick goes straight
            x = (width + (2 * column + 1 - in_row) * pitch) // 2
            self.places.append((x, self.middle_y(rows) + (2 * row + 1 - rows) * _ROW_PITCH // 2))
        self.changed = True

    def update(self, keys: "Keys") -> None:
        self.bob()
        name = self.chosen_name()
        if keys.pressed & B or (keys.pressed & A and name == "back"):
            self.app.sound(CLICK)
            self.back()
        elif keys.pressed & A or (keys.stepped & (X | Y) and self.values(name)):
            self.app.sound(_CHOSEN)
            self.choose(name, -1 if keys.stepped & X and not keys.pressed & A else 1)
            self.refresh()
        elif (cursor := step_cursor(self.places, self._cursor, keys.stepped)) != self._cursor:
            self._cursor = cursor
            self.changed = True
            self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        x, y = self.places[self._cursor]
        scene.box(x, y, 74, 74, SUN, 16)
        for place in self.places:
            scene.box(*place, 62, 62, CREAM, 11)
        # Beads in the cursor's frame tell a tile that turns from one that leads on.
        value, count = self.values(self.chosen_name()) or (0, 0)
        for bead in range(count):
            size = 4 if bead == value else 2
            bead_x = x + (2 * bead + 1 - count) * min(4, 26 // count)
            scene.fill(bead_x - size // 2, y + 34 - size // 2, size, size, PLUM)
        for (x, y), (_, picture, _, number) in zip(self.places, self._tiles):
            scene.picture(picture + "/52", x, y)
            if number >= 0:
                width = 24 if number < 10 else 32
                x += 29 - width // 2
                scene.box(x, y + 17, width, 24, PLUM, 11)
                scene.box(x, y + 17, width - 4, 20, CREAM, 9)
                self.number(number, x, y + 17)
        self.caption(self._tiles[self._cursor][2], scene.width // 2, 226)

    def animate(self, scene: "Scene") -> None:
        x, y = self.places[self._cursor]
        scene.picture("key-a/28", x + 29, max(16, y - 27) - self.bob() + 2)

"""A menu of picture tiles, with a caption for the adult. A chooses, and B goes back."""

from halfseek.hw.keys import A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import CREAM, SUN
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

    middle_y = 107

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

    def has_values(self, name: str) -> bool:
        return False

    def back(self) -> None:
        raise NotImplementedError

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
            self.places.append((x, self.middle_y + (2 * row + 1 - rows) * _ROW_PITCH // 2))
        self.changed = True

    def update(self, keys: "Keys") -> None:
        self.bob()
        name = self.chosen_name()
        if keys.pressed & B or (keys.pressed & A and name == "back"):
            self.app.sound(CLICK)
            self.back()
        elif keys.pressed & A or (keys.stepped & (X | Y) and self.has_values(name)):
            self.app.sound(_CHOSEN)
            self.choose(name, -1 if keys.stepped & X and not keys.pressed & A else 1)
            self.refresh()
        elif (cursor := step_cursor(self.places, self._cursor, keys.stepped)) != self._cursor:
            self._cursor = cursor
            self.changed = True
            self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        scene.box(*self.places[self._cursor], 74, 74, SUN, 16)
        for x, y in self.places:
            scene.box(x, y, 62, 62, CREAM, 11)
        for (x, y), (_, picture, _, number) in zip(self.places, self._tiles):
            scene.picture(picture + "/52", x, y)
            if number >= 0:
                scene.box(x + 17, y + 19, 24, 20, CREAM, 7)
                self.number(number, x + 17, y + 19)
        self.caption(self._tiles[self._cursor][2], scene.width // 2, 226)

    def animate(self, scene: "Scene") -> None:
        x, y = self.places[self._cursor]
        scene.picture("key-a/28", x + 29, max(16, y - 27) - self.bob() + 2)

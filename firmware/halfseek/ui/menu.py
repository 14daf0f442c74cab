"""A menu of picture tiles, with a caption for the adult. A chooses, and B goes back."""

from halfseek.gfx.scene import HEIGHT
from halfseek.hw.keys import A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import CREAM, PLUM, SUN
from halfseek.ui.screen import CLICK, Screen, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_COLUMNS = const(3)
_ROWS_IN_VIEW = const(3)
_ROW_PITCH = const(69)
_CHOSEN = const(b"G1C2")


class Tile:
    """The picture is the name unless one is given, and the caption is the picture.
    A picture that does not name its size is drawn at 52 px.

    `number` is shown in its corner. A tile that turns through several values has `values`, and
    `value` is the one on show.
    """

    values: "tuple[object, ...]" = ()
    value: object = None

    def __init__(self, name: str, picture: str = "", caption: str = "", number: "int | None" = None) -> None:
        self.name = name
        self.picture = picture or name
        self.caption = caption or self.picture
        self.number = number

    def turning(self, values: "tuple[object, ...]", value: object) -> "Tile":
        self.values = values
        self.value = value
        return self


class Menu(Screen):
    """A subclass lists its `tiles`, and acts on one in `choose`. The tile "back" is the key B."""

    tile_width = 62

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

    def back(self) -> None:
        raise NotImplementedError

    def middle_y(self, rows: int) -> int:
        """Where the tiles are centred. A menu with something above them moves them down."""
        return 107

    def subtitle(self) -> str:
        return self.chosen.caption

    @property
    def chosen(self) -> Tile:
        return self._tiles[self._cursor]

    def observe(self) -> "dict[str, Any]":
        return {
            "tiles": [tile.name for tile in self._tiles],
            "chosen": self.chosen.name,
            "places": self.places,
            "values": {tile.name: tile.value for tile in self._tiles if tile.values},
            "pictures": {tile.name: tile.picture for tile in self._tiles},
        }

    def refresh(self, stay_on: str = "") -> None:
        """List the tiles again. The cursor keeps to its tile, or starts over if that is gone."""
        if self._tiles and not stay_on:
            stay_on = self.chosen.name
        self._tiles = tiles = self.tiles()
        names = [tile.name for tile in tiles]
        self._cursor = names.index(stay_on) if stay_on in names else 0
        self.places = self.lay_out(len(tiles))
        self.changed = True

    def in_view(self) -> "list[tuple[tuple[int, int], Tile]]":
        return [((x, y), tile) for (x, y), tile in zip(self.places, self._tiles) if 0 < y < HEIGHT]

    def lay_out(self, count: int) -> "list[tuple[int, int]]":
        """The middle of each tile."""
        width = self.app.scene.width
        columns = 2 if count == 4 else _COLUMNS
        rows = (count + columns - 1) // columns
        pitch = 74 if width < 320 else 88
        # A longer list scrolls, so that the cursor's row is the middle one where it can be.
        in_view = min(rows, _ROWS_IN_VIEW)
        top_row = max(0, min(self._cursor // columns - 1, rows - in_view))
        places = []
        for index in range(count):
            row, column = divmod(index, columns)
            in_row = min(columns, count - row * columns)
            if rows > 2:
                in_row = columns  # a short last row keeps to the columns, so the stick goes straight
            x = (width + (2 * column + 1 - in_row) * pitch) // 2
            places.append((x, self.middle_y(rows) + (2 * (row - top_row) + 1 - in_view) * _ROW_PITCH // 2))
        return places

    def update(self, keys: "Keys") -> None:
        self.bob()
        name = self.chosen.name
        if keys.pressed & B or (keys.pressed & A and name == "back"):
            self.app.sound(CLICK)
            self.back()
        elif keys.pressed & A or (keys.stepped & (X | Y) and self.chosen.values):
            self.app.sound(_CHOSEN)
            self.choose(name, -1 if keys.stepped & X and not keys.pressed & A else 1)
            self.refresh()
        elif (cursor := step_cursor(self.places, self._cursor, keys.stepped)) != self._cursor:
            self._cursor = cursor
            self.places = self.lay_out(len(self._tiles))
            self.changed = True
            self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        x, y = self.places[self._cursor]
        scene.box(x, y, self.tile_width + 12, 74, SUN, 16)
        for place, _ in self.in_view():
            scene.box(*place, self.tile_width, 62, CREAM, 11)
        # Beads in the cursor's frame tell a tile that turns from one that leads on.
        count = len(self.chosen.values)
        for bead, value in enumerate(self.chosen.values):
            size = 4 if value == self.chosen.value else 2
            bead_x = x + (2 * bead + 1 - count) * min(4, 26 // count)
            scene.fill(bead_x - size // 2, y + 34 - size // 2, size, size, PLUM)
        for (x, y), tile in self.in_view():
            scene.picture(tile.picture if "/" in tile.picture else tile.picture + "/52", x, y)
            if tile.number is not None:
                width = 24 if tile.number < 10 else 32
                x += 29 - width // 2
                scene.box(x, y + 17, width, 24, PLUM, 11)
                scene.box(x, y + 17, width - 4, 20, CREAM, 9)
                self.number(tile.number, x, y + 17)
        self.caption(self.subtitle(), scene.width // 2, 226)
        if self.places[0][1] < 0:
            scene.picture("arrow-up/20", 11, 226)
        if self.places[-1][1] > HEIGHT:
            scene.picture("arrow-down/20", scene.width - 11, 226)

    def animate(self, scene: "Scene") -> None:
        x, y = self.places[self._cursor]
        scene.picture("key-a/28", min(x + 29, scene.width - 14), max(16, y - 27) - self.bob() + 2)

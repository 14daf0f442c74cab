"""The puzzles' two menus: the twelve drawings, and the six targets of one of them. All are open."""

from halfseek.hw.device import DATA
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import DUSK, LEAF, SUN, WHITE
from halfseek.ui.puzzles.book import IN_A_SET, TARGET_HEIGHT, TARGET_WIDTH, Book
from halfseek.ui.screen import CLICK, Screen, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_CAPTIONS = {0: "slide", 90: "puzzle-turn", 45: "puzzle-slant"}  # by the mirror's turn


class Puzzles(Screen):
    """It opens on the targets of `puzzle`'s set if that is given, or else on the drawings."""

    def __init__(self, app: "App", puzzle: "int | None" = None, from_set: int = 0) -> None:
        super().__init__(app)
        self._book = book = Book(app, DATA + "puzzles.pack")
        self._cursor = 0
        if puzzle is not None:
            self._show_targets(puzzle)
            return
        in_turn = [(from_set + step) % book.sets for step in range(book.sets)]
        self._show_drawings(([number for number in in_turn if book.unsolved(number)] or in_turn)[0])

    def close(self) -> None:
        self._book.close()

    def observe(self) -> "dict[str, Any]":
        book = self._book
        tiles = [("puzzle%d" if self._in_a_set else "set%d") % number for number in self._numbers]
        return {
            "tiles": tiles,
            "chosen": tiles[self._cursor],
            "places": self._places,
            "solved": [puzzle for puzzle in range(book.sets * IN_A_SET) if book.is_solved(puzzle)],
        }

    def update(self, keys: "Keys") -> None:
        self.bob()
        number = self._numbers[self._cursor]
        cursor = step_cursor(self._places, self._cursor, keys.stepped)
        if keys.pressed & B and self._in_a_set:
            self._show_drawings(number // IN_A_SET)
        elif keys.pressed & B:
            self.app.show("home", "puzzles")
        elif keys.pressed & A and self._in_a_set:
            self.app.show("puzzle", number)
        elif keys.pressed & A:
            self._show_targets((self._book.unsolved(number) or [number * IN_A_SET])[0])
        elif cursor != self._cursor:
            self._cursor = cursor
        else:
            return
        self.changed = True
        self.app.sound(CLICK)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        if self._in_a_set:
            self._describe_targets(scene)
        else:
            self._describe_drawings(scene)

    def animate(self, scene: "Scene") -> None:
        x, y = self._places[self._cursor]
        x = min(scene.width - 14, x + (46 if self._in_a_set else 24))
        scene.picture("key-a/28", x, max(16, y - 26) - self.bob() + 2)

    def _show_drawings(self, chosen: int) -> None:
        width = self.app.scene.width
        pitch = 58 if width < 320 else 72
        self._in_a_set = False
        self._numbers = range(self._book.sets)
        self._places = [((width + (at % 4 * 2 - 3) * pitch) // 2, 38 + at // 4 * 68) for at in self._numbers]
        self._cursor = chosen

    def _show_targets(self, chosen: int) -> None:
        width = self.app.scene.width
        pitch = TARGET_WIDTH + (2 if width < 320 else 14)
        self._in_a_set = True
        self._cursor = chosen % IN_A_SET
        self._numbers = range(chosen - self._cursor, chosen - self._cursor + IN_A_SET)
        self._places = [
            ((width + (at % 2 * 2 - 1) * pitch) // 2, 42 + at // 2 * 78) for at in range(IN_A_SET)
        ]

    def _describe_drawings(self, scene: "Scene") -> None:
        book = self._book
        scene.box(*self._places[self._cursor], 62, 70, SUN, 14)
        for x, y in self._places:
            scene.box(x, y, 52, 60, WHITE, 9)
        for number, (x, y) in enumerate(self._places):
            scene.sprite(book.sprite("icon", number), x, y - 4)
            solved = IN_A_SET - len(book.unsolved(number))
            if solved < IN_A_SET:
                scene.fill(x - 18, y + 23, 36, 2, DUSK)
            if solved:
                scene.fill(x - 18, y + 21, 6 * solved, 6, LEAF)
            if solved == IN_A_SET:
                scene.picture("tick/24", x + 14, y + 18)
        rules = book.rules(self._cursor * IN_A_SET)
        self.caption("puzzle-doubt" if rules.doubtful else _CAPTIONS[rules.turn], scene.width // 2, 226)

    def _describe_targets(self, scene: "Scene") -> None:
        scene.box(*self._places[self._cursor], TARGET_WIDTH + 4, TARGET_HEIGHT + 4, SUN, 14)
        for x, y in self._places:
            scene.box(x, y, TARGET_WIDTH - 6, TARGET_HEIGHT - 6, WHITE, 9)
        for puzzle, (x, y) in zip(self._numbers, self._places):
            scene.sprite(self._book.sprite("target", puzzle), x, y)
        for puzzle, (x, y) in zip(self._numbers, self._places):
            if self._book.is_solved(puzzle):
                scene.picture("tick/24", x + 42, y + 24)


SCREEN = Puzzles

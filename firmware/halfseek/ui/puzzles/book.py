"""The puzzles' pack, and which of them have been solved. `docs/formats.md` gives both layouts.

Puzzles are numbered straight through, six to a set.
"""

from collections import namedtuple
from struct import unpack_from

from halfseek.gfx.pack import Pack
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App

IN_A_SET = const(6)
MOST_SETS = const(12)
DRAWING_PX = const(100)
SHEET_PX = const(204)  # a larger card has a margin round the sheet
# The frame round a target. It stands in the panel's last corner, over a part of the sheet.
TARGET_WIDTH = const(114)
TARGET_HEIGHT = const(78)
FIRST_SHEET = const(256)  # as the store's card, puzzle n is this plus n

RULES = const("<2BH3B")
SOLUTION = const("<H3b")
_RULES_BYTES = const(7)
_SOLUTION_BYTES = const(5)
_PALETTE_BYTES = const(512)
_SAVE = const("puzzles")
_SAVE_VERSION = const(1)

# x and y are the drawing's middle on the sheet, and the mirror starts at `angle`. In a `doubtful` set
# some targets cannot be made, and those have no solutions. A `taught` puzzle brings in a new idea.
Rules = namedtuple("Rules", ("x", "y", "angle", "turn", "doubtful", "taught", "solutions"))


def read_rules(entry: "bytes | bytearray") -> Rules:
    solutions = [unpack_from(SOLUTION, entry, at) for at in range(_RULES_BYTES, len(entry), _SOLUTION_BYTES)]
    x, y, angle, turn, doubtful, taught = unpack_from(RULES, entry)
    return Rules(x, y, angle, turn, doubtful, taught, solutions)


class Book:
    def __init__(self, app: "App", path: str) -> None:
        self._app = app
        self._store = store = app.scene.store
        self._pack = Pack(path, store.strips)
        self.sets = self._pack.read("puzzle/sets")[0]
        saved = app.saves.read(_SAVE) or bytes((_SAVE_VERSION,))
        # A later release's save is neither read nor written over.
        self._may_save = saved[0] == _SAVE_VERSION
        self._solved = bytearray(((saved[1:] if self._may_save else b"") + bytes(MOST_SETS))[:MOST_SETS])

    def close(self) -> None:
        self._pack.file.close()

    def rules(self, puzzle: int) -> Rules:
        return read_rules(self._pack.read("puzzle/rules/%d" % puzzle))

    def sprite(self, kind: str, number: int) -> int:
        """Fetch a set's "icon" or a puzzle's "target", and give its place in the store."""
        return self._store.sprite("puzzle/%s/%d" % (kind, number), self._pack)

    def is_solved(self, puzzle: int) -> bool:
        return bool(self._solved[puzzle // IN_A_SET] >> puzzle % IN_A_SET & 1)

    def unsolved(self, of_set: int) -> "list[int]":
        first = of_set * IN_A_SET
        return [puzzle for puzzle in range(first, first + IN_A_SET) if not self.is_solved(puzzle)]

    def mark_solved(self, puzzle: int) -> None:
        self._solved[puzzle // IN_A_SET] |= 1 << puzzle % IN_A_SET
        if self._may_save:
            self._app.saves.keep(_SAVE, bytes((_SAVE_VERSION,)) + self._solved)
            self._app.save_soon()

    def lay_sheet(self, puzzle: int, x: int, y: int) -> None:
        """Make the store's card a blank sheet, with the puzzle's drawing centred on x and y."""
        store = self._store
        memory = memoryview(store.memory)
        size = store.card_size
        # The drawing passes through the shelf on its way.
        store.forget()
        drawing = memory[: self._pack.need("puzzle/drawing/%d" % (puzzle // IN_A_SET))]
        self._pack.read_into(drawing)
        pixels_at = store.card_at + _PALETTE_BYTES
        memory[store.card_at : pixels_at] = drawing[:_PALETTE_BYTES]
        blank = bytes(size)
        for at in range(pixels_at, pixels_at + size * size, size):
            memory[at : at + size] = blank
        at = pixels_at + (y - DRAWING_PX // 2) * size + x - DRAWING_PX // 2
        for start in range(_PALETTE_BYTES, len(drawing), DRAWING_PX):
            memory[at : at + DRAWING_PX] = drawing[start : start + DRAWING_PX]
            at += size
        store.card = FIRST_SHEET + puzzle

"""What `puzzles.typ` sets: the mirror puzzles, for a pocket mirror."""

from host_tools.deck.puzzles import pictures
from host_tools.deck.puzzles.source import read_sets
from host_tools.deck.vector import Vector


def printed_sets() -> list[dict[str, object]]:
    """An impossible target has no answer."""
    return [
        {
            "drawing": _picture(pictures.drawing(puzzle_set)),
            "targets": [_picture(pictures.target(puzzle_set, puzzle)) for puzzle in puzzle_set.puzzles],
            "answers": [
                _picture(pictures.answer(puzzle_set, puzzle)) if puzzle.possible else None
                for puzzle in puzzle_set.puzzles
            ],
        }
        for puzzle_set in read_sets()
    ]


def _picture(vector: Vector) -> dict[str, object]:
    width, height = vector.box[2:]
    return {"svg": vector.document(width, height), "width": width}

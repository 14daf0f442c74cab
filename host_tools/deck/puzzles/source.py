"""Reads art/puzzles/: a drawing for each set, and `puzzles.toml`, which says what is made of it."""

from dataclasses import dataclass
from pathlib import Path

from halfseek.ui.puzzles.book import DRAWING_PX, IN_A_SET, MOST_SETS
from halfseek.ui.puzzles.mirror import FURTHEST, START
from host_tools import toml_file
from host_tools.deck.read import svg
from host_tools.errors import UserError
from host_tools.files import read_text
from host_tools.paths import ART

FOLDER = ART / "puzzles"
SIDES = ("right", "bottom-right", "bottom", "bottom-left", "left", "top-left", "top", "top-right")
"""The side that is kept, in eighths of a turn."""

_TURNS = (0, 90, 45)
_TWINS = ("reflected", "copied", "turned")


@dataclass(frozen=True)
class Puzzle:
    """The target is what lies beyond a line, with its twin on the other side."""

    name: str
    angle: int
    distance: int
    twin: str = "reflected"
    repaint: tuple[tuple[str, str], ...] = ()
    """Colours of the drawing, each with what the twin has in its place."""

    @property
    def possible(self) -> bool:
        """What the source claims. `proofs.py` holds it to that."""
        return self.twin == "reflected" and not self.repaint


@dataclass(frozen=True)
class PuzzleSet:
    name: str
    markup: str
    """The drawing, in a square of `DRAWING_PX`."""
    turn: int
    puzzles: tuple[Puzzle, ...]


def read_sets(folder: Path = FOLDER) -> list[PuzzleSet]:
    """Or raise one UserError that lists every mistake."""
    mistakes: list[str] = []
    path = folder / "puzzles.toml"
    top = toml_file.Table(toml_file.load(path), str(path), mistakes)
    top.allow("version", "sets")
    top.check_version()
    palette = toml_file.load(ART / "palette.toml")
    sets = [_read_set(table, folder, palette) for table in top.tables("sets", "set")]
    if not 0 < len(sets) <= MOST_SETS:
        top.complain(f"there are {len(sets)} sets. The menu has room for 1 to {MOST_SETS}.")
    if mistakes:
        raise UserError("\n  ".join(["The puzzles cannot be read:", *mistakes]))
    return sets


def _read_set(table: toml_file.Table, folder: Path, palette: dict[str, str]) -> PuzzleSet:
    table.allow("drawing", "turn", "puzzles")
    name = table.name("drawing")
    markup = ""
    try:
        drawing = svg.read(read_text(folder / f"{name}.svg").encode())
        markup = drawing.markup
        if drawing.box != (0, 0, DRAWING_PX, DRAWING_PX):
            table.complain(f'{name}.svg must have viewBox="0 0 {DRAWING_PX} {DRAWING_PX}".')
    except UserError as error:
        table.complain(f"{name}.svg: {error}")
    turn = table.values.get("turn")
    if turn not in _TURNS:
        table.refuse("turn", "the degrees of one press of X or Y: 0, 90 or 45")
    puzzles = tuple(_read_puzzle(each, palette) for each in table.tables("puzzles", "puzzle"))
    if len(puzzles) != IN_A_SET:
        table.complain(f"it has {len(puzzles)} puzzles. A set has {IN_A_SET}.")
    return PuzzleSet(name, markup, int(turn) if turn in _TURNS else 0, puzzles)


def _read_puzzle(table: toml_file.Table, palette: dict[str, str]) -> Puzzle:
    table.allow("name", "keep", "at", "twin", "repaint")
    repaint = table.values.get("repaint", {})
    if not (
        isinstance(repaint, dict) and all(str(name) in palette for pair in repaint.items() for name in pair)
    ):
        table.refuse("repaint", 'colours of palette.toml, such as { red = "blue" }')
        repaint = {}
    return Puzzle(
        table.name("name"),
        45 * SIDES.index(_one_of(table, "keep", SIDES)),
        round(table.number("at", START, FURTHEST)),
        _one_of(table, "twin", _TWINS, _TWINS[0]),
        tuple((palette[old], palette[new]) for old, new in repaint.items()),
    )


def _one_of(table: toml_file.Table, key: str, choices: tuple[str, ...], default: str | None = None) -> str:
    value = table.values.get(key, default)
    if value in choices:
        return str(value)
    table.refuse(key, f"one of {', '.join(choices)}")
    return choices[0]

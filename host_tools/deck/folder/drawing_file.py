"""drawings/ID.toml: which original a drawing is, and how it has been edited. See `docs/formats.md`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from host_tools import toml_file
from host_tools.deck.cut.marks import Cut, Point, Rub
from host_tools.deck.folder import seal
from host_tools.deck.read.source import DRAWINGS
from host_tools.errors import UserError
from host_tools.files import MAX_TEXT_BYTES
from host_tools.toml_file import Table, literal

ORIGINALS = "originals"
_PAIRS = range(0, MAX_TEXT_BYTES, 2)
_FURTHEST = 4  # pictures' widths from the picture


@dataclass(frozen=True)
class Edits:
    """All that a person can say about a drawing. Without a `cut`, one is found."""

    name: str
    cut: Cut | None = None
    rubs: tuple[Rub, ...] = ()


@dataclass(frozen=True)
class Drawing:
    id: str
    """It never changes."""
    original: str
    """A file in originals/."""
    page: int
    item: str
    """Its name in items/ and on cards: `edits.name`, as far as a file can be called that."""
    edits: Edits
    warning: str = ""

    @property
    def path(self) -> str:
        return f"{DRAWINGS}/{self.id}.toml"


def read(path: Path) -> Drawing:
    return _parse(path.stem, Table(toml_file.load(path), str(path), []))


def write(drawing: Drawing) -> bytes:
    edits = drawing.edits
    keys = {
        "original": drawing.original,
        "page": drawing.page,
        "item": drawing.item,
        "warning": drawing.warning,
    }
    text = _rows({"version": toml_file.VERSION, "name": edits.name, **keys})
    if cut := edits.cut:
        place = {"at": (cut.x, cut.y), "angle": cut.angle % 360, "keep": cut.keep, "bends": cut.bends}
        text += "\n[cut]\n" + _rows(place)
    text += "".join(
        "\n[[rubs]]\n" + _rows({"radius": rub.radius, "points": rub.points}) for rub in edits.rubs
    )
    data = seal.sealed(text, "After an edit by hand, `halfseek deck arrange` cuts this drawing again.")
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"{edits.name} has too many rubbed-out strokes. Use fewer, with a larger rubber.")
    return data


def vetted(drawing: Drawing) -> Drawing:
    """The drawing as its file will give it back. Edits that a file could not hold are refused."""
    try:
        return _parse(drawing.id, Table(tomllib.loads(write(drawing).decode()), "This drawing", []))
    except ValueError:
        raise UserError("A drawing's cut and rubs must be plain numbers, and its name plain text.") from None


def read_edits(table: Table) -> Edits:
    """From the keys `name`, `cut` and `rubs`. Mistakes are noted in the table."""
    cut = table.values.get("cut")
    if cut is not None and not isinstance(cut, dict):
        table.refuse("cut", "a table: [cut]")
    return Edits(
        table.name("name"),
        _cut(Table(cut, f"{table.place}, [cut]", table.mistakes)) if isinstance(cut, dict) else None,
        tuple(map(_rub, table.tables("rubs", "rub"))),
    )


def _parse(drawing_id: str, file: Table) -> Drawing:
    file.allow("version", "name", "original", "page", "item", "warning", "cut", "rubs")
    file.check_version()
    original = file.values.get("original")
    if not isinstance(original, str) or Path(original).name != original:
        file.refuse("original", f"the name of a file in {ORIGINALS}/")
    edits = read_edits(file)
    page, warning = round(file.number("page", 0, 100_000, 0)), str(file.values.get("warning", ""))
    drawing = Drawing(drawing_id, str(original), page, file.name("item"), edits, warning)
    if file.mistakes:
        raise UserError("\n".join(file.mistakes))
    return drawing


def _cut(table: Table) -> Cut:
    table.allow("at", "angle", "keep", "bends")
    x, y = table.numbers("at", [2], "[x, y], as fractions of the picture")
    if not (0 <= x <= 1 and 0 <= y <= 1):
        table.refuse("at", "on the picture: 0 to 1 each way")
    keep = table.values.get("keep", "left")
    if keep not in ("left", "right"):
        table.refuse("keep", '"left" or "right"')
    bends = tuple(sorted(_points(table, "bends"))) if "bends" in table.values else ()
    return Cut(x, y, table.number("angle", -360, 360, 0), keep, bends)


def _rub(table: Table) -> Rub:
    table.allow("radius", "points")
    if not (points := _points(table, "points")):
        table.refuse("points", "at least one [x, y]")
    return Rub(points, table.number("radius", 0, 1))


def _points(table: Table, key: str) -> tuple[Point, ...]:
    numbers = table.numbers(key, _PAIRS, "pairs of numbers")
    if any(abs(number) > _FURTHEST for number in numbers):
        table.refuse(key, "fractions of the picture, such as 0.5")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _rows(keys: dict[str, object]) -> str:
    return "".join(f"{key} = {literal(_rounded(value))}\n" for key, value in keys.items())


def _rounded(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_rounded(each) for each in value]
    return round(value, 4) if isinstance(value, float) else value

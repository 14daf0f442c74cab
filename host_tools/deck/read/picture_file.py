"""The TOML file of one large card. `docs/decks.md` describes it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit
import tomlkit.items

from host_tools import toml_file
from host_tools.deck.model import Half, Item, Picture, Shape
from host_tools.packing.limits import CARD, HALVES
from host_tools.toml_file import Table, literal

HEX_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
SHORTEST = 4
_PATH = re.compile(r"\s*[Mm][-+.,\s\deEMmLlHhVvCcSsQqTtAaZz]+")
_KINDS = ("circle", "ellipse", "rect", "polygon", "line", "path")
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MOST_HALVES_READ = 64

Palette = Mapping[str, str]
FindItem = Callable[[Table], Item | None]


def read(path: Path, find_item: FindItem, palette: Palette, mistakes: list[str]) -> Picture | None:
    """The picture, or None when it has a mistake or needs an item that has one."""
    known_mistakes = len(mistakes)
    table = toml_file.read(path, mistakes)
    if table is None:
        return None
    table.allow("version", "name", "background", "under", "halves", "over")
    table.check_version()
    name = table.name("name", path.stem)
    background = _colour(table, "background", palette, "#ffffff")
    under, over = (
        tuple(_shape(part, palette) for part in table.tables(layer, f"{layer} shape"))
        for layer in ("under", "over")
    )
    half_tables = table.tables("halves", "half")
    if not 0 < len(half_tables) <= _MOST_HALVES_READ:
        table.complain(f"it has {len(half_tables)} halves. List {HALVES[0]} to {HALVES[-1]} under `halves`.")
        return None
    halves = [half for part in half_tables if (half := _half(part, find_item))]
    if len(mistakes) > known_mistakes or len(halves) < len(half_tables):
        return None
    return Picture(name, path, background, tuple(halves), under, over)


def write(picture: Picture) -> str:
    """The text that `read` turns back into this picture."""
    lists: dict[str, Sequence[Mapping[str, object]]] = {
        "under": [each.keys for each in picture.under],
        "halves": [_half_keys(half) for half in picture.halves],
        "over": [each.keys for each in picture.over],
    }
    text = f"version = {toml_file.VERSION}\nname = {literal(picture.name)}\n"
    text += f"background = {literal(picture.background)}\n"
    for name, rows in lists.items():
        if rows:
            cells = (", ".join(f"{key} = {literal(value)}" for key, value in row.items()) for row in rows)
            text += f"\n{name} = [\n" + "".join(f"  {{ {row} }},\n" for row in cells) + "]\n"
    return text


def rewrite(text: str, picture: Picture) -> str:
    """A picture's file with these halves in it. Its comments, and all else that someone wrote, stay."""
    document = tomlkit.parse(text)
    rows: Any = document["halves"]
    for number, half in enumerate(picture.halves):
        keys = _half_keys(half)
        if number == len(rows):
            rows.append(tomlkit.inline_table() if isinstance(rows, tomlkit.items.Array) else tomlkit.table())
        row = rows[number]
        if row.get("top") and (
            row["angle"] != half.angle
            or _flip_for_top(Table(dict(row), "", []), replace(half, flip=False)) != half.flip
        ):
            del row["top"]
        if "top" in row:
            keys.pop("flip", None)
        elif "flip" in row:
            keys["flip"] = half.flip
        row.update({key: value for key, value in keys.items() if row.get(key) != value})
    return tomlkit.dumps(document)


def shape(**keys: object) -> Shape:
    """A shape of our own, from the keys that a file would give it. Colours are in hex."""
    return _shape(Table(keys, "", []), {})


def _half_keys(half: Half) -> dict[str, object]:
    length = int(half.length) if half.length == int(half.length) else half.length
    keys: dict[str, object] = {
        "item": half.item.name,
        "at": [half.x, half.y],
        "angle": half.angle,
        "length": length,
    }
    return keys | ({"flip": True} if half.flip else {})


def _half(table: Table, find_item: FindItem) -> Half | None:
    table.allow("item", "at", "angle", "length", "flip", "top")
    item = find_item(table)
    x, y = table.numbers("at", [2], "[x, y], the middle of the cut")
    if not (0 <= x <= CARD and 0 <= y <= CARD):
        table.refuse("at", f"on the card: 0 to {CARD} each way")
    angle = round(table.number("angle", -360, 720)) % 360
    length = table.number("length", SHORTEST, CARD)
    flip = table.values.get("flip", False)
    if not isinstance(flip, bool):
        table.refuse("flip", "true or false")
    if item is None:
        return None
    half = Half(item, round(x), round(y), angle, length)
    if "top" in table.values:
        flip = _flip_for_top(table, half)
    return Half(item, half.x, half.y, angle, length, bool(flip))


def _flip_for_top(table: Table, unflipped: Half) -> bool:
    if "flip" in table.values:
        table.complain("top and flip say the same thing. Keep one.")
    up_x, up_y = unflipped.upward
    leans = {name: x * up_x + y * up_y for name, (x, y) in _DIRECTIONS.items()}
    possible = [name for name, lean in leans.items() if abs(lean) > 0.01]
    if table.values["top"] not in possible:
        table.refuse("top", f"along the cut, which at this angle is {' or '.join(map(repr, possible))}")
        return False
    return leans[table.values["top"]] < 0


def _colour(table: Table, key: str, palette: Palette, default: str) -> str:
    value = table.values.get(key, default)
    if not isinstance(value, str) or (value.startswith("#") and not HEX_COLOUR.fullmatch(value)):
        table.refuse(key, 'a colour, such as "#d8f0fa" or a name from palette.toml')
    elif value.startswith("#") or value == default:
        return value
    elif toml_file.fold(value) in palette:
        return palette[toml_file.fold(value)]
    else:
        table.complain(f"palette.toml has no colour {value!r}. {toml_file.suggestion(value, palette)}")
    return default


def _shape(table: Table, palette: Palette) -> Shape:
    table.allow(*_KINDS, "fill", "stroke", "width", "round", "turn")
    kinds = [kind for kind in _KINDS if kind in table.values]
    if len(kinds) != 1:
        table.complain(f"a shape needs exactly one of: {', '.join(_KINDS)}.")
        return Shape({}, "")
    if "fill" not in table.values and "stroke" not in table.values:
        table.complain("it would not show. Give it a fill or a stroke.")
    fill, stroke = (_colour(table, key, palette, "none") for key in ("fill", "stroke"))
    if kinds == ["line"]:
        fill, stroke = "none", fill if stroke == "none" else stroke
    element, (x, y) = _outline(table, kinds[0])
    if "turn" in table.values and kinds[0] not in ("ellipse", "rect"):
        table.complain("only an ellipse or a rect can turn. Move the points instead.")
    return Shape(
        table.values,
        f'<{element} fill="{fill}" stroke="{stroke}" stroke-width="{table.number("width", 0, CARD, 2)}" '
        f'stroke-linecap="round" stroke-linejoin="round" '
        f'transform="rotate({table.number("turn", -360, 360, 0)} {x} {y})"/>',
        fill,
        stroke,
    )


def _outline(table: Table, kind: str) -> tuple[str, tuple[float, float]]:
    """The start of a shape's SVG element, and the point that it turns about."""
    if kind == "circle":
        x, y, radius = table.numbers(kind, [3], "[x, y, radius]")
        return f'circle cx="{x}" cy="{y}" r="{radius}"', (x, y)
    if kind == "ellipse":
        x, y, across, down = table.numbers(kind, [4], "[x, y, radius across, radius down]")
        return f'ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}"', (x, y)
    if kind == "rect":
        x, y, width, height = table.numbers(kind, [4], "[left, top, width, height]")
        corner = table.number("round", 0, CARD, 0)
        element = f'rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}"'
        return element, (x + width / 2, y + height / 2)
    if kind == "path":
        path = table.values[kind]
        if not (isinstance(path, str) and _PATH.fullmatch(path)):
            table.refuse(kind, 'SVG path data, such as "M 10 20 Q 30 0 50 20"')
        return f'path d="{path}"', (0, 0)
    points = table.numbers(kind, range(4, 2000, 2), "pairs of numbers: [x, y, x, y, ...]")
    element = "polygon" if kind == "polygon" else "polyline"
    return f'{element} points="{" ".join(map(str, points))}"', (0, 0)

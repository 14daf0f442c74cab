"""A language is one file, with the words of the menus, the items and the printed rules.

Each is held against the English one. Captions come and go, and a translation must outlast that. So
a key that it lacks is shown in English, with a warning, and one that English lacks is ignored.
"""

import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from PIL import Image

from host_tools import toml_file
from host_tools.errors import UserError
from host_tools.packing.colours import PLUM
from host_tools.packing.sprites import encode_sprite
from host_tools.packing.text.lettering import render_caption, render_page, render_title
from host_tools.packing.text.typeset import TextError, drawable, render_item_name
from host_tools.paths import ART
from host_tools.toml_file import fold

REFERENCE = "en"
FOLDER = ART / "text"

_CODE = re.compile(r"[a-z]{2,3}(-[a-z]{2,4})?")
_ON_REQUEST = "on-request"
_PRINT = "print"
DRAWN: dict[str, Callable[[str], Image.Image]] = {
    "logo": render_title,
    "captions": render_caption,
    "pages": render_page,
    "items": render_item_name,
}

_Keys = Mapping[str, Collection[str]]


@dataclass(frozen=True)
class PrintedWords:
    code: str
    rules: dict[str, str]
    items: dict[str, str]
    """By folded name."""
    is_ours: bool


def pack_languages(
    folder: Path, items: Collection[str], faults: list[str], warnings: list[str]
) -> dict[str, bytes]:
    """Give the entries of every language in a folder. `faults` stop a build, and `warnings` do not."""
    keys = _english_keys(folder) | {"items": sorted(items)}
    paths = _files(folder)
    entries: dict[str, bytes] = {}
    english: dict[str, bytes] = {}
    on_request = []
    for path in paths:
        if not (language := _read(path, faults)):
            continue
        texts, names = _sprites(language, keys)
        if path.stem == REFERENCE:
            # Every deck has its own names in English.
            english, names = texts, {}
            faults += _gaps(language, keys, "")
        else:
            warnings += _gaps(language, keys)
        entries |= _entries(path.stem, english | texts, names)
        if language.values.get(_ON_REQUEST):
            on_request.append(path.stem)
    codes = [path.stem for path in paths if path.stem not in on_request] + on_request
    return entries | {"languages": " ".join(codes).encode(), _ON_REQUEST: " ".join(on_request).encode()}


def pack_file(path: Path) -> dict[str, bytes]:
    """The entries of a language that may lie anywhere. It may name any deck's items as well as ours."""
    faults: list[str] = []
    keys = _english_keys(FOLDER)
    if language := _read(path, faults):
        texts, names = _sprites(language, keys | {"items": list(_table(language.values, "items"))})
        if not faults:
            _warn(_gaps(language, {table: keys[table] for table in DRAWN}))
            return _entries(path.stem, texts, names)
    raise _refusal(faults)


def shipped() -> dict[str, str]:
    """What each of our languages calls itself, by its code."""
    return {
        path.stem: str(_table(toml_file.load(path), "captions").get("language-name", path.stem))
        for path in _files(FOLDER)
    }


def printed_words(wish: str | Path) -> PrintedWords:
    """`wish` is the code of one of our languages, or a language's file."""
    path = wish if isinstance(wish, Path) else FOLDER / f"{wish}.toml"
    if isinstance(wish, str) and wish not in shipped():
        raise UserError(
            f"There is no language {wish!r}. Choose from: {', '.join(shipped())}, or name a language's file."
        )
    faults: list[str] = []
    english = _table(toml_file.load(FOLDER / f"{REFERENCE}.toml"), _PRINT)
    if language := _read(path, faults):
        rules = _converted(language, _PRINT, english, drawable)
        names = _converted(language, "items", _table(language.values, "items"), drawable)
        if not faults:
            _warn(_gaps(language, {_PRINT: english}))
            # Every deck has its own names in English.
            items = {} if wish == REFERENCE else {fold(key): name for key, name in names.items()}
            return PrintedWords(path.stem, english | rules, items, isinstance(wish, str))
    raise _refusal(faults)


def _files(folder: Path) -> list[Path]:
    """English first."""
    return sorted(folder.glob("*.toml"), key=lambda path: (path.stem != REFERENCE, path.stem))


def _read(path: Path, faults: list[str]) -> toml_file.Table | None:
    if not _CODE.fullmatch(path.stem):
        faults.append(f"{path} is not named for a language. Use a lower-case code, as in de.toml.")
        return None
    if language := toml_file.read(path, faults):
        language.allow("version", _ON_REQUEST, *DRAWN, _PRINT)
        language.check_version()
        if not isinstance(language.values.get(_ON_REQUEST, False), bool):
            language.refuse(_ON_REQUEST, "true or false")
    return language


def _english_keys(folder: Path) -> dict[str, Collection[str]]:
    english = toml_file.load(folder / f"{REFERENCE}.toml")
    return {table: list(_table(english, table)) for table in (*DRAWN, _PRINT)}


def _sprites(language: toml_file.Table, keys: _Keys) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The interface's texts, and the items' names."""
    texts: dict[str, bytes] = {}
    names: dict[str, bytes] = {}
    for table, render in DRAWN.items():
        sprites = names if table == "items" else texts
        for key, picture in _converted(language, table, keys[table], render).items():
            if key in sprites:
                language.complain(f"{table}.{key} has the name of a key in another table. Rename one.")
            sprites[key] = encode_sprite(picture, PLUM)
    return texts, names


def _entries(code: str, texts: Mapping[str, bytes], names: Mapping[str, bytes]) -> dict[str, bytes]:
    entries = {f"text/{code}/{key}": sprite for key, sprite in texts.items()}
    return entries | {f"name/{code}/{fold(item)}": sprite for item, sprite in names.items()}


def _converted(
    language: toml_file.Table, table: str, keys: Collection[str], convert: Callable[[str], Any]
) -> dict[str, Any]:
    texts, converted = _table(language.values, table), {}
    for key in (key for key in keys if key in texts):
        try:
            if not isinstance(texts[key], str):
                raise TextError("is not text. Put it in quotes.")
            converted[key] = convert(texts[key])
        except TextError as error:
            language.complain(f"{table}.{key} {error}")
    return converted


def _gaps(language: toml_file.Table, keys: _Keys, outcome: str = ", so English is shown") -> Iterator[str]:
    for table, wanted in keys.items():
        texts = _table(language.values, table)
        if len(wanted) > 1 and not texts:
            yield f"{language.place}: [{table}] is missing{outcome}. Copy it from {REFERENCE}.toml."
            continue
        ignored = [key for key in texts if key not in wanted]
        for key in (key for key in wanted if key not in texts):
            close = get_close_matches(key, ignored, n=1)
            fix = f"Is {close[0]} meant to be {key}?" if close else f'Add {key} = "..." under [{table}].'
            yield f"{language.place}: {table}.{key} is missing{outcome}. {fix}"


def _table(language: dict[str, Any], name: str) -> dict[str, Any]:
    table = language.get(name)
    return table if isinstance(table, dict) else {}


def _warn(warnings: Iterator[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _refusal(faults: list[str]) -> UserError:
    return UserError("\n  ".join(["The language cannot be used:", *faults]))

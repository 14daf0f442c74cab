"""The interface's words: one file in art/text/ for each language, held against the English one."""

import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from PIL import Image

from host_tools import toml_file
from host_tools.packing.colours import PLUM
from host_tools.packing.sprites import encode_sprite
from host_tools.packing.text.lettering import render_caption, render_page, render_title
from host_tools.packing.text.typeset import TextError, render_item_name

REFERENCE = "en"

_CODE = re.compile(r"[a-z]{2,3}(-[a-z]{2,4})?")
_TABLES: dict[str, Callable[[str], Image.Image]] = {
    "logo": render_title,
    "captions": render_caption,
    "pages": render_page,
    "items": render_item_name,
}


def pack_languages(
    folder: Path, items: Collection[str], faults: list[str], warnings: list[str]
) -> dict[str, bytes]:
    """Give the `text/LANG/KEY` and `languages` entries. `faults` stop a build, and `warnings` do not.

    Captions come and go, and a translation must outlast that. So a key that it lacks is shown in
    English, and one that English lacks is ignored.
    """
    reference = toml_file.load(folder / f"{REFERENCE}.toml")
    keys = {table: list(_table(reference, table)) for table in _TABLES} | {"items": sorted(items)}
    paths = sorted(folder.glob("*.toml"), key=lambda path: (path.stem != REFERENCE, path.stem))
    entries = {"languages": " ".join(path.stem for path in paths).encode()}
    english: dict[str, bytes] = {}
    for path in paths:
        if not _CODE.fullmatch(path.stem):
            faults.append(f"{path} is not named for a language. Use a lower-case code, as in de.toml.")
        elif language := toml_file.read(path, faults):
            language.allow(*_TABLES)
            sprites = _pack_language(language, keys)
            if path.stem == REFERENCE:
                english = sprites
                faults += [f"{path}: {gap}" for gap in _gaps(language.values, keys, "")]
            else:
                warnings += [
                    f"{path}: {gap}" for gap in _gaps(language.values, keys, ", so English is shown")
                ]
            entries |= {f"text/{path.stem}/{key}": sprite for key, sprite in (english | sprites).items()}
    return entries


def _pack_language(language: toml_file.Table, keys: dict[str, list[str]]) -> dict[str, bytes]:
    sprites: dict[str, bytes] = {}
    for table, render in _TABLES.items():
        texts = _table(language.values, table)
        for key in (key for key in keys[table] if key in texts):
            try:
                if not isinstance(texts[key], str):
                    raise TextError("is not text. Put it in quotes.")
                picture = render(texts[key])
                # Item names are only checked here: they travel in the deck's pack.
                if table != "items":
                    if key in sprites:
                        raise TextError("has the name of a key in another table. Rename one.")
                    sprites[key] = encode_sprite(picture, PLUM)
            except TextError as error:
                language.complain(f"{table}.{key} {error}")
    return sprites


def _gaps(language: dict[str, Any], keys: dict[str, list[str]], outcome: str) -> Iterator[str]:
    for table, wanted in keys.items():
        texts = _table(language, table)
        ignored = [key for key in texts if key not in wanted]
        for key in (key for key in wanted if key not in texts):
            close = get_close_matches(key, ignored, n=1)
            fix = f"Is {close[0]} meant to be {key}?" if close else f'Add {key} = "..." under [{table}].'
            yield f"{table}.{key} is missing{outcome}. {fix}"


def _table(language: dict[str, Any], name: str) -> dict[str, Any]:
    table = language.get(name)
    return table if isinstance(table, dict) else {}

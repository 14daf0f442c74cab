"""The interface's words: one file in art/text/ for each language, held against the English one."""

import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from PIL import Image

from host_tools.errors import UserError
from host_tools.packing.colours import PLUM
from host_tools.packing.sources import read_toml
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


def pack_languages(folder: Path, items: Collection[str], faults: list[str]) -> dict[str, bytes]:
    """Give the `text/LANG/KEY` and `languages` entries, and add whatever is wrong to `faults`."""
    reference = read_toml(folder / f"{REFERENCE}.toml")
    keys = {table: list(_table(reference, table)) for table in _TABLES} | {"items": sorted(items)}
    paths = sorted(folder.glob("*.toml"), key=lambda path: (path.stem != REFERENCE, path.stem))
    entries = {"languages": " ".join(path.stem for path in paths).encode()}
    for path in paths:
        if not _CODE.fullmatch(path.stem):
            faults.append(f"{path} is not named for a language. Use a lower-case code, as in de.toml.")
            continue
        try:
            sprites, wrong = _pack_language(read_toml(path), keys)
        except UserError as error:
            faults.append(str(error))
            continue
        faults += [f"{path}: {fault}" for fault in wrong]
        entries |= {f"text/{path.stem}/{key}": sprite for key, sprite in sprites.items()}
    return entries


def _pack_language(
    language: dict[str, Any], keys: dict[str, list[str]]
) -> tuple[dict[str, bytes], list[str]]:
    sprites: dict[str, bytes] = {}
    faults = [f"[{table}] {_unknown(table, _TABLES)}" for table in language if table not in _TABLES]
    for table, render in _TABLES.items():
        texts = _table(language, table)
        absent = [key for key in keys[table] if key not in texts]
        faults += [f"{table}.{key} {_unknown(key, absent)}" for key in texts if key not in keys[table]]
        for key in keys[table]:
            try:
                if key in absent:
                    raise TextError(f'is missing. Add {key} = "..." under [{table}].')
                if not isinstance(texts[key], str):
                    raise TextError("is not text. Put it in quotes.")
                picture = render(texts[key])
                # Item names are only checked here: they travel in the deck's pack.
                if table != "items":
                    if key in sprites:
                        raise TextError("has the name of a key in another table. Rename one.")
                    sprites[key] = encode_sprite(picture, PLUM)
            except TextError as error:
                faults.append(f"{table}.{key} {error}")
    return sprites, faults


def _table(language: dict[str, Any], name: str) -> dict[str, Any]:
    table = language.get(name)
    return table if isinstance(table, dict) else {}


def _unknown(name: str, expected: Collection[str]) -> str:
    if close := get_close_matches(name, expected, n=1):
        return f"is unknown. Did you mean {close[0]}?"
    return f"is unknown. Remove it: only the keys of {REFERENCE}.toml and the files of art/items/ count."

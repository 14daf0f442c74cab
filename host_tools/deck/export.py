"""`deck export`: a pack as PNG and JSON, exactly as a device holds it."""

import json
import zlib
from pathlib import Path

from host_tools.errors import UserError
from host_tools.files import png_bytes, replace_file
from host_tools.packing.deck_pack import PackedDeck

_INDEX = "deck.json"
_VERSION = 1
_MOST_INDEX_BYTES = 1_000_000


def export(deck: PackedDeck, size: int, out: Path) -> None:
    """It replaces an earlier export. If anything else is in its way, it writes nothing."""
    files = _files(deck, size)
    earlier = _earlier_export(out)
    for name, data in files.items():
        path = out / name
        if path.parent.exists() and not path.parent.is_dir():
            raise UserError(f"{path.parent} is not a folder. Give --out a new or empty folder.")
        if path.is_symlink() or (
            path.exists() and name not in earlier and not _holds(path, zlib.crc32(data))
        ):
            raise UserError(
                f"{path} is not as an earlier export left it, so nothing was written. "
                "Move it away, or give --out a new or empty folder."
            )
    for name in earlier - files.keys():
        (out / name).unlink()
    for name, data in files.items():
        replace_file(out / name, data)


def _files(deck: PackedDeck, size: int) -> dict[str, bytes]:
    """The index comes last, so that it never lists a file that was not written."""
    items, cards = range(len(deck.item_names)), range(len(deck.card_names))
    files = {_name("items", number): png_bytes(deck.item(number)) for number in items}
    files |= {_name("cards", number): png_bytes(deck.card(number, size)) for number in cards}
    index = {
        "version": _VERSION,
        "size": size,
        "items": [{"name": name} for name in deck.item_names],
        "cards": [
            {"name": name, "halves": [vars(half) for half in deck.halves(number, size)]}
            for number, name in enumerate(deck.card_names)
        ],
        "worlds": [vars(world) for world in deck.worlds],
        "crc32": {name: zlib.crc32(data) for name, data in files.items()},
    }
    return files | {_INDEX: (json.dumps(index, ensure_ascii=False, indent=1) + "\n").encode()}


def _earlier_export(out: Path) -> set[str]:
    """The files that an earlier export wrote there, less any that someone has changed since."""
    try:
        if not (out / _INDEX).is_file() or (out / _INDEX).stat().st_size > _MOST_INDEX_BYTES:
            return set()
        index = json.loads((out / _INDEX).read_bytes())
        if index["version"] != _VERSION or "size" not in index or "halves" not in index["cards"][0]:
            return set()
        names = [_name(kind, number) for kind in ("items", "cards") for number in range(len(index[kind]))]
        # Release 1 wrote no checksums, so its index is taken at its word.
        checksums = index.get("crc32")
        return {
            _INDEX,
            *(name for name in names if _holds(out / name, checksums[name] if checksums else None)),
        }
    except (LookupError, TypeError, ValueError, RecursionError):
        return set()


def _holds(path: Path, checksum: int | None) -> bool:
    return path.is_file() and (checksum is None or zlib.crc32(path.read_bytes()) == checksum)


def _name(kind: str, number: int) -> str:
    return f"{kind}/{number:02}.png"

"""Changes to several of a deck's files that happen together or not at all, even if the program is killed.

The whole change is first written to one journal. Whoever opens the deck next finishes it.
"""

import base64
import json
from collections.abc import Mapping
from pathlib import Path

from host_tools.errors import UserError
from host_tools.files import replace_file

Changes = Mapping[str, bytes | None]
"""The new contents of each file, by its path in the deck's folder. None removes it."""

_JOURNAL = ".unfinished-change.json"
_VERSION = 1


def apply(folder: Path, changes: Changes) -> Changes:
    """Gives the changes that undo these."""
    before = {name: _contents(inside(folder, name)) for name in changes}
    # On some disks "Cat.png" is "cat.png". So removals come first, and what they would take is written anew.
    removed = {name: None for name, data in changes.items() if data is None and before[name] is not None}
    taken = {name.casefold() for name in removed}
    real = removed | {
        name: data
        for name, data in changes.items()
        if data is not None and (data != before[name] or name.casefold() in taken)
    }
    if real:
        files = {
            name: None if data is None else base64.b64encode(data).decode() for name, data in real.items()
        }
        replace_file(folder / _JOURNAL, json.dumps({"version": _VERSION, "files": files}).encode())
        finish(folder)
    return {name: before[name] for name in real}


def finish(folder: Path) -> None:
    """Complete the change that was under way, if one was."""
    journal = _contents(folder / _JOURNAL)
    if journal is None:
        return
    try:
        change = json.loads(journal)
        if change["version"] != _VERSION:
            raise ValueError
        files = {
            inside(folder, name): text and base64.b64decode(text) for name, text in change["files"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UserError(f"{folder / _JOURNAL} is damaged. Remove it, and check the deck.") from None
    for path, data in files.items():
        if data is None:
            path.unlink(missing_ok=True)
        else:
            replace_file(path, data or b"")
    (folder / _JOURNAL).unlink(missing_ok=True)


def inside(folder: Path, name: str) -> Path:
    """A path in the deck's folder, which no link or ".." leads out of."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise UserError(f"{folder / name} leads out of the deck's folder. Put a copy there, not a link.")
    return folder / name


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None

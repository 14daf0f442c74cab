"""The edits that the page makes in passing: to a drawing, to a half's place and to the deck's name.

Saving one can take seconds, or wait behind a long job, so each is first written down as it was asked
for. Each says how things shall be, and not how they change, so one that is done twice does no harm.
"""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from host_tools.deck import changes
from host_tools.deck.folder import drawing_file
from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing.limits import CARD
from host_tools.progress import Report
from host_tools.studio.inbox import FOLDER, VERSION
from host_tools.studio.request import checked, one_of


@dataclass(frozen=True)
class Edit:
    save: Callable[[DeckFolder, Report], object]
    replaces: str = ""
    """An unsaved edit that has the same value here need not be saved at all."""


def read(values: object) -> Edit:
    with checked(values) as asked:
        kind = one_of(asked, "kind", ("drawing", "half", "name"))
        if kind == "drawing":
            drawing, edits = asked.name("id"), drawing_file.read_edits(asked)
            return Edit(lambda folder, report: folder.edit(drawing, edits, report), drawing)
        if kind == "half":
            card, half = asked.name("card"), round(asked.number("half", 0, CARD))
            x, y, length = (asked.number(key, 0, CARD) for key in ("x", "y", "length"))
            angle = asked.number("angle", -360, 360)
            return Edit(lambda folder, _: folder.move_half(card, half, x, y, angle, length))
        name = asked.name("name")
        return Edit(lambda folder, _: folder.name_deck(name))


def write_down(deck: Path, values: object) -> Path:
    """Gives the note, which is to be removed once the edit is saved."""
    note = changes.inside(deck, f"{FOLDER}/{time.time_ns()}.json")
    replace_file(note, json.dumps({"version": VERSION, "edit": values}).encode())
    return note


def unsaved(deck: Path) -> Iterator[tuple[Edit, Path]]:
    """Those that were written down and never saved, in order, each with its note."""
    for note in sorted(deck.glob(f"{FOLDER}/*.json")):
        try:
            written = json.loads(changes.inside(deck, f"{FOLDER}/{note.name}").read_bytes())
            if written["version"] == VERSION:
                yield read(written["edit"]), note
        except (ValueError, LookupError, TypeError, UserError):
            print(f"Warning: {note} is not an edit, and is left alone.")

"""Pictures that have arrived and are not yet in the deck.

They wait on the disk, so that none is lost if the studio stops. Each has a folder, whose name is ours,
and in it a note of what the sender called it.
"""

import json
import re
import shutil
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

from host_tools.deck import changes
from host_tools.deck.cut.marks import Cut
from host_tools.deck.folder.drawing_file import Edits
from host_tools.deck.read import artwork, source
from host_tools.errors import UserError
from host_tools.files import replace_file

MOST_WAITING = 100
FOLDER = ".inbox"
_NOTE = "note.json"
VERSION = 1
_FILE_NAME_LETTERS = 40
_DOWN_THE_MIDDLE = Cut(0.5, 0.5, 0)


@dataclass(frozen=True)
class Arrival:
    path: Path
    sent_as: str
    edits: Edits


class Inbox:
    def __init__(self, deck: Path) -> None:
        self._deck = deck

    def put(self, sent_as: str, data: bytes, name: str = "", *, is_mirrored: bool = False) -> None:
        """`is_mirrored` says that it was drawn beside a mirror, so that its cut is known."""
        last_part = re.split(r"[/\\]", sent_as)[-1]
        if len(self.waiting()) >= MOST_WAITING:
            raise UserError(f"{MOST_WAITING} pictures are waiting already. Send the rest later.")
        artwork.pages(data)
        note = {
            "version": VERSION,
            # The prefix keeps it from being a hidden file, one of Windows' devices or the note.
            "file": "sent-" + re.sub(r"[^\w.-]", "_", last_part)[-_FILE_NAME_LETTERS:].rstrip("."),
            "sent_as": source.plain_name(last_part),
            "name": source.plain_name(
                name.strip() or (last_part.rpartition(".")[0] or last_part).replace("_", " ")
            ),
            "is_mirrored": is_mirrored,
        }
        folder = changes.inside(self._deck, f"{FOLDER}/{time.time_ns()}-{uuid.uuid4().hex[:8]}")
        replace_file(folder / str(note["file"]), data)
        replace_file(folder / _NOTE, json.dumps(note).encode())

    def waiting(self) -> list[Arrival]:
        """In the order in which they came."""
        arrivals = []
        for path in sorted(self._deck.glob(f"{FOLDER}/*/{_NOTE}")):
            try:
                note = json.loads(path.read_bytes())
                if note["version"] != VERSION:
                    continue
                picture = changes.inside(self._deck, f"{FOLDER}/{path.parent.name}/{Path(note['file']).name}")
                edits = Edits(str(note["name"]), _DOWN_THE_MIDDLE if note["is_mirrored"] else None)
                arrivals.append(Arrival(picture, str(note["sent_as"]), edits))
            except (OSError, ValueError, LookupError, TypeError, UserError):
                continue  # it is being taken out, or it is not ours
        return arrivals

    def remove(self, arrivals: list[Arrival]) -> None:
        for arrival in arrivals:
            shutil.rmtree(arrival.path.parent, ignore_errors=True)

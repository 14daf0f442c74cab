"""One open deck: its folder, its inbox, its jobs and how it looks now. It knows nothing of HTTP."""

import base64
import functools
import io
import time
from dataclasses import asdict
from pathlib import Path

from PIL import Image

from host_tools.deck import changes
from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.deck.folder.drawing_file import ORIGINALS, Edits
from host_tools.deck.read import artwork
from host_tools.errors import UserError
from host_tools.files import is_new_or_empty, png_bytes
from host_tools.studio import edits, view
from host_tools.studio.inbox import Inbox
from host_tools.studio.jobs import Job, Jobs, Work
from host_tools.studio.view import Json, View

_BATCH_WAIT_S = 20
"""Adding lays out every card, so it waits this long for a picture that is said to be coming."""
_LOOK_EVERY_S = 0.2
_THUMBNAIL_PX = 240
_JPEG_QUALITY = 85


def open_folder(path: Path) -> DeckFolder:
    path = path.resolve()
    if is_new_or_empty(path):
        return DeckFolder.create(path)
    if not (path / "deck.toml").is_file():
        raise UserError(
            f"{path} is not a deck, and a new deck needs an empty folder. Name a new folder, and then "
            "drop your pictures onto the page."
        )
    return DeckFolder(path)


class Workshop:
    def __init__(self, folder: DeckFolder) -> None:
        self.folder = folder
        self.inbox = Inbox(folder.path)
        self.jobs = Jobs()
        self.view: View | None = None
        self._last_view: View | None = None
        self._looked_at = ""
        self._wait_until = 0.0
        # A long job holds the folder's lock, and looking at a drawing must not wait for it.
        self._reader = DeckFolder(folder.path)
        self._last_edit: tuple[edits.Edit, Job] | None = None
        self._look_again()
        for edit, note in edits.unsaved(folder.path):
            self._save(edit, note)
        if self.inbox.waiting():
            self.add_waiting()

    def state(self) -> Json:
        if not self.jobs.are_busy and self._looked_at != view.stamp_of(self.folder.path):
            self._look_again()
        # The jobs come first: if one is seen to be done, the deck that follows shows what it did.
        jobs = [asdict(job) for job in self.jobs.listed]
        return {
            "jobs": jobs,
            "deck": self.view and self.view.deck,
            "waiting": len(self.inbox.waiting()),
            "canUndo": self.folder.can_undo,
        }

    def picture(self, name: str) -> bytes | None:
        """A page may still be showing the view before this one."""
        views = filter(None, (self.view, self._last_view))
        return next((each.pictures[name] for each in views if name in each.pictures), None)

    def change(self, title: str, work: Work, *, is_long: bool = False) -> Job:
        def work_and_look(job: Job) -> None:
            work(job)
            self._look()

        return self.jobs.start(title, work_and_look, is_long=is_long)

    def edit(self, values: object) -> Job:
        edit = edits.read(values)
        return self._save(edit, edits.write_down(self.folder.path, values))

    def add_waiting(self, *, more_to_come: bool = False) -> Job:
        self._wait_until = time.monotonic() + _BATCH_WAIT_S if more_to_come else 0
        title = "Adding drawings"
        for job in self.jobs.listed:
            if job.title == title and not (job.stage or job.is_finished or job.is_cancelled):
                return job
        return self.change(title, self._add, is_long=True)

    def preview(self, drawing_id: str, tried: Edits) -> Json:
        halving = self._reader.preview(drawing_id, tried)
        half = base64.b64encode(png_bytes(halving.half.image)).decode()
        return {
            "size": halving.picture.size,
            "cut": view.cut_json(halving.cut),
            "half": f"data:image/png;base64,{half}",
        }

    def photo(self, drawing_id: str) -> bytes:
        """What the cut is placed on."""
        return _jpeg(self._reader.preview(drawing_id).picture)

    def thumbnail(self, drawing_id: str) -> bytes:
        drawing = self._reader.drawing(drawing_id)
        return _thumbnail(changes.inside(self.folder.path, f"{ORIGINALS}/{drawing.original}"), drawing.page)

    def _save(self, edit: edits.Edit, note: Path) -> Job:
        def save(job: Job) -> None:
            try:
                job.report("", 0, 0)
                edit.save(self.folder, job.report)
            finally:
                note.unlink(missing_ok=True)

        if self._last_edit and edit.replaces:
            last, job = self._last_edit
            job.is_cancelled = last.replaces == edit.replaces and job is self.jobs.listed[-1]
        self._last_edit = edit, self.change("Saving", save)
        return self._last_edit[1]

    def _add(self, job: Job) -> None:
        while time.monotonic() < self._wait_until:
            job.report("", 0, 0)
            time.sleep(_LOOK_EVERY_S)
        job.report("Reading", 0, 0)
        if not (arrivals := self.inbox.waiting()):
            return
        added = self.folder.add(
            [each.path for each in arrivals], job.report, {each.path: each.edits for each in arrivals}
        )
        self.inbox.remove(arrivals)
        for reason in added.skipped:
            for arrival in arrivals:
                reason = reason.replace(str(arrival.path), arrival.sent_as)
            job.notes.append(f"Skipped {reason}")

    def _look_again(self) -> None:
        self.jobs.start("Reading the deck", lambda _: self._look())

    def _look(self) -> None:
        # Noted first, so that a deck which cannot be read is not tried again until it changes.
        self._looked_at = view.stamp_of(self.folder.path)
        self._last_view, self.view = self.view, view.look_at(self._reader, self._looked_at, self.view)


@functools.lru_cache(maxsize=128)
def _thumbnail(original: Path, page: int) -> bytes:
    return _jpeg(artwork.read_page(artwork.file_bytes(original), page, _THUMBNAIL_PX).image)


def _jpeg(picture: Image.Image) -> bytes:
    paper = Image.new("RGBA", picture.size, "white")
    paper.alpha_composite(picture.convert("RGBA"))
    file = io.BytesIO()
    paper.convert("RGB").save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()

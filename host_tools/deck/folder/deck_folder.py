"""All that can be done to a deck's folder. The commands and the studio both work through this.

Each change is written whole or not at all, and can be undone. Long ones take a `Report`, which cancels
them by raising; nothing has changed by then. A mistake raises `UserError`. Threads may share one of these.
"""

import functools
import re
import threading
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from host_tools import toml_file
from host_tools.deck import changes
from host_tools.deck.check import card_faults
from host_tools.deck.cut import halving
from host_tools.deck.cut.halving import Halving
from host_tools.deck.folder import drawing_file, intake, seal
from host_tools.deck.folder.draft import Draft
from host_tools.deck.folder.drawing_file import ORIGINALS, Drawing, Edits
from host_tools.deck.read import artwork, picture_file, source
from host_tools.errors import UserError
from host_tools.files import is_new_or_empty, read_text, replace_file
from host_tools.packing.limits import CARD, ITEMS
from host_tools.paths import ART
from host_tools.progress import Report, progress
from host_tools.toml_file import fold

_CUTTING_THREADS = 2  # each takes about 100 MB
_MOST_UNDOS = 50
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]|^[.~ ]+|[. ]+$')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_MOST_NAME_BYTES = 180


@dataclass(frozen=True)
class Added:
    drawings: list[Drawing]
    skipped: list[str]
    """Each names a file or a page, and says why."""


class DeckFolder:
    def __init__(self, path: Path) -> None:
        """Open a deck, finishing any change that was cut short."""
        changes.finish(path)
        source.require_deck(path)
        self.path = path
        self._lock = threading.RLock()
        self._undos: list[changes.Changes] = []

    @classmethod
    def create(cls, path: Path, name: str = "") -> Self:
        """An empty deck, in a folder that is new or empty. `add` or `arrange` gives it cards."""
        require_empty(path)
        name = toml_file.literal(source.plain_name(name or path.resolve().name))
        settings = f"version = {toml_file.VERSION}\nname = {name}\n"
        changes.apply(
            path, {"palette.toml": (ART / "palette.toml").read_bytes(), "deck.toml": settings.encode()}
        )
        (path / source.DRAWINGS).mkdir(exist_ok=True)
        return cls(path)

    def drawings(self) -> list[Drawing]:
        """In order of name."""
        with self._lock:
            paths = source.files_by_name(self.path / source.DRAWINGS, (".toml",), []).values()
            return sorted(map(drawing_file.read, paths), key=lambda drawing: fold(drawing.item))

    def drawing(self, drawing_id: str) -> Drawing:
        for drawing in self.drawings():
            if drawing.id == drawing_id:
                return drawing
        raise UserError(f"There is no drawing {drawing_id!r}. It may have been removed.")

    def preview(self, drawing_id: str, edits: Edits | None = None) -> Halving:
        """Its picture, cut, half and whole: as it is saved, or as these edits would make it."""
        drawing = self.drawing(drawing_id)
        return self._halve(drawing_file.vetted(replace(drawing, edits=edits or drawing.edits)))

    def add(
        self, paths: Sequence[Path], report: Report | None = None, given: Mapping[Path, Edits] | None = None
    ) -> Added:
        """Make a drawing of each page of these files and folders, and put them on the cards.

        `given` has a name, and perhaps a cut, for a file that came with them.
        """
        with self._lock:
            draft, added = Draft(self.path), Added([], [])
            pages = self._new_pages(paths, given or {}, added.skipped)
            if (extra := len(draft.stars) + len(pages) - ITEMS[-1]) > 0:
                raise UserError(f"A deck holds {ITEMS[-1]} drawings, and that is too many. Take out {extra}.")
            pool = ThreadPoolExecutor(_CUTTING_THREADS)
            try:
                jobs = [(page, pool.submit(_first_cut, page)) for page in pages]
                for page, job in progress(jobs, "Cutting", len(jobs), report):
                    try:
                        added.drawings.append(_take(draft, page, *job.result()))
                    except UserError as error:
                        added.skipped.append(f"{page}: {error}")
            finally:
                pool.shutdown(cancel_futures=True)
            if added.drawings:
                draft.lay_out(report)
                self._keep_originals(pages, added.drawings)
                self._commit(draft.changes())
            return added

    def edit(self, drawing_id: str, edits: Edits, report: Report | None = None) -> Drawing:
        """Save these edits. Cards change only where the new half would not fit in the old one's place."""
        with self._lock:
            draft = Draft(self.path)
            drawing = self._recut(draft, self.drawing(drawing_id), edits)
            item = draft.items[fold(drawing.item)]
            cards = [
                key for key, card in draft.cards.items() if any(half.item is item for half in card.halves)
            ]
            for key in progress(cards, "Mending", len(cards), report):
                draft.mend(key, item)
            self._commit(draft.changes())
            return drawing

    def rename(self, drawing_id: str, name: str, report: Report | None = None) -> Drawing:
        return self.edit(drawing_id, replace(self.drawing(drawing_id).edits, name=name), report)

    def remove(self, drawing_id: str, report: Report | None = None) -> None:
        """Take a drawing out of the deck. Its original stays in the folder."""
        with self._lock:
            draft, drawing = Draft(self.path), self.drawing(drawing_id)
            draft.write(drawing.path, None)
            draft.forget_captions(drawing.item)
            draft.drop_item(drawing.item)
            draft.lay_out(report)
            self._commit(draft.changes())

    def arrange(
        self, cards: Sequence[str] = (), report: Report | None = None, *, afresh: bool = False
    ) -> None:
        """Lay out those cards again, by their files' names; or with none, the whole deck.

        For the whole deck, a card that someone has edited is only mended, unless `afresh`.
        """
        with self._lock:
            draft = Draft(self.path)
            for drawing in self.drawings():
                if not seal.is_intact(read_text(self.path / drawing.path)):
                    self._recut(draft, drawing, drawing.edits)
            for key in progress(
                [_card_key(card, draft.cards) for card in cards], "Laying out", len(cards), report
            ):
                draft.lay_out_again(key)
            if not cards:
                draft.automatic |= set(draft.cards if afresh else ())
                draft.lay_out(report)
            self._commit(draft.changes())

    def move_half(
        self,
        card: str,
        number: int,
        x: float,
        y: float,
        angle: float | None = None,
        length: float | None = None,
    ) -> list[card_faults.Fault]:
        """Put a half there, whatever that breaks, and give the card's faults. It now counts as edited."""
        with self._lock:
            deck, mistakes = source.load(self.path, [_card_key(card, source.picture_files(self.path))])
            if mistakes:
                raise UserError("\n".join(mistakes))
            (picture,), halves = deck.pictures, list(deck.pictures[0].halves)
            if number not in range(len(halves)):
                raise UserError(f"{card} has halves 0 to {len(halves) - 1}, and no half {number}.")
            old = halves[number]
            angle, length = old.angle if angle is None else angle, old.length if length is None else length
            if not (
                0 <= x <= CARD
                and 0 <= y <= CARD
                and picture_file.SHORTEST <= length <= CARD
                and abs(angle) < 1e6
            ):
                raise UserError(
                    f"A half must lie on the card, and be {picture_file.SHORTEST} to {CARD} long."
                )
            halves[number] = replace(old, x=round(x), y=round(y), angle=round(angle) % 360, length=length)
            picture = replace(picture, halves=tuple(halves))
            text = picture_file.rewrite(seal.unsealed(read_text(picture.source)), picture)
            noted = {} if (self.path / source.DRAWINGS).exists() else Draft(self.path).changes()
            self._commit({**noted, f"pictures/{picture.source.name}": text.encode()})
            return card_faults.faults(picture)

    def name_deck(self, name: str) -> None:
        with self._lock:
            draft = Draft(self.path)
            draft.name_deck(source.plain_name(name))
            self._commit(draft.changes())

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def undo(self) -> None:
        """Take back the last change that was made through this object."""
        with self._lock:
            if not self._undos:
                raise UserError("There is nothing to undo.")
            changes.apply(self.path, self._undos[-1])
            self._undos.pop()

    def _commit(self, files: changes.Changes) -> None:
        if undo := changes.apply(self.path, files):
            self._undos = [*self._undos, undo][-_MOST_UNDOS:]
        (self.path / source.DRAWINGS).mkdir(exist_ok=True)

    def _new_pages(
        self, paths: Sequence[Path], given: Mapping[Path, Edits], skipped: list[str]
    ) -> list[intake.Page]:
        known = {drawing.id: drawing.edits.name for drawing in self.drawings()}
        pages = []
        for page in intake.find_pages(paths, self.path, skipped):
            page = replace(page, given=given.get(page.path))
            if page.id in known:
                skipped.append(f"{page}: it is in the deck already, as {known[page.id]}.")
            else:
                known[page.id] = page.name
                pages.append(page)
        return pages

    def _keep_originals(self, pages: Sequence[intake.Page], drawings: Sequence[Drawing]) -> None:
        """Before the change itself, and outside it, so that no undo removes one."""
        paths = {page.id: page.path for page in pages}
        for name, path in {drawing.original: paths[drawing.id] for drawing in drawings}.items():
            replace_file(changes.inside(self.path, f"{ORIGINALS}/{name}"), artwork.file_bytes(path))

    def _halve(self, drawing: Drawing) -> Halving:
        try:
            prepared = _prepared(changes.inside(self.path, f"{ORIGINALS}/{drawing.original}"), drawing.page)
            return halving.halve(prepared, drawing.edits.cut, drawing.edits.rubs)
        except UserError as error:
            raise UserError(f"{drawing.edits.name}: {error}") from None

    def _recut(self, draft: Draft, old: Drawing, edits: Edits) -> Drawing:
        drawing = drawing_file.vetted(replace(old, edits=edits))
        cut = self._halve(drawing)
        drawing = replace(drawing, warning=cut.warning)
        # Its file may have been edited by hand, so only the deck knows what it was called until now.
        if drawing.edits.name != draft.caption(old.item):
            drawing = replace(drawing, item=_free_item_name(draft, drawing.edits.name, old.item))
            draft.forget_captions(old.item)
            draft.forget_captions(drawing.item)
        draft.put_item(drawing.item, drawing.edits.name, *cut.item_file(), in_place_of=old.item)
        draft.write(drawing.path, drawing_file.write(drawing))
        return drawing


def require_empty(path: Path) -> None:
    if not is_new_or_empty(path):
        raise UserError(f"{path} already exists, and a new deck never overwrites. Name a new folder.")


@functools.lru_cache(maxsize=4)
def _prepared(original: Path, page: int) -> halving.Prepared:
    """Kept, so that a cut can be dragged about. An original never changes."""
    return halving.prepare(artwork.read_page(artwork.file_bytes(original), page, halving.PICTURE_PX))


def _first_cut(page: intake.Page) -> tuple[str, tuple[str, bytes]]:
    """Only the warning and the item's file, so that a class's worth of photos is not held in memory."""
    cut = page.halve()
    return cut.warning, cut.item_file()


def _take(draft: Draft, page: intake.Page, warning: str, item_file: tuple[str, bytes]) -> Drawing:
    item = _free_item_name(draft, page.name)
    original = (
        f"{_file_name(page.path.stem)}-{page.digest}{re.sub(r'[^.A-Za-z0-9]', '', page.path.suffix)[:8]}"
    )
    drawing = Drawing(
        page.id,
        original,
        page.number,
        item,
        Edits(page.name.replace("_", " ").strip() or item, page.cut),
        warning,
    )
    draft.forget_captions(item)
    draft.put_item(item, drawing.edits.name, *item_file)
    draft.write(drawing.path, drawing_file.write(drawing))
    return drawing


def _free_item_name(draft: Draft, name: str, own: str = "") -> str:
    """Two children may both draw a cat: the second is "cat 2". A stock item just gives up its name."""
    stem, taken = _file_name(name), {fold(item.name) for item in draft.stars} - {fold(own)}
    choices = [stem, *(intake.numbered(stem, number) for number in range(2, len(taken) + 2))]
    return next(choice for choice in choices if fold(choice) not in taken)


def _file_name(name: str) -> str:
    """What any computer can call a file."""
    short = source.plain_name(name).encode()[:_MOST_NAME_BYTES].decode(errors="ignore")
    safe = source.plain_name(_NOT_IN_FILE_NAMES.sub(" ", short)).lstrip(".~ ") or "unnamed"
    return f"_{safe[: toml_file.MAX_NAME_LETTERS - 1]}" if _WINDOWS_DEVICES.match(safe) else safe


def _card_key(name: str, cards: Collection[str]) -> str:
    key = fold(name).removesuffix(".toml")
    if key not in cards:
        raise UserError(f"There is no picture {key!r}. {toml_file.suggestion(key, cards)}")
    return key

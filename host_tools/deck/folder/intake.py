"""Finds the drawings in files and folders as people have them. One bad file never stops the rest."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from host_tools.deck.cut import halving
from host_tools.deck.cut.halving import Halving
from host_tools.deck.cut.marks import Cut
from host_tools.deck.folder.drawing_file import Edits
from host_tools.deck.read import artwork, source
from host_tools.errors import UserError
from host_tools.files import is_litter
from host_tools.packing.limits import ITEMS
from host_tools.toml_file import MAX_NAME_LETTERS

MOST_FILES = 500


@dataclass(frozen=True)
class Page:
    """A picture that may be a drawing."""

    path: Path
    digest: str
    """Of its file's name and bytes, so that the same file is not added twice."""
    number: int
    place: int | None
    """From 1, if its file has several pages."""
    given: Edits | None = None
    """What the sender knows: its name, and perhaps its cut."""

    @property
    def id(self) -> str:
        return f"{self.digest}-{self.place}" if self.place else self.digest

    @property
    def name(self) -> str:
        stem = self.given.name if self.given else source.name_of(self.path)
        return numbered(stem, self.place) if self.place else stem

    @property
    def cut(self) -> Cut | None:
        return self.given.cut if self.given else None

    def __str__(self) -> str:
        return f"{self.path}, page {self.place}" if self.place else str(self.path)

    def halve(self) -> Halving:
        picture = artwork.read_page(artwork.file_bytes(self.path), self.number, halving.PICTURE_PX)
        return halving.halve(halving.prepare(picture), self.cut)


def find_pages(paths: Sequence[Path], deck: Path, skipped: list[str]) -> list[Page]:
    """Every page of every picture, found without decoding any. The deck's own folder is not searched."""
    files = list(islice(_files(paths, deck.resolve(), skipped), MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise UserError(f"That is more than {MOST_FILES} files. Put the drawings in a folder of their own.")
    pages = []
    for path in files:
        try:
            data = artwork.file_bytes(path)
            numbers = artwork.pages(data)
            if len(numbers) > ITEMS[-1]:
                raise UserError(f"it has {len(numbers)} pages, and a deck holds {ITEMS[-1]}. Split it.")
        except UserError as error:
            skipped.append(f"{path}: {error}")
            continue
        digest = hashlib.sha256(os.fsencode(path.name) + data).hexdigest()[:10]
        pages += [
            Page(path, digest, number, place if len(numbers) > 1 else None)
            for place, number in enumerate(numbers, 1)
        ]
    return pages


def numbered(name: str, number: int) -> str:
    return f"{name[: MAX_NAME_LETTERS - len(str(number)) - 1].strip()} {number}"


def _files(paths: Sequence[Path], deck: Path, skipped: list[str]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        try:
            inside = sorted(each for each in path.iterdir() if not is_litter(each) and each.resolve() != deck)
        except (OSError, RuntimeError):
            skipped.append(f"{path}: this folder cannot be read.")
            continue
        links = [each for each in inside if each.is_symlink() and each.is_dir()]
        skipped += [f"{link}: it is a link to a folder. Name that folder itself." for link in links]
        yield from _files([each for each in inside if each not in links], deck, skipped)

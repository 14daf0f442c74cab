"""`deck new`, `deck add` and `deck arrange`: each makes a change, and tells what came of it."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from host_tools.deck import compose
from host_tools.deck.check import previews, report
from host_tools.deck.folder.deck_folder import Added, DeckFolder, require_empty
from host_tools.deck.read import raster
from host_tools.errors import UserError
from host_tools.toml_file import fold

_PROOF_PX = 120


def new(folder: Path, drawings: Path | None) -> int:
    require_empty(folder)
    if drawings and not drawings.exists():
        raise UserError(f"There is no {drawings}. Give --from a folder of pictures, one for each item.")
    # The deck is made aside and moved in when it is whole, so a failure leaves nothing behind.
    with tempfile.TemporaryDirectory() as scratch:
        deck = DeckFolder.create(Path(scratch), folder.resolve().name)
        if drawings:
            _tell_of(
                deck.add([drawings]), f"{drawings} has no pictures that can be used, so no deck was made."
            )
        else:
            deck.arrange()
        require_empty(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for made in deck.path.iterdir():
            shutil.move(made, folder / made.name)
    return _show(DeckFolder(folder), "Made")


def add(folder: Path, files: Sequence[Path]) -> int:
    deck = DeckFolder(folder)
    _tell_of(deck.add(files), "No drawing was added.")
    return _show(deck, "Changed")


def arrange(folder: Path, only: Sequence[str], afresh: bool) -> int:
    deck = DeckFolder(folder)
    deck.arrange(only, afresh=afresh)
    return _show(deck, "Arranged")


def _tell_of(added: Added, if_none: str) -> None:
    for skipped in added.skipped:
        print(f"Skipped {skipped}")
    if not added.drawings:
        raise UserError(if_none)
    print(f"Added {', '.join(drawing.item for drawing in added.drawings)}.")
    for drawing in added.drawings:
        if drawing.warning:
            print(f"Warning: {drawing.item}: {drawing.warning}")


def _show(folder: DeckFolder, verb: str) -> int:
    """Draw the previews, and list what is still wrong. The result is an exit status."""
    found, out = report.review(folder.path), folder.path / "build"
    deck, drawn = found.deck, {fold(drawing.item) for drawing in folder.drawings()}
    out.mkdir(exist_ok=True)
    previews.cards(deck.pictures).save(out / "cards.png")
    if drawn:
        tiles = []
        for item in (item for item in deck.items if fold(item.name) in drawn):
            tiles += [
                (item.name, raster.fitted(item.half, _PROOF_PX)),
                ("mirrored", compose.icon(item, _PROOF_PX)),
            ]
        previews.grid(tiles, 8, "#d6f0fb").save(out / "drawings.png")
    for problem in (*(f"Warning: {imbalance}" for imbalance in found.imbalances), *found.mistakes):
        print(problem)
    print(f"{verb} {folder.path}: {len(deck.items)} items and {len(deck.pictures)} cards. See them in {out}.")
    print("Next: `halfseek deck build DIR --out my.pack`, then `halfseek play --deck my.pack`.")
    return 1 if found.mistakes else 0

"""`deck print`: a print-and-play PDF. Typst sets `pdf.typ`, and keeps SVG art as vectors."""

import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import typst

from halfseek.game.table import FULL_TARGET, SEATS
from host_tools.deck import compose
from host_tools.deck.check import report
from host_tools.deck.model import Deck, Item, Picture
from host_tools.deck.print.mirror_picture import standing_mirror
from host_tools.deck.print.puzzles import printed_sets
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing.limits import CARD
from host_tools.packing.text import other_scripts
from host_tools.packing.text.choice import is_file
from host_tools.packing.text.languages import PrintedWords, printed_words
from host_tools.packing.text.typeset import font_warning, with_known_letters
from host_tools.toml_file import fold

PAPERS = {"a4": "a4", "letter": "us-letter"}
# In millimetres. Each fits both papers, with room for the cut marks inside a printer's margins.
SIZES = {
    "standard": {
        "large": {"side": 90, "gutter": 6, "columns": 2, "rows": 2},
        "small": {"side": 45, "gutter": 3, "columns": 4, "rows": 5},
    },
    "large": {
        "large": {"side": 125, "gutter": 6, "columns": 1, "rows": 2},
        "small": {"side": 60, "gutter": 4, "columns": 3, "rows": 4},
    },
}

_TEMPLATES = Path(__file__).parent
_SMALLEST_MARKET = 10
_PLAYERS = range(2, SEATS + 1)


@dataclass(frozen=True)
class Options:
    paper: str = "a4"
    language: str = "en"
    """A code, or a language's file."""
    size: str = "standard"
    backs: bool = True
    puzzles: bool = False


def write_pdf(folder: Path, out: Path, options: Options) -> None:
    deck = report.playable(folder)
    replace_file(out, typeset(deck, options))
    print(f"Wrote {out}: the rules, {len(deck.pictures)} large cards and {len(deck.items)} small ones.")
    if options.backs:
        print("Print it on both sides, turned on either edge. For a one-sided printer, add --one-sided.")
    else:
        print("Print it on one side of the paper only.")


def typeset(deck: Deck, options: Options) -> bytes:
    words = words_in(options.language)
    # The largest half shows best what the mirror does.
    example = max(deck.pictures[0].halves, key=lambda half: half.area)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        files = {item: _save_item(item, root, number) for number, item in enumerate(deck.items)}
        data = {
            "name": _printable(deck.name),
            "paper": PAPERS[options.paper],
            "sizes": SIZES[options.size],
            "backs": options.backs,
            "puzzles": printed_sets() if options.puzzles else None,
            "fonts": other_scripts.FAMILIES,
            "language": words.code.split("-")[0],
            "words": words.rules,
            "targets": [[players, target(len(deck.items), players)] for players in _PLAYERS],
            "items": [_small_card(_name(deck, item, words), item, files[item]) for item in deck.items],
            "cards": [_card(deck, picture) for picture in deck.pictures],
            "example": deck.pictures[0].halves.index(example),
            "mirror": standing_mirror(files[example.item], example.item.depth_per_length),
        }
        # Names reach Typst as data, so none can be taken for markup.
        (root / "deck.json").write_text(json.dumps(data), "utf-8")
        for template in _TEMPLATES.glob("*.typ"):
            shutil.copy(template, root)
        try:
            pdf: bytes = typst.compile(root / "pdf.typ", root=root, font_paths=other_scripts.fonts())
        except typst.TypstError as error:
            raise UserError(
                f"The PDF could not be set: {error}. Save the items again as plain SVG."
            ) from None
    return pdf


def words_in(language: str) -> PrintedWords:
    return printed_words(Path(language) if is_file(language) else language)


def target(items: int, sides: int) -> int:
    """Cards to win. A small deck lowers it until sides x (target - 1) is at most items - 10."""
    return min(FULL_TARGET, (items - _SMALLEST_MARKET) // sides + 1)


def _name(deck: Deck, item: Item, words: PrintedWords) -> str:
    """As on a device: a file that was asked for has the first word, then the deck, then our language."""
    own = deck.name_of(item, words.code)
    if words.is_ours and own != deck.name_of(item, "en"):
        return own
    return words.items.get(fold(item.name), own)


def _printable(name: str) -> str:
    if warning := font_warning(name):
        print(f"Warning: {warning}", file=sys.stderr)
    return with_known_letters(name)


def _small_card(name: str, item: Item, file: Path) -> dict[str, object]:
    return {
        "name": _printable(name),
        "rtl": other_scripts.is_right_to_left(name),
        "file": file.name,
        "depth": item.depth_per_length,
    }


def _save_item(item: Item, root: Path, number: int) -> Path:
    path = root / f"{number}.{'svg' if item.vector else 'png'}"
    if item.vector:
        path.write_text(item.vector.document(*item.half.size), "utf-8")
    else:
        item.half.save(path)
    return path


def _card(deck: Deck, picture: Picture) -> dict[str, object]:
    background = f'<rect width="{CARD}" height="{CARD}" fill="{picture.background}"/>'
    return {
        "under": compose.layer(picture.under, background).document(CARD, CARD),
        "over": compose.layer(picture.over).document(CARD, CARD),
        "halves": [vars(half) | {"item": deck.items.index(half.item)} for half in picture.halves],
    }

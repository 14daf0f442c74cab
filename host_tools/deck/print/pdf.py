"""`deck print`: a print-and-play PDF. Typst sets `pdf.typ`, and keeps SVG art as vectors."""

import json
import shutil
import tempfile
from pathlib import Path

import typst

from host_tools import toml_file
from host_tools.deck.check import report
from host_tools.deck.model import Deck, Item, Picture
from host_tools.deck.vector import Vector
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing.limits import CARD
from host_tools.packing.text.font import FONT_PATH
from host_tools.toml_file import fold

_TEMPLATE = Path(__file__).with_suffix(".typ")
_RULES = Path(__file__).with_name("printed_rules.toml")
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_FULL_TARGET = 10
_PLAYERS = range(2, 6 + 1)


def write_pdf(folder: Path, out: Path, paper: str, language: str) -> None:
    deck = report.playable(folder)
    replace_file(out, typeset(deck, paper, language))
    print(f"Wrote {out}: the rules, {len(deck.pictures)} large cards and {len(deck.items)} small ones.")


def typeset(deck: Deck, paper: str, language: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        names = deck.item_names.get(language, {})
        data = {
            "name": deck.name,
            "paper": _PAPERS[paper],
            "language": language,
            "rules": toml_file.load(_RULES)[language],
            "targets": [[players, target(len(deck.items), players)] for players in _PLAYERS],
            "items": [
                {
                    "name": names.get(fold(item.name), item.name),
                    "file": _save_item(item, root, number),
                    "depth": item.depth_per_length,
                }
                for number, item in enumerate(deck.items)
            ],
            "cards": [_card(deck, picture) for picture in deck.pictures],
        }
        # Names reach Typst as data, so none can be taken for markup.
        (root / "deck.json").write_text(json.dumps(data), "utf-8")
        main = root / _TEMPLATE.name
        shutil.copyfile(_TEMPLATE, main)
        try:
            pdf: bytes = typst.compile(
                main, root=root, font_paths=[FONT_PATH.parent], ignore_system_fonts=True
            )
        except typst.TypstError as error:
            raise UserError(
                f"The PDF could not be set: {error}. Save the items again as plain SVG."
            ) from None
    return pdf


def target(items: int, sides: int) -> int:
    """Cards to win. A small deck lowers it until sides x (target - 1) is at most items - 10."""
    return min(_FULL_TARGET, (items - _FULL_TARGET) // sides + 1)


def _save_item(item: Item, root: Path, number: int) -> str:
    path = root / f"{number}.{'svg' if item.vector else 'png'}"
    if item.vector:
        path.write_text(item.vector.document(*item.half.size), "utf-8")
    else:
        item.half.save(path)
    return path.name


def _card(deck: Deck, picture: Picture) -> dict[str, object]:
    background = f'<rect width="{CARD}" height="{CARD}" fill="{picture.background}"/>'
    under, over = ("".join(shape.element for shape in layer) for layer in (picture.under, picture.over))
    return {
        "under": Vector(background + under, (0, 0, CARD, CARD)).document(CARD, CARD),
        "over": Vector(over, (0, 0, CARD, CARD)).document(CARD, CARD),
        "halves": [vars(half) | {"item": deck.items.index(half.item)} for half in picture.halves],
    }

"""A deck as the page shows it: plain values, and the pictures that they name.

A picture's address is a digest of its bytes. So no request names a file, and a browser fetches each once.
"""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from host_tools.deck import compose
from host_tools.deck.check import balance, card_faults
from host_tools.deck.cut.marks import Cut
from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.deck.folder.drawing_file import Drawing
from host_tools.deck.model import Deck, Item, Picture, Shape
from host_tools.deck.read import picture_file, source
from host_tools.errors import UserError
from host_tools.files import png_bytes
from host_tools.packing.limits import CARD
from host_tools.packing.text.typeset import font_warning
from host_tools.toml_file import fold

Json = dict[str, Any]

_SOURCES = ("deck.toml", "palette.toml", "drawings/*", "items/*", "pictures/*", "text/*")
_FAULT_COLOUR = (240, 72, 74, 200)


@dataclass
class View:
    stamp: str
    """Of the files that it was made from."""
    deck: Json = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By file name."""
    faults: dict[str, list[card_faults.Fault]] = field(default_factory=dict)
    """By all that a card's faults depend on. They take most of the time, so the next view uses them."""

    def address(self, data: bytes, suffix: str) -> str:
        name = hashlib.sha256(data).hexdigest()[:16] + suffix
        self.pictures[name] = data
        return f"pictures/{name}"


def stamp_of(folder: Path) -> str:
    """It changes whenever the deck does, whether the studio, a command or an editor changed it."""
    facts = []
    for path in sorted(path for pattern in _SOURCES for path in folder.glob(pattern)):
        try:
            status = path.stat()
        except OSError:
            continue
        facts.append((path.name, status.st_mtime_ns, status.st_size))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def look_at(folder: DeckFolder, stamp: str, last: View | None) -> View:
    view = View(stamp)
    try:
        deck, mistakes = source.load(folder.path)
        drawings = folder.drawings()
    except UserError as error:
        deck, mistakes, drawings = Deck(folder.path.name, (), (), {}), str(error).splitlines(), []
    items = {fold(item.name): _item(view, deck, item) for item in deck.items}
    view.deck = {
        "stamp": view.stamp,
        "name": deck.name,
        "drawings": [_drawing(drawing, items.get(fold(drawing.item))) for drawing in drawings],
        "cards": [_card(view, picture, items, last.faults if last else {}) for picture in deck.pictures],
        "others": [items[key] for key in sorted(items.keys() - {fold(each.item) for each in drawings})],
        "problems": [*mistakes, *balance.lookalikes(deck.items)],
    }
    return view


def cut_json(cut: Cut) -> Json:
    """As a drawing's file has it."""
    return {"at": (cut.x, cut.y), "angle": cut.angle, "keep": cut.keep, "bends": cut.bends}


def _item(view: View, deck: Deck, item: Item) -> Json:
    return {
        "name": deck.name_of(item, "en"),
        "half": view.address(png_bytes(item.half), ".png"),
        "depth": item.depth_per_length,
    }


def _drawing(drawing: Drawing, item: Json | None) -> Json:
    edits = drawing.edits
    warning = drawing.warning[:1].upper() + drawing.warning[1:]
    return {
        "id": drawing.id,
        "item": item,
        "edits": {
            "name": edits.name,
            "cut": edits.cut and cut_json(edits.cut),
            "rubs": [{"radius": rub.radius, "points": rub.points} for rub in edits.rubs],
        },
        "warning": " ".join(filter(None, (warning, font_warning(edits.name)))),
    }


def _card(
    view: View, picture: Picture, items: dict[str, Json], known: dict[str, list[card_faults.Fault]]
) -> Json:
    halves = [vars(half) | {"item": items[fold(half.item.name)]} for half in picture.halves]
    key = picture_file.write(picture) + "".join(half["item"]["half"] for half in halves)
    faults = view.faults[key] = known[key] if key in known else card_faults.faults(picture)
    return {
        "key": picture.source.stem,
        "name": picture.name,
        "background": picture.background,
        "under": _layer(view, picture.under),
        "over": _layer(view, picture.over),
        "halves": halves,
        "faults": [_fault(view, fault) for fault in faults],
    }


def _layer(view: View, shapes: tuple[Shape, ...]) -> str:
    return view.address(compose.layer(shapes).document(CARD, CARD).encode(), ".svg")


def _fault(view: View, fault: card_faults.Fault) -> Json:
    where = None
    if fault.where is not None:
        stain = Image.fromarray(fault.where[..., None] * np.array(_FAULT_COLOUR, np.uint8))
        where = view.address(png_bytes(stain), ".png")
    return {"kind": fault.kind, "half": fault.half, "message": fault.message, "where": where}

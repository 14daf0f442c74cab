"""The puzzles' icons and targets, and each one's sheet as `Book.lay_sheet` lays it."""

import numpy as np

from halfseek.ui.puzzles.book import DRAWING_PX, IN_A_SET, SHEET_PX, read_rules
from host_tools.deck.puzzles.pack import vectors
from host_tools.deck.puzzles.source import read_sets
from host_tools.deck.vector import Vector
from host_tools.packing import limits
from host_tools.packing.container import Pack
from host_tools.packing.sprites import decode_sprite
from host_tools.web.drawings.portfolio import Portfolio

_PAPER = Vector('<rect width="1" height="1" fill="#fff"/>', (0, 0, 1, 1)).document(1, 1)


def draw_puzzles(pack: Pack) -> bytes:
    portfolio = Portfolio(pack)
    for name, vector in vectors(read_sets()):
        image = vector.document(*vector.box[2:])
        if not name.startswith("puzzle/drawing/"):
            portfolio.add_sprite(
                name, [portfolio.picture(image, 0, 0, *decode_sprite(pack.entries[name]).size)]
            )
            continue
        first = IN_A_SET * int(name.rpartition("/")[2])
        for puzzle in range(first, first + IN_A_SET):
            rules = read_rules(pack.entries[f"puzzle/rules/{puzzle}"])
            for size in limits.CARD_SIZES:
                left, top = (middle + (size - SHEET_PX - DRAWING_PX) // 2 for middle in (rules.x, rules.y))
                layers = [
                    portfolio.picture(_PAPER, 0, 0, size),
                    portfolio.picture(image, left, top, DRAWING_PX),
                ]
                portfolio.add_card(_sheet(pack.entries[name], size, left, top), layers)
    return portfolio.encode()


def _sheet(drawing: bytes, size: int, left: int, top: int) -> bytes:
    palette, pixels = drawing[: -(DRAWING_PX**2)], drawing[-(DRAWING_PX**2) :]
    sheet = np.zeros((size, size), np.uint8)
    rows = np.frombuffer(pixels, np.uint8).reshape(DRAWING_PX, DRAWING_PX)
    sheet[top : top + DRAWING_PX, left : left + DRAWING_PX] = rows
    return palette + sheet.tobytes()

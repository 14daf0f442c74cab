"""The puzzles' pack. `python -m host_tools.deck.puzzles.pack` writes it, and a sheet of the targets."""

import math
import struct
import sys
import zlib
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from PIL import Image

from halfseek.gfx.scene import HEIGHT
from halfseek.ui.puzzles import book
from halfseek.ui.puzzles.mirror import START
from host_tools.deck.puzzles import pictures, proofs
from host_tools.deck.puzzles.source import Puzzle, PuzzleSet, read_sets
from host_tools.deck.vector import Box, Vector
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing import container, deck_pack
from host_tools.packing.colours import WHITE, to_rgb565
from host_tools.packing.quantise import flat_colours, quantise
from host_tools.packing.sprites import decode_sprite, encode_sprite
from host_tools.paths import PACKED, ROOT

PACK_PATH = PACKED / "puzzles.pack"

_SPRITE_SHADES = 2
_ICON_PX = 44
_TARGET_MARGIN_PX = 12
_MOST_TARGET_SCALE = 0.9
_SHEET_MARGIN_PX = 3
_MIRROR_MARGIN_PX = 8 - START
_CLEAR_MIDDLE = (102, 84)  # of what the target leaves of the sheet
_ROOM_FOR_GLASS_PX = 30


def build_puzzles(sets: Sequence[PuzzleSet]) -> container.Pack:
    """Draw and prove everything, or raise one UserError that lists every fault."""
    entries = {"puzzle/sets": bytes([len(sets)])}
    looks: dict[str, proofs.Look] = {}
    faults: list[str] = []
    ideas = set()
    for number, puzzle_set in enumerate(sets):
        drawing = pictures.drawing(puzzle_set)
        entries[f"puzzle/drawing/{number}"] = card = _card(drawing)
        ink = pictures.cropped(drawing, puzzle_set.name)
        entries[f"puzzle/icon/{number}"] = _sprite(pictures.fitted(ink, _ICON_PX, _ICON_PX, 1))
        glass = proofs.Glass(deck_pack.decode_card(card))
        doubtful = not all(puzzle.possible for puzzle in puzzle_set.puzzles)
        for index, puzzle in enumerate(puzzle_set.puzzles, number * book.IN_A_SET):
            name = f"{puzzle_set.name}: {puzzle.name!r}"
            target = pictures.target(puzzle_set, puzzle)
            looks[name] = look = proofs.look(pictures.on_paper(target.draw(round(max(target.box[2:])))))
            made = target.box if puzzle.possible else ink.box
            middle = _middle(ink.box, made, _best_middle(puzzle, puzzle_set.turn), name)
            angle = _start_angle(puzzle, puzzle_set.turn, middle)
            solutions = proofs.solve(puzzle, look, glass, proofs.reachable(angle, puzzle_set.turn))
            found = proofs.faults(puzzle, look, glass, (angle, START), puzzle_set.turn, solutions)
            faults += [f"{name} {fault}" for fault in found]
            idea = puzzle_set.turn if puzzle.possible else "cannot"
            rules = struct.pack(book.RULES, *middle, angle, puzzle_set.turn, doubtful, idea not in ideas)
            ideas.add(idea)
            entries[f"puzzle/rules/{index}"] = rules + b"".join(
                struct.pack(book.SOLUTION, *solution) for solution in solutions
            )
            entries[f"puzzle/target/{index}"] = _sprite(_small(target))
    faults += proofs.look_alikes(looks)
    if faults:
        raise UserError("\n  ".join(["The puzzles cannot be packed:", *faults]))
    return container.Pack(zlib.crc32("\n".join(looks).encode()), entries)


def vectors(sets: Sequence[PuzzleSet]) -> Iterator[tuple[str, Vector]]:
    """Each picture's name in the pack, with the art that exactly fills it."""
    for number, puzzle_set in enumerate(sets):
        drawing = pictures.drawing(puzzle_set)
        yield f"puzzle/drawing/{number}", drawing
        yield f"puzzle/icon/{number}", pictures.cropped(drawing, puzzle_set.name)
        for index, puzzle in enumerate(puzzle_set.puzzles, number * book.IN_A_SET):
            yield f"puzzle/target/{index}", pictures.target(puzzle_set, puzzle)


def _card(drawing: Vector) -> bytes:
    """Colour 0 is the paper, which is what the firmware fills the rest of the sheet with."""
    paper = to_rgb565(np.array([WHITE]))
    flats = flat_colours(pictures.on_paper(drawing.draw(4 * book.DRAWING_PX)), 20, 32)
    picture = pictures.on_paper(drawing.draw(book.DRAWING_PX))
    nowhere = np.zeros(picture.size, dtype=bool)
    return deck_pack.encode_card(*quantise(picture, np.append(paper, flats[flats != paper]), nowhere))


def _small(target: Vector) -> Image.Image:
    room = book.TARGET_WIDTH - _TARGET_MARGIN_PX, book.TARGET_HEIGHT - _TARGET_MARGIN_PX
    return pictures.fitted(target, *room, _MOST_TARGET_SCALE)


def _sprite(picture: Image.Image) -> bytes:
    return encode_sprite(picture, WHITE, _SPRITE_SHADES)


def _best_middle(puzzle: Puzzle, turn: int) -> tuple[float, float]:
    """A mirror that cannot turn has its glass on one side, and the drawing makes room for it there."""
    aside = 0 if turn else _ROOM_FOR_GLASS_PX
    angle = math.radians(puzzle.angle)
    return _CLEAR_MIDDLE[0] + aside * math.cos(angle), _CLEAR_MIDDLE[1] + aside * math.sin(angle)


def _middle(drawing: Box, made: Box, best: tuple[float, float], name: str) -> tuple[int, int]:
    """Where the drawing lies, so that it and what is made of it are on the sheet, and clear of the target."""

    def is_in_view(x: int, y: int, box: Box) -> bool:
        left, top = x + box[0], y + box[1]
        right, bottom = left + box[2], top + box[3]
        on_sheet = min(left, top, book.SHEET_PX - right, book.SHEET_PX - bottom) >= _SHEET_MARGIN_PX
        return on_sheet and (right < HEIGHT - book.TARGET_WIDTH or bottom < HEIGHT - book.TARGET_HEIGHT)

    span = range(_MIRROR_MARGIN_PX, book.SHEET_PX - _MIRROR_MARGIN_PX + 1, 2)
    places = [(x, y) for x, y in product(span, span) if is_in_view(x, y, drawing) and is_in_view(x, y, made)]
    if not places:
        raise UserError(f"{name} does not fit the sheet beside its target. Move its line further in.")
    return min(places, key=lambda place: math.dist(place, best))


def _start_angle(puzzle: Puzzle, turn: int, middle: tuple[int, int]) -> int:
    """A mirror that turns starts upright, on the side that has more room for its glass."""
    if not turn:
        return puzzle.angle
    return 180 if 2 * middle[0] <= book.SHEET_PX else 0


def _contact_sheet(pack: container.Pack) -> Image.Image:
    targets = [decode_sprite(entry) for name, entry in pack.entries.items() if "/target/" in name]
    width, height = book.TARGET_WIDTH, book.TARGET_HEIGHT
    sheet = Image.new("RGB", (book.IN_A_SET * width, len(targets) // book.IN_A_SET * height), "white")
    for index, target in enumerate(targets):
        row, column = divmod(index, book.IN_A_SET)
        corner = column * width + (width - target.width) // 2, row * height + (height - target.height) // 2
        sheet.paste(target, corner, target)
    return sheet


def main() -> None:
    try:
        pack = build_puzzles(read_sets())
    except UserError as error:
        sys.exit(str(error))
    data = container.encode(pack)
    replace_file(PACK_PATH, data)
    sheet = ROOT / "build/puzzles.png"
    sheet.parent.mkdir(exist_ok=True)
    _contact_sheet(pack).save(sheet)
    print(f"{PACK_PATH}: {len(data) / 1024:.1f} KiB. The targets are in {sheet}.")


if __name__ == "__main__":
    main()

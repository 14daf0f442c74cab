"""A set's drawing and its targets as vectors, for the pack, the printed pages and the web page."""

import math

from PIL import Image

from halfseek.ui.puzzles.book import DRAWING_PX
from halfseek.ui.puzzles.mirror import PuzzleMirror
from host_tools.deck.puzzles.source import Puzzle, PuzzleSet
from host_tools.deck.vector import Vector
from host_tools.errors import UserError

_MIDDLE = DRAWING_PX // 2
_ROOM = 3 * DRAWING_PX  # about the middle, enough for any twin
_BLEED = 0.4  # past the line, or a seam would show


def drawing(puzzle_set: PuzzleSet) -> Vector:
    """Its middle is at 0, 0, as in every picture here."""
    markup = f'<g transform="translate({-_MIDDLE} {-_MIDDLE})">{puzzle_set.markup}</g>'
    return Vector(markup, (-_MIDDLE, -_MIDDLE, DRAWING_PX, DRAWING_PX))


def target(puzzle_set: PuzzleSet, puzzle: Puzzle) -> Vector:
    """Cropped to its ink, and to the drawing's scale."""
    mirror = PuzzleMirror((0, 0), 0, 0, ())
    mirror.place(puzzle.angle, puzzle.distance)  # which stands on a whole pixel
    onto_line = f"translate({mirror.x} {mirror.y}) rotate({puzzle.angle})"
    back = f"rotate({-puzzle.angle}) translate({-mirror.x} {-mirror.y})"
    clip = (
        f'<clipPath id="kept"><rect transform="{onto_line}" x="{-_BLEED}" y="{-_ROOM}" '
        f'width="{_ROOM}" height="{2 * _ROOM}"/></clipPath>'
    )
    kept = twin = f'<g clip-path="url(#kept)">{drawing(puzzle_set).markup}</g>'
    for old, new in puzzle.repaint:
        twin = twin.replace(old, new)
    move = {
        "reflected": "scale(-1 1)",
        "turned": "rotate(180)",
        "copied": f"translate({puzzle.distance - _MIDDLE})",
    }[puzzle.twin]
    markup = f'{clip}<g transform="{onto_line} {move} {back}">{twin}</g>{kept}'
    return cropped(Vector(markup, (-_ROOM * 0.6, -_ROOM * 0.6, _ROOM * 1.2, _ROOM * 1.2)), puzzle.name)


def answer(puzzle_set: PuzzleSet, puzzle: Puzzle) -> Vector:
    """The drawing, with the mirror's line across it and the hidden side faded."""
    reach = PuzzleMirror.reach
    mirror = (
        f'<g transform="rotate({puzzle.angle}) translate({puzzle.distance})">'
        f'<rect x="{-_ROOM}" y="{-_ROOM}" width="{_ROOM}" height="{2 * _ROOM}" fill="#fff" opacity="0.75"/>'
        f'<path d="M0 {-reach}V{reach}" stroke="#2a6fc9" stroke-width="3"/></g>'
    )
    return Vector(drawing(puzzle_set).markup + mirror, (-reach, -reach, 2 * reach, 2 * reach))


def cropped(vector: Vector, name: str) -> Vector:
    drawn = vector.draw(round(vector.box[2]))
    if not (ink := drawn.getbbox()):
        raise UserError(f"The picture {name!r} is blank. Keep a side that has some of the drawing.")
    return vector.cropped(ink, drawn)


def fitted(vector: Vector, width: int, height: int, most_scale: float) -> Image.Image:
    scale = min(most_scale, width / vector.box[2], height / vector.box[3])
    return vector.draw(math.floor(scale * max(vector.box[2:])))


def on_paper(picture: Image.Image) -> Image.Image:
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper

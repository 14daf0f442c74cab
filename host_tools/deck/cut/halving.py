"""From a picture to an item: `prepare` once, then `halve` with any cut and rubs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from host_tools.deck.cut import masks, sheet
from host_tools.deck.cut.axis import Symmetry
from host_tools.deck.cut.figure import Parts
from host_tools.deck.cut.marks import Cut, Mask, Rub, rubbed
from host_tools.deck.cut.scan import Scan, scan
from host_tools.deck.cut.sticker import sticker
from host_tools.deck.model import Item
from host_tools.deck.read import artwork
from host_tools.deck.read.artwork import Artwork
from host_tools.deck.vector import Vector
from host_tools.errors import UserError
from host_tools.files import png_bytes

PICTURE_PX = 1024

_LEAST_INK_PX = 40
_UNLIKE_BELOW = 0.72
_DOUBTFUL_BELOW = 0.84
_SIDE_VIEW_WIDTH = 1.15
_MOST_ON_RIM = 0.04


@dataclass(frozen=True)
class Prepared:
    picture: Artwork
    """What cuts and rubs are placed on: the whole photo, or the field of a drawing sheet."""
    scan: Scan
    is_sheet: bool


@dataclass(frozen=True)
class Halving:
    picture: Image.Image
    cut: Cut
    half: Artwork
    """Upright, with the cut on its right."""
    warning: str
    """Why the result is likely to be bad, and what would mend it. Empty if it is not."""

    @property
    def whole(self) -> Image.Image:
        return Item("", self.half.image).whole()

    def item_file(self) -> tuple[str, bytes]:
        """The suffix and the bytes of its file in items/."""
        image = self.half.image
        if self.half.vector:
            return ".svg", self.half.vector.document(*image.size).encode()
        # A clear margin tells the reader that there is no background to remove.
        return ".png", png_bytes(image.crop((-4, -4, image.width, image.height + 4)))


def prepare(picture: Artwork) -> Prepared:
    if field := sheet.field(picture.image):
        return Prepared(Artwork(field), scan(field), is_sheet=True)
    return Prepared(picture, scan(picture.image), is_sheet=False)


def halve(drawing: Prepared, cut: Cut | None = None, rubs: Sequence[Rub] = ()) -> Halving:
    """Without a cut, it finds one."""
    picture, colours = drawing.picture, drawing.scan.colours
    ink = drawing.scan.ink & ~rubbed(rubs, picture.image.size)
    if ink.sum() < _LEAST_INK_PX:
        raise UserError("it is empty: nothing stands out from its background. Draw in a stronger colour.")
    warning = ""
    if drawing.is_sheet:
        left, right = (side.sum() for side in np.array_split(ink, 2, axis=1))
        cut = cut or Cut(0.5, 0.5, 0, "right" if right > left else "left")
        figure = Parts(drawing.scan, ink).against(cut)
    elif cut:
        figure = Parts(drawing.scan, ink).figure(cut)
    else:
        parts = Parts(drawing.scan, ink)
        symmetry = Symmetry(colours, main := parts.main())
        cut = symmetry.best_cut()
        figure = parts.figure(cut)
        if figure.sum() > 1.1 * main.sum():
            symmetry = Symmetry(colours, figure)
            cut = symmetry.best_cut()
        warning = _warning(symmetry.likeness(cut), cut, figure, ink)
    image, redrawn = sticker(drawing.scan, figure, cut)
    if picture.vector and not (redrawn or cut.bends or (figure != drawing.scan.ink).any()):
        return Halving(picture.image, cut, artwork.from_vector(_vector_half(picture.vector, cut)), warning)
    return Halving(picture.image, cut, artwork.from_bitmap(image), warning)


def _warning(likeness: float, cut: Cut, figure: Mask, ink: Mask) -> str:
    right, down = cut.locate(figure)
    if masks.rim(masks.grown(figure, 2)).mean() > _MOST_ON_RIM and likeness < _DOUBTFUL_BELOW:
        return (
            "it runs into the edge of the picture, so the table or other marks may have joined it. "
            "Rub out all but the figure, or photograph it with blank paper all round."
        )
    if likeness < _DOUBTFUL_BELOW and np.ptp(right) > _SIDE_VIEW_WIDTH * np.ptp(down):
        return (
            "it seems to be seen from the side, so the mirror shows the same end twice: two heads, or none. "
            "Move the cut to the middle of its face, or draw it from the front."
        )
    shorter, taller = sorted(np.ptp(down[side]) if side.any() else 0 for side in (right < 0, right >= 0))
    if likeness < _UNLIKE_BELOW or (likeness < _DOUBTFUL_BELOW and shorter < taller / 2):
        return (
            "its two sides are very different, so the mirror shows something else. If it is several "
            "things, rub out all but one. If not, move the cut, or draw it from the front."
        )
    # What lies near the picture's rim is more likely to be the table.
    height, width = ink.shape
    left_out = (ink & ~figure)[height // 8 : -height // 8, width // 8 : -width // 8]
    if left_out.sum() > figure.sum():
        return (
            "there are several things on the sheet, and only one was taken. "
            "If it is the wrong one, move the cut to the right one."
        )
    return ""


def _vector_half(vector: Vector, cut: Cut) -> Vector:
    left, top, width, height = vector.box
    x, y, reach = left + cut.x * width, top + cut.y * height, math.hypot(width, height)
    moves = f"scale({-1 if cut.keep == 'right' else 1} 1) rotate({-cut.angle}) translate({-x} {-y})"
    return replace(
        vector, markup=f'<g transform="{moves}">{vector.markup}</g>', box=(-reach, -reach, reach, 2 * reach)
    )

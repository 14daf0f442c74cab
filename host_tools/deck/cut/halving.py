"""Turns a drawing of a whole thing into an item: finds its axis, stands it upright, and cuts it."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from host_tools.deck.read import artwork, raster
from host_tools.deck.read.artwork import Artwork
from host_tools.deck.vector import Vector
from host_tools.packing.colours import INK, to_lab

LOPSIDED_BELOW = 0.8

_SEARCH_PX = 64
_REFINING_PX = 144
_AXIS_SLACK = 5
# People draw things upright, and a round thing matches itself at any angle.
_COST_PER_DEGREE = 0.002
_MOST_TILT_COST = 0.1
_PALE_RIM = 62
_OUTLINE_PX = 13
# Of the square on the whole item's longer side. With less, a half would need most of a card.
_LEAST_COVER = 0.2


@dataclass(frozen=True)
class Halving:
    """`tilt` is how far the axis leant clockwise, in degrees; `likeness` is 1 for perfect symmetry."""

    half: Artwork
    tilt: int
    likeness: float
    outlined: bool


def halve(drawing: Artwork) -> Halving:
    tilt, _, _ = _best_axis(drawing.image, _SEARCH_PX, range(-87, 91, 3))
    tilt, shift, likeness = _best_axis(drawing.image, _REFINING_PX, range(tilt - 2, tilt + 3))
    outlined = _needs_outline(drawing.image)
    side = math.ceil(math.hypot(*drawing.image.size))
    if drawing.vector and not outlined:
        half = artwork.from_vector(_left_of_axis(drawing.vector, tilt, shift))
    else:
        upright = _turned(drawing.image, tilt, side)
        left = upright.crop((-1, 0, round(side * (0.5 + shift)), side))
        half = artwork.from_bitmap(left)
        if outlined := outlined or _cover(half.image) < _LEAST_COVER:
            half = artwork.from_bitmap(_outlined(half.image))
    return Halving(half, tilt, likeness, outlined)


def _best_axis(image: Image.Image, size_px: int, tilts: range) -> tuple[int, float, float]:
    """The tilt, the axis's distance right of the middle as a share of the diagonal, and the likeness."""
    small = raster.fitted(image, size_px)
    diagonal = math.hypot(*small.size)
    side = math.ceil(diagonal) + size_px // 8
    best = (-math.inf, 0, 0.0, 0.0)
    for tilt in tilts:
        turned = _turned(small, tilt, side).convert("RGBa").filter(ImageFilter.BoxBlur(size_px / 32))
        pixels = np.array(turned, dtype=np.float32)
        # Blurred and made solid again, a thin line counts as a limb, and a shaky one still matches.
        pixels[..., 3] = np.minimum(255, 5 * pixels[..., 3])
        mass = pixels[..., 3].sum(axis=0) + 1e-6
        balance = round(2 * float(mass @ np.arange(side) / mass.sum()))
        # Column x is reflected onto column `pair - x`, so the axis moves in half pixels.
        for pair in range(balance - _AXIS_SLACK, balance + _AXIS_SLACK + 1):
            reflection = np.roll(pixels[:, ::-1], pair - (side - 1), axis=1)
            differences = np.abs(pixels - reflection)
            unlike = np.maximum(differences[..., 3], differences[..., :3].sum(axis=2) / 3).sum()
            likeness = 1 - float(unlike / (np.maximum(pixels[..., 3], reflection[..., 3]).sum() + 1))
            score = likeness - min(_MOST_TILT_COST, _COST_PER_DEGREE * abs(tilt))
            best = max(best, (score, tilt, ((pair + 1) / 2 - side / 2) / diagonal, likeness))
    return best[1:]


def _turned(image: Image.Image, degrees: int, side: int) -> Image.Image:
    """Turned anticlockwise about its middle, in the middle of a square."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = image.width / 2 - (cos - sin) * side / 2, image.height / 2 - (sin + cos) * side / 2
    return image.transform(
        (side, side), Image.Transform.AFFINE, (cos, -sin, x, sin, cos, y), Image.Resampling.BILINEAR
    )


def _left_of_axis(vector: Vector, tilt: int, shift: float) -> Vector:
    left, top, width, height = vector.box
    x, y, diagonal = left + width / 2, top + height / 2, math.hypot(width, height)
    box = x - diagonal / 2, y - diagonal / 2, diagonal * (0.5 + shift), diagonal
    return Vector(f'<g transform="rotate({-tilt} {x} {y})">{vector.markup}</g>', box)


def _needs_outline(image: Image.Image) -> bool:
    """Whether it would be lost on a pale card: its edge is pale, or it is all thin lines."""
    pixels = np.asarray(image)
    shape = pixels[..., 3] >= 128
    rim = shape & ~ndimage.binary_erosion(shape, iterations=_OUTLINE_PX // 2)
    lightness = to_lab(pixels[rim][:, :3])[:, 0]
    return bool(np.median(lightness) > _PALE_RIM or shape.sum() < _LEAST_COVER * max(image.size) ** 2)


def _cover(half: Image.Image) -> float:
    return 2 * int((np.asarray(half)[..., 3] >= 128).sum()) / max(half.height, 2 * half.width) ** 2


def _outlined(half: Image.Image) -> Image.Image:
    """With a dark line everywhere but on the cut. A thin drawing gets white between itself and the line."""
    longest = max(half.height, 2 * half.width)
    line_px, margin = _OUTLINE_PX * longest / artwork.MASTER_PX, longest // 3
    padded = half.crop((-margin, -margin, half.width, half.height + margin))
    distances = ndimage.distance_transform_edt(np.asarray(padded)[..., 3] < 128)
    for white_px in range(0, margin - math.ceil(line_px), 4):
        if (
            2 * (distances <= white_px + line_px).sum()
            >= _LEAST_COVER * (longest + 2 * (white_px + line_px)) ** 2
        ):
            break
    sticker = np.zeros((*distances.shape, 4), dtype=np.uint8)
    sticker[distances <= white_px + line_px] = (*INK, 255)
    if white_px:
        sticker[distances <= white_px] = 255
    return Image.alpha_composite(Image.fromarray(sticker), padded)

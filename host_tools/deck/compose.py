"""Draws a picture at any size: `draw` for the card, `stamp` and `plain` for its layers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from host_tools.deck.model import Half, Item, Picture, Shape
from host_tools.deck.vector import Vector
from host_tools.packing.limits import BLEED, CARD

_SAMPLES = 4


@dataclass(frozen=True)
class Stamp:
    """A drawn half, and where its top left corner lies on the card."""

    image: Image.Image
    left: int
    top: int

    def press(self, card: Image.Image) -> None:
        card.paste(self.image, (self.left, self.top), self.image)


def draw(picture: Picture, size: int = CARD) -> Image.Image:
    card = backdrop(picture, size)
    for half in picture.halves:
        stamp(half.on_card(size), BLEED * max(1, size / CARD)).press(card)
    if picture.over:
        Stamp(plain(picture.over, size), 0, 0).press(card)
    return card


def backdrop(picture: Picture, size: int) -> Image.Image:
    card = Image.new("RGB", (size, size), picture.background)
    if picture.under:
        Stamp(plain(picture.under, size), 0, 0).press(card)
    return card


def plain(shapes: Sequence[Shape], size: int) -> Image.Image:
    return layer(shapes).draw(size)


def layer(shapes: Sequence[Shape], beneath: str = "") -> Vector:
    """Plain shapes on the whole card, over any markup that lies `beneath` them."""
    return Vector(beneath + "".join(shape.element for shape in shapes), (0, 0, CARD, CARD))


@lru_cache(maxsize=256)  # laying a card out and checking it ask for the same ones again and again
def stamp(half: Half, past_cut_px: float) -> Stamp:
    """The half, and so much of its reflection: a pixel to bleed, or its depth for the whole item."""
    master = half.item.half
    scale = master.height / half.length
    past_cut_px = min(past_cut_px, half.depth)
    kept = _whole(half.item).crop((0, 0, master.width + round(past_cut_px * scale), master.height))
    reach = half.length / 2
    corners = [
        half.point(along, inward) for along in (-reach, reach) for inward in (-past_cut_px, half.depth)
    ]
    left, top = (math.floor(min(values)) for values in zip(*corners, strict=True))
    right, bottom = (math.ceil(max(values)) for values in zip(*corners, strict=True))

    def master_axis(direction: tuple[float, float], at_cut: float) -> tuple[float, float, float]:
        x, y = -direction[0] * scale, -direction[1] * scale
        return x / _SAMPLES, y / _SAMPLES, at_cut + x * (left - half.x) + y * (top - half.y)

    # Point samples, then their mean: flat colours stay exact, which keeps the packed card small.
    samples = kept.transform(
        ((right - left) * _SAMPLES, (bottom - top) * _SAMPLES),
        Image.Transform.AFFINE,
        (*master_axis(half.inward, master.width), *master_axis(half.upward, master.height / 2)),
    )
    return Stamp(samples.reduce(_SAMPLES).convert("RGBA"), left, top)


def icon(item: Item, size: int) -> Image.Image:
    """The whole item, as large as fits a transparent square, with its axis between two pixels."""
    length = size / max(1, 2 * item.depth_per_length)
    whole = stamp(Half(item, size // 2, size // 2, 180, length), size)
    square = Image.new("RGBA", (size, size))
    square.paste(whole.image, (whole.left, whole.top))
    return square


@lru_cache(maxsize=64)
def _whole(item: Item) -> Image.Image:
    """Premultiplied, so that a mean of samples gives no weight to what is transparent."""
    return item.whole().convert("RGBa")

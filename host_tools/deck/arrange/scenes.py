"""The standard deck's pictures, as scenes for other items to lie on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import cv2
import numpy as np
from PIL import ImageColor

from host_tools.deck.check import balance, card_faults
from host_tools.deck.check.card_faults import Footprint, Mask
from host_tools.deck.model import Deck, Half, Picture, Shape
from host_tools.deck.read.picture_file import shape
from host_tools.packing.colours import INK

_BODY_PART_AREA = 1000
_FEATURE_PX = 11
_LEADING_HALVES = 3


def best_first(stock: Deck) -> list[Picture]:
    """From each world in turn, first those with enough halves and the largest places."""

    def merit(picture: Picture) -> tuple[bool, float]:
        areas = sorted(half.area for half in picture.halves)
        return len(picture.halves) >= balance.MEAN_HALVES, sum(areas[-_LEADING_HALVES:])

    worlds = [[stock.pictures[card] for card in world.cards] for world in stock.worlds] or [
        list(stock.pictures)
    ]
    rounds = zip_longest(*(sorted(world, key=merit, reverse=True) for world in worlds))
    return [picture for each in rounds for picture in each if picture]


def emptied(picture: Picture, paleness: float) -> Picture:
    """The whole scene as scenery, so far faded towards white. Its halves only mark places now.

    Large halves are the subject's body, so each leaves a plain shape behind. Eyes and whiskers go
    beneath the new halves, where they spoil none.
    """
    body = (_body_part(half) for half in picture.halves if half.area >= _BODY_PART_AREA)
    shapes = tuple(_faded(each, paleness) for each in (*picture.under, *body, *picture.over))
    return replace(picture, background=_towards(picture.background, paleness), under=shapes, over=())


def faces(scene: Picture) -> Mask:
    """Where the small round shapes are, which are mostly eyes and cheeks."""

    def is_feature(each: Shape) -> bool:
        numbers = each.keys.get("circle") or each.keys.get("ellipse")
        return isinstance(numbers, list) and np.hstack(numbers)[2:].max() <= _FEATURE_PX

    return card_faults.shape_mask([each for each in scene.under if is_feature(each)])


def patch(half: Half, fill: str, stroke: str, width: float) -> Shape:
    """A plain shape that just holds a half."""
    points = cv2.convexHull(np.argwhere(Footprint.of(half).painted)[:, ::-1].astype(np.int32))
    return shape(
        polygon=cv2.approxPolyDP(points, 0.5, True).ravel().tolist(), fill=fill, stroke=stroke, width=width
    )


def _body_part(half: Half) -> Shape:
    pixels = np.asarray(half.item.half.resize((16, 32))).reshape(-1, 4)
    colours = pixels[pixels[:, 3] >= min(128, pixels[:, 3].max()), :3]
    lighter = colours[colours.sum(axis=1) >= np.percentile(colours.sum(axis=1), 30)]
    return patch(half, _hex(np.median(lighter, axis=0)), _hex(INK), 2)


def _faded(original: Shape, paleness: float) -> Shape:
    paints = {"fill": original.fill, "stroke": original.stroke}
    keys = {key: value for key, value in original.keys.items() if key not in paints}
    return shape(
        **keys, **{key: _towards(colour, paleness) for key, colour in paints.items() if colour != "none"}
    )


def _towards(colour: str, paleness: float) -> str:
    rgb = np.array(ImageColor.getrgb(colour))
    return _hex(rgb + (255 - rgb) * paleness)


def _hex(rgb: Sequence[float] | np.ndarray) -> str:
    return "#" + bytes(round(level) for level in rgb).hex()

"""The interface's colours, and arithmetic on arrays whose last axis is red, green and blue."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]
Integers = NDArray[np.int64]

PLUM: Colour = (0x33, 0x29, 0x4D)
CREAM: Colour = (0xFF, 0xF6, 0xE0)
WHITE: Colour = (0xFF, 0xFF, 0xFF)
SUN: Colour = (0xFF, 0xC9, 0x3C)
LEAF: Colour = (0x3F, 0xB9, 0x50)
BERRY: Colour = (0xF0, 0x48, 0x4A)
SKY: Colour = (0x4D, 0xB5, 0xF0)
INK: Colour = (0x2B, 0x21, 0x40)

EYE_WEIGHTS = np.array([3, 4, 2])
"""Roughly how much the eye minds an error in red, green and blue."""
# sRGB's primaries in CIE XYZ, each row divided by the D65 white.
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])


def to_rgb565(rgb: NDArray[Any]) -> Integers:
    red, green, blue = np.moveaxis(rgb.astype(np.int64), -1, 0)
    words: Integers = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3
    return words


def from_rgb565(words: NDArray[Any]) -> Integers:
    wide = words.astype(np.int64)
    red, green, blue = wide >> 11, wide >> 5 & 63, wide & 31
    return np.stack([red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2], axis=-1)


def to_lab(rgb: NDArray[Any]) -> NDArray[np.float64]:
    """CIELAB, in which distance is roughly how different two colours look."""
    level = rgb / 255
    linear = np.where(level > 0.04045, ((level + 0.055) / 1.055) ** 2.4, level / 12.92)
    xyz = linear @ _TO_XYZ.T
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def squared_distances(colours: Integers, others: Integers) -> Integers:
    """A row for each of `colours`, and a column for each of `others`."""
    weighted = colours * EYE_WEIGHTS
    distances: Integers = (
        (weighted * colours).sum(axis=1)[:, None] + others**2 @ EYE_WEIGHTS - 2 * weighted @ others.T
    )
    return distances


def patch_colours(words: Integers) -> Integers:
    """The colour of each 2x2 square that has only one, which a soft edge hardly ever does."""
    corner = words[:-1, :-1]
    filled: Integers = corner[
        (corner == words[1:, :-1]) & (corner == words[:-1, 1:]) & (corner == words[1:, 1:])
    ]
    return filled


def best_shades(
    colours: Integers, counts: Integers, errors: Integers, candidates: Integers, good_enough: int = 0
) -> Iterator[int]:
    """Indices into `colours`: each time, the candidate that takes most error out of a picture.

    `errors` are the colours' squared distances from the palette so far.
    """
    to_candidates = squared_distances(colours, colours[candidates])
    while errors.max() > good_enough:
        gains = counts @ np.maximum(errors[:, None] - to_candidates, 0)
        best = int(gains.argmax())
        if not gains[best]:
            return
        yield int(candidates[best])
        errors = np.minimum(errors, to_candidates[:, best])

"""The interface's colours, which the firmware's screens also use, and the panel's RGB565."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]

PLUM: Colour = (0x33, 0x29, 0x4D)
CREAM: Colour = (0xFF, 0xF6, 0xE0)
WHITE: Colour = (0xFF, 0xFF, 0xFF)
SUN: Colour = (0xFF, 0xC9, 0x3C)
LEAF: Colour = (0x3F, 0xB9, 0x50)
BERRY: Colour = (0xF0, 0x48, 0x4A)
SKY: Colour = (0x4D, 0xB5, 0xF0)
INK: Colour = (0x2B, 0x21, 0x40)


def to_rgb565(rgb: NDArray[Any]) -> NDArray[np.int64]:
    red, green, blue = np.moveaxis(rgb.astype(np.int64), -1, 0)
    words: NDArray[np.int64] = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3
    return words


def from_rgb565(words: NDArray[Any]) -> NDArray[np.int64]:
    wide = words.astype(np.int64)
    red, green, blue = wide >> 11, wide >> 5 & 63, wide & 31
    return np.stack([red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2], axis=-1)

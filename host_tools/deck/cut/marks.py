"""What can be marked on a drawing: its cut, and what is rubbed out.

Places are fractions of the picture's width and height, and lengths are fractions of its longer side,
so marks hold at any size that the picture is shown at.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Size = tuple[int, int]
Mask = NDArray[np.bool_]
Array = NDArray[Any]


@dataclass(frozen=True)
class Cut:
    """A line through (x, y). The figure's top lies `angle` degrees clockwise from straight up."""

    x: float
    y: float
    angle: float
    keep: Literal["left", "right"] = "left"
    """The side that is kept, once the figure stands upright."""
    bends: tuple[Point, ...] = ()
    """To follow a leaning figure: at so far down the line, the cut lies so far right of it."""

    def other_side(self) -> "Cut":
        return replace(self, keep="right" if self.keep == "left" else "left")

    def turned_over(self) -> "Cut":
        """The same half, standing on its other end."""
        bends = tuple((-down, -right) for down, right in reversed(self.bends))
        return replace(self.other_side(), angle=(self.angle + 180) % 360, bends=bends)

    def path(self, size: Size) -> list[Point]:
        """The cut from top to bottom, in the pixels of a picture of this size, and past its edges."""
        downs = np.array([-2, *(down for down, _ in self.bends), 2]) * max(size)
        xs, ys = self.to_picture(np.zeros_like(downs), downs, size)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def to_picture(self, right: Array, down: Array, size: Size) -> tuple[Array, Array]:
        """From pixels right of the cut and down it, to the picture's pixels."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        right = right + self._bend(down, size)
        return self.x * size[0] + right * cos - down * sin, self.y * size[1] + right * sin + down * cos

    def locate(self, mask: Mask) -> tuple[Array, Array]:
        """For each pixel of the mask, how far right of the cut it lies, and how far down."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        size = size_of(mask)
        rows, columns = np.nonzero(mask)
        x, y = columns + 0.5 - self.x * size[0], rows + 0.5 - self.y * size[1]
        down = y * cos - x * sin
        return x * cos + y * sin - self._bend(down, size), down

    def upright(self, layer: Array, rights: Array, downs: Array, beyond: int = 0) -> Array:
        """A picture's layer with the cut standing straight: a column for each right, a row for each down."""
        xs, ys = self.to_picture(rights[None], downs[:, None], size_of(layer))
        xs, ys = (np.asarray(each - 0.5, np.float32) for each in (xs, ys))
        return cv2.remap(layer, xs, ys, cv2.INTER_LINEAR, borderValue=(beyond,) * 4)

    def _bend(self, down: Array, size: Size) -> Array:
        downs, rights = np.array(self.bends or [(0, 0)]).T * max(size)
        return np.asarray(np.interp(down, downs, rights))


@dataclass(frozen=True)
class Rub:
    """One stroke of a round rubber."""

    points: tuple[Point, ...]
    radius: float


def rubbed(rubs: Sequence[Rub], size: Size) -> Mask:
    mask = np.zeros(size[::-1], np.uint8)
    for rub in rubs:
        points = np.rint(np.array([rub.points[0], *rub.points]) * size).astype(np.int32)
        cv2.polylines(mask, [points], False, 1, max(1, round(2 * rub.radius * max(size))))
    return mask > 0


def size_of(layer: Array) -> Size:
    return layer.shape[1], layer.shape[0]

"""A card in few colours, chosen so that it deflates well.

The drawing's flat colours are kept exactly, and just enough tones are added to keep the edges between
them smooth. Nothing is dithered.
"""

import math
from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from host_tools.packing.colours import (
    Integers,
    from_rgb565,
    patch_colours,
    to_rgb565,
)
from host_tools.packing.limits import BLEED

CARD_COLOURS = 256
VISIBLE_LEVELS = 24
"""A pixel is visibly wrong if it is further than this from the drawing, of 255, in any channel."""

_AIMED_WRONG_SHARE = 0.0097  # under 1%, with room for another renderer's rounding
_CANDIDATES = 900
_ROUNDING_LEVELS = 5  # about what RGB565 costs even the right colour
_PURITY = 5


class Cut(Protocol):
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def angle(self) -> int: ...
    @property
    def length(self) -> float: ...


def flat_colours(card: Image.Image, fewest_patches: int, most: int) -> Integers:
    """The RGB565 colours that fill areas, commonest first."""
    words = to_rgb565(np.asarray(card))
    filled = np.append(patch_colours(words), [words[0, 0]] * fewest_patches)
    flat, patches = np.unique(filled, return_counts=True)
    commonest = np.argsort(-patches, kind="stable")[:most]
    return flat[commonest[patches[commonest] >= fewest_patches]]


def cut_lines(cuts: Iterable[Cut], size: int) -> NDArray[np.bool_]:
    """The pixels on the cuts. A run of backdrop that crept in there would show as a seam."""
    rows, columns = np.mgrid[:size, :size] + 0.5
    on_a_cut = np.zeros((size, size), dtype=bool)
    for cut in cuts:
        cos, sin = math.cos(math.radians(cut.angle)), math.sin(math.radians(cut.angle))
        right, down = columns - cut.x, rows - cut.y
        inward, along = right * cos + down * sin, down * cos - right * sin
        on_a_cut |= (np.abs(inward) < BLEED) & (np.abs(along) < cut.length / 2)
    return on_a_cut


def quantise(
    card: Image.Image, flats: Integers, exact: NDArray[np.bool_]
) -> tuple[Integers, NDArray[np.uint8]]:
    """The RGB565 palette, and each pixel's index. The `exact` pixels give up nothing for a smaller pack."""
    distinct, places, counts = np.unique(
        np.asarray(card) @ [65536, 256, 1], return_inverse=True, return_counts=True
    )
    colours = np.stack([distinct >> 16, distinct >> 8 & 255, distinct & 255], axis=1)
    palette = np.array([*flats, *_fewest_tones(colours, counts, flats)])
    distances = _levels_apart(colours, palette)
    return palette, join_runs(distances, places.reshape(exact.shape), exact, VISIBLE_LEVELS)


def wrong_share(drawing: Image.Image, packed: Image.Image) -> float:
    """The share of a packed card's pixels that are visibly wrong."""
    return float((np.asarray(ImageChops.difference(drawing, packed)).max(axis=2) > VISIBLE_LEVELS).mean())


def join_runs(
    distances: NDArray[Any], places: Integers, exact: NDArray[np.bool_], furthest: int
) -> NDArray[np.uint8]:
    """Each pixel's nearest colour, or for a soft edge its neighbour's, if that is at most `furthest` off.

    `distances` has a row for each value in `places`, and a column for each colour of the palette.
    """
    indices = distances.argmin(axis=1)[places]
    nearest = distances.min(axis=1)[places]
    # A pixel that is nearly pure stays, or the edges between pale colours would wander.
    allowed = np.minimum(furthest, nearest + _PURITY * np.maximum(nearest - _ROUNDING_LEVELS, 0))
    allowed[exact] = -1
    last = places.shape[1] - 1
    for x in range(1, last):
        joins = distances[places[:, x], indices[:, x - 1]] <= allowed[:, x]
        indices[joins, x] = indices[joins, x - 1]
    for x in range(last - 1, 0, -1):
        joins = distances[places[:, x], indices[:, x + 1]] <= allowed[:, x]
        joins &= indices[:, x] != indices[:, x - 1]
        indices[joins, x] = indices[joins, x + 1]
    small: NDArray[np.uint8] = indices.astype(np.uint8)
    return small


def _fewest_tones(colours: Integers, counts: Integers, flats: Integers) -> list[int]:
    """Add whichever tone puts most wrong pixels right, until few enough are left. Each costs bytes."""
    allowed = _AIMED_WRONG_SHARE * counts.sum()
    wrong = _levels_apart(colours, flats).min(axis=1) > VISIBLE_LEVELS
    colours, pixels = colours[wrong], counts[wrong].astype(np.float32)
    candidates = np.unique(to_rgb565(colours))
    candidates = candidates[:: len(candidates) // _CANDIDATES + 1]
    mends = (_levels_apart(colours, candidates) <= VISIBLE_LEVELS).astype(np.float32)
    tones: list[int] = []
    while (
        pixels.sum() >= allowed and len(flats) + len(tones) < CARD_COLOURS and (gains := pixels @ mends).any()
    ):
        best = gains.argmax()
        tones.append(int(candidates[best]))
        pixels *= 1 - mends[:, best]
    return tones


def _levels_apart(colours: Integers, words: Integers) -> NDArray[np.int16]:
    """The largest difference in any channel, for each colour and each RGB565 word."""
    ones, others = colours.astype(np.int16), from_rgb565(words).astype(np.int16)
    levels: NDArray[np.int16] = np.maximum.reduce([np.abs(ones[:, None, n] - others[:, n]) for n in range(3)])
    return levels

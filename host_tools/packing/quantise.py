"""A card in few colours, chosen so that it deflates well.

The drawing's flat colours are kept exactly, and tones are added for the soft edges between them.
Nothing is dithered.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_tools.packing.colours import (
    EYE_WEIGHTS,
    Integers,
    best_shades,
    from_rgb565,
    patch_colours,
    squared_distances,
    to_rgb565,
)
from host_tools.packing.limits import BLEED

_CANDIDATES = 200
_PURITY = 5


@dataclass(frozen=True)
class Quality:
    """More `tones`, or less `slack`, give softer edges and more bytes."""

    tones: int
    slack: int
    """How many levels further off a soft edge's pixel may be, to join its neighbour's run."""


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
    card: Image.Image, flats: Integers, exact: NDArray[np.bool_], quality: Quality
) -> tuple[Integers, NDArray[np.uint8]]:
    """The RGB565 palette, and each pixel's index. The `exact` pixels give up nothing for a smaller pack."""
    words = to_rgb565(np.asarray(card))
    distinct, places, counts = np.unique(words, return_inverse=True, return_counts=True)
    colours = from_rgb565(distinct)
    errors = squared_distances(colours, from_rgb565(flats)).min(axis=1)
    candidates = np.argsort(-counts * errors, kind="stable")[:_CANDIDATES]
    tones = list(islice(best_shades(colours, counts, errors, candidates), quality.tones))
    palette = np.concatenate([flats, distinct[tones]])
    distances = np.sqrt(squared_distances(colours, from_rgb565(palette)) / EYE_WEIGHTS.sum())
    return palette, _runs(distances, places.reshape(words.shape), exact, quality.slack)


def _runs(
    distances: NDArray[np.float64], places: Integers, exact: NDArray[np.bool_], slack: int
) -> NDArray[np.uint8]:
    """Each pixel's nearest colour, or for a soft edge its neighbour's if that is nearly as near."""
    indices = distances.argmin(axis=1)[places]
    nearest = distances.min(axis=1)[places]
    # A pixel that is nearly pure stays, or the edges between pale colours would wander.
    allowed = nearest + np.minimum(slack, _PURITY * nearest)
    allowed[exact] = 0
    last = places.shape[1] - 1
    for x in range(1, last):
        joins = distances[places[:, x], indices[:, x - 1]] < allowed[:, x]
        indices[joins, x] = indices[joins, x - 1]
    for x in range(last - 1, 0, -1):
        joins = distances[places[:, x], indices[:, x + 1]] < allowed[:, x]
        joins &= indices[:, x] != indices[:, x - 1]
        indices[joins, x] = indices[joins, x + 1]
    small: NDArray[np.uint8] = indices.astype(np.uint8)
    return small

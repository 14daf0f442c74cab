"""A card in few colours, chosen so that it deflates well.

The drawing's flat colours are kept exactly, and a few tones are added for the soft edges between
them. Nothing is dithered.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_tools.deck.colour import from_rgb565, to_rgb565

_WEIGHTS = np.array([3, 4, 2])
_CANDIDATES = 200
_FEWEST_PATCHES = 2

_Integers = NDArray[np.int64]


def quantise(
    card: Image.Image, most_flats: int, tones: int, slack: int
) -> tuple[_Integers, NDArray[np.uint8]]:
    """The RGB565 palette and the indices. `slack` is the error, in levels, that a longer run is worth."""
    words = to_rgb565(np.asarray(card))
    distinct, places, counts = np.unique(words, return_inverse=True, return_counts=True)
    colours = from_rgb565(distinct)
    flats = np.searchsorted(distinct, _flat_words(words)[:most_flats]).tolist() or [int(counts.argmax())]
    chosen = flats + _best_tones(colours, counts, flats, tones)
    distances = np.sqrt(_squared_distances(colours, colours[chosen]) / _WEIGHTS.sum())
    return distinct[chosen], _runs(distances, places.reshape(words.shape), slack)


def _runs(distances: NDArray[np.float64], places: _Integers, slack: int) -> NDArray[np.uint8]:
    """Each pixel's nearest colour, or for a soft edge its neighbour's if that is nearly as near."""
    indices = distances.argmin(axis=1)[places]
    nearest = distances.min(axis=1)[places]
    allowed = np.where(nearest > 0, nearest + slack, 0)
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


def _flat_words(words: _Integers) -> _Integers:
    """The colours that fill 2x2 squares, which a soft edge hardly ever does, commonest first."""
    corner = words[:-1, :-1]
    filled = corner[(corner == words[1:, :-1]) & (corner == words[:-1, 1:]) & (corner == words[1:, 1:])]
    flat, patches = np.unique(filled, return_counts=True)
    commonest = np.argsort(-patches, kind="stable")
    return flat[commonest[patches[commonest] >= _FEWEST_PATCHES]]


def _best_tones(colours: _Integers, counts: _Integers, flats: list[int], wanted: int) -> list[int]:
    errors = _squared_distances(colours, colours[flats]).min(axis=1)
    candidates = np.argsort(-counts * errors, kind="stable")[:_CANDIDATES]
    to_candidates = _squared_distances(colours, colours[candidates])
    tones: list[int] = []
    while len(tones) < wanted and errors.any():
        best = int((counts @ np.maximum(errors[:, None] - to_candidates, 0)).argmax())
        tones.append(int(candidates[best]))
        errors = np.minimum(errors, to_candidates[:, best])
    return tones


def _squared_distances(colours: _Integers, others: _Integers) -> _Integers:
    distances: _Integers = (
        (colours**2 @ _WEIGHTS)[:, None] + others**2 @ _WEIGHTS - 2 * (colours * _WEIGHTS) @ others.T
    )
    return distances

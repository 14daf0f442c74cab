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
    """The RGB565 palette and each pixel's index.

    A pixel takes a tone only where that is nearer than any flat colour by more than `slack` levels.
    """
    words = to_rgb565(np.asarray(card))
    distinct, places, counts = np.unique(words, return_inverse=True, return_counts=True)
    colours = from_rgb565(distinct)
    flats = np.searchsorted(distinct, _flat_words(words)[:most_flats]).tolist() or [int(counts.argmax())]
    chosen = flats + _best_tones(colours, counts, flats, tones)
    distances = np.sqrt(_squared_distances(colours, colours[chosen]) / _WEIGHTS.sum())
    distances[:, len(flats) :] += slack
    nearest = distances.argmin(axis=1)
    nearest[chosen[: len(flats)]] = range(len(flats))
    return distinct[chosen], nearest[places].reshape(words.shape).astype(np.uint8)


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

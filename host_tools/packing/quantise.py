"""A card in few colours, chosen so that it deflates well.

The drawing's flat colours are kept exactly, and a few tones are added for the soft edges between
them. Nothing is dithered.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from host_tools.packing.colours import from_rgb565, to_rgb565

_WEIGHTS = np.array([3, 4, 2])
_CANDIDATES = 200
_MOST_FLATS = 160
# These set the size of the standard pack: more tones or less slack give softer edges and more bytes.
_TONES = 4
_SLACK = 39
_PURITY = 5
_FEWEST_PATCHES = 20

_Integers = NDArray[np.int64]


def flat_colours(enlarged: Image.Image) -> _Integers:
    """The RGB565 colours that fill 2x2 squares, which a soft edge hardly ever does, commonest first.

    The card must be drawn large, so that even a thin line has some pixels that are pure.
    """
    words = to_rgb565(np.asarray(enlarged))
    corner = words[:-1, :-1]
    filled = corner[(corner == words[1:, :-1]) & (corner == words[:-1, 1:]) & (corner == words[1:, 1:])]
    flat, patches = np.unique(np.append(filled, [words[0, 0]] * _FEWEST_PATCHES), return_counts=True)
    commonest = np.argsort(-patches, kind="stable")[:_MOST_FLATS]
    return flat[commonest[patches[commonest] >= _FEWEST_PATCHES]]


def quantise(
    card: Image.Image, flats: _Integers, exact: NDArray[np.bool_]
) -> tuple[_Integers, NDArray[np.uint8]]:
    """The RGB565 palette, and each pixel's index. The `exact` pixels give up nothing for a smaller pack."""
    words = to_rgb565(np.asarray(card))
    distinct, places, counts = np.unique(words, return_inverse=True, return_counts=True)
    colours = from_rgb565(distinct)
    palette = np.concatenate([flats, distinct[_best_tones(colours, counts, from_rgb565(flats))]])
    distances = np.sqrt(_squared_distances(colours, from_rgb565(palette)) / _WEIGHTS.sum())
    return palette, _runs(distances, places.reshape(words.shape), exact)


def posterised(half: Image.Image, blur_px: int, colours: int) -> Image.Image:
    """An item without its grain, in a few flat colours."""
    blurred = half.convert("RGBa").filter(ImageFilter.GaussianBlur(blur_px)).convert("RGBA").convert("RGB")
    ink = np.asarray(blurred)[np.asarray(half)[..., 3] >= 128]
    palette = Image.fromarray(ink[None]).quantize(colours)
    flat = blurred.quantize(palette=palette, dither=Image.Dither.NONE).convert("RGB")
    flat.putalpha(half.getchannel("A"))
    return flat


def _runs(distances: NDArray[np.float64], places: _Integers, exact: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Each pixel's nearest colour, or for a soft edge its neighbour's if that is nearly as near."""
    indices = distances.argmin(axis=1)[places]
    nearest = distances.min(axis=1)[places]
    # A pixel that is nearly pure stays, or the edges between pale colours would wander.
    allowed = nearest + np.minimum(_SLACK, _PURITY * nearest)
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


def _best_tones(colours: _Integers, counts: _Integers, flats: _Integers) -> list[int]:
    errors = _squared_distances(colours, flats).min(axis=1)
    candidates = np.argsort(-counts * errors, kind="stable")[:_CANDIDATES]
    to_candidates = _squared_distances(colours, colours[candidates])
    tones: list[int] = []
    while len(tones) < _TONES and errors.any():
        best = int((counts @ np.maximum(errors[:, None] - to_candidates, 0)).argmax())
        tones.append(int(candidates[best]))
        errors = np.minimum(errors, to_candidates[:, best])
    return tones


def _squared_distances(colours: _Integers, others: _Integers) -> _Integers:
    distances: _Integers = (
        (colours**2 @ _WEIGHTS)[:, None] + others**2 @ _WEIGHTS - 2 * (colours * _WEIGHTS) @ others.T
    )
    return distances

"""Finds the ink in a picture, and its colours as they would be on white paper in even light.

In a photo, a line is whatever is narrow and darker than both its sides. The edge of a shadow or of the
sheet is darker than only one, so it is never taken for a line. Paint is whatever is broad, unlike the
paper, and does not run along the picture's rim as a table, a thumb or a shadow does.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from host_tools.deck.cut import masks
from host_tools.deck.cut.marks import Array, Mask

# Darkness is a fall in log brightness, so that it is the same in light and in shade.
_FAINTEST_LINE = 0.05
_STRONG_ENOUGH = 0.7  # or a black eye would make a pale outline count for nothing
_GRAIN_MARGIN = 4
_WIDEST_LINE = 1 / 22  # of the picture's longer side, as are the other shares
_PAINT_TINTS = (0.16, 0.3, 0.55)
_PAINT_DARKNESSES = (0.35, 0.95)
_RIM_SHARE = 0.05
_SURROUND_MARGIN = 0.012
_OUTER_BAND = 0.18
_SPECK_PX = 12
_SAME_LEVELS = 3
_FLAT_INK_LEVELS = 24
_DARK_PAPER = 100
_PAPER_LEVEL = 205


@dataclass(frozen=True)
class Scan:
    colours: Array
    """RGB, and white wherever there is no ink."""
    ink: Mask
    on_paper: bool


def scan(picture: Image.Image) -> Scan:
    pixels = np.asarray(picture.convert("RGBA"))
    rgb, shown = pixels[..., :3], pixels[..., 3] >= 128
    if shown.mean() > 0.998:
        background = np.median(masks.rim(rgb), axis=0)
        difference = np.abs(rgb - background.astype(np.int16)).max(axis=2)
        if (masks.rim(difference) <= 1).mean() < 0.6:
            return _photo(rgb)
        shown = difference > _SAME_LEVELS
        if not _is_pasted_photo(rgb, shown):
            shown = difference > _FLAT_INK_LEVELS
            return _cut_out(rgb, shown)
    elif not _is_pasted_photo(rgb, shown):
        return _cut_out(rgb, shown)
    left, top, width, height = cv2.boundingRect(masks.shrunk(shown, 3).astype(np.uint8))
    inner = _photo(rgb[top : top + height, left : left + width])
    margins = ((top, len(rgb) - top - height), (left, rgb.shape[1] - left - width))
    return Scan(
        np.pad(inner.colours, (*margins, (0, 0)), constant_values=255), np.pad(inner.ink, margins), True
    )


def _is_pasted_photo(rgb: Array, shown: Mask) -> bool:
    """Whether all that stands on a plain page is a rectangle of paper, as in a PDF or a screenshot."""
    left, top, width, height = cv2.boundingRect(masks.shrunk(shown, 3).astype(np.uint8))
    box = slice(top, top + height), slice(left, left + width)
    return min(width, height) > 50 and shown[box].mean() > 0.97 and _is_grainy(masks.rim(rgb[box]))


def _is_grainy(colours: Array) -> bool:
    """A computer's colour is the same all over, and a photo's never is."""
    return bool(np.unique(colours @ [65536, 256, 1], return_counts=True)[1].max() < 0.3 * len(colours))


def _cut_out(rgb: Array, shown: Mask) -> Scan:
    """A drawing with no background: made on a computer, or cut out of a photo with some paper left in it."""
    inside = rgb[masks.shrunk(shown, 2)]
    grey = inside[(np.ptp(inside, axis=1) < 24) & (inside.min(axis=1) > 130)]
    if len(grey) > len(inside) / 3 and _is_grainy(grey):
        rgb = cv2.convertScaleAbs(rgb * (255 / np.median(grey, axis=0)))
        ink = shown & (rgb.min(axis=2) < _PAPER_LEVEL)
        return Scan(np.where(ink[..., None], rgb, 255).astype(np.uint8), ink, True)
    return Scan(np.where(shown[..., None], rgb, 255).astype(np.uint8), shown, False)


def _photo(rgb: Array) -> Scan:
    side = max(rgb.shape)
    rgb = _as_if_on_pale_paper(rgb)
    logs = _logs(cv2.GaussianBlur(rgb, (0, 0), 0.8))
    width = 2 * round(side * _WIDEST_LINE / 2) + 1
    square = np.ones((width, width), np.uint8)
    lineless = _logs(cv2.morphologyEx(cv2.GaussianBlur(rgb, (0, 0), 1.5), cv2.MORPH_CLOSE, square))
    paint, surround = _paint_and_surround(lineless, logs)
    light = _spread(lineless, ~masks.grown(paint, width / 4))
    darkness = _strongest(light - logs)
    ink = (_lines(_strongest(lineless - logs), ~surround) | paint) & ~surround
    ink &= ~_edge_to_edge(ink, surround)
    labels, areas = masks.label(ink)
    ink = _without_sheet_outline((areas >= _SPECK_PX)[labels], darkness)
    colours = cv2.convertScaleAbs(255 * np.exp(np.minimum(logs - light, 0)))
    colours[~ink] = 255
    return Scan(colours, ink, True)


def _as_if_on_pale_paper(rgb: Array) -> Array:
    """Chalk on dark paper has light and dark swapped, and keeps its hues."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    if np.median(grey) > _DARK_PAPER:
        return rgb
    details = (grey.astype(np.int16) - cv2.medianBlur(grey, 21))[::3, ::3]
    darkest, lightest = np.percentile(details, [0.3, 99.7])
    if lightest < -2 * darkest:
        return rgb
    levels = rgb.astype(np.int16)
    return np.asarray(
        255 + levels - levels.max(axis=2, keepdims=True) - levels.min(axis=2, keepdims=True), np.uint8
    )


def _logs(rgb: Array) -> Array:
    return np.asarray(np.log(rgb.astype(np.float32) + 8))


def _strongest(channels: Array) -> Array:
    return np.asarray(np.maximum.reduce(cv2.split(channels)))


def _lines(darkness: Array, paper: Mask) -> Mask:
    """Faint ink counts where it leads to stronger ink."""
    samples = darkness[paper][::7] if paper.any() else np.zeros(1)
    low, usual = np.percentile(samples, [10, 45])
    darkness = darkness - usual
    faintest = max(_FAINTEST_LINE, _GRAIN_MARGIN * (usual - low))
    strong = np.percentile(np.append(darkness[paper & (darkness > faintest)], faintest), 95)
    strong = min(strong, _STRONG_ENOUGH)
    # Blurring spread each line onto the paper. Its true edge is at about half its strength.
    peaks = cv2.dilate(darkness, np.ones((5, 5), np.uint8))
    labels, areas = masks.label(darkness > np.maximum(max(faintest, strong / 7), 0.4 * peaks))
    wanted = np.zeros(len(areas), dtype=bool)
    wanted[labels[darkness > max(1.6 * faintest, strong / 3.5)]] = True
    return np.asarray((wanted & (areas > 0))[labels])


def _paint_and_surround(lineless: Array, logs: Array) -> tuple[Mask, Mask]:
    """The broad areas that are unlike the paper: those of the drawing, and those round the sheet."""
    paper = _paper_colour(lineless)
    fall = paper - lineless
    darkness = -_strongest(-fall)
    tint = _strongest(fall) - darkness
    paint, surround = np.zeros((2, *tint.shape), dtype=bool)
    # A shadow may join paint at a low threshold, so each is tried apart.
    for values, thresholds in ((tint, _PAINT_TINTS), (darkness, _PAINT_DARKNESSES)):
        for threshold in thresholds:
            labels, areas = masks.label(values > threshold)
            on_rim = np.bincount(masks.rim(labels), minlength=len(areas)) > _RIM_SHARE * len(
                masks.rim(labels)
            )
            paint |= (~on_rim & _has_sharp_edge(labels, areas, logs))[labels]
            if threshold == thresholds[-1]:
                surround |= (on_rim & (areas > 0))[labels]
    return paint & ~surround, masks.grown(surround, _SURROUND_MARGIN * max(tint.shape))


def _has_sharp_edge(labels: Array, areas: Array, logs: Array) -> Mask:
    """For each label. A stain of light fades away, and paint ends."""
    square = np.ones((5, 5), np.uint8)
    edge = cv2.morphologyEx((labels > 0).astype(np.uint8), cv2.MORPH_GRADIENT, square) > 0
    sharp = _strongest(cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, square))[edge] > 0.18
    counts, sharps = (np.bincount(labels[edge], weights, len(areas)) for weights in (None, sharp))
    return np.asarray((sharps > counts / 2) & (areas > 0))


def _paper_colour(lineless: Array) -> Array:
    """The commonest tint, where pale pixels count for more, as bright as it is out of the shade."""
    samples = lineless[::8, ::8].reshape(-1, 3)
    tints = samples[:, [0, 2]] - samples[:, [1]]
    counts, reds, blues = np.histogram2d(
        tints[:, 0], tints[:, 1], 60, [[-1.5, 1.5]] * 2, weights=np.exp(3 * samples.min(axis=1))
    )
    red, blue = np.unravel_index(cv2.GaussianBlur(counts, (0, 0), 1).argmax(), counts.shape)
    distances = np.abs(tints - [reds[red : red + 2].mean(), blues[blue : blue + 2].mean()]).max(axis=1)
    alike = samples[distances <= distances.min() + 0.12]
    return np.asarray(np.median(alike[alike[:, 1] >= np.median(alike[:, 1])], axis=0))


def _spread(levels: Array, known: Mask) -> Array:
    """The known pixels, carried on smoothly into the rest."""
    weights = known[::8, ::8, None].astype(np.float32) + 1e-9
    weighted = np.dstack([levels[::8, ::8] * weights, weights])
    # Each wider blur counts for far less, so it matters only where the narrower ones do not reach.
    total = np.sum([cv2.GaussianBlur(weighted, (0, 0), width) / width**3 for width in (1, 4, 12, 30)], axis=0)
    filled = cv2.resize(total[..., :3] / total[..., 3:], known.shape[::-1])
    return np.where(known[..., None], levels, filled)


def _edge_to_edge(ink: Mask, surround: Mask) -> Mask:
    """Lines that run right across the sheet near one of its sides: a margin, a fold, the ground."""
    found = np.zeros_like(ink)
    for lines, beyond, result in ((ink, surround, found), (ink.T, surround.T, found.T)):
        height, width = lines.shape
        thick = cv2.dilate(lines.astype(np.uint8), np.ones((height // 25 | 1, width // 50 | 1), np.uint8)) > 0
        rows = ((thick | beyond).mean(axis=1) > 0.95) & (thick.mean(axis=1) > 0.5)
        rows[round(height * _OUTER_BAND) : round(height * (1 - _OUTER_BAND))] = False
        result[np.convolve(rows, np.ones(height // 50 | 1), "same") > 0] = True
    return found


def _without_sheet_outline(ink: Mask, darkness: Array) -> Mask:
    """On a pale table, a sheet's edges show as long straight lines that are fainter than the drawing."""
    labels, _ = masks.label(ink)
    side = max(ink.shape)
    for number, (rows, columns) in masks.pieces(labels):
        if max(rows.stop - rows.start, columns.stop - columns.start) < 0.45 * side:
            continue
        piece = labels == number
        corners = cv2.approxPolyDP(cv2.convexHull(masks.points(piece)), 0.02 * side, True)
        sides = cv2.polylines(np.zeros(ink.shape, np.uint8), [corners], True, 1, round(0.03 * side) + 1) > 0
        rest = ink & ~piece
        is_straight = len(corners) <= 4 and sides[piece].mean() > 0.9 and rest.any()
        if is_straight and np.percentile(darkness[piece], 90) < 0.7 * np.percentile(darkness[rest], 90):
            ink = rest
    return ink

"""Lifts an item in items/ off its background, if it has no transparency. `lift` is the way in.

The shape that this gives is part of a deck's identity, so it must never change. Whole drawings, which
are cut once and then stored, take the better way in `cut/scan.py`.

Light changes slowly across a sheet and ink changes at once. So the background is whatever can be
reached from the picture's rim without crossing an edge. Its colour, carried on beneath the
drawing, is the light; dividing by that leaves the drawing as if it had been scanned.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage
from scipy.spatial import ConvexHull, QhullError

from host_tools.errors import UserError
from host_tools.packing.colours import to_lab

Mask = NDArray[np.bool_]
Levels = NDArray[Any]

_GENTLEST_EDGE = 0.012  # change of log brightness in a pixel
_FAINTEST_INK = 0.09  # change of log brightness from the paper's
_SAME_TINT = 0.06
_DEEPEST_SHADOW = 0.45
_SHADOW_EDGE_PX = 19
_RIM_PX = 3
_SHEET_MARGIN_PX = 8
_SPECK_SHARE = 0.004
_GAP_PX = 6
_LINE_GAP_PX = 24
_THIN_LINE_PX = 6
_BOLDER_PX = 5
_MOST_COLOURS = 14
_SAME_COLOUR = 11
_NOTHING = (
    "it is empty: nothing stands out from its background. Draw in a stronger colour, or remove the file."
)


def lift(picture: Image.Image) -> Image.Image:
    """The drawing on a transparent background, evenly lit and in a few flat colours."""
    rgb: Levels = np.asarray(picture.convert("RGB"), dtype=np.float32)
    soft = ndimage.gaussian_filter(rgb, (1, 1, 0))
    smooth = _smooth_regions(soft)
    sheet = _sheet(soft, smooth)
    rim = sheet & ~ndimage.binary_erosion(sheet, iterations=_RIM_PX)
    background = _background(soft, smooth * sheet, rim)
    if not background.any():
        raise UserError("it has no plain background. Photograph it on blank paper, with space all round.")
    light = _spread(soft, background)
    contrast = np.abs(np.log((soft + 30) / (light + 30))).max(axis=2)
    ink = (contrast > max(_FAINTEST_INK, 5 * float(np.median(contrast[background])))) & sheet
    # Blurring spread each stroke onto the paper. Its true edge is at half its strength.
    ink &= contrast > 0.35 * ndimage.maximum_filter(contrast, 5)
    strokes = _strokes(ink & ~_between_lights(soft, background), rim)
    if _is_paper(soft[background]):
        rgb = rgb * 255 / np.maximum(light, 1)
    if _is_line_drawing(strokes) and np.median(rgb[background]) > np.median(rgb[strokes]):
        # A pen's line would vanish on a small card, so it is drawn again with a thicker pen.
        rgb = ndimage.minimum_filter(rgb, (_BOLDER_PX, _BOLDER_PX, 1))
        shape = _silhouette(ndimage.maximum_filter(strokes, _BOLDER_PX), _LINE_GAP_PX)
    else:
        shape = _silhouette(strokes, _GAP_PX)
    drawing = _flat_colours(np.clip(rgb, 0, 255).astype(np.uint8), shape)
    drawing.putalpha(Image.fromarray(shape.astype(np.uint8) * 255))
    return drawing


def _smooth_regions(soft: Levels) -> Levels:
    """A label for each region that has no edge in it, and 0 on the edges."""
    logs = np.log(soft + 30)
    slopes = np.max([ndimage.gaussian_gradient_magnitude(logs[..., n], 1.2) for n in range(3)], axis=0)
    grain = float(np.percentile(slopes, 25))
    labels: Levels = ndimage.label(slopes < max(_GENTLEST_EDGE, 3 * grain))[0]
    return labels


def _sheet(soft: Levels, smooth: Levels) -> Mask:
    """The sheet of paper, if a darker table shows round it. Otherwise the whole picture."""
    everything = np.ones(smooth.shape, dtype=bool)
    table = np.median(soft[~ndimage.binary_erosion(everything, iterations=_RIM_PX)].min(axis=1))
    areas = np.bincount(smooth.ravel())
    areas[0] = 0
    for label in np.flatnonzero(areas > smooth.size / 10):
        region = smooth == label
        if 0.8 * np.median(soft[region].min(axis=1)) > table and (sheet := _four_sided(region)) is not None:
            inside: Mask = ndimage.binary_erosion(sheet, iterations=_SHEET_MARGIN_PX)
            if (inside & ~region).any():
                return inside
    return everything


def _four_sided(region: Mask) -> Mask | None:
    """The region's convex hull, if that is large and nearly fills some rectangle."""
    points = np.argwhere(region & ~ndimage.binary_erosion(region))[:, ::-1]
    try:
        hull = ConvexHull(points)
    except QhullError:
        return None
    corners, turns = points[hull.vertices], np.radians(np.arange(180))
    widths = np.ptp(corners @ np.array([np.cos(turns), np.sin(turns)]), axis=0)
    if hull.volume < max(region.size / 4, 0.86 * (widths[:90] * widths[90:]).min()):
        return None
    filled = Image.new("1", region.shape[::-1])
    ImageDraw.Draw(filled).polygon(corners.ravel().tolist(), 1)
    return np.asarray(filled)


def _background(soft: Levels, smooth: Levels, rim: Mask) -> Mask:
    """The smooth region that has most of the rim, and any others on the rim that look like it."""
    shares = np.bincount(smooth[rim], minlength=smooth.max() + 1)
    shares[0] = 0
    if shares.sum() < rim.sum() / 8:
        return np.zeros_like(rim)
    totals = soft.sum(axis=2) + 90
    tints = (soft + 30) / totals[..., None]
    main = rim & (smooth == shares.argmax())
    alike = np.abs(tints - np.median(tints[main], axis=0)).max(axis=2) < _SAME_TINT
    alike &= totals > _DEEPEST_SHADOW * np.percentile(totals[main], 25)
    background: Mask = (shares > 0)[smooth] & alike
    return background


def _spread(levels: Levels, known: Mask) -> Levels:
    """The known pixels, blurred, and carried on smoothly into the rest."""
    step = 4
    weights = known[::step, ::step, None].astype(np.float32)
    weighted = np.dstack([levels[::step, ::step] * weights, weights])
    # Each wider blur counts for far less, so it matters only where the narrower ones do not reach.
    total: Any = sum(
        ndimage.gaussian_filter(weighted, (width, width, 0)) / width**3 for width in (1.5, 5, 15, 45)
    )
    coarse = total[..., :3] / np.maximum(total[..., 3:], 1e-20)
    planes = (
        Image.fromarray(coarse[..., n]).resize(known.shape[::-1], Image.Resampling.BILINEAR) for n in range(3)
    )
    return np.dstack([np.asarray(plane) for plane in planes])


def _between_lights(soft: Levels, background: Mask) -> Mask:
    """The edge of a sharp shadow: it is no darker than the paper on one side, nor lighter than the other."""
    window = (_SHADOW_EDGE_PX, _SHADOW_EDGE_PX, 1)
    darkest = ndimage.minimum_filter(np.where(background[..., None], soft, np.inf), window)
    lightest = ndimage.maximum_filter(np.where(background[..., None], soft, -np.inf), window)
    between: Mask = ((soft > 0.95 * darkest) & (soft < 1.05 * lightest)).all(axis=2)
    return between


def _strokes(ink: Mask, rim: Mask) -> Mask:
    """The ink that belongs to the drawing: not specks, and not the table at the picture's edge."""
    labels, count = ndimage.label(ink, np.ones((3, 3)))
    areas = np.bincount(labels.ravel())
    areas[0] = 0
    if not count or areas.max() < min(40, ink.size / 50):
        raise UserError(_NOTHING)
    clear_of_rim = areas.copy()
    clear_of_rim[labels[rim]] = 0
    middle = ink.shape[0] // 3, ink.shape[1] // 3
    central = np.bincount(labels[middle[0] : -middle[0], middle[1] : -middle[1]].ravel(), minlength=count + 1)
    wanted = np.where(central > 0, areas, clear_of_rim)
    if not wanted.any():
        wanted = areas
    strokes: Mask = (wanted > _SPECK_SHARE * wanted.max())[labels]
    return strokes


def _is_line_drawing(strokes: Mask) -> bool:
    return bool(ndimage.binary_erosion(strokes, iterations=_THIN_LINE_PX // 2).sum() < strokes.sum() / 3)


def _silhouette(strokes: Mask, gap_px: int) -> Mask:
    """The strokes and all that they enclose, even where an outline has a gap."""
    width = strokes.shape[1]
    if strokes[:, -1].any() and not strokes[:, 0].any():
        # A half has no outline on its cut: its reflection closes it.
        strokes = np.hstack([strokes, strokes[:, ::-1]])
    reach = gap_px // 2
    swollen = ndimage.distance_transform_cdt(~np.pad(strokes, gap_px), "taxicab") <= reach
    filled = ndimage.binary_erosion(ndimage.binary_fill_holes(swollen), iterations=reach)
    shape: Mask = filled[gap_px:-gap_px, gap_px : gap_px + width]
    return shape


def _is_paper(background: Levels) -> bool:
    """Whether the background was white before the light fell on it. A computer's has no grain."""
    lightness, *tint = to_lab(np.median(background, axis=0))
    return bool(lightness > 45 and np.hypot(*tint) < 32 and background.std(axis=0).max() > 1)


def _flat_colours(rgb: NDArray[np.uint8], shape: Mask) -> Image.Image:
    """Grain costs more flash than the drawing does, so each pixel takes one of a few colours."""
    clean = np.array(Image.fromarray(rgb).filter(ImageFilter.MedianFilter(3)))
    pixels = clean[shape]
    few = Image.fromarray(pixels[None, ::3]).quantize(3 * _MOST_COLOURS, Image.Quantize.FASTOCTREE)
    counts = np.bincount(np.asarray(few).ravel())
    candidates = np.array(few.getpalette()).reshape(-1, 3)[: len(counts)]
    labs = to_lab(candidates)
    chosen = [int(counts.argmax())]
    while len(chosen) < _MOST_COLOURS:
        distances = np.linalg.norm(labs[:, None] - labs[chosen], axis=2).min(axis=1)
        gains = counts * distances * (distances > _SAME_COLOUR)
        if gains.max() < 0.05 * counts.sum():
            break
        chosen.append(int(gains.argmax()))
    nearest = (to_lab(pixels) @ labs[chosen].T - (labs[chosen] ** 2).sum(axis=1) / 2).argmax(axis=1)
    clean[shape] = candidates[chosen][nearest]
    clean[~shape] = 0
    return Image.fromarray(clean)

"""Makes half a figure into an item that is bold enough to read at 32 px, in a few flat colours.

The work is done on the half and its reflection together, so that the cut gets no outline.
"""

import cv2
import numpy as np
from PIL import Image

from host_tools.deck.cut import masks
from host_tools.deck.cut.marks import Array, Cut, Mask
from host_tools.deck.cut.scan import Scan
from host_tools.errors import UserError
from host_tools.packing.colours import WHITE, to_lab

# Lengths are pixels of a figure this large. One pixel of a 32 px icon is 13 of them.
_FIGURE_PX = 420
_MARGIN_PX = 90
_LINE_PX = 8
_OUTLINE_PX = 13
_GAP_PX = 26
_SEAM_PX = 2
_GRAIN_PX = 0.8
_PALE_RIM = 55  # CIELAB lightness
_OUTLINE_LIGHTNESS = 38
# Of the square on the whole item's longer side. With less, a half would need most of a card.
_LEAST_COVER = 0.19
_FILLED = 0.7  # the share of ink nearby
# Darkness is a fall in log brightness.
_PEN_DARKNESS = 1.7
_CRAYON_DARKNESS = 0.7
_CRAYON_GAIN = 1.2
_DULLNESS = 0.6
_MOST_COLOURS = 12
_SAME_COLOUR = 14  # in CIELAB


def sticker(scan: Scan, figure: Mask, cut: Cut) -> tuple[Image.Image, bool]:
    """The upright left half, and whether it had to be made bolder than it was drawn."""
    colours, ink = _mirrored(scan, figure, cut)
    body = masks.enclosed(ink, _GAP_PX)
    is_lines = (
        masks.shrunk(ink, _OUTLINE_PX).sum() < ink.sum() / 5 and ink.sum() < 0.97 * body.sum()
    ) or _width(ink) < _OUTLINE_PX
    by_hand = scan.on_paper or is_lines
    if by_hand:
        colours, ink = _emboldened(colours, ink, body, is_lines)
        shape = masks.enclosed(ink | body, 0)
    else:
        shape = ink
    colours, outlined = _outlined(colours, ink, shape)
    if by_hand or len(np.unique(colours[ink][::9] @ [65536, 256, 1])) > 1500:
        colours = _flat(colours, outlined)
    colours, backed = _backed(colours, outlined)
    half = np.dstack([colours * backed[..., None], 255 * backed.astype(np.uint8)])[:, : ink.shape[1] // 2]
    return Image.fromarray(half), bool(by_hand or (backed != shape).any())


def _mirrored(scan: Scan, figure: Mask, cut: Cut) -> tuple[Array, Mask]:
    right, down = cut.locate(figure)
    outward = 1 if cut.keep == "right" else -1
    kept = right * outward > 0
    if kept.sum() < 4:
        raise UserError("nothing is drawn on that side of the cut. Move the cut, or keep its other side.")
    depth, top, bottom = np.abs(right[kept]).max(), down[kept].min(), down[kept].max()
    step = max(bottom - top, 2 * depth, 4) / _FIGURE_PX
    rights = outward * (np.arange(round(depth / step) + _MARGIN_PX)[::-1] + 0.5) * step
    downs = top + np.arange(-_MARGIN_PX, round((bottom - top) / step) + _MARGIN_PX) * step
    # Each blank pixel takes the nearest ink's colour, or sampling would put a pale fringe round the figure.
    colours = cut.upright(_carried_out(scan.colours, figure), rights, downs)
    ink = cut.upright(figure.astype(np.float32), rights, downs) > (0.5 if step < 2 else 0.3)
    if not ink.any():
        raise UserError("its lines are too fine to see. Draw it with a thicker pen.")
    colours[~ink] = WHITE
    return np.hstack([colours, colours[:, ::-1]]), np.hstack([ink, ink[:, ::-1]])


def _width(ink: Mask) -> float:
    """That of a typical line: a band's pixels lie a quarter of its width from its edge, on average."""
    return float(4 * (masks.distance_from(~ink)[ink].mean() - 0.5))


def _carried_out(colours: Array, known: Mask) -> Array:
    """Every pixel takes the colour of the nearest known one."""
    _, nearest = cv2.distanceTransformWithLabels(
        (~known).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.asarray(colours[known][nearest.astype(np.intp) - 1])


def _emboldened(colours: Array, ink: Mask, body: Mask, is_lines: bool) -> tuple[Array, Mask]:
    """As if drawn with a thicker pen, pressed harder."""
    thin = ink & ~masks.grown(masks.shrunk(ink, _LINE_PX / 2), _LINE_PX / 2 + 1)
    crowding = cv2.blur(ink.astype(np.float32), (3 * _OUTLINE_PX,) * 2)
    weights = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), _GRAIN_PX)[..., None] + 1e-6
    darkness = cv2.GaussianBlur(-np.log((colours.astype(np.float32) + 1) / 256), (0, 0), _GRAIN_PX) / weights
    # A line drawn over colour would be lost in it.
    strokes = cv2.morphologyEx(darkness.min(axis=2), cv2.MORPH_TOPHAT, np.ones((7, 7), np.uint8))
    darkness += (strokes * (crowding >= _FILLED))[..., None]
    strength = darkness.max(axis=2, keepdims=True) + 1e-3
    # Crayon loses some of the grey that dull light gave it, and a line is at least as dark as a pen's.
    crayon = _CRAYON_GAIN * darkness - _DULLNESS * darkness.min(axis=2, keepdims=True) * (
        darkness < strength * 0.8
    )
    crayon *= np.clip(_CRAYON_DARKNESS / (_CRAYON_GAIN * strength), 1, 2)
    # Inside the outline, faint lines stay fainter than firm ones, or shading would drown a face.
    firmness = np.sqrt(np.minimum(strength / np.percentile(strength[ink], 70), 1))
    firmness[~masks.shrunk(body, _OUTLINE_PX)] = 1
    pen = darkness * np.maximum(_CRAYON_GAIN, _PEN_DARKNESS * firmness / strength)
    is_grey = darkness.min(axis=2) > 0.75 * strength[..., 0]
    is_pen = (crowding < _FILLED) & (is_grey | is_lines)
    pressed = cv2.convertScaleAbs(255 * np.exp(-np.where(is_pen[..., None], pen, crayon)))
    growth = (_LINE_PX - _width(thin)) / 2 - 0.5 if thin.any() else 0
    added = masks.thickened(ink, max(growth, 0)) & masks.grown(thin, growth)
    # An eye that is close to the cut must not grow into its twin.
    middle = ink.shape[1] // 2
    added[:, middle - _SEAM_PX : middle + _SEAM_PX] &= masks.grown(ink[:, [middle]], growth)
    bold = cv2.medianBlur((ink | added).astype(np.uint8), 3) > 0
    return np.where(bold[..., None], _carried_out(pressed, ink), 255).astype(np.uint8), bold


def _outlined(colours: Array, ink: Mask, shape: Mask) -> tuple[Array, Mask]:
    """With a contour in a dark tone of the ink beside it, unless it has a strong one already."""
    rim = shape & ~masks.shrunk(shape, _OUTLINE_PX)
    missing_px = _OUTLINE_PX * (to_lab(colours[rim])[:, 0] > _PALE_RIM).mean()
    if (missing_px < _OUTLINE_PX / 3 and _width(ink) > _OUTLINE_PX) or not ink.any():
        return colours, shape
    outlined = masks.thickened(shape, max(missing_px * 0.7, 2))
    contour = outlined & ~shape
    tones = cv2.GaussianBlur(_carried_out(colours, ink), (0, 0), 4)[contour]
    dimming = np.minimum(1, _OUTLINE_LIGHTNESS / np.maximum(to_lab(tones)[:, :1], 1))
    colours = colours.copy()
    colours[contour] = tones * dimming
    return colours, outlined


def _backed(colours: Array, shape: Mask) -> tuple[Array, Mask]:
    """A stick figure would be lost on a card, so it keeps some paper. An edge would look like its body."""
    if shape.sum() >= _LEAST_COVER * masks.extent(shape) ** 2:
        return colours, shape
    distances = masks.distance_from(shape)
    for white_px in range(_OUTLINE_PX, _MARGIN_PX, 4):
        white = masks.enclosed(distances <= white_px, 0)
        if white.sum() >= _LEAST_COVER * masks.extent(white) ** 2:
            break
    return np.where(shape[..., None], colours, 255).astype(np.uint8), white


def _flat(colours: Array, shape: Mask) -> Array:
    """Grain costs more flash than the drawing does, so each pixel takes one of a few colours."""
    pixels = cv2.medianBlur(_carried_out(colours, shape), 3)[shape]
    few = Image.fromarray(pixels[None, ::7]).quantize(4 * _MOST_COLOURS, Image.Quantize.FASTOCTREE)
    counts = np.bincount(np.asarray(few).ravel())
    candidates = np.array([WHITE, *np.reshape(few.getpalette() or [], (-1, 3))[: len(counts)]])
    labs, counts, chosen = to_lab(candidates), np.append(0, counts), [0]
    while len(chosen) < _MOST_COLOURS:
        distances = np.linalg.norm(labs[:, None] - labs[chosen], axis=2).min(axis=1)
        gains = counts * distances * (distances > _SAME_COLOUR)
        if gains.max() < 0.04 * counts.sum():
            break
        chosen.append(int(gains.argmax()))
    flat = np.full_like(colours, 255)
    flat[shape] = candidates[chosen][
        (to_lab(pixels) @ labs[chosen].T - (labs[chosen] ** 2).sum(axis=1) / 2).argmax(axis=1)
    ]
    return flat

"""Small operations on masks. Lengths are pixels."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy import ndimage

from host_tools.deck.cut.marks import Array, Mask

_GAP_SHARE = 0.4  # the most of a gap that thicker lines may take


def distance_from(mask: Mask) -> Array:
    return cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5)


def grown(mask: Mask, radius: float) -> Mask:
    return distance_from(mask) <= radius


def shrunk(mask: Mask, radius: float) -> Mask:
    return ~grown(~mask, radius)


def thickened(mask: Mask, radius: float) -> Mask:
    """Grown, but by less where there is little room, so that every gap stays open."""
    distances = distance_from(mask)
    furthest = cv2.dilate(distances, np.ones((2 * round(1.5 * radius) + 1,) * 2, np.uint8))
    return np.asarray(distances <= np.minimum(radius, _GAP_SHARE * cv2.blur(furthest, (7, 7))))


def enclosed(mask: Mask, gap: float) -> Mask:
    """The mask and all that it surrounds, even where its outline has a gap that wide."""
    margin = int(gap) + 2
    padded = np.pad(mask, margin)
    distances, filled = distance_from(padded), padded.copy()
    for width in (gap / 4, gap / 2, gap):
        # A body is much wider than the gap in its outline. The space between two limbs is not.
        labels, areas = label(_holes(distances <= width / 2))
        is_wide = np.bincount(labels[distances > width], minlength=len(areas)) * areas > 0
        filled |= grown(is_wide[labels], width / 2 + 1.5)
    return np.asarray(filled | _holes(filled))[margin:-margin, margin:-margin]


def _holes(mask: Mask) -> Mask:
    spaces = label(~mask, corners=False)[0]
    return np.asarray((spaces != spaces[0, 0]) & ~mask)


def label(mask: Mask, corners: bool = True) -> tuple[Array, Array]:
    """A number from 1 for each piece, and each number's area. That of 0, the rest, is given as 0."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        mask.astype(np.uint8), connectivity=8 if corners else 4
    )
    stats[0] = 0
    return labels, stats[:, cv2.CC_STAT_AREA]


def pieces(labels: Array) -> Iterator[tuple[int, tuple[slice, slice]]]:
    """Each label that is in use, with the rows and columns that it spans."""
    return ((number, box) for number, box in enumerate(ndimage.find_objects(labels), 1) if box)


def hull(mask: Mask) -> Mask:
    filled = np.zeros(mask.shape, np.uint8)
    cv2.fillConvexPoly(filled, cv2.convexHull(points(mask)), 1)
    return filled > 0


def points(mask: Mask) -> Array:
    return np.argwhere(mask)[:, ::-1].astype(np.int32)


def extent(mask: Mask) -> int:
    """The longer side of its box."""
    return max(cv2.boundingRect(mask.astype(np.uint8))[2:])


def rim(mask: Array) -> Array:
    """The values along the picture's four edges."""
    return np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])

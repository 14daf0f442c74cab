"""Small operations on masks. Lengths are pixels."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy import ndimage

from host_tools.deck.cut.marks import Array, Mask


def distance_from(mask: Mask) -> Array:
    return cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5)


def grown(mask: Mask, radius: float) -> Mask:
    return distance_from(mask) <= radius


def shrunk(mask: Mask, radius: float) -> Mask:
    return ~grown(~mask, radius)


def enclosed(mask: Mask, gap: float) -> Mask:
    """The mask and all that it surrounds, even where its outline has a gap that wide."""
    margin = int(gap) + 2
    padded = np.pad(mask, margin)
    # Only the holes are grown back, so that no web is left between two limbs.
    filled = padded | grown(_holes(grown(padded, gap / 2)), gap / 2 + 1.5)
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

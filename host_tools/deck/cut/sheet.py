"""The drawing sheet that `deck sheet` prints: where its parts lie, and how a photo of it is squared up.

Lengths are millimetres from the top left corner of the printed block, which fits both A4 and Letter.
"""

import cv2
import numpy as np
from PIL import Image

from host_tools.deck.cut.marks import Array

BLOCK = (180, 250)
MARK = 18
MARKS = ((0, 0), (BLOCK[0] - MARK, 0), (BLOCK[0] - MARK, BLOCK[1] - MARK), (0, BLOCK[1] - MARK))
"""The top left corner of each corner mark, in the order of their numbers."""
FIELD = (0, 24, 180, 202)
"""Where the child draws: left, top, width and height. The mirror line runs down its middle."""

_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
_CELLS = 6  # with the black border
_FEWEST_MARKS = 3
_PX_PER_MM = 4
_LINE_PX = 4  # each side of the mirror line's middle: its width, its blur, and a curl in the paper


def mark_cells(number: int) -> list[list[bool]]:
    """Which squares of a corner mark are black."""
    return list((cv2.aruco.generateImageMarker(_DICTIONARY, number, _CELLS) == 0).tolist())


def field(photo: Image.Image) -> Image.Image | None:
    """The sheet's drawing field, upright and without its printed line; or None if this is no such sheet."""
    rgb = np.asarray(Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo).convert("RGB"))
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, numbers, _ = cv2.aruco.ArucoDetector(_DICTIONARY, settings).detectMarkers(rgb)
    found = {int(n): each[0] for n, each in zip(np.ravel(numbers), corners, strict=False) if n < len(MARKS)}
    if len(found) < _FEWEST_MARKS:
        return None
    square = MARK * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    printed = np.concatenate([(square + MARKS[number] - FIELD[:2]) * _PX_PER_MM - 0.5 for number in found])
    warp, _ = cv2.findHomography(np.concatenate(list(found.values())), printed)
    size = FIELD[2] * _PX_PER_MM, FIELD[3] * _PX_PER_MM
    return Image.fromarray(
        _without_line(cv2.warpPerspective(rgb, warp, size, borderMode=cv2.BORDER_REPLICATE))
    ).convert("RGBA")


def _without_line(rgb: Array) -> Array:
    """Whatever is drawn beside the line is carried on up to its middle."""
    middle = rgb.shape[1] // 2
    rgb[:, middle - _LINE_PX : middle] = rgb[:, [middle - _LINE_PX - 1]]
    rgb[:, middle : middle + _LINE_PX] = rgb[:, [middle + _LINE_PX]]
    return rgb

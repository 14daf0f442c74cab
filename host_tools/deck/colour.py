"""Colour arithmetic on arrays whose last axis is red, green and blue."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# sRGB's primaries in CIE XYZ, each row divided by the D65 white.
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])


def to_lab(rgb: NDArray[Any]) -> NDArray[np.float64]:
    """CIELAB, in which distance is roughly how different two colours look."""
    level = rgb / 255
    linear = np.where(level > 0.04045, ((level + 0.055) / 1.055) ** 2.4, level / 12.92)
    xyz = linear @ _TO_XYZ.T
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)

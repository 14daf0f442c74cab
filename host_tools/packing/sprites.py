"""Sprites: pictures of 15 colours and transparency, at four bits a pixel.

An entry is a u16le width, a u8 height, a u8 count of soft colours, 16 RGB565 colours (high byte
first), then rows of ceil(width / 2) bytes with the left pixel in the high nibble. Index 0 is
transparent. There are no soft colours or three, and soft colour n covers n quarters of what is beneath.

`encode_sprite` mixes soft edges with the colour that the sprite will lie on, if that is known. It gives
the drawing's own colours their places first and spends the rest on the shades between them. Nothing is
dithered: long runs deflate well. `decode_sprite` is the way back.
"""

import struct
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from host_tools.packing.colours import (
    EYE_WEIGHTS,
    WHITE,
    Colour,
    Integers,
    best_shades,
    from_rgb565,
    patch_colours,
    squared_distances,
    to_rgb565,
)

MAX_COLOURS = 15
SOFT_COLOURS = 3

_HEADER = struct.Struct("<HBB")
_PIXELS_START = _HEADER.size + 2 * (MAX_COLOURS + 1)
_FAINTEST_SOFT_ALPHA = 48
_SAME_SHADE = 9 * 10**2  # a squared distance: ten levels in each channel
_FEWEST_LINE_PIXELS = 4
_MAX_CANDIDATES = 400


def encode_sprite(image_rgba: Image.Image, backdrop_rgb: Colour | None, shades: int = MAX_COLOURS) -> bytes:
    """Pack a picture for one backdrop; with None its edge has soft colours, and it can lie on anything.

    `shades` limits the in-between colours. Fewer make a rougher picture and a smaller pack.
    """
    rgba = np.asarray(image_rgba.convert("RGBA"), dtype=np.int64)
    rgb, alpha = rgba[..., :3], rgba[..., 3:]
    if backdrop_rgb is None:
        quarters = (4 * alpha[..., 0] + 127) // 255
        shown = quarters == 4
    else:
        shown = alpha[..., 0] >= _FAINTEST_SOFT_ALPHA
        quarters = 4 * shown
        rgb = (rgb * alpha + np.array(backdrop_rgb) * (255 - alpha) + 127) // 255

    height, width = shown.shape
    soft = SOFT_COLOURS if (quarters % 4).any() else 0
    room = MAX_COLOURS - soft
    words = np.where(shown, to_rgb565(rgb), -1)
    distinct, places, counts = np.unique(words[shown], return_inverse=True, return_counts=True)
    colours = from_rgb565(distinct)
    if len(distinct) <= room:
        chosen = np.argsort(-counts, kind="stable").tolist()
    else:
        chosen = _flat_colours(colours, counts, np.isin(distinct, patch_colours(words)), backdrop_rgb)[:room]
        chosen = _add_shades(colours, counts, chosen, min(room, len(chosen) + shades))

    indices = np.zeros((height, width + width % 2), dtype=np.uint8)
    palette = np.zeros(MAX_COLOURS + 1, dtype=">u2")
    for colour in range(1, soft + 1):
        if (covered := quarters == colour).any():
            indices[:, :width][covered] = colour
            palette[colour] = to_rgb565(np.median(rgb[covered], axis=0))
    if chosen:
        nearest = squared_distances(colours, colours[chosen]).argmin(axis=1)
        indices[:, :width][shown] = 1 + soft + nearest[places]
    palette[1 + soft : 1 + soft + len(chosen)] = distinct[chosen]
    rows: NDArray[np.uint8] = indices[:, ::2] << 4 | indices[:, 1::2]
    return _HEADER.pack(width, height, soft) + palette.tobytes() + rows.tobytes()


def decode_sprite(data: bytes) -> Image.Image:
    """Give the RGBA picture that a device would show. Raises ValueError if `data` is not a sprite."""
    width, height, soft = _HEADER.unpack_from(data.ljust(_HEADER.size, b"\0"))
    row_bytes = (width + 1) // 2
    if len(data) != _PIXELS_START + row_bytes * height or soft not in (0, SOFT_COLOURS):
        raise ValueError(f"{len(data)} bytes are not a sprite of {width}x{height} pixels")
    palette = np.full((MAX_COLOURS + 1, 4), 255, dtype=np.uint8)
    palette[:, :3] = from_rgb565(np.frombuffer(data[_HEADER.size : _PIXELS_START], ">u2"))
    palette[0] = 0
    palette[1 : 1 + soft, 3] = [255 * quarters // 4 for quarters in range(1, 1 + soft)]
    rows = np.frombuffer(data[_PIXELS_START:], np.uint8).reshape(height, row_bytes)
    indices = np.dstack([rows >> 4, rows & 15]).reshape(height, 2 * row_bytes)
    return Image.fromarray(palette[indices[:, :width]])


def with_rim(picture: Image.Image, rim_px: int) -> Image.Image:
    """A sticker: the picture on a white shape that is a little larger. It must leave room for that."""
    shape = rim = picture.getchannel("A")
    reach = range(-rim_px, rim_px + 1)
    for x, y in ((x, y) for x in reach for y in reach if x * x + y * y <= rim_px**2 + 1):
        rim = ImageChops.lighter(rim, ImageChops.offset(shape, x, y))
    sticker = Image.new("RGBA", picture.size, WHITE)
    sticker.alpha_composite(picture)
    sticker.putalpha(rim)
    return sticker


def _flat_colours(
    colours: Integers, counts: Integers, fills_a_patch: NDArray[np.bool_], backdrop: Colour | None
) -> list[int]:
    """The drawing's own colours: those of its patches, then those of its thin lines."""
    commonest = np.argsort(-counts, kind="stable")
    chosen: list[int] = commonest[fills_a_patch[commonest]][:MAX_COLOURS].tolist() or [int(commonest[0])]
    for index in commonest[:_MAX_CANDIDATES].tolist():
        if len(chosen) == MAX_COLOURS or counts[index] < _FEWEST_LINE_PIXELS:
            break
        known = colours[chosen] if backdrop is None else np.vstack([colours[chosen], backdrop])
        if not _is_mixture(colours[index], known):
            chosen.append(index)
    return chosen


def _is_mixture(colour: Integers, known: Integers) -> bool:
    """Whether a colour lies near the line between some two known ones."""
    spans, offsets = known[None] - known[:, None], (colour - known)[:, None]
    lengths = np.maximum(spans**2 @ EYE_WEIGHTS, 1)
    along = np.clip((spans * offsets) @ EYE_WEIGHTS, 0, lengths)
    misses = offsets - spans * along[..., None] // lengths[..., None]
    return bool((misses**2 @ EYE_WEIGHTS).min() < 2 * _SAME_SHADE)


def _add_shades(colours: Integers, counts: Integers, chosen: list[int], limit: int) -> list[int]:
    candidates = np.argsort(-counts, kind="stable")[:_MAX_CANDIDATES]
    errors = squared_distances(colours, colours[chosen]).min(axis=1)
    return [
        *chosen,
        *islice(best_shades(colours, counts, errors, candidates, _SAME_SHADE), limit - len(chosen)),
    ]

"""The game's typeface, Nunito, as a bitmap font that Adafruit's libraries can set.

A BDF glyph has one bit a pixel. To carry soft edges through it, each screen pixel becomes
`SHADES` bits side by side, and the number that are set is its coverage. Glyphs stay on the
screen's pixel grid, which keeps stems sharp and lets repeated letters deflate.
"""

import io
from functools import cache
from typing import Any

import numpy as np
from adafruit_bitmap_font.bdf import BDF
from displayio import Bitmap

from host_tools.packing.text.font import draw_glyph, truetype

SHADES = 2

# The label measures these, whatever its text.
_ALWAYS_NEEDED = "M j'-"


def bitmap_font(characters: str, size_px: int, weight: int) -> Any:  # noqa: ANN401  Adafruit's is untyped
    """A BDF font, `SHADES` times too wide, that holds these characters."""
    needed = "".join(sorted(set(characters + _ALWAYS_NEEDED) - {"\n"}))
    ascent, descent = truetype(size_px, weight).getmetrics()
    source = (
        f"STARTFONT 2.1\nFONT Nunito\nSIZE {size_px} {72 * SHADES} 72\n"
        f"FONTBOUNDINGBOX {2 * size_px * SHADES} {ascent + descent} 0 {-descent}\n"
        f"STARTPROPERTIES 2\nFONT_ASCENT {ascent}\nFONT_DESCENT {descent}\nENDPROPERTIES\n"
        f"CHARS {len(needed)}\n{''.join(_bdf_glyph(each, size_px, weight) for each in needed)}ENDFONT\n"
    )
    font = BDF(io.BytesIO(source.encode()), Bitmap)
    font.load_glyphs(needed)
    return font


@cache
def _bdf_glyph(character: str, size_px: int, weight: int) -> str:
    image = draw_glyph(character, size_px, weight).point(lambda coverage: round(coverage * SHADES / 255))
    left, top, right, bottom = image.getbbox() or (size_px, 2 * size_px - 1, size_px + 1, 2 * size_px)
    levels = np.asarray(image)[top:bottom, left:right]
    bits = (levels[..., None] > np.arange(SHADES)).reshape(bottom - top, -1)
    rows = "".join(row.tobytes().hex() + "\n" for row in np.packbits(bits, axis=1))
    advance_px = round(truetype(size_px, weight).getlength(character))
    return (
        f"STARTCHAR U+{ord(character):04X}\nENCODING {ord(character)}\nDWIDTH {advance_px * SHADES} 0\n"
        f"BBX {bits.shape[1]} {len(bits)} {(left - size_px) * SHADES} {2 * size_px - bottom}\n"
        f"BITMAP\n{rows}ENDCHAR\n"
    )

"""The game's typeface, Nunito, as a bitmap font that Adafruit's libraries can set.

A BDF glyph has one bit a pixel. To carry soft edges through it, each screen pixel becomes
`SHADES` bits side by side, and the number that are set is its coverage. Glyphs stay on the
screen's pixel grid, which keeps stems sharp and lets repeated letters deflate.
"""

import io
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from adafruit_bitmap_font.bdf import BDF
from displayio import Bitmap
from PIL import Image, ImageDraw, ImageFont

FONT_PATH = Path(str(resources.files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"))
"""A variable font whose default weight is thin: `truetype` sets a bold one."""

BOLD = 700
BLACK = 900
SHADES = 2

_NO_SUCH_CHARACTER = "\uffff"
# The label measures these, whatever its text.
_ALWAYS_NEEDED = "M j'-"


@cache
def truetype(size_px: float, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    """The typeface for Pillow. The basic layout engine is the one that every platform has."""
    font = ImageFont.truetype(FONT_PATH, size_px, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


def missing_characters(text: str) -> list[str]:
    """The characters of `text` that the typeface cannot draw."""
    return sorted(character for character in set(text) - {"\n"} if not _has_glyph(character))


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
def _has_glyph(character: str) -> bool:
    return _draw(character, 24, BOLD) != _draw(_NO_SUCH_CHARACTER, 24, BOLD)


def _draw(character: str, size_px: int, weight: int) -> Image.Image:
    """A glyph's coverage, with its origin at (size_px, 2 * size_px)."""
    image = Image.new("L", (3 * size_px, 3 * size_px))
    ImageDraw.Draw(image).text((size_px, 2 * size_px), character, 255, truetype(size_px, weight), "ls")
    return image


@cache
def _bdf_glyph(character: str, size_px: int, weight: int) -> str:
    image = _draw(character, size_px, weight).point(lambda coverage: round(coverage * SHADES / 255))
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

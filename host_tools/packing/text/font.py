"""The game's typeface, Nunito, for Pillow. This module needs none of the art tools."""

from functools import cache
from importlib import resources
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONT_PATH = Path(str(resources.files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"))
"""A variable font whose default weight is thin: `truetype` sets a bold one."""

BOLD = 700
BLACK = 900

_NO_SUCH_CHARACTER = "\uffff"


@cache
def truetype(size_px: float, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    """The typeface for Pillow. The basic layout engine is the one that every platform has."""
    font = ImageFont.truetype(FONT_PATH, size_px, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


def missing_characters(text: str) -> list[str]:
    """The characters of `text` that the typeface cannot draw."""
    return sorted(character for character in set(text) - {"\n"} if not _has_glyph(character))


def draw_glyph(character: str, size_px: int, weight: int) -> Image.Image:
    """A glyph's coverage, with its origin at (size_px, 2 * size_px)."""
    image = Image.new("L", (3 * size_px, 3 * size_px))
    ImageDraw.Draw(image).text((size_px, 2 * size_px), character, 255, truetype(size_px, weight), "ls")
    return image


@cache
def _has_glyph(character: str) -> bool:
    return draw_glyph(character, 24, BOLD) != draw_glyph(_NO_SUCH_CHARACTER, 24, BOLD)

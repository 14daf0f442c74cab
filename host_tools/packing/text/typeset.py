"""Text as pictures, so that the device needs no font.

`render_text` wraps and sets a string with Adafruit's display-text library, at the largest of the
given sizes that fits its box. Text that Nunito lacks goes to `other_scripts` instead.
"""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from adafruit_display_text import bitmap_label, wrap_text_to_pixels
from PIL import Image

from host_tools.errors import UserError
from host_tools.packing.colours import WHITE, Colour
from host_tools.packing.limits import NAME_HEIGHT, NAME_WIDTH
from host_tools.packing.text import other_scripts
from host_tools.packing.text.bdf import SHADES, bitmap_font
from host_tools.packing.text.font import BOLD, missing_characters

MAX_CHARACTERS = 1000


class TextError(UserError):
    """Text that cannot be drawn. The message reads on from the name of its file and key."""


class Line(NamedTuple):
    """Where a line's ink lies in its picture, so that a web page can set it again at any size."""

    text: str
    size: int
    weight: int
    colour: tuple[int, ...]
    left: int
    width: int
    baseline: int
    flip: bool = False


def lines_of(picture: Image.Image, right: int = 0, down: int = 0) -> list[Line]:
    """The lines of a picture of text, moved so far. There are none if some of it is not in Nunito."""
    lines = picture.info.get("lines", ())
    return [line._replace(left=line.left + right, baseline=line.baseline + down) for line in lines]


def render_text(
    text: str,
    max_width_px: int,
    max_height_px: int,
    sizes_px: Sequence[int] = (16, 14),
    *,
    colour: Colour = WHITE,
    weight: int = BOLD,
    centred: bool = True,
    line_spacing: float = 1.15,
    room_for_tails: bool = False,
) -> Image.Image:
    """Give an RGBA picture of the text, cropped tight. Lines break at spaces and newlines only.

    `room_for_tails` leaves the depth of a p under the last line, so that texts share a baseline.
    """
    text = drawable(text)
    for size_px in sizes_px:
        pitch_px = round(size_px * line_spacing)
        places: list[tuple[int, int, int]] = []
        if missing_characters(text):
            lines = []
            coverage = other_scripts.set_block(text, max_width_px, size_px, weight, pitch_px, centred)
        else:
            font = bitmap_font(text, size_px, weight)
            lines = _wrap(text, max_width_px, font)
            bottom = (len(lines) - 1) * pitch_px + round(2.2 * size_px) if room_for_tails else 0
            set_lines = [_set_line(line, size_px, font) for line in lines]
            coverage, places = _stack(set_lines, pitch_px, centred, bottom)
        if coverage.width <= max_width_px and coverage.height <= max_height_px:
            picture = Image.new("RGBA", coverage.size, colour)
            picture.putalpha(coverage)
            picture.info["lines"] = [
                Line(line.strip(), size_px, weight, colour, left, width, top + 2 * size_px)
                for line, (left, width, top) in zip(lines, places, strict=True)
                if line.strip()
            ]
            return picture
    raise TextError(
        f"does not fit: it needs {coverage.width}x{coverage.height} pixels and has "
        f"{max_width_px}x{max_height_px}. Use fewer or shorter words."
    )


def render_item_name(name: str) -> Image.Image:
    """An item's name as the album shows it."""
    return render_text(name, NAME_WIDTH, NAME_HEIGHT, (20, 16, 14))


def render_any_name(name: str) -> Image.Image:
    """A file may be called anything, and its name is only a caption: shorten it rather than refuse."""
    shown = with_known_letters(name)
    while shown.strip("… "):
        try:
            return render_item_name(shown)
        except TextError:
            shown = shown.removesuffix("…")[:-1].rstrip() + "…"
    return render_item_name("?")


def with_known_letters(name: str) -> str:
    """The name with "?" for each character that no font has. `font_warning` says why."""
    unknown = other_scripts.undrawable(name)
    return "".join("?" if letter in unknown else letter for letter in name)


def font_warning(name: str) -> str | None:
    unknown = other_scripts.undrawable(name)
    return f"The name {name!r} {other_scripts.missing_font(unknown)}" if unknown else None


def drawable(text: str) -> str:
    """The text as it will be drawn. Raises TextError if it cannot be."""
    # Some keyboards type й as и and a combining breve, which a bitmap font would set apart.
    text = unicodedata.normalize("NFC", text).strip()
    if not text:
        raise TextError("is empty. Write some text.")
    if len(text) > MAX_CHARACTERS:
        raise TextError(f"has {len(text)} characters, and the limit is {MAX_CHARACTERS}. Shorten it.")
    if unknown := other_scripts.undrawable(text):
        raise TextError(other_scripts.missing_font(unknown))
    return text


def _wrap(text: str, width_px: int, font: Any) -> list[str]:  # noqa: ANN401
    # The library would cut a long word at any letter. It is kept whole, and so fails to fit.
    def advance(word: str) -> int:
        return sum(font.get_glyph(ord(character)).shift_x for character in word)

    words = text.replace("\n", " ").split(" ")
    limit = max(width_px * SHADES, *map(advance, words))
    return [line for part in text.split("\n") for line in wrap_text_to_pixels(part, limit, font)]


def _set_line(line: str, size_px: int, font: Any) -> Image.Image:  # noqa: ANN401
    """One line's coverage, with its baseline at 2 * size_px."""
    # Without the spaces the label cuts off a first letter that leans left, as j does.
    label = bitmap_label.Label(font, text=f" {line} ", base_alignment=True)
    bitmap = label.bitmap
    bits = np.array([[bitmap[x, y] for x in range(bitmap.width)] for y in range(bitmap.height)])
    levels = bits.reshape(bitmap.height, -1, SHADES).sum(axis=2)
    picture = Image.new("L", (levels.shape[1], 3 * size_px))
    top = 2 * size_px + label.bounding_box[1]
    picture.paste(Image.fromarray((levels * 255 // SHADES).astype(np.uint8)), (0, top))
    left, _, right, _ = picture.getbbox() or (0, 0, 1, 0)
    return picture.crop((left, 0, right, picture.height))


def _stack(
    lines: Sequence[Image.Image], pitch_px: int, centred: bool, bottom: int
) -> tuple[Image.Image, list[tuple[int, int, int]]]:
    """The block, and the left, width and top of each line in it."""
    width = max(line.width for line in lines)
    block = Image.new("L", (width, pitch_px * len(lines) + lines[0].height))
    lefts = [(width - line.width) // 2 if centred else 0 for line in lines]
    for number, line in enumerate(lines):
        block.paste(255, (lefts[number], number * pitch_px), line)
    if not (box := block.getbbox()):
        raise TextError("has nothing to see. Write some text.")
    places = [(lefts[n], line.width, n * pitch_px - box[1]) for n, line in enumerate(lines)]
    return block.crop((*box[:3], max(box[3], bottom))), places

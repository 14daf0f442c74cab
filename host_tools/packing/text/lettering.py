"""The forms that the interface's text takes: caption, rule page, title and digit."""

from itertools import cycle

from PIL import Image, ImageDraw

from host_tools.packing.colours import BERRY, INK, LEAF, SKY, SUN
from host_tools.packing.text.font import BLACK, missing_characters, truetype
from host_tools.packing.text.other_scripts import is_right_to_left
from host_tools.packing.text.typeset import Line, TextError, drawable, lines_of, render_text

WIDTH_PX = 228
CAPTION_HEIGHT_PX = 32
PAGE_HEIGHT_PX = 196
TITLE_HEIGHT_PX = 56
DIGIT_SIZE_PX = (13, 16)

_HEADING_HEIGHT_PX = 28
_PARAGRAPH_GAP_PX = 10
_TITLE_SIZES_PX = range(44, 19, -1)
_TITLE_COLOURS = (SUN, BERRY, SKY, LEAF)
_REFLECTION_ALPHA = 70
_MIRROR_GAP_PX = 5


def render_caption(text: str) -> Image.Image:
    """One large line if that fits, else up to two smaller ones."""
    return render_text(text, WIDTH_PX, CAPTION_HEIGHT_PX, (18, 16, 14), room_for_tails=True)


def render_page(text: str) -> Image.Image:
    """A rule page. Its first line is the heading, and each further one a paragraph."""
    heading, _, body = drawable(text).partition("\n")
    if not body.strip():
        raise TextError("has only a heading. Write the page's text on the lines after it.")
    top = render_text(heading, WIDTH_PX, _HEADING_HEIGHT_PX, (20, 18), colour=SUN, weight=BLACK)
    page = Image.new("RGBA", (WIDTH_PX, PAGE_HEIGHT_PX))
    page.paste(top, (_indent(heading, top), 0))
    lines = lines_of(top)
    y = _HEADING_HEIGHT_PX
    for paragraph in filter(str.strip, body.split("\n")):
        block = render_text(
            paragraph, WIDTH_PX, PAGE_HEIGHT_PX, (14,), centred=False, line_spacing=1.25, room_for_tails=True
        )
        page.paste(block, (_indent(paragraph, block), y))
        lines += lines_of(block, 0, y)
        y += block.height + _PARAGRAPH_GAP_PX
    if (height := y - _PARAGRAPH_GAP_PX) > PAGE_HEIGHT_PX:
        raise TextError(
            f"does not fit: it is {height} pixels high and has {PAGE_HEIGHT_PX}. Use fewer words."
        )
    return _cropped(page, [] if missing_characters(text) else lines)


def render_title(text: str) -> Image.Image:
    """The game's name in toy-block colours, standing on a mirror."""
    text = " ".join(drawable(text).split())
    if missing_characters(text):
        # Letters that may join cannot be coloured one by one.
        return render_text(text, WIDTH_PX, TITLE_HEIGHT_PX, _TITLE_SIZES_PX, colour=SUN, weight=BLACK)
    size_px = next((size for size in _TITLE_SIZES_PX if truetype(size, BLACK).getlength(text) <= WIDTH_PX), 0)
    if not size_px:
        raise TextError(f"does not fit in {WIDTH_PX} pixels. Use a shorter name.")
    font = truetype(size_px, BLACK)
    baseline = -int(font.getbbox(text, anchor="ls")[1])
    letters = Image.new("RGBA", (WIDTH_PX, TITLE_HEIGHT_PX))
    lines = []
    for place, (letter, colour) in enumerate(zip(text, cycle(_TITLE_COLOURS))):
        shape = Image.new("L", letters.size)
        ImageDraw.Draw(shape).text((round(font.getlength(text[:place])), baseline), letter, 255, font, "ls")
        layer = Image.new("RGBA", letters.size, colour)
        layer.putalpha(shape.point(lambda coverage: round(coverage * 2 / 255) * 255 // 2))
        letters.alpha_composite(layer)
        if box := layer.getbbox():
            lines.append(Line(letter, size_px, BLACK, colour, box[0], box[2] - box[0], baseline))

    standing = letters.getchannel("A").crop((0, 0, WIDTH_PX, baseline))
    reflection = standing.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    reflection = reflection.point(lambda alpha: _REFLECTION_ALPHA * (alpha > 127))
    shadow = Image.new("L", letters.size)
    shadow.paste(reflection, (0, baseline + _MIRROR_GAP_PX))
    title = Image.new("RGBA", letters.size, SKY)
    title.putalpha(shadow)
    title.alpha_composite(letters)
    faint, below = (*SKY, _REFLECTION_ALPHA), baseline + _MIRROR_GAP_PX
    return _cropped(title, [line._replace(colour=faint, baseline=below, flip=True) for line in lines] + lines)


def render_digit(digit: int) -> Image.Image:
    """A digit in ink. All ten have one size, so that a number needs no measuring."""
    width, height = DIGIT_SIZE_PX
    figure = render_text(str(digit), width, height, (20,), colour=INK, weight=BLACK)
    cell = Image.new("RGBA", DIGIT_SIZE_PX)
    corner = (width - figure.width) // 2, (height - figure.height) // 2
    cell.paste(figure, corner)
    cell.info["lines"] = lines_of(figure, *corner)
    return cell


def _cropped(picture: Image.Image, lines: list[Line]) -> Image.Image:
    left, top, _, _ = box = picture.getbbox() or (0, 0, *picture.size)
    picture = picture.crop(box)
    picture.info["lines"] = lines
    picture.info["lines"] = lines_of(picture, -left, -top)
    return picture


def _indent(text: str, block: Image.Image) -> int:
    return WIDTH_PX - block.width if is_right_to_left(text) else 0

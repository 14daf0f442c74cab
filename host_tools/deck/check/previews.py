"""Pictures for a deck's maker to look at: marked faults, and contact sheets."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from host_tools.deck import compose
from host_tools.deck.check.card_faults import Fault
from host_tools.deck.model import Half, Item, Picture
from host_tools.packing.colours import INK
from host_tools.packing.limits import CARD, CARD_SIZES, EXPORT_ICON
from host_tools.packing.text.font import truetype

ZOOM = 2
_RED, _BLUE, _PAPER = "#e0103a", "#1560d0", "#ffffff"
_GUTTER, _CAPTION = 6, 16
_GRID_STEP = 20
_FONT_PX = 12
_MIRROR_TILE = 72

Tile = tuple[str, Image.Image]


def grid(tiles: Sequence[Tile], columns: int, paper: str = _PAPER) -> Image.Image:
    """Captioned images in rows."""
    columns = max(1, min(columns, len(tiles)))
    width = max((image.width for _, image in tiles), default=0) + _GUTTER
    height = max((image.height for _, image in tiles), default=0) + _CAPTION + _GUTTER
    rows = math.ceil(len(tiles) / columns)
    sheet = Image.new("RGB", (columns * width + _GUTTER, rows * height + _GUTTER), paper)
    for number, (caption, image) in enumerate(tiles):
        left, top = _GUTTER + number % columns * width, _GUTTER + number // columns * height
        sheet.paste(image, (left, top), image if image.mode == "RGBA" else None)
        label = Image.new("RGB", (width - _GUTTER, _CAPTION), paper)
        ImageDraw.Draw(label).text((0, 0), caption, INK, truetype(_FONT_PX))
        sheet.paste(label, (left, top + image.height))
    return sheet


def cards(pictures: Sequence[Picture], size: int = CARD_SIZES[0]) -> Image.Image:
    tiles = [(picture.name, compose.draw(picture, size)) for picture in pictures]
    return grid(tiles, 4 if len(tiles) <= 16 else 5)


def items(deck_items: Sequence[Item]) -> Image.Image:
    return grid(
        [(item.name, compose.icon(item, EXPORT_ICON)) for item in deck_items],
        8 if len(deck_items) < 33 else 11,
    )


def mirrors(pictures: Sequence[Picture]) -> Image.Image:
    """A row for each card: every half with the mirror on its cut."""
    columns = max((len(picture.halves) for picture in pictures), default=0) + 1
    tiles: list[Tile] = []
    for picture in pictures:
        card = compose.draw(picture)
        tiles.append((picture.name, card.resize((_MIRROR_TILE, _MIRROR_TILE))))
        tiles += [(half.item.name, _mirrored(card, half, _MIRROR_TILE)) for half in picture.halves]
        tiles += [("", Image.new("RGBA", (1, 1)))] * (-len(tiles) % columns)
    return grid(tiles, columns)


def upright(card: Image.Image, half: Half, size: int, margin_px: int = 3) -> Image.Image:
    """The square of a card that a half's whole item would fill, turned so that the item stands up."""
    step = (max(half.length, 2 * half.depth) + 2 * margin_px) / size
    (in_x, in_y), (up_x, up_y) = half.inward, half.upward
    x, y = half.point(size / 2 * step, size / 2 * step)
    matrix = (-in_x * step, -up_x * step, x, -in_y * step, -up_y * step, y)
    return card.transform(
        (size, size), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=_PAPER
    )


def _mirrored(card: Image.Image, half: Half, size: int) -> Image.Image:
    view = upright(card, half, size)
    view.paste(view.crop((0, 0, size // 2, size)).transpose(Image.Transpose.FLIP_LEFT_RIGHT), (size // 2, 0))
    return view


def marked(picture: Picture, preview: Image.Image, faults: Sequence[Fault]) -> Image.Image:
    """The preview with a grid, each half's number and cut, and each fault in red."""
    image = Image.blend(preview, Image.new("RGB", preview.size, _PAPER), 0.35)
    for fault in faults:
        if fault.kind == "off-card" and fault.half is not None:
            half = picture.halves[fault.half].on_card(CARD * ZOOM)
            ghost = compose.stamp(half, half.depth)
            image.paste(_RED, (ghost.left, ghost.top), ghost.image.getchannel("A").point(lambda a: a // 3))
        if fault.where is not None:
            image.paste(_RED, mask=Image.fromarray(fault.where.astype(np.uint8) * 200).resize(image.size))
    pen = ImageDraw.Draw(image, "RGBA")
    for line in range(_GRID_STEP, CARD, _GRID_STEP):
        at = line * ZOOM
        pen.line([(at, 0), (at, image.height)], (*INK, 32))
        pen.line([(0, at), (image.width, at)], (*INK, 32))
        pen.text((at, 1), str(line), INK, truetype(_FONT_PX), "mt")
        pen.text((1, at), str(line), INK, truetype(_FONT_PX), "lm")
    for number, half in enumerate(half.on_card(CARD * ZOOM) for half in picture.halves):
        kinds = dict.fromkeys(fault.kind for fault in faults if fault.half == number)
        colour = _RED if kinds else _BLUE
        pen.line([half.point(-half.length / 2, 0), half.point(half.length / 2, 0)], colour, 2)
        label = " ".join([str(number), *kinds])
        pen.text(half.centre, label, colour, truetype(_FONT_PX), "mm", stroke_width=2, stroke_fill=_PAPER)
    return image

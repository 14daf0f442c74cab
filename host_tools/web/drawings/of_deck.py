"""A deck's cards, items and names, laid out as `deck/compose.py` lays out their pixels."""

import base64
import io
from collections.abc import Iterator, Sequence

from host_tools.deck.build import RIM_PX, lone_half
from host_tools.deck.model import Deck, Half, Item, Picture, Shape
from host_tools.deck.vector import Vector
from host_tools.packing import limits
from host_tools.packing.container import Pack
from host_tools.packing.deck_pack import LESSON
from host_tools.packing.motions import ITEM_PX
from host_tools.packing.text.typeset import lines_of, render_any_name
from host_tools.web.drawings.portfolio import Layer, Portfolio

_BITMAP_QUALITY = 88


def draw_deck(deck: Deck, *packs: Pack) -> bytes:
    """`packs` were built from this deck."""
    portfolio = Portfolio(*packs)
    sources = {item: portfolio.source(_image_of(item)) for item in deck.items}

    def layer(half: Half, beyond_px: float) -> Layer:
        pose = {"x": half.x, "y": half.y, "angle": half.angle, "flip": half.flip}
        lengths = {"length": half.length, "depth": half.depth, "beyond": min(beyond_px, half.depth)}
        return {"source": sources[half.item], **pose, **{key: round(px, 2) for key, px in lengths.items()}}

    def whole(item: Item, x: int, y: int, size: int) -> Layer:
        return layer(Half(item, x, y, 180, size / max(1, 2 * item.depth_per_length)), size)

    def card(picture: Picture, size: int) -> Iterator[Layer]:
        ground = f'<rect width="{limits.CARD}" height="{limits.CARD}" fill="{picture.background}"/>'
        yield portfolio.picture(_scenery(picture.under, ground), 0, 0, size)
        yield from (layer(half.on_card(size), limits.BLEED) for half in picture.halves)
        if picture.over:
            yield portfolio.picture(_scenery(picture.over), 0, 0, size)

    for number, picture in enumerate(deck.pictures):
        for size in limits.CARD_SIZES:
            portfolio.add_card(portfolio.entries[f"card/{size}/{number}"], card(picture, size))
    for size in limits.CARD_SIZES:
        portfolio.add_card(
            portfolio.entries[f"card/{size}/{LESSON}"], card(lone_half(deck.pictures[0]), size)
        )
    for number, item in enumerate(deck.items):
        for size in limits.ICON_SIZES:
            portfolio.add_sprite(f"item/{size}/{number}", [whole(item, size // 2, size // 2, size)])
        sticker = whole(item, 0, ITEM_PX // 2, ITEM_PX - 2 * RIM_PX)
        portfolio.add_sprite(f"half/{ITEM_PX}/{number}", [sticker], RIM_PX)
        for language in dict.fromkeys(("en", *deck.item_names)):
            lines = lines_of(render_any_name(deck.name_of(item, language)))
            portfolio.add_sprite(f"name/{language}/{number}", (line._asdict() for line in lines))
    return portfolio.encode()


def _scenery(shapes: Sequence[Shape], ground: str = "") -> str:
    markup = ground + "".join(shape.element for shape in shapes)
    return Vector(markup, (0, 0, limits.CARD, limits.CARD)).document(limits.CARD, limits.CARD)


def _image_of(item: Item) -> str:
    if item.vector:
        return item.vector.document(*item.half.size)
    file = io.BytesIO()
    item.half.save(file, "WEBP", quality=_BITMAP_QUALITY)
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()

"""`deck build`: a deck's sources as one pack, with cards for both screens."""

import sys
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_tools.deck import compose
from host_tools.deck.check import report
from host_tools.deck.model import Deck, Item, Picture
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing import container, deck_pack, hops, limits
from host_tools.packing.colours import PLUM, WHITE
from host_tools.packing.quantise import flat_colours, posterised, quantise
from host_tools.packing.sprites import encode_sprite
from host_tools.packing.text.font import missing_characters, truetype
from host_tools.packing.text.typeset import TextError, render_item_name
from host_tools.progress import progress
from host_tools.toml_file import fold

_ICON_SHADES = 4
_SMALLEST_NAME_PX = 14
# Flat art fits as it is. Grainy art takes the first of these that makes it fit: blur, and colours.
_SMOOTHINGS = ((3, 8), (7, 5), (14, 3))


def build(folder: Path, out: Path) -> None:
    deck = report.playable(folder)
    whole = pack(deck)
    replace_file(out, container.encode(whole))
    sizes = " and ".join(f"{_device_bytes(whole, size) >> 10} KiB at {size} px" for size in limits.CARD_SIZES)
    print(f"Wrote {out}: {len(deck.items)} items and {len(deck.pictures)} cards; {sizes}.")


def pack(deck: Deck) -> container.Pack:
    """Pack a deck that has passed its checks."""
    numbers = {item: number for number, item in enumerate(deck.items)}
    entries = {
        "deck": deck_pack.encode_index(
            len(deck.items), [[numbers[half.item] for half in picture.halves] for picture in deck.pictures]
        ),
        "about": deck_pack.encode_about(
            deck.name, [item.name for item in deck.items], [picture.name for picture in deck.pictures]
        ),
    }
    for number, picture in enumerate(deck.pictures):
        entries.update(_halves(deck, picture, number))
    # Pixels are left out, so that one deck built on two computers still links.
    identity = zlib.crc32(b"".join(entries.values()))
    entries.update(_names(deck))
    for version in _ever_plainer(deck):
        whole = container.Pack(identity, entries | dict(_pictures(version)))
        largest = max(_device_bytes(whole, size) for size in limits.CARD_SIZES)
        if largest <= limits.MAX_PACK_BYTES:
            return whole
    raise UserError(
        f"Even smoothed, this deck needs {largest >> 10} KiB, and a device has room for "
        f"{limits.MAX_PACK_BYTES >> 10}. Remove some pictures, or use plainer items."
    )


def card_entries(picture: Picture) -> dict[int, bytes]:
    """The card's entry for each size."""
    flats = flat_colours(compose.draw(picture, 2 * limits.CARD))
    return {
        size: deck_pack.encode_card(*quantise(compose.draw(picture, size), flats, _cut_lines(picture, size)))
        for size in limits.CARD_SIZES
    }


def _cut_lines(picture: Picture, size: int) -> NDArray[np.bool_]:
    """The pixels on the cuts. A run of backdrop that crept in there would show as a seam."""
    rows, columns = np.mgrid[:size, :size] + 0.5
    on_a_cut = np.zeros((size, size), dtype=bool)
    for half in (half.on_card(size) for half in picture.halves):
        inward, along = ((columns - half.x) * x + (rows - half.y) * y for x, y in (half.inward, half.upward))
        on_a_cut |= (np.abs(inward) < limits.BLEED) & (np.abs(along) < half.length / 2)
    return on_a_cut


def _device_bytes(whole: container.Pack, size: int) -> int:
    return len(container.encode(deck_pack.one_size(whole, size)))


def _halves(deck: Deck, picture: Picture, number: int) -> Iterator[tuple[str, bytes]]:
    targets = hops.plan([half.centre for half in picture.halves])
    for size in limits.CARD_SIZES:
        records = [
            deck_pack.PackedHalf(
                deck.items.index(half.item),
                half.x,
                half.y,
                round(half.length),
                round(half.depth),
                half.angle,
                tuple(ends),
            )
            for half, ends in zip((half.on_card(size) for half in picture.halves), targets, strict=True)
        ]
        yield f"halves/{size}/{number}", b"".join(record.encode() for record in records)


def _names(deck: Deck) -> Iterator[tuple[str, bytes]]:
    for language in limits.LANGUAGES:
        translations = deck.item_names.get(language, {})
        for number, item in enumerate(deck.items):
            name = translations.get(fold(item.name), item.name.replace("_", " "))
            yield f"name/{language}/{number}", encode_sprite(_name_picture(name), PLUM)


def _name_picture(name: str) -> Image.Image:
    """A file may be called anything, and its name is only a caption: shorten it rather than refuse."""
    shown = "".join("?" if missing_characters(letter) else letter for letter in name)
    while truetype(_SMALLEST_NAME_PX).getlength(shown) > limits.NAME_WIDTH - _SMALLEST_NAME_PX:
        shown = shown[:-2] + "…"
    try:
        return render_item_name(shown)
    except TextError:
        return render_item_name("?")


def _pictures(deck: Deck) -> Iterator[tuple[str, bytes]]:
    for number, item in progress(enumerate(deck.items), "Packing items", len(deck.items)):
        for size in limits.ICON_SIZES:
            yield f"item/{size}/{number}", encode_sprite(compose.icon(item, size), WHITE, _ICON_SHADES)
    for number, picture in progress(enumerate(deck.pictures), "Packing cards", len(deck.pictures)):
        for size, entry in card_entries(picture).items():
            yield f"card/{size}/{number}", entry
        if number == 0:
            lone_half = replace(picture, halves=picture.halves[:1], under=(), over=())
            for size, entry in card_entries(lone_half).items():
                yield f"card/{size}/lesson", entry


def _ever_plainer(deck: Deck) -> Iterator[Deck]:
    yield deck
    for blur_px, colours in _SMOOTHINGS:
        print(f"That is too large for a device. Smoothing each item to {colours} colours.", file=sys.stderr)
        plain = {item: Item(item.name, posterised(item.half, blur_px, colours)) for item in deck.items}
        pictures = (
            replace(picture, halves=tuple(replace(half, item=plain[half.item]) for half in picture.halves))
            for picture in deck.pictures
        )
        yield replace(deck, items=tuple(plain.values()), pictures=tuple(pictures))

"""`deck build`: a deck's sources as one pack, with cards for both screens."""

import contextlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageFilter

from host_tools.deck import compose, hops, limits, packed, report
from host_tools.deck.files import replace_file
from host_tools.deck.model import Deck, Picture
from host_tools.deck.progress import progress
from host_tools.deck.quantise import quantise
from host_tools.deck.tables import fold
from host_tools.errors import UserError
from host_tools.packing import container
from host_tools.packing.colours import PLUM, WHITE
from host_tools.packing.font import missing_characters
from host_tools.packing.sprites import encode_sprite
from host_tools.packing.text import TextError, render_item_name


@dataclass(frozen=True)
class Finish:
    """How finely pictures are kept. `smoothing` is the width of a filter that removes grain."""

    flats: int
    tones: int
    slack: int
    icon_shades: int
    smoothing: int = 0


# Flat art fits with the first. Photos take the first that makes them fit.
_FINISHES = (
    Finish(flats=160, tones=10, slack=20, icon_shades=4),
    Finish(flats=40, tones=8, slack=28, icon_shades=1, smoothing=3),
    Finish(flats=16, tones=6, slack=28, icon_shades=0, smoothing=5),
)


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
        "deck": packed.encode_index(
            len(deck.items), [[numbers[half.item] for half in picture.halves] for picture in deck.pictures]
        ),
        "about": packed.encode_about(
            deck.name, [item.name for item in deck.items], [picture.name for picture in deck.pictures]
        ),
    }
    for number, picture in enumerate(deck.pictures):
        entries.update(_halves(deck, picture, number))
    # Pixels are left out, so that one deck built on two computers still links.
    identity = zlib.crc32(b"".join(entries.values()))
    entries.update(_names(deck))
    for finish in _FINISHES:
        whole = container.Pack(identity, entries | dict(_pictures(deck, finish)))
        largest = max(_device_bytes(whole, size) for size in limits.CARD_SIZES)
        if largest <= limits.MAX_PACK_BYTES:
            return whole
    raise UserError(
        f"Even smoothed, this deck needs {largest >> 10} KiB, and a device has room for "
        f"{limits.MAX_PACK_BYTES >> 10}. Remove some pictures, or use plainer items."
    )


def _device_bytes(whole: container.Pack, size: int) -> int:
    return len(container.encode(packed.one_size(whole, size)))


def _halves(deck: Deck, picture: Picture, number: int) -> Iterator[tuple[str, bytes]]:
    targets = hops.plan([half.centre for half in picture.halves])
    for size in limits.CARD_SIZES:
        records = [
            packed.PackedHalf(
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
    for attempt in (shown, *(shown[:letters] + "…" for letters in range(len(shown) - 1, 0, -2))):
        with contextlib.suppress(TextError):
            return render_item_name(attempt)
    return render_item_name("?")


def _pictures(deck: Deck, finish: Finish) -> Iterator[tuple[str, bytes]]:
    verb = "Smoothing" if finish.smoothing else "Packing"
    for number, item in progress(enumerate(deck.items), f"{verb} items", len(deck.items)):
        for size in limits.ICON_SIZES:
            icon = compose.icon(item, size)
            if size > limits.ICON_SIZES[0]:
                icon = _smoothed(icon, finish)
            yield f"item/{size}/{number}", encode_sprite(icon, WHITE, finish.icon_shades)
    for number, picture in progress(enumerate(deck.pictures), f"{verb} cards", len(deck.pictures)):
        for size in limits.CARD_SIZES:
            card = _smoothed(compose.draw(picture, size), finish)
            colours, indices = quantise(card, finish.flats, finish.tones, finish.slack)
            yield f"card/{size}/{number}", packed.encode_card(colours, indices)


def _smoothed(image: Image.Image, finish: Finish) -> Image.Image:
    return image.filter(ImageFilter.MedianFilter(finish.smoothing)) if finish.smoothing else image

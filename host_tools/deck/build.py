"""`deck build`: a deck's sources as one pack, with cards for both screens."""

import os
import sys
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps

from host_tools.deck import changes, compose
from host_tools.deck.check.report import playable
from host_tools.deck.model import Deck, EarlierBuild, Item, Picture
from host_tools.deck.read import earlier_file
from host_tools.deck.read.source import DRAWINGS
from host_tools.device import fitting
from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.images.stock import PICOS
from host_tools.files import replace_file
from host_tools.packing import container, deck_pack, hops, limits, motions
from host_tools.packing.colours import PLUM, WHITE
from host_tools.packing.quantise import VISIBLE_LEVELS, cut_lines, flat_colours, quantise, wrong_share
from host_tools.packing.sprites import encode_sprite, with_rim
from host_tools.packing.text.typeset import font_warning, render_any_name
from host_tools.progress import Report, progress
from host_tools.toml_file import fold

_ICON_SHADES = 4
RIM_PX = 3
_FEWEST_PATCHES = 20
_MOST_FLATS = 160


def write_pack(folder: Path, out: Path, report: Report | None = None) -> tuple[Deck, container.Pack]:
    """A deck of drawings also notes the build, so that an album won with it can follow later changes."""
    deck = playable(folder)
    whole = pack(deck, report)
    replace_file(out, container.encode(whole))
    if (folder / DRAWINGS).is_dir() and os.access(folder, os.W_OK):
        changes.apply(folder, {earlier_file.NAME: earlier_file.write(with_this_build(deck)).encode()})
    return deck, whole


def build(folder: Path, out: Path) -> None:
    deck, whole = write_pack(folder, out)
    sizes = " and ".join(f"{_device_bytes(whole, size) >> 10} KiB at {size} px" for size in limits.CARD_SIZES)
    print(f"Wrote {out}: {len(deck.items)} items and {len(deck.pictures)} cards; {sizes}.")
    print(describe_edges(deck, whole))
    print(describe_boards(out))


def pack(deck: Deck, report: Report | None = None) -> container.Pack:
    """Pack a deck that has passed its checks."""
    entries = _rules(deck)
    own = _checksum(entries)
    if deck.worlds:
        entries["worlds"] = deck_pack.encode_worlds(deck.worlds)
    if earlier := [build for build in deck.earlier if build.identity != own]:
        numbers = {fold(item.name): number for number, item in enumerate(deck.items)}
        entries["earlier"] = deck_pack.encode_earlier(
            {build.identity: [numbers.get(fold(name)) for name in build.items] for build in earlier}
        )
    entries["motions"] = motions.encode_choices(
        [deck.motions.get(fold(item.name), motions.NAMES[0]) for item in deck.items],
        [[(half.angle, half.flip) for half in picture.halves] for picture in deck.pictures],
    )
    entries.update(_names(deck))
    entries.update(_pictures(deck, report))
    return container.Pack(own, entries)


def identity(deck: Deck) -> int:
    """What names the deck's save, and tells linked handhelds that they hold the same cards."""
    return _checksum(_rules(deck))


def with_this_build(deck: Deck) -> tuple[EarlierBuild, ...]:
    """The deck's earlier builds, after the one that it makes now."""
    this = EarlierBuild(identity(deck), tuple(item.name for item in deck.items))
    return (this, *(each for each in deck.earlier if each.identity != this.identity))


def describe_edges(deck: Deck, whole: container.Pack) -> str:
    worst = (f"{max(wrong_shares(deck, whole, size)):.2%} at {size} px" for size in limits.CARD_SIZES)
    return (
        f"Pixels more than {VISIBLE_LEVELS} of 255 from the drawing, on the worst card: {', '.join(worst)}."
    )


def describe_boards(pack_file: Path) -> str:
    """Which boards take the deck as it is, with each build of MicroPython that they may run."""
    boards = [board for board in map(load_board, BOARD_NAMES) if board.chip == "rp2040"]
    lines = []
    for chip, pico in PICOS.items():
        roomy = [board.name for board in boards if fitting.takes_as_it_is(board, pico, pack_file)]
        verdict = "every board" if len(roomy) == len(boards) else ", ".join(roomy) or "no board"
        small = f", at {limits.SHRUNK_CARD} px" if roomy and pico.small_heap else ""
        fitted = "" if len(roomy) == len(boards) else " Elsewhere the installer makes it fit."
        lines.append(f"With --chip {chip}, it goes as it is on {verdict}{small}.{fitted}")
    return "\n".join(lines)


def wrong_shares(deck: Deck, whole: container.Pack, size: int) -> list[float]:
    """For each card, the share of its packed pixels that are visibly unlike the drawing."""
    return [
        wrong_share(
            compose.draw(picture, size), deck_pack.decode_card(whole.entries[f"card/{size}/{number}"])
        )
        for number, picture in enumerate(deck.pictures)
    ]


def _rules(deck: Deck) -> dict[str, bytes]:
    """The entries of the identity. Pixels are left out, so that one deck built on two computers links."""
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
    return entries


def _checksum(entries: dict[str, bytes]) -> int:
    return zlib.crc32(b"".join(entries.values()))


def lone_half(picture: Picture) -> Picture:
    """The lesson's card."""
    return replace(picture, halves=picture.halves[:1], under=(), over=())


def card_entries(picture: Picture) -> dict[int, bytes]:
    """The card's entry for each size."""
    # Drawn large, even a thin line has some pixels that are pure.
    flats = flat_colours(compose.draw(picture, 2 * limits.CARD), _FEWEST_PATCHES, _MOST_FLATS)
    entries = {}
    for size in limits.CARD_SIZES:
        cuts = cut_lines((half.on_card(size) for half in picture.halves), size)
        entries[size] = deck_pack.encode_card(*quantise(compose.draw(picture, size), flats, cuts))
    return entries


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
    """Every name in English, and each translation that says something else."""
    for number, item in enumerate(deck.items):
        english = deck.name_of(item, "en")
        for language in dict.fromkeys(("en", *deck.item_names)):
            name = deck.name_of(item, language)
            if language == "en" or name != english:
                if warning := font_warning(name):
                    print(f"Warning: {warning}", file=sys.stderr)
                yield f"name/{language}/{number}", encode_sprite(render_any_name(name), PLUM)


def _sticker_half(item: Item) -> Image.Image:
    """What comes alive. The handheld reflects it, so the right half is enough."""
    size = motions.ITEM_PX
    whole = ImageOps.expand(compose.icon(item, size - 2 * RIM_PX), RIM_PX)
    return with_rim(whole, RIM_PX).crop((size // 2, 0, size, size))


def _pictures(deck: Deck, report: Report | None) -> Iterator[tuple[str, bytes]]:
    for number, item in progress(enumerate(deck.items), "Packing items", len(deck.items), report):
        for size in limits.ICON_SIZES:
            yield f"item/{size}/{number}", encode_sprite(compose.icon(item, size), WHITE, _ICON_SHADES)
        yield f"half/{motions.ITEM_PX}/{number}", encode_sprite(_sticker_half(item), None, _ICON_SHADES)
    for number, picture in progress(enumerate(deck.pictures), "Packing cards", len(deck.pictures), report):
        for size, entry in card_entries(picture).items():
            yield f"card/{size}/{number}", entry
        if number == 0:
            for size, entry in card_entries(lone_half(picture)).items():
                yield f"card/{size}/{deck_pack.LESSON}", entry

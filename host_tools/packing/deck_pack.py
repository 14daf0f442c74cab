"""A packed deck, read and written on the host. This module needs none of the art tools.

`for_device` vets a maker's pack and cuts it to one screen; `read` gives its cards and items.
`docs/formats.md` has the layout.
"""

import functools
import json
import math
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_tools.errors import UserError
from host_tools.packing import container, limits, motions
from host_tools.packing.colours import from_rgb565
from host_tools.packing.quantise import CARD_COLOURS
from host_tools.packing.sprites import decode_sprite
from host_tools.packing.text.choice import Languages, choose
from host_tools.paths import PACKED

VERSION = 1
NONE = 255
LESSON = "lesson"
"""In place of a number, names card 0 with only its first half."""
_SLOTS = limits.HALVES[-1]
_EARLIER = struct.Struct(f"<I{limits.ITEMS[-1]}s")
_HALF = struct.Struct("<5BxH4B")


@dataclass(frozen=True)
class PackedHalf:
    """`hops` are the halves that a push up, down, left and right leads to."""

    item: int
    x: int
    y: int
    length: int
    depth: int
    angle: int
    hops: tuple[int | None, ...]

    def encode(self) -> bytes:
        hops = (NONE if target is None else target for target in self.hops)
        return _HALF.pack(self.item, self.x, self.y, self.length, self.depth, self.angle, *hops)


@dataclass(frozen=True)
class World:
    """A part of the journey: its cards' numbers, from easy to hard."""

    name: str
    cards: tuple[int, ...]


@dataclass(frozen=True)
class PackedDeck:
    pack: container.Pack
    item_names: list[str]
    card_names: list[str]

    @property
    def sizes(self) -> list[int]:
        return [size for size in limits.PLAYABLE_SIZES if f"card/{size}/0" in self.pack.entries]

    @property
    def icon_sizes(self) -> list[int]:
        """A deck that was copied off a device lacks the largest."""
        exportable = f"item/{limits.EXPORT_ICON}/0" in self.pack.entries
        return [size for size in limits.ICON_SIZES if exportable or size != limits.EXPORT_ICON]

    @property
    def worlds(self) -> list[World]:
        return _decode_worlds(self.pack.entries["worlds"]) if "worlds" in self.pack.entries else []

    def card(self, number: int, size: int) -> Image.Image:
        """The pixels that the panel shows."""
        return decode_card(self.pack.entries[f"card/{size}/{number}"])

    def halves(self, number: int, size: int) -> list[PackedHalf]:
        return decode_halves(self.pack.entries[f"halves/{size}/{number}"])

    def item(self, number: int, size: int | None = None) -> Image.Image:
        return decode_sprite(self.pack.entries[f"item/{size or self.icon_sizes[-1]}/{number}"])


def read(path: Path | None = None, size: int | None = None) -> PackedDeck:
    """A maker's pack, or else the standard deck. With `size`, it must hold cards of that size."""
    path = path or _standard(size or limits.CARD)
    pack = container.read(path)
    if "deck" not in pack.entries:
        raise UserError(f"{path} is a pack, but not a deck. `halfseek deck build DIR --out PACK` makes one.")
    try:
        about = json.loads(pack.entries["about"])
        if about["version"] != VERSION:
            raise UserError(f"{path} is a deck of another release. Build it again, or update halfseek.")
        deck = PackedDeck(pack, list(map(str, about["items"])), list(map(str, about["cards"])))
        _vet(deck)
    except (KeyError, TypeError, ValueError, RecursionError, struct.error) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise UserError(f"{path} is not a whole deck: {reason}. Build it again.") from None
    if size and size not in deck.sizes:
        raise UserError(
            f"{path} has only {deck.sizes[0]} px cards, and this screen needs {size} px. "
            "`halfseek deck build DIR --out PACK` makes a pack for both."
        )
    return deck


def device_pack(path: Path | None, size: int, languages: Languages | None = None) -> container.Pack:
    """What a device whose cards are `size` pixels wide needs of a maker's pack, or of the standard deck."""
    pack = _standard_pack(size) if path is None else one_size(read(path, size).pack, size)
    return (languages or choose()).naming(_shown(pack))


def for_device(path: Path | None, size: int, languages: Languages | None = None) -> bytes:
    """`device_pack` as a file."""
    if path is None:
        return _standard_for_device(size, languages or choose())
    return container.encode(device_pack(path, size, languages))


@functools.cache
def _standard_pack(size: int) -> container.Pack:
    return container.read(_standard(size))


@functools.lru_cache(maxsize=8)
def _standard_for_device(size: int, languages: Languages) -> bytes:
    return container.encode(device_pack(None, size, languages))


def _shown(pack: container.Pack) -> container.Pack:
    unseen = f"item/{limits.EXPORT_ICON}/"
    return container.Pack(
        pack.identity, {name: data for name, data in pack.entries.items() if not name.startswith(unseen)}
    )


def one_size(pack: container.Pack, size: int) -> container.Pack:
    others = tuple(
        f"{kind}/{other}/" for kind in ("card", "halves") for other in limits.CARD_SIZES if other != size
    )
    kept = {name: data for name, data in pack.entries.items() if not name.startswith(others)}
    return container.Pack(pack.identity, kept)


def encode_index(item_count: int, cards: Sequence[Sequence[int]]) -> bytes:
    """The `deck` entry, from the items of each card."""
    return bytes([item_count, len(cards)]) + b"".join(
        bytes(card).ljust(_SLOTS, bytes([NONE])) for card in cards
    )


def encode_about(name: str, item_names: Sequence[str], card_names: Sequence[str]) -> bytes:
    about = {"version": VERSION, "name": name, "items": item_names, "cards": card_names}
    return json.dumps(about, ensure_ascii=False, separators=(",", ":")).encode()


def encode_worlds(worlds: Sequence[World]) -> bytes:
    parts = (part for world in worlds for part in (bytes(world.cards), world.name.encode()))
    return bytes([VERSION, len(worlds)]) + b"".join(bytes([len(part)]) + part for part in parts)


def _decode_worlds(data: bytes) -> list[World]:
    _require(data[:1] == bytes([VERSION]), "its worlds are of another release")
    parts, rest = [], data[2:]
    while rest:
        _require(rest[0] < len(rest), "its worlds are cut short")
        parts.append(rest[1 : 1 + rest[0]])
        rest = rest[1 + rest[0] :]
    _require(len(data) > 1 and len(parts) == 2 * data[1], "its worlds are malformed")
    return [World(name.decode(), tuple(cards)) for cards, name in zip(parts[::2], parts[1::2], strict=True)]


def encode_earlier(builds: Mapping[int, Sequence[int | None]]) -> bytes:
    """The `earlier` entry, from each earlier identity and today's numbers for its items."""
    records = (
        _EARLIER.pack(
            identity,
            bytes(NONE if item is None else item for item in items).ljust(limits.ITEMS[-1], bytes([NONE])),
        )
        for identity, items in builds.items()
    )
    return bytes([VERSION]) + b"".join(records)


def decode_halves(data: bytes) -> list[PackedHalf]:
    return [
        PackedHalf(item, x, y, length, depth, angle, tuple(None if hop == NONE else hop for hop in hops))
        for item, x, y, length, depth, angle, *hops in _HALF.iter_unpack(data)
    ]


def encode_card(colours: NDArray[np.int64], indices: NDArray[np.uint8]) -> bytes:
    return colours.astype(">u2").tobytes().ljust(2 * CARD_COLOURS, b"\0") + indices.tobytes()


def decode_card(data: bytes) -> Image.Image:
    colours = from_rgb565(np.frombuffer(data, ">u2", CARD_COLOURS)).astype(np.uint8)
    indices = np.frombuffer(data, np.uint8, offset=2 * CARD_COLOURS)
    return Image.fromarray(colours[indices.reshape(math.isqrt(len(indices)), -1)])


def _standard(size: int) -> Path:
    return PACKED / f"deck-{size}.pack"


def _vet(deck: PackedDeck) -> None:
    """The firmware trusts these numbers, so nothing out of range may reach a device."""
    entries, items, cards = deck.pack.entries, len(deck.item_names), len(deck.card_names)
    _require(items in limits.ITEMS and cards in limits.CARDS, f"it has {items} items and {cards} cards")
    _require(bool(deck.sizes), "it has no cards")
    for size in deck.sizes:
        halves = [deck.halves(number, size) for number in range(cards)]
        for number, card in enumerate(halves):
            whole = len(entries[f"card/{size}/{number}"]) == 2 * CARD_COLOURS + size * size
            sound = len(card) in limits.HALVES and all(_fits(half, size, items, len(card)) for half in card)
            _require(whole and sound, f"card {number} is malformed")
        example = entries[f"card/{size}/0"]
        _require(
            len(entries.get(f"card/{size}/{LESSON}", example)) == len(example), "its lesson is malformed"
        )
        index = encode_index(items, [[half.item for half in card] for card in halves])
        _require(entries["deck"] == index, "its index and its cards disagree")
    _require(len(deck.worlds) <= limits.MOST_WORLDS, "it has too many worlds")
    for world in deck.worlds:
        _require(len(world.cards) in limits.WORLD_CARDS and max(world.cards) < cards, "a world is malformed")
    earlier = entries.get("earlier", bytes([VERSION]))
    _require(earlier[:1] == bytes([VERSION]), "its earlier builds are of another release")
    for _, numbers in _EARLIER.iter_unpack(earlier[1:]):
        _require(all(item < items or item == NONE for item in numbers), "an earlier build is malformed")
    if (choices := entries.get("motions")) is not None:
        _require(len(choices) == 1 + items + 2 * cards, "its motions are malformed")
        known = choices[0] == motions.VERSION and max(choices[1 : 1 + items]) < len(motions.NAMES)
        _require(known, "its motions are of another release")
    for size in deck.icon_sizes:
        for number in range(items):
            _require(deck.item(number, size).size == (size, size), f"item {number} is malformed")
    for name in entries:
        if name.startswith("name/"):
            width, height = decode_sprite(entries[name]).size
            _require(width <= limits.NAME_WIDTH and height <= limits.NAME_HEIGHT, f"{name} is too large")
        elif name.startswith("half/"):
            size = motions.ITEM_PX
            _require(decode_sprite(entries[name]).size == (size // 2, size), f"{name} is malformed")


def _fits(half: PackedHalf, size: int, items: int, halves: int) -> bool:
    return (
        half.item < items
        and max(half.x, half.y) <= size
        and half.angle < 360
        and half.length <= limits.GLASS_LENGTH
        and half.depth <= limits.GLASS_DEPTH
        and all(target is None or target < halves for target in half.hops)
    )


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)

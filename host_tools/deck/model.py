"""A deck's sources once they are read: items, and pictures made of their halves."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from host_tools.deck.vector import Vector
from host_tools.packing.deck_pack import World
from host_tools.packing.limits import CARD, GLASS_DEPTH, GLASS_LENGTH
from host_tools.toml_file import fold


@dataclass(frozen=True, eq=False)
class Item:
    """An upright left half, cropped to its ink. Its right edge is the cut."""

    name: str
    half: Image.Image
    vector: Vector | None = None

    @property
    def depth_per_length(self) -> float:
        return self.half.width / self.half.height

    @property
    def longest(self) -> float:
        """The length at which its half just fits the mirror's glass."""
        return min(GLASS_LENGTH, GLASS_DEPTH / self.depth_per_length)

    @property
    def ink_share(self) -> float:
        """How much of its box the half fills."""
        return float((np.asarray(self.half.getchannel("A")) >= 128).mean())

    def whole(self) -> Image.Image:
        whole = Image.new("RGBA", (2 * self.half.width, self.half.height))
        whole.paste(self.half)
        whole.paste(self.half.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (self.half.width, 0))
        return whole


@dataclass(frozen=True)
class Half:
    """An item's half on a card. (x, y) is the middle of its cut; `angle` points into the half."""

    item: Item
    x: int
    y: int
    angle: int
    length: float
    flip: bool = False

    @property
    def depth(self) -> float:
        return self.length * self.item.depth_per_length

    @property
    def area(self) -> float:
        """That of its box."""
        return self.length * self.depth

    @property
    def inward(self) -> tuple[float, float]:
        return math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))

    @property
    def upward(self) -> tuple[float, float]:
        """Along the cut, towards the item's top."""
        x, y = self.inward
        return (y, -x) if self.flip else (-y, x)

    @property
    def centre(self) -> tuple[float, float]:
        return self.point(0, self.depth / 2)

    def point(self, along: float, inward: float) -> tuple[float, float]:
        (up_x, up_y), (in_x, in_y) = self.upward, self.inward
        return self.x + along * up_x + inward * in_x, self.y + along * up_y + inward * in_y

    def on_card(self, size: int) -> "Half":
        """This half on a card of another size. The mirror stands on whole pixels, so the cut does."""
        scale = size / CARD
        x, y = round(self.x * scale), round(self.y * scale)
        return Half(self.item, x, y, self.angle, self.length * scale, self.flip)


@dataclass(frozen=True)
class Shape:
    """A plain shape: its keys as a file gives them, and its SVG element."""

    keys: Mapping[str, object]
    element: str
    fill: str = "none"
    stroke: str = "none"


@dataclass(frozen=True)
class Picture:
    """A large card."""

    name: str
    source: Path
    background: str
    halves: tuple[Half, ...]
    under: tuple[Shape, ...] = ()
    over: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class EarlierBuild:
    """What the deck once was, so that an album won then can follow its items by name."""

    identity: int
    items: tuple[str, ...]


@dataclass(frozen=True)
class Deck:
    """Items and pictures in pack order. `item_names` maps a language, then a name, to a translation."""

    name: str
    items: tuple[Item, ...]
    pictures: tuple[Picture, ...]
    item_names: Mapping[str, Mapping[str, str]]
    worlds: tuple[World, ...] = ()
    earlier: tuple[EarlierBuild, ...] = ()
    """Newest first."""
    motions: Mapping[str, str] = field(default_factory=dict)
    """What an item does when it is found, by its folded name. The rest do the default."""

    def name_of(self, item: Item, language: str) -> str:
        """What the deck calls an item: in this language, or else in English, or else as its file."""
        names = (self.item_names.get(code, {}).get(fold(item.name)) for code in (language, "en"))
        return next(filter(None, names), item.name.replace("_", " "))

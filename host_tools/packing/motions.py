"""What a find does when it comes alive: the motions of art/ui/motions.toml, and a deck's choice of them.

The host works out every frame, so a handheld only looks them up. `docs/formats.md` has the layouts.
"""

import math
import re
import struct
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from host_tools import toml_file

NAMES = ("wobble", "hop", "launch", "ring", "spin", "beat", "flutter", "grow", "float", "dash")
"""A deck's pack holds their numbers, so this list only grows at its end. The first is the default."""
SOURCE = "motions.toml"
TICKS = 56
ITEM_PX = 96
VERSION = 1

_REST = (0, 0, 0, 100, 100)
_PIVOTS = {"top": -ITEM_PX / 2, "middle": 0, "foot": ITEM_PX / 2}
_BIAS = 128
_SMALLEST_PER_CENT = 10
_TUNE = re.compile(r"([a-gA-G-][1-9])+")


def pack_motions(folder: Path, faults: list[str]) -> dict[str, bytes]:
    """Give the interface's `motion/N` entries, and add whatever is wrong to `faults`."""
    path = folder / SOURCE
    motions = toml_file.load(path)
    entries = {}
    for number, name in enumerate(NAMES):
        try:
            entries[f"motion/{number}"] = _encode(**motions[name])
        except (KeyError, TypeError, ValueError):
            faults.append(f"{path}: [{name}] needs a tune, a pivot and poses, as the top of that file says.")
    return entries


def encode_choices(motions: Sequence[str], cards: Sequence[Sequence[tuple[int, bool]]]) -> bytes:
    """A deck's `motions` entry, from each item's motion and the angle and flip of each card's halves."""
    masks = [sum(_is_upside_down(*half) << number for number, half in enumerate(card)) for card in cards]
    return bytes([VERSION, *map(NAMES.index, motions)]) + struct.pack(f"<{len(masks)}H", *masks)


def _is_upside_down(angle: int, flip: bool) -> bool:
    """Whether the whole is turned by less than -90 degrees, or by 90 or more."""
    return (angle + (0 if flip else 180) + 90) % 360 >= 180


def _encode(tune: str, pivot: str, poses: list[list[int]]) -> bytes:
    keys = {0: _REST, TICKS: _REST} | {tick: tuple(pose) for tick, *pose in poses}
    if not _TUNE.fullmatch(tune) or (min(keys), max(keys)) != (0, TICKS):
        raise ValueError(tune)
    frames = bytearray()
    for start, end in pairwise(sorted(keys)):
        for tick in range(start, end):
            eased = (1 - math.cos(math.pi * (tick - start) / (end - start))) / 2
            pose = (old + (new - old) * eased for old, new in zip(keys[start], keys[end], strict=True))
            frames += _frame(_PIVOTS[pivot], *pose)
    return bytes(frames) + tune.encode()


def _frame(pivot: float, x: float, y: float, angle: float, width: float, height: float) -> bytes:
    """A handheld turns a picture about its middle, so this moves the middle to keep the pivot still."""
    arm = pivot * height / 100
    x += arm * math.sin(math.radians(angle))
    y += pivot - arm * math.cos(math.radians(angle))
    if min(width, height) < _SMALLEST_PER_CENT:
        raise ValueError(width, height)
    return bytes(map(round, (x + _BIAS, y + _BIAS, round(angle / 2) % 180, width, height)))

"""What can be wrong with a deck as a whole. The limits scale with its size."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from host_tools.deck.compose import icon
from host_tools.deck.model import Deck, Item, Picture
from host_tools.packing import limits

MEAN_HALVES = 14
SECTOR_DEGREES = 45
SECTOR_SHARE = 0.35  # scenes have many upright and level lines
_TYPICAL_HALVES = 14.5
_USE_SPREAD = 2
_ALIKE_LEVELS = 16
_SHARED_ABOVE_CHANCE = 3.7


def use_limits(items: int, cards: int) -> range:
    """On how many cards an item may be: 7 to 11 in a full deck."""
    usual = round(cards * _TYPICAL_HALVES / items)
    spread = max(_USE_SPREAD, round(usual / 5))
    return range(max(1, usual - spread), min(cards, usual + spread) + 1)


def most_shared(items: int) -> int:
    """How many items two cards may share: 7 in a full deck. With few items they must share more."""
    return round(_TYPICAL_HALVES**2 / items + _SHARED_ABOVE_CHANCE)


def uses(pictures: Sequence[Picture]) -> Counter[str]:
    return Counter(name for picture in pictures for name in _names(picture))


def busiest_sector(pictures: Sequence[Picture]) -> tuple[int, int]:
    """The first angle of the 45° that hold most cuts, wherever they begin, and how many they hold."""
    angles = Counter(half.angle for picture in pictures for half in picture.halves)
    counts = {
        start: sum(angles[(start + step) % 360] for step in range(SECTOR_DEGREES)) for start in sorted(angles)
    }
    return max(counts.items(), key=lambda sector: sector[1], default=(0, 0))


def size_faults(items: int, cards: int) -> Iterator[str]:
    for count, allowed, what in ((items, limits.ITEMS, "items"), (cards, limits.CARDS, "pictures")):
        if count not in allowed:
            fix = (
                f"Add {allowed[0] - count} to" if count < allowed[0] else f"Remove {count - allowed[-1]} from"
            )
            yield f"it has {count} {what}, and a deck has {allowed[0]} to {allowed[-1]}. {fix} {what}/."


def sharing_faults(pictures: Sequence[Picture], items: int) -> Iterator[str]:
    for one, other in combinations(pictures, 2):
        shared = sorted(_names(one) & _names(other))
        if len(shared) > most_shared(items):
            yield (
                f"{one.source.name} and {other.source.name} share {len(shared)} items "
                f"({', '.join(shared)}). Swap some, so that they share at most {most_shared(items)}."
            )


def faults(deck: Deck) -> Iterator[str]:
    halves = sum(len(picture.halves) for picture in deck.pictures)
    if (missing := MEAN_HALVES * len(deck.pictures) - halves) > 0:
        yield f"its cards have fewer than {MEAN_HALVES} halves on average. Add {missing} halves."
    allowed, counts = use_limits(len(deck.items), len(deck.pictures)), uses(deck.pictures)
    for item in deck.items:
        if counts[item.name] not in allowed:
            yield f"{item.name} is on {counts[item.name]} cards. Put it on {allowed[0]} to {allowed[-1]}."
    yield from sharing_faults(deck.pictures, len(deck.items))
    start, count = busiest_sector(deck.pictures)
    if (extra := count - math.floor(halves * SECTOR_SHARE)) > 0:
        yield (
            f"{count} of {halves} cuts have an angle from {start} to {(start + SECTOR_DEGREES - 1) % 360}, "
            f"which is more than {SECTOR_SHARE:.0%}. Turn {extra} of them another way."
        )
    visited = {card for world in deck.worlds for card in world.cards}
    strays = [picture.source.stem for number, picture in enumerate(deck.pictures) if number not in visited]
    if deck.worlds and strays:
        yield f"the journey never visits {', '.join(strays)}. Add them to a world in deck.toml."


def lookalikes(items: Sequence[Item]) -> Iterator[str]:
    """Once whole, no two items may be confused."""
    icons = {
        item: np.asarray(icon(item, limits.MARKET_ICON).convert("RGBa"), dtype=np.int64) for item in items
    }
    for one, other in combinations(items, 2):
        shown = np.maximum(icons[one], icons[other])[..., 3] > 0
        if np.abs(icons[one] - icons[other]).max(axis=2)[shown].sum() < _ALIKE_LEVELS * shown.sum():
            yield f"{one.name} and {other.name} look alike on small cards. Change the colour of one."


def _names(picture: Picture) -> set[str]:
    return {half.item.name for half in picture.halves}

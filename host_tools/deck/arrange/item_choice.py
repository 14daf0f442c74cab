"""Chooses which item takes the place of each half in a borrowed picture, keeping the deck balanced."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from host_tools.deck.check import balance
from host_tools.deck.model import Half, Item, Picture

_THUMBNAIL = (8, 16)
_TYPICAL_AREA = 1000
_COST_PER_USE = 0.5
_FORBIDDEN = 1000
_ATTEMPTS = 60
# Aim under the limit, since laying out may turn a few halves.
_AIMED_SECTOR_SHARE = 0.88 * balance.SECTOR_SHARE


def choose_items(templates: Sequence[Picture], items: Sequence[Item]) -> Iterator[list[Item]]:
    """For each template, an item for each half: of a like shape and colour, above all in large parts."""
    looks = np.array([_look(item) for item in items])
    allowed = balance.use_limits(len(items), len(templates))
    uses = np.zeros(len(items))
    earlier_cards: list[set[int]] = []
    for template in templates:
        parts = np.array([_look(half.item) for half in template.halves])
        weights = np.array([_area(half) / _TYPICAL_AREA for half in template.halves])
        costs = np.abs(parts[:, None] - looks).sum(axis=2) * weights[:, None]
        costs += _COST_PER_USE * (uses - uses.min()) ** 2 + _FORBIDDEN * (uses >= allowed[-1])
        costs -= _FORBIDDEN * (allowed[0] - uses >= len(templates) - len(earlier_cards))
        for _ in range(_ATTEMPTS):
            chosen = linear_sum_assignment(costs)[1].tolist()
            shared = max((earlier & set(chosen) for earlier in earlier_cards), key=len, default=set())
            if len(shared) <= balance.most_shared(len(items)):
                break
            costs[:, sorted(shared)] += _COST_PER_USE / 2
        earlier_cards.append(set(chosen))
        uses[chosen] += 1
        yield [items[number] for number in chosen]


def leading_items(templates: Sequence[Picture]) -> list[Item]:
    """The templates' own items, first those that do most to make the subjects."""
    areas: Counter[Item] = Counter()
    for template in templates:
        areas.update({half.item: round(_area(half)) ** 2 for half in template.halves})
    return [item for item, _ in areas.most_common()]


def spread_angles(templates: Sequence[Picture]) -> list[Picture]:
    """Tilt the smallest halves until no direction of cut is too common in these few pictures."""
    pictures = list(templates)
    places = [(p, h) for p, picture in enumerate(pictures) for h in range(len(picture.halves))]
    places.sort(key=lambda place: _area(pictures[place[0]].halves[place[1]]))
    for p, h in places:
        start, count = balance.busiest_sector(pictures)
        if count <= _AIMED_SECTOR_SHARE * len(places):
            break
        halves = list(pictures[p].halves)
        if (halves[h].angle - start) % 360 < balance.SECTOR_DEGREES:
            tilt = balance.SECTOR_DEGREES * (1 if h % 2 else -1)
            halves[h] = replace(halves[h], angle=(halves[h].angle + tilt) % 360)
            pictures[p] = replace(pictures[p], halves=tuple(halves))
    return pictures


def _area(half: Half) -> float:
    return half.length * half.depth


def _look(item: Item) -> NDArray[np.float64]:
    """Numbers whose differences say how unlike two halves are: proportion, silhouette, colour."""
    pixels = np.asarray(item.half.resize(_THUMBNAIL)).reshape(-1, 4) / 255
    alpha = pixels[:, 3]
    colour = alpha @ pixels[:, :3] / max(alpha.sum(), 0.01)
    return np.concatenate([[np.log(item.depth_per_length)], 2 * alpha / len(alpha), colour / 3])

"""Chooses which item takes the place of each half in a borrowed picture, keeping the deck balanced."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from host_tools.deck.check import balance
from host_tools.deck.model import Half, Item, Picture

_THUMBNAIL = (8, 16)
_TYPICAL_AREA = 1000
_COST_PER_USE = 2
_SHUFFLE = 4
_FORBIDDEN = 1000
_ATTEMPTS = 60
# Aim under the limit, since laying out may turn a few halves.
_AIMED_SECTOR_SHARE = 0.88 * balance.SECTOR_SHARE


def choose_items(
    scenes: Sequence[Picture], items: Sequence[Item], stars: Collection[Item], others: Sequence[Picture]
) -> Iterator[list[Item]]:
    """The items for each scene, given the deck's other cards. Stars are on as many as balance allows."""
    looks = np.array([_look(item) for item in items])
    is_star = np.array([item in stars for item in items])
    allowed = balance.use_limits(len(items), len(scenes) + len(others))
    cards = [{items.index(half.item) for half in other.halves if half.item in items} for other in others]
    uses = np.array([sum(number in card for card in cards) for number in range(len(items))])
    places = sum(len(picture.halves) for picture in (*scenes, *others))
    due = _fair_uses(is_star, places, allowed) - uses
    # Items that fell due together would come in bunches, so each starts at its own point.
    owed = np.zeros(len(items))
    for kind in (is_star, ~is_star):
        owed[kind] = np.linspace(0.5, -0.5, kind.sum(), endpoint=False)
    for done, scene in enumerate(scenes):
        owed += due / len(scenes)
        costs = _mismatches(scene.halves, looks) * ~is_star - _COST_PER_USE * owed
        costs += _FORBIDDEN * (uses >= allowed[-1]) - _FORBIDDEN * (allowed[0] - uses >= len(scenes) - done)
        # One place on every card is a star's, so enough are held back for the cards to come.
        spare_stars = (allowed[-1] - uses[is_star]).clip(0).sum() - (len(scenes) - done)
        costs[0, is_star] -= _FORBIDDEN / 2
        costs[1 + max(spare_stars, 0) :, is_star] += _FORBIDDEN / 2
        for _ in range(_ATTEMPTS):
            chosen = linear_sum_assignment(costs)[1].tolist()
            shared = max((card & set(chosen) for card in cards), key=len, default=set())
            if len(shared) <= balance.most_shared(len(items)):
                break
            costs[:, sorted(shared)] += _COST_PER_USE / 8
        cards.append(set(chosen))
        uses[chosen] += 1
        owed[chosen] -= 1
        yield [items[number] for number in chosen]


def match_places(
    scene: Picture, items: Sequence[Item], stars: Collection[Item], lead: Item | None, seed: int
) -> list[tuple[Half, Item]]:
    """Each place with its item, largest first: the lead, then other stars, and else like with like.

    A seed other than 0 shuffles them somewhat.
    """
    places = sorted(scene.halves, key=lambda half: -half.area)[: len(items)]
    costs = _mismatches(places, np.array([_look(item) for item in items]))
    costs += np.random.default_rng(seed).random(costs.shape) * _SHUFFLE * bool(seed)
    is_star = np.array([item in stars for item in items])
    costs[: is_star.sum(), ~is_star] += _FORBIDDEN
    costs[0, [item is lead for item in items]] -= _FORBIDDEN
    return [(places[place], items[item]) for place, item in zip(*linear_sum_assignment(costs), strict=True)]


def _fair_uses(is_star: NDArray[np.bool_], places: int, allowed: range) -> NDArray[np.float64]:
    stars, fillers = int(is_star.sum()), int((~is_star).sum())
    for_a_star = min(allowed[-1], (places - fillers * (allowed[0] + 0.5)) / max(stars, 1))
    return np.where(is_star, for_a_star, (places - stars * for_a_star) / max(fillers, 1))


def _mismatches(places: Sequence[Half], looks: NDArray[np.float64]) -> NDArray[np.float64]:
    """How badly each item suits each place: in shape and colour, and above all in large places."""
    wanted = np.array([_look(half.item) for half in places])
    weights = np.array([half.area / _TYPICAL_AREA for half in places])
    return np.asarray(np.abs(wanted[:, None] - looks).sum(axis=2) * weights[:, None])


def leading_items(templates: Sequence[Picture]) -> list[Item]:
    """The templates' own items, first those that do most to make the subjects."""
    areas: Counter[Item] = Counter()
    for template in templates:
        areas.update({half.item: round(half.area) ** 2 for half in template.halves})
    return [item for item, _ in areas.most_common()]


def spread_angles(templates: Sequence[Picture]) -> list[Picture]:
    """Tilt the smallest halves until no direction of cut is too common in these few pictures."""
    pictures = list(templates)
    places = [(p, h) for p, picture in enumerate(pictures) for h in range(len(picture.halves))]
    places.sort(key=lambda place: pictures[place[0]].halves[place[1]].area)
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


@lru_cache(maxsize=256)
def _look(item: Item) -> NDArray[np.float64]:
    """Numbers whose differences say how unlike two halves are: proportion, silhouette, colour."""
    pixels = np.asarray(item.half.resize(_THUMBNAIL)).reshape(-1, 4) / 255
    alpha = pixels[:, 3]
    colour = alpha @ pixels[:, :3] / max(alpha.sum(), 0.01)
    return np.concatenate([[np.log(item.depth_per_length)], 2 * alpha / len(alpha), colour / 3])

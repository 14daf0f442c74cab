"""Automatic cards: a scene, with other items' halves in the places of its own.

A deck's own items are its stars, and stock items only fill. Stars take the largest places and are drawn
large; fillers stay small. Where a half would break a rule, it is nudged and shrunk as little as will do,
and failing that moved to free space. No part of the scene is ever dropped.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from host_tools.deck.arrange import item_choice, scenes
from host_tools.deck.arrange.placing import Card, shortest_length
from host_tools.deck.check import card_faults
from host_tools.deck.model import Half, Item, Picture
from host_tools.errors import UserError
from host_tools.packing.limits import HALVES

# The areas of halves' boxes, in pixels.
_LEAD_AREA = 4600
_LARGEST_STAR_AREA = 2400
_STARS_AREA = 15_000
_FILLER_AREA = 1000
_FILLER_SHARE = 0.6  # of the lead's
_PALENESS = 0.4  # of the scenery behind stars
_SCALES = (1, 0.85, 0.7, 0.4)  # a crowded card is tried again with smaller halves
_PATCH_COLOURS = ("#fff6e0", "#7f9fd8")


def lay_out(
    templates: Sequence[Picture],
    items: Sequence[Item],
    stars: Collection[Item],
    others: Sequence[Picture] = (),
) -> Iterator[Picture]:
    """A faultless picture for each template, which with the `others` make a balanced deck."""
    templates = item_choice.spread_angles(templates)
    leads: Counter[Item] = Counter()
    for template, chosen in zip(
        templates, item_choice.choose_items(templates, items, stars, others), strict=True
    ):
        lead = min((item for item in chosen if item in stars), key=leads.__getitem__, default=None)
        leads.update([lead] if lead else [])
        yield _fill(template, item_choice.match_places(template, chosen, stars, lead, 0), stars)


def lay_out_again(template: Picture, items: Sequence[Item], stars: Collection[Item], seed: int) -> Picture:
    """Another card of the same items, which differs with the seed."""
    spare = min(template.halves, key=lambda half: half.area)
    template = replace(template, halves=template.halves + (spare,) * (len(items) - len(template.halves)))
    leads = [item for item in items if item in stars]
    lead = leads[seed % len(leads)] if leads else None
    return _fill(template, item_choice.match_places(template, items, stars, lead, seed), stars)


def is_led_by_a_star(picture: Picture, stars: Collection[Item]) -> bool:
    """Whether its largest half is a star's, by box and by ink. A card with no star passes."""
    largest = (max(picture.halves, key=measure).item for measure in (lambda half: half.area, _ink_area))
    return all(item in stars for item in largest) or not any(half.item in stars for half in picture.halves)


def mend(picture: Picture, movable: Collection[int]) -> Picture:
    """Move or shrink as few of those halves as will clear the faults. One that fits nowhere stays."""
    for blamed_only in (True, False):
        if not (faults := card_faults.faults(picture)):
            break
        moving = [n for n in movable if not blamed_only or any(fault.half == n for fault in faults)]
        card = Card(picture, staying=[half for n, half in enumerate(picture.halves) if n not in moving])
        halves = list(picture.halves)
        for number in moving:
            halves[number] = card.add(halves[number]) or halves[number]
        picture = replace(picture, halves=tuple(halves))
    return picture


def add_half(picture: Picture, item: Item, in_place_of: int) -> Picture | None:
    """The card with that item on it: in free space, or if there is none, in place of that half."""
    place = picture.halves[in_place_of]
    wanted = _sized(place, item, max(place.area, _LARGEST_STAR_AREA))
    for number in (len(picture.halves), in_place_of):
        before, after = picture.halves[:number], picture.halves[number + 1 :]
        if number < HALVES[-1] and (half := Card(picture, staying=before + after).add(wanted)):
            changed = replace(picture, halves=(*before, half, *after))
            if len(card_faults.faults(changed)) <= len(card_faults.faults(picture)):
                return changed
    return None


def _fill(template: Picture, pairs: Sequence[tuple[Half, Item]], stars: Collection[Item]) -> Picture:
    scene = scenes.emptied(template, _PALENESS if stars else 0)
    for mind_contrast, scale in ((mind, scale) for mind in (True, False) for scale in _SCALES):
        card = Card(scene, coming=[place for place, _ in pairs], mind_contrast=mind_contrast)
        halves: list[Half] = []
        for place, item in pairs:
            area = _wanted_area(place, item, halves, sum(each in stars for _, each in pairs), stars)
            wanted = _sized(place, item, area * scale**2)
            if halves and item not in stars and halves[0].item in stars:
                wanted = replace(wanted, length=min(wanted.length, _longest_filler(item, halves[0])))
            if not (half := card.add(wanted)):
                break
            halves.append(half)
        else:
            picture = replace(scene, halves=tuple(halves))
            picture = picture if mind_contrast else _with_patches(picture)
            if not card_faults.faults(picture) and (is_led_by_a_star(picture, stars) or not mind_contrast):
                return picture
    raise UserError(f"No card could be laid out with {item.name}. Draw it fatter, with a dark outline.")


def _wanted_area(
    place: Half, item: Item, placed: Sequence[Half], stars_here: int, stars: Collection[Item]
) -> float:
    if not stars_here:
        return place.area
    if not placed:
        return max(place.area, _LEAD_AREA)
    if item in stars:
        return min(max(place.area, min(_LARGEST_STAR_AREA, _STARS_AREA / stars_here)), placed[0].area)
    return min(place.area, _FILLER_AREA, _FILLER_SHARE * placed[0].area)


def _longest_filler(item: Item, lead: Half) -> int:
    as_much_ink = math.sqrt(_FILLER_SHARE * _ink_area(lead) / card_faults.MIN_AREA) * shortest_length(item)
    return math.floor(min(lead.length - 1, as_much_ink))


def _sized(place: Half, item: Item, area: float) -> Half:
    return replace(place, item=item, length=round(math.sqrt(area / item.depth_per_length)))


def _ink_area(half: Half) -> float:
    return half.area * half.item.ink_share


def _with_patches(picture: Picture) -> Picture:
    """Put a patch of plain colour under each half that the scenery would hide."""
    for colour in _PATCH_COLOURS:
        lost = [fault.half for fault in card_faults.faults(picture) if fault.kind == "contrast"]
        patches = (scenes.patch(picture.halves[n], colour, colour, 4) for n in lost if n is not None)
        picture = replace(picture, under=(*picture.under, *patches))
    return picture

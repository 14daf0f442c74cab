"""Automatic cards: our own pictures, rebuilt from someone else's items.

Each new half takes the place, angle and size of the one it stands in for. Where its shape would
break a rule, it is nudged and shrunk as little as will do, and failing that moved to free space.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy import signal

from host_tools.deck import compose
from host_tools.deck.arrange import item_choice
from host_tools.deck.check import card_faults
from host_tools.deck.check.card_faults import Footprint, Mask
from host_tools.deck.model import Half, Item, Picture
from host_tools.errors import UserError
from host_tools.packing import limits
from host_tools.packing.limits import BLEED, CARD

_SHRINKS = (1, 0.88, 0.76, 0.64, 0.5)
_NEAR_PX = 9
_FINALISTS = 12
_INTRUSION_COST = 40
# A crowded card is tried again with smaller halves, then on plain backgrounds with stronger colour.
_RETREATS = ((1, None), (0.75, None), (0.75, "#bfe6fa"), (0.3, "#bfe6fa"), (0.3, "#ffe08a"), (0.3, "#8fd0a0"))


def lay_out(templates: Sequence[Picture], items: Sequence[Item]) -> Iterator[Picture]:
    """A faultless picture for each template."""
    templates = item_choice.spread_angles(templates)
    for template, chosen in zip(templates, item_choice.choose_items(templates, items), strict=True):
        yield _rebuild(template, chosen)


def _rebuild(template: Picture, chosen: list[Item]) -> Picture:
    for scale, background in _RETREATS:
        scene = replace(template, background=background, under=()) if background else template
        card = _Card(scene)
        parts = sorted(
            zip(template.halves, chosen, strict=True), key=lambda pair: -pair[0].length * pair[0].depth
        )
        left_over = [item for part, item in parts if not card.add(part, item, scale)]
        picture = replace(scene, halves=tuple(footprint.half for footprint in card.placed), over=())
        if not left_over and not card_faults.faults(picture):
            return _with_details(picture, template, card.placed)
    names = ", ".join(item.name for item in left_over or chosen)
    raise UserError(f"No card could be laid out with {names}. Draw them fatter, with a dark outline.")


def _with_details(picture: Picture, template: Picture, placed: list[Footprint]) -> Picture:
    """Put back the eyes and whiskers that spoil no half."""
    for shape in template.over:
        over = (*picture.over, shape)
        cover = [("", card_faults.opaque(compose.Stamp(compose.plain(over, CARD), 0, 0)))]
        if not any(any(card_faults.cover_faults(0, footprint, cover)) for footprint in placed):
            picture = replace(picture, over=over)
    return picture


class _Card:
    """A card being filled, largest half first."""

    def __init__(self, template: Picture) -> None:
        self.placed: list[Footprint] = []
        self._backdrop = compose.backdrop(template, CARD)
        self._taken = np.zeros((CARD, CARD), dtype=bool)
        self._waiting = {part: Footprint.of(part).painted for part in template.halves}

    def add(self, part: Half, item: Item, scale: float) -> bool:
        del self._waiting[part]
        for pose, reach_px in _attempts(part, item, scale):
            for x, y in self._free_places(pose, reach_px):
                footprint = Footprint.of(replace(pose, x=x, y=y))
                if self._is_sound(footprint):
                    self.placed.append(footprint)
                    self._taken |= footprint.painted
                    return True
        return False

    def _free_places(self, pose: Half, reach_px: int) -> list[tuple[int, int]]:
        """The best places within reach for its cut: near, and out of the way of halves still to come."""
        stamp, whole = compose.stamp(pose, BLEED), compose.stamp(pose, pose.depth)
        left, top, right, bottom = whole.image.getchannel("A").getbbox() or (0, 0, 0, 0)
        across = range(max(-reach_px, -whole.left - left), min(reach_px, CARD - whole.left - right) + 1)
        down = range(max(-reach_px, -whole.top - top), min(reach_px, CARD - whole.top - bottom) + 1)
        if not across or not down:
            return []
        shape = (np.asarray(stamp.image)[..., 3] >= 128).astype(np.float32)

        def overlaps(mask: Mask) -> np.ndarray:
            x, y = CARD + stamp.left + across[0], CARD + stamp.top + down[0]
            window = np.pad(mask, CARD)[
                y : y + len(down) + len(shape) - 1, x : x + len(across) + shape.shape[1] - 1
            ]
            return np.asarray(signal.correlate(window.astype(np.float32), shape, "valid", "fft"))

        costs = np.hypot(*np.meshgrid(across, down))
        if self._waiting:
            costs += (
                _INTRUSION_COST * overlaps(np.any(list(self._waiting.values()), axis=0)) / (shape.sum() + 1)
            )
        costs[overlaps(self._taken) > 0.5] = np.inf
        # Neighbouring places fail alike, so the runners-up are spaced out.
        ranked = np.argsort(costs.round(2), axis=None, kind="stable")
        spaced = ranked[[n**3 for n in range(_FINALISTS) if n**3 < len(ranked)]]
        rows, columns = np.unravel_index(spaced[np.isfinite(costs.flat[spaced])], costs.shape)
        return [
            (pose.x + across[column], pose.y + down[row]) for row, column in zip(rows, columns, strict=True)
        ]

    def _is_sound(self, footprint: Footprint) -> bool:
        return not (
            any(card_faults.contrast_faults(0, footprint, self._backdrop))
            or any(any(card_faults.gap_faults(0, footprint, other, "")) for other in self.placed)
            or any(any(card_faults.gap_faults(0, other, footprint, "")) for other in self.placed)
            or any(card_faults.size_faults(0, footprint))
        )


def _attempts(part: Half, item: Item, scale: float) -> Iterator[tuple[Half, int]]:
    """Poses for the stand-in, best first, each with how far it may move."""
    cover = float((np.asarray(item.half)[..., 3] >= 128).mean()) * item.depth_per_length
    shortest = math.ceil(math.sqrt(1.08 * card_faults.MIN_AREA / max(cover, 0.001)))
    longest = math.floor(min(limits.GLASS_LENGTH, limits.GLASS_DEPTH / item.depth_per_length))
    same_box = math.sqrt(part.length * part.depth / item.depth_per_length)
    lengths = [min(longest, max(shortest, round(same_box * scale * shrink))) for shrink in _SHRINKS]
    poses = [replace(part, item=item, length=length) for length in dict.fromkeys(lengths)]
    for pose in poses:
        yield pose, _NEAR_PX
    yield poses[-1], 3 * _NEAR_PX
    for turn in (0, 180, 90, 270, 45, 135, 225, 315):
        yield replace(poses[-1], angle=(part.angle + turn) % 360), CARD

"""Finds room on a card for one more half, as near as can be to where it is wanted."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from host_tools.deck import compose
from host_tools.deck.arrange import scenes
from host_tools.deck.check import card_faults
from host_tools.deck.check.card_faults import Footprint
from host_tools.deck.model import Half, Item, Picture
from host_tools.packing.limits import BLEED, CARD

# Each try: how much of its length a half keeps, and how far it may move.
_TRIES = ((1, 18), (0.88, 30), (0.76, 45), (0.76, CARD), (0.6, 45), (0.6, CARD), (0, 45))
_LAST_TURNS = (0, 180, 90, 270, 45, 135, 225, 315)
_FINALISTS = 12
# Costs are in pixels of moving.
_INTRUSION_COST = 25
_COST_PER_FACE_PIXEL = 0.25


class Card:
    """A card being filled. `staying` are its halves so far, and `coming` the places of those to be added."""

    def __init__(
        self,
        scene: Picture,
        staying: Sequence[Half] = (),
        coming: Sequence[Half] = (),
        mind_contrast: bool = True,
    ) -> None:
        self._placed = [Footprint.of(half) for half in staying]
        self._backdrop = compose.backdrop(scene, CARD) if mind_contrast else None
        self._faces = scenes.faces(scene)
        self._taken = np.any(
            [card_faults.shape_mask(scene.over), *(each.painted for each in self._placed)], axis=0
        )
        self._coming = [Footprint.of(place).painted for place in coming]

    def add(self, wanted: Half) -> Half | None:
        """The half as it was placed, or None if there is no room for it."""
        del self._coming[:1]
        for pose, reach_px in _poses(wanted):
            for x, y in self._free_places(pose, reach_px):
                footprint = Footprint.of(replace(pose, x=x, y=y))
                if self._is_sound(footprint):
                    self._placed.append(footprint)
                    self._taken |= footprint.painted
                    return footprint.half
        return None

    def _free_places(self, pose: Half, reach_px: int) -> list[tuple[int, int]]:
        """The best places within reach for its cut: near, off faces, and out of the way of halves to come."""
        stamp, whole = compose.stamp(pose, BLEED), compose.stamp(pose, pose.depth)
        left, top, right, bottom = whole.image.getchannel("A").getbbox() or (0, 0, 0, 0)
        across = range(max(-reach_px, -whole.left - left), min(reach_px, CARD - whole.left - right) + 1)
        down = range(max(-reach_px, -whole.top - top), min(reach_px, CARD - whole.top - bottom) + 1)
        if not across or not down:
            return []
        shape = (np.asarray(stamp.image)[..., 3] >= 128).astype(np.float32)

        def overlaps(weights: NDArray[np.generic]) -> NDArray[np.float32]:
            x, y = CARD + stamp.left + across[0], CARD + stamp.top + down[0]
            window = np.pad(weights, CARD)[
                y : y + len(down) + len(shape) - 1, x : x + len(across) + shape.shape[1] - 1
            ]
            return np.asarray(cv2.matchTemplate(window.astype(np.float32), shape, cv2.TM_CCORR), np.float32)

        intrusion = _INTRUSION_COST / (shape.sum() + 1) * np.any(self._coming, axis=0)
        costs = np.hypot(*np.meshgrid(across, down)) + overlaps(
            intrusion + _COST_PER_FACE_PIXEL * self._faces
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
            (self._backdrop and any(card_faults.contrast_faults(0, footprint, self._backdrop)))
            or any(any(card_faults.gap_faults(0, footprint, other, "")) for other in self._placed)
            or any(any(card_faults.gap_faults(0, other, footprint, "")) for other in self._placed)
            or any(card_faults.size_faults(0, footprint))
        )


def shortest_length(item: Item) -> int:
    """At which its half is not too thin."""
    cover = item.ink_share * item.depth_per_length
    return math.ceil(math.sqrt(1.08 * card_faults.MIN_AREA / max(cover, 0.001)))


def _poses(wanted: Half) -> Iterator[tuple[Half, int]]:
    """Best first, each with how far it may move."""
    longest = math.floor(wanted.item.longest)
    shortest = min(longest, shortest_length(wanted.item))
    tries = (
        (max(shortest, round(min(longest, wanted.length) * share)), reach_px) for share, reach_px in _TRIES
    )
    for length, reach_px in dict.fromkeys(tries):
        yield replace(wanted, length=length), reach_px
    for turn in _LAST_TURNS:
        yield replace(wanted, length=shortest, angle=(wanted.angle + turn) % 360), CARD

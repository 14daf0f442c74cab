"""Makes a built pack's cards smaller, for a board that is short of flash. It needs no art tools."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from host_tools.packing import deck_pack
from host_tools.packing.colours import EYE_WEIGHTS, best_shades, from_rgb565, squared_distances, to_rgb565
from host_tools.packing.container import Pack, deflated
from host_tools.packing.quantise import CARD_COLOURS, cut_lines, flat_colours, join_runs

_FEWEST_PATCHES = 4


@dataclass(frozen=True)
class _Step:
    most_flats: int
    tones: int
    furthest: int
    """How many levels off a soft edge's pixel may be, to join its neighbour's run."""
    speck_px: int = 0
    """The size of a filter that wipes out grain, and fine lines with it."""


# The first steps only harden soft edges. The last are for grainy art, which those barely shrink.
_STEPS = (
    _Step(most_flats=64, tones=12, furthest=28),
    _Step(most_flats=48, tones=6, furthest=40),
    _Step(most_flats=36, tones=3, furthest=64),
    _Step(most_flats=20, tones=4, furthest=110),
    _Step(most_flats=10, tones=6, furthest=110, speck_px=3),
)
STEPS = range(1, len(_STEPS) + 1)


def coarser(pack: Pack, step: int) -> Pack:
    """The same deck, identity included, with rougher cards. Give each step the original pack."""
    entries = dict(pack.entries)
    for name, card in pack.entries.items():
        if name.startswith("card/"):
            _, size, number = name.split("/")
            halves = pack.entries[f"halves/{size}/{0 if number == deck_pack.LESSON else number}"]
            cuts = cut_lines(deck_pack.decode_halves(halves), int(size))
            rougher = _coarser_card(deck_pack.decode_card(card), cuts, _STEPS[STEPS.index(step)])
            entries[name] = min(card, rougher, key=lambda entry: len(deflated(entry)))
    return Pack(pack.identity, entries)


def _coarser_card(card: Image.Image, cuts: NDArray[np.bool_], step: _Step) -> bytes:
    if step.speck_px:
        card = Image.composite(
            card, card.filter(ImageFilter.MedianFilter(step.speck_px)), Image.fromarray(cuts)
        )
    flats = flat_colours(card, _FEWEST_PATCHES, step.most_flats)
    distinct, places, counts = np.unique(to_rgb565(np.asarray(card)), return_inverse=True, return_counts=True)
    colours = from_rgb565(distinct)
    errors = squared_distances(colours, from_rgb565(flats)).min(axis=1)
    candidates = np.argsort(-counts * errors, kind="stable")[:CARD_COLOURS]
    palette = np.concatenate(
        [flats, distinct[list(islice(best_shades(colours, counts, errors, candidates), step.tones))]]
    )
    distances = np.sqrt(squared_distances(colours, from_rgb565(palette)) / EYE_WEIGHTS.sum())
    return deck_pack.encode_card(
        palette, join_runs(distances, places.reshape(cuts.shape), cuts, step.furthest)
    )

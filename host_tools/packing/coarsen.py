"""Makes a built pack's cards smaller, for a board that is short of flash. It needs no art tools."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from host_tools.packing import deck_pack
from host_tools.packing.container import Pack, deflated
from host_tools.packing.quantise import Quality, cut_lines, flat_colours, quantise

_FEWEST_PATCHES = 4


@dataclass(frozen=True)
class _Step:
    most_flats: int
    quality: Quality
    speck_px: int = 0
    """The size of a filter that wipes out grain, and fine lines with it."""


# The first steps only harden soft edges. The last are for grainy art, which those barely shrink.
_STEPS = (
    _Step(96, Quality(tones=24, slack=12)),
    _Step(64, Quality(tones=10, slack=24)),
    _Step(40, Quality(tones=4, slack=39)),
    _Step(20, Quality(tones=4, slack=90)),
    _Step(10, Quality(tones=6, slack=90), speck_px=3),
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
    return deck_pack.encode_card(*quantise(card, flats, cuts, step.quality))

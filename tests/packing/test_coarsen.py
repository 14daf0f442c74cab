"""Rougher cards for a board that is short of flash."""

import subprocess
import sys

import numpy as np
import pytest

from host_tools.packing import coarsen, container, deck_pack
from host_tools.packing.colours import to_rgb565

CARD = "card/240/0"


@pytest.fixture(scope="module")
def pack():
    """The standard deck, with few enough cards to be quick."""
    whole = deck_pack.device_pack(None, 240)
    kept = (CARD, "card/240/lesson")
    return container.Pack(
        whole.identity,
        {name: data for name, data in whole.entries.items() if name in kept or "card/" not in name},
    )


def card_bytes(pack):
    return len(container.deflated(pack.entries[CARD]))


def test_each_step_is_smaller_and_is_still_the_same_deck(pack):
    steps = [coarsen.coarser(pack, step) for step in coarsen.STEPS]
    sizes = [card_bytes(each) for each in (pack, *steps)]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[-1] < 0.8 * sizes[0]
    original = np.asarray(deck_pack.decode_card(pack.entries[CARD]), int)
    for rougher in steps:
        changed = {name for name in pack.entries if rougher.entries[name] != pack.entries[name]}
        assert rougher.identity == pack.identity
        assert changed <= {CARD, "card/240/lesson"}
        assert np.abs(original - deck_pack.decode_card(rougher.entries[CARD])).mean() < 10


def test_the_last_step_halves_a_grainy_card(pack):
    random = np.random.default_rng(1)
    greys = to_rgb565(np.repeat(np.arange(256)[:, None], 3, axis=1))
    grain = np.asarray(deck_pack.decode_card(pack.entries[CARD]).convert("L")) + random.normal(
        0, 9, (240, 240)
    )
    card = deck_pack.encode_card(greys, grain.clip(0, 255).astype(np.uint8))
    grainy = container.Pack(1, {**pack.entries, CARD: card})
    assert card_bytes(coarsen.coarser(grainy, coarsen.STEPS[-1])) < card_bytes(grainy) / 2


def test_it_needs_no_art_tools():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['resvg_py', 'scipy', 'typst', 'displayio']));"
        "import host_tools.packing.coarsen"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

from types import SimpleNamespace

import pytest

from halfseek.gfx.halves import read_halves
from host_tools.packing import deck_pack


@pytest.fixture(scope="session", params=[204, 240])
def cards(request):
    size = request.param
    entries = deck_pack.read(None, size).pack.entries
    return [
        SimpleNamespace(card_size=size, halves=read_halves(entries[f"halves/{size}/{card}"]))
        for card in range(40)
    ]

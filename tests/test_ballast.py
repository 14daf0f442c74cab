"""The heap's margin, shown by bytes that `boot.py` takes before the game starts."""

import os
from pathlib import Path

import pytest

from host_tools.bench.linked_game import LinkedGame
from host_tools.device.boards import load_board

PLAIN_BYTES = 24_000
WIFI_BYTES = 12_000


@pytest.mark.chip
def test_six_players_reach_the_result_and_the_next_deal():
    """The plain build's margin is thinnest on 1.24.1."""
    is_wifi_build = b"cyw43" in Path(os.environ["MICROPYTHON_UF2"]).read_bytes().lower()
    game = LinkedGame(load_board("picopad"), None, None, WIFI_BYTES if is_wifi_build else PLAIN_BYTES)
    with game.simulator:
        game.start()
        game.play_to_the_next_deal()
        assert not game.chip.crashes
        assert (game.friends[0].app.node.table.round, game.friends[0].app.node.table.referee) == (2, 0)

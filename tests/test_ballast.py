"""The heap's margin, shown by bytes that `boot.py` takes before the game starts."""

import os
from pathlib import Path

import pytest

from halfseek.game.table import OWN_CARD
from host_tools.bench.chip_table import ChipTable
from host_tools.device.boards import load_board

pytestmark = pytest.mark.chip
PLAIN_BYTES = 12_000
WIFI_BYTES = 6_000
OPTIONAL = ("journey", "puzzles")


def is_wifi_build():
    return b"cyw43" in Path(os.environ["MICROPYTHON_UF2"]).read_bytes().lower()


def ballasted():
    """Of the plain builds, 1.24.1 has the least to spare."""
    return ChipTable(load_board("picopad"), None, None, WIFI_BYTES if is_wifi_build() else PLAIN_BYTES)


def play_six(table):
    table.seat_six(OWN_CARD)
    table.play_to_the_next_deal()
    assert not table.chip.crashes
    assert (table.table.round, table.table.referee) == (2, 0)


def test_six_players_reach_the_result_and_the_next_deal():
    table = ballasted()
    with table.simulator:
        table.boot_ms()
        play_six(table)


def test_each_mode_opens_and_then_six_players_still_do():
    """The modes come first, since each leaves its names in the heap."""
    table = ballasted()
    with table.simulator:
        for screen in (*OPTIONAL, "wanted", "free_play", "album", "rulebook"):
            if not (is_wifi_build() and screen in OPTIONAL):
                table.set_scene(f"show({screen!r})")
                for key in ("a", "a", "right", "a"):
                    table.chip.press(key, 34)
        play_six(table)

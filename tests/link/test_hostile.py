"""No bytes from the link can crash or hang a device or grow its heap, even with a valid checksum."""

import subprocess
from pathlib import Path

import pytest

from host_tools.paths import FIRMWARE
from tests.link import fuzz
from tests.link.games import DECK

TABLE = bytes.fromhex((Path(__file__).parent / "samples" / "frames-1.hex").read_text().split()[1])


@pytest.mark.parametrize("first", [0, 100])
def test_hostile_frames_do_no_harm_to_a_follower_a_referee_or_a_lobby(first):
    polls = [fuzz.fuzz(DECK.index, TABLE, seed) for seed in range(first, first + 100)]
    assert min(map(sum, zip(*polls, strict=True))) > 1000, "the frames were not getting through"


def test_on_the_unix_port_they_do_no_harm_and_the_heap_does_not_grow(micropython_program):
    words = [micropython_program, fuzz.__file__, FIRMWARE, "200", "60"]
    given = f"{DECK.index.hex()}\n{TABLE.hex()}"
    result = subprocess.run(words, input=given, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    assert int(result.stdout) < 3000, "bytes between the least and the most in use, over 20,000 frames"

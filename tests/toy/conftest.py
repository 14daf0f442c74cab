import json
import struct
import zlib

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import SAVES_FOLDER
from host_tools.packing import deck_pack
from host_tools.sim.simulator import Simulator
from tests.support.hands import Hands


class Toy(Hands):
    """A child's quick thumbs, on one handheld that has just been switched on."""

    def press(self, *keys):
        super().press(*keys, ms=17)

    def start_game(self, kind="solo"):
        self.press("a")
        self.choose(kind)
        while self.screen != "play":
            self.choose("go")
        self.wait_for(lambda: self.look()["cover"] != "dealing")
        self.wait(200)

    def win_a_card(self):
        while self.look()["cover"]:
            self.press("a")
            self.wait(200)
        return self.take()


def save_file(name, content, serial=1, version=1):
    """A save's path and bytes, made from docs/formats.md and not by the firmware."""
    body = bytes((version, serial)) + content
    return {f"{SAVES_FOLDER}/{name}.{serial & 1}": struct.pack("<I", zlib.crc32(body)) + body}


@pytest.fixture(name="save_file")
def save_file_fixture():
    return save_file


@pytest.fixture(scope="session")
def deck_save():
    """The name of the stock deck's save."""
    return f"deck-{deck_pack.read(None, load_board().card_size).pack.identity:08x}"


@pytest.fixture
def switch_on():
    """Gives a toy at its first tick. It has had its lesson, unless `saved` is None."""
    simulators = []

    def switch_on(board="waveshare-1.3", saved=(), files=(), held=(), **options):
        settings = (
            {} if saved is None else save_file("settings", json.dumps({"taught": 1, **dict(saved)}).encode())
        )
        simulators.append(Simulator([board], files=settings | dict(files), **options))
        toy = Toy(simulators[-1], simulators[-1].devices[0])
        toy.handheld.hold(*held)
        toy.simulator.run_ticks(1)
        return toy

    yield switch_on
    for simulator in simulators:
        simulator.close()

import json
import struct
import zlib

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import SAVES_FOLDER
from host_tools.packing import deck_pack
from host_tools.sim.simulator import Simulator


class Toy:
    """One handheld under CPython, and the few things that a child does with it."""

    def __init__(self, simulator):
        self.simulator = simulator
        self.handheld = simulator.devices[0]
        self.wait = simulator.wait

    @property
    def app(self):
        return self.handheld.app

    @property
    def screen(self):
        return type(self.app.screen).__name__

    def press(self, *keys):
        for key in keys:
            self.handheld.press(key, 17)

    def choose(self, name):
        """Put a menu's cursor on a tile, and press A."""
        self.app.screen.refresh(name)
        assert self.app.screen.chosen_name() == name
        self.press("a")

    def start_game(self, kind="solo"):
        self.press("a")
        self.choose(kind)
        while self.screen != "Play":
            self.choose("go")
        self.simulator.run_until(lambda: self.app.screen._cover is None or self.app.screen._cover[3])
        self.wait(200)

    def win_a_card(self):
        """With the Helped mirror."""
        play = self.app.screen
        while play._cover:
            self.press("a")
            self.wait(200)
        table = self.app.node.table
        card = table.card[play.seat]
        item = table.finds(card)[0]
        play.mirror.rest_on(table.halves(card).index(item), 0)
        self.press("a")
        assert item not in bytes(table.market)
        return item

    def cut_power(self, changes=()):
        """Off and on again, with these files changed meanwhile."""
        self.handheld.power_off()
        for path, content in dict(changes).items():
            self.handheld.write_file(path, content)
        self.handheld.power_on()
        self.simulator.run_ticks(1)

    def saves(self):
        return {path: data for path, data in self.handheld.files().items() if path.startswith(SAVES_FOLDER)}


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
        toy = Toy(simulators[-1])
        toy.handheld.hold(*held)
        toy.simulator.run_ticks(1)
        return toy

    yield switch_on
    for simulator in simulators:
        simulator.close()

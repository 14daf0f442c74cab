"""A game in the simulator that visits every screen, with the keys of each tick and samples of its pixels."""

import zlib
from dataclasses import dataclass, field

import numpy as np

from host_tools.device.boards import KEY_NAMES
from host_tools.sim.simulator import Simulator

SEED = 5
_SAMPLE_TICKS = 16
_COMPARE_TICKS = 96
_SETTLED_TICKS = 12
_VISIBLE_LEVELS = 48


@dataclass
class Recording:
    width: int
    keys: list = field(default_factory=list)
    checksums: dict = field(default_factory=dict)
    pictures: dict = field(default_factory=dict)
    """By tick: the screen's name, and its pixels."""

    def for_the_page(self):
        options = {"seed": SEED, "language": "en"}
        samples = {"samples": list(self.checksums), "compared": list(self.pictures)}
        return {"width": self.width, "options": options, "keys": self.keys, **samples}


def record(board):
    with Simulator([board], seed=SEED, language="en", settings={"languages": ["all"]}) as simulator:
        handheld = simulator.devices[0]
        recording = Recording(handheld.board.width)
        simulator.run_ticks(0)
        shown, shown_ticks = None, 0
        for tick, keys in enumerate(_every_screen(handheld.driver())):
            if lifted := handheld.held.difference(keys):
                handheld.release(*lifted)
            handheld.hold(*keys)
            simulator.run_ticks(1)
            recording.keys.append(sum(1 << KEY_NAMES.index(key) for key in keys))
            seen = handheld.observe()
            page = seen["screen"], tuple(seen["tiles"])
            shown, shown_ticks = page, shown_ticks + 1 if page == shown else 0
            compared = shown_ticks % _COMPARE_TICKS == _SETTLED_TICKS
            if compared or tick % _SAMPLE_TICKS == 0:
                pixels = handheld.screenshot()
                recording.checksums[tick] = zlib.crc32(pixels.convert("RGBA").tobytes())
            if compared:
                recording.pictures[tick] = seen["screen"], pixels
    return recording


def unlike_share(pixels, sharp):
    """The share of the panel where a sharp picture, scaled down, plainly differs from the true pixels."""
    # At half the panel's size, an edge that is soft in one and hard in the other counts for little.
    small = [np.asarray(each.reduce(each.height // 120), int) for each in (pixels, sharp)]
    return (np.abs(small[0] - small[1]).max(axis=2) > _VISIBLE_LEVELS).mean()


def _every_screen(driver):
    def look_round(*keys):
        yield from driver.rest(_SETTLED_TICKS + 2)
        for key in keys:
            yield from driver.tap(key)
            yield from driver.rest(_SETTLED_TICKS + 2)

    def go_home():
        while driver.look()["screen"] != "home":
            yield from driver.rest(24)
            yield from driver.tap("b")

    yield from look_round("a")
    yield from go_home()
    yield from driver.choose("journey")
    yield from look_round("a", "a")
    while driver.look()["screen"] != "party":
        yield from driver.tap("a")  # which is enough, at the first stop
    yield from look_round()
    while driver.look()["screen"] != "wanted":
        yield from driver.tap("a")
    yield from look_round()
    yield from go_home()
    tours = {
        "puzzles": ("a", "a", "right"),
        "together": "",  # a table's look comes of the handheld's own random id
        "pass": "a",
        "free": ("a", "left", "x", "a", "a"),
        "album": ("right", "a"),
        "rules": "aa",
        "settings": "",
    }
    for tile, keys in tours.items():
        yield from driver.choose(tile)
        yield from look_round(*keys)
        yield from go_home()
    yield from driver.choose("solo")
    yield from look_round()
    yield from driver.turn_to("target", 2)
    yield from driver.choose("go")
    while not driver.look().get("can_search"):
        yield ()
    yield from look_round("b", "b")
    while driver.look()["screen"] == "play":
        yield from driver.step_towards_win()
    yield from look_round("b")
    yield from driver.choose("album")
    yield from look_round()
    yield from driver.choose("monsters")
    yield from look_round()

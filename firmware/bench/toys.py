"""What the mirror puzzles and the toys cost a handheld. This file runs under MicroPython."""

import gc
import json
from time import ticks_diff, ticks_us

from bench_alone import ScriptedStick  # type: ignore[import-not-found]

from halfseek.app import App
from halfseek.hw.device import Device
from halfseek.hw.keys import Y
from halfseek.portable import const
from halfseek.runtime import heap
from halfseek.runtime.boot import open_app

_FRAMES = const(24)
_UPRIGHT_PUZZLE = const(1)
_SLANTED_PUZZLE = const(43)


class ToyBench:
    def __init__(self, app: App) -> None:
        self.app = app
        self.stick = ScriptedStick(app.device.keys)
        self.live_bytes: "dict[str, int]" = {}

    def show(self, name: str, *arguments: object) -> None:
        self.app.show(name, *arguments)
        for _ in range(8):
            self.app.tick()
        gc.collect()
        self.live_bytes[name] = max(self.live_bytes.get(name, 0), gc.mem_alloc())

    def frames(self, push_x: int, turning: bool) -> "dict[str, float]":
        """The ticks that draw, while the mirror slides and perhaps turns at every fourth."""
        app = self.app
        stick = self.stick
        times_us = [0] * _FRAMES
        frame = tick = most_bytes = 0
        for _ in range(2):  # as the loop does, after a change of screen
            heap.tidy(False)
        while frame < _FRAMES:
            tick += 1
            stick.push_x = push_x
            stick.down = Y if turning and not tick % 4 else 0
            before = gc.mem_alloc()
            start_us = ticks_us()
            app.tick()
            if app.drew:
                times_us[frame] = ticks_diff(ticks_us(), start_us)
                frame += 1
            if tick > 1:  # the first push may fetch a picture
                most_bytes = max(most_bytes, gc.mem_alloc() - before)
        stick.push_x = stick.down = 0
        times_us.sort()
        return {
            "median_ms": times_us[_FRAMES // 2] / 1000,
            "worst_ms": times_us[-1] / 1000,
            "bytes": most_bytes,
        }


def measure() -> None:
    device = Device()
    device.open_controls()
    app = open_app(device)
    app.start()
    bench = ToyBench(app)
    figures: "dict[str, object]" = {"live_bytes": bench.live_bytes}
    bench.show("puzzles")
    bench.show("puzzle", _UPRIGHT_PUZZLE)
    figures["puzzle_upright"] = bench.frames(-16, False)
    bench.show("puzzle", _SLANTED_PUZZLE)
    app.screen.mirror.place(135, -44)
    figures["puzzle_slanted"] = bench.frames(-16, False)
    figures["puzzle_turning"] = bench.frames(0, True)
    size = app.scene.store.card_size
    bench.show("album")
    bench.show("shadow", 0)
    monster = __import__("halfseek.ui.monsters", None, None, ("Monster",)).Monster
    bench.show("free_play", monster(0, size, size // 4, size // 2, 180))
    figures["big_mirror"] = bench.frames(4, True)
    print("figures", json.dumps(figures))

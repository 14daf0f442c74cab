"""The measurements that a handheld can make of itself. This file runs under MicroPython.

`measure` plays the installed game with a scripted stick and no link, and prints one line of JSON.
"""

import gc
import json
import sys
from time import ticks_diff, ticks_us

import framebuf

from halfseek.app import App
from halfseek.game.table import FULL_TARGET, OWN_CARD, PLAYING, SLIDE
from halfseek.hw.device import Device
from halfseek.hw.keys import Y
from halfseek.link import local
from halfseek.portable import const
from halfseek.runtime import heap
from halfseek.runtime.boot import open_app
from halfseek.runtime.loop import Loop

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_STRIP_ROWS = const(8)
_CARDS_TRIED = const(2)


class ScriptedStick:
    """Stands where an analogue stick would, so the keys' own code still runs."""

    push_x = push_y = down = 0

    def __init__(self, keys: "Any") -> None:
        self._keys = keys
        keys._read_lean = self._read_lean

    def _read_lean(self, down: int) -> int:
        self._keys.push_x = self.push_x
        self._keys.push_y = self.push_y
        return self.down


def milliseconds(work: "Callable[[], object]") -> float:
    gc.collect()
    heap.fill_holes()  # as the loop does
    start = ticks_us()
    work()
    return ticks_diff(ticks_us(), start) / 1000


class Bench:
    def __init__(self, app: App) -> None:
        self.app = app
        self.loop = Loop(app)
        app.node.leave()
        app.node.network.ports = ()
        app.power.wake()
        self.stick = ScriptedStick(app.device.keys)
        local.start(app.node, OWN_CARD, 0, [local.Player(0, 0, 0, FULL_TARGET, SLIDE)])
        app.show("play")
        app.node.table.countdown = 1  # nobody is watching the deal
        app.node.table.events.clear()
        while app.node.table.phase != PLAYING:
            self.run(1)
        self.run(8)

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.loop.turn()

    def full_frame_ms(self) -> float:
        """The slowest of three angles of the mirror."""
        screen: Any = self.app.screen
        slowest = 0.0
        for angle in (180, 225, 270):
            screen.mirror.set_free(screen.size // 2, screen.size // 2, angle)
            screen.changed = True
            self.run(1)
            self.app.scene.renderer.soil_all()
            slowest = max(slowest, milliseconds(self.app.scene.renderer.draw))
        return slowest

    def frame_alloc_bytes(self) -> int:
        """The most in any tick while the mirror slides and turns through a half circle."""
        most = 0
        stick = self.stick
        for tick in range(36):
            stick.push_x = 16 if tick < 18 else -16
            stick.push_y = -8
            stick.down = 0 if tick % 3 else Y
            before = gc.mem_alloc()
            self.app.tick()
            most = max(most, gc.mem_alloc() - before)
        stick.push_x = stick.push_y = stick.down = 0
        return most

    def card_change_ms(self) -> float:
        """The slowest of the cards that take the most flash, with the game's loop running."""
        app = self.app
        table = app.node.table
        store = app.scene.store

        def stored_bytes(card: int) -> int:
            store.deck.find("card/%d/%d" % (store.card_size, card))
            return store.deck.stored_bytes

        slowest = 0.0
        for card in sorted(range(table.deck[1]), key=stored_bytes)[-_CARDS_TRIED:]:
            table.card[0] = card
            table.changed()
            slowest = max(slowest, milliseconds(app.tick))
            self.run(2)
        return slowest

    def wire_ms(self) -> float:
        """A frame of pixels that are already made, in one transfer for each 57,600 bytes."""
        panel = self.app.device.panel
        memory = memoryview(self.app.scene.store.memory)

        def send() -> None:
            left = 2 * panel.width * panel.height
            while left:
                size = min(left, 57_600)
                panel.send(memory, size)
                left -= size
            panel.finish()

        panel.open_window(0, 0, panel.width, panel.height)
        return milliseconds(send)

    def baseline_ms(self) -> float:
        """The usual way. It goes in strips, for a whole RGB565 frame does not fit beside its source."""
        panel = self.app.device.panel
        memory = memoryview(self.app.scene.store.memory)
        pixels = memory[: 2 * panel.width * _STRIP_ROWS]
        strip = framebuf.FrameBuffer(pixels, panel.width, _STRIP_ROWS, framebuf.RGB565)
        source = framebuf.FrameBuffer(memory[len(pixels) :], panel.width, _STRIP_ROWS, framebuf.GS8)
        palette = framebuf.FrameBuffer(memory[-512:], 256, 1, framebuf.RGB565)

        def draw() -> None:
            for _ in range(panel.height // _STRIP_ROWS):
                strip.blit(source, 0, 0, -1, palette)
                panel.spi.write(pixels)
            panel.finish()

        panel.open_window(0, 0, panel.width, panel.height)
        return milliseconds(draw)


def measure(app: "App | None") -> None:
    """Take over a game that has been running, or start one."""
    if not app:
        device = Device()
        device.open_controls()
        app = open_app(device)
        app.start()
        heap.settle()
    bench = Bench(app)
    names = ("full_frame_ms", "frame_alloc_bytes", "card_change_ms", "wire_ms", "baseline_ms")
    figures = {name: getattr(bench, name)() for name in names}
    figures["build"] = sys.version.partition("; ")[2]
    print("figures", json.dumps(figures))

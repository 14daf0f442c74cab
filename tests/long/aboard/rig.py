"""Fingers on the stand-in pins, a call at each end of a tick, and a panel that is only memory."""

import json
import sys

from driver.menus import WAYS
from driver.play import Driver

from halfseek import app as program
from halfseek.hw.device import DATA, Device
from halfseek.hw.panel import Panel
from halfseek.runtime import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KEYS = {name: 1 << bit for bit, name in enumerate(["up", "down", "left", "right", "a", "b", "x", "y"])}
A, B = KEYS["a"], KEYS["b"]

_core = sys.modules["standins.core"].core
_signals = sys.modules["standins.signals"]
_BOUNCE_US = (300, 700, 1500, 2600)
_STICK_REST_MV = 1690
_STICK_TRAVEL_MV = 1600


class Rig:
    """A subclass moves its fingers in `before_tick`, and may look at the result in `after_tick`."""

    app: "Any"

    def __init__(self) -> None:
        self.held = self.presses = 0
        self.bounce = self.drew = False
        self.lean_percent = 100
        self.glass: bytearray | None = None
        """If it is given a buffer, the panel's pixels are kept there."""
        with open(DATA + "device.json") as file:
            self.options = json.load(file)["trial"]
        self.driver = Driver(self.look, self._halves_of, lambda: WAYS[self.below(4)], tap_ticks=1)
        self._state = (self.options["seed"] * 7919 + _core.serial + _core.now_us) % 2147483646 + 1
        self._row_at = self._row_bytes = 0

    def before_tick(self) -> None:
        raise NotImplementedError

    def after_tick(self) -> None:
        pass

    def run(self) -> None:
        """Start the firmware, as `main.py` does."""
        open_controls = Device.open_controls

        def open_controls_and_probe(device):
            open_controls(device)
            device.probe = self._probe

        Device.open_controls = open_controls_and_probe
        Panel.open_window = self._open_window
        Panel.send = self._send
        # As on a chip, so that code which outlives its screen fails here too.
        heap.dismantle = lambda module: module.__dict__.clear()
        program.run()

    def look(self):
        return self.app.observe()

    def keys_of(self, move):
        """A move of the driver's, as a mask of keys for each tick."""
        for names in move:
            yield sum(KEYS[name] for name in names)

    def _halves_of(self, card):
        return self.app.scene.store.halves  # the driver asks only about the card on show

    def below(self, limit: int) -> int:
        """A seeded random number. It differs from handheld to handheld, and from boot to boot."""
        self._state = self._state * 48271 % 2147483647
        return (self._state >> 4) % limit

    def hold(self, keys: int, delay_us: int = 0) -> None:
        """Have just these keys down."""
        changed = keys ^ self.held
        if not changed:
            return
        self.held = keys
        board = self.app.device.board
        time_us = _core.now_us + delay_us
        for bit, pin in enumerate(board.KEYS):
            if changed >> bit & 1:
                down = keys >> bit & 1
                self.presses += down
                if pin is None:
                    self._lean(board.STICK, 1 - bit // 2, keys >> (bit & 2), time_us)
                    continue
                _core.receive((_signals.SWITCH, time_us, pin, down, 0, b""))
                for count, later_us in enumerate(_BOUNCE_US if self.bounce else ()):
                    _core.receive((_signals.SWITCH, time_us + later_us, pin, down == count % 2, 0, b""))
        _core.advance(0)

    def _lean(self, stick: "tuple[int, ...]", axis: int, pair: int, time_us: int) -> None:
        lean_mv = ((pair >> 1 & 1) - (pair & 1)) * _STICK_TRAVEL_MV * self.lean_percent // 100
        _core.receive(
            (_signals.VOLTAGE, time_us, stick[axis], _STICK_REST_MV + lean_mv * stick[axis + 2], 0, b"")
        )

    def _probe(self, level: int) -> None:
        self.app = program.current
        if not self.app:
            return  # the first traceback is the one that matters
        if level:
            self.drew = False
            self.before_tick()
        else:
            self.after_tick()

    def _open_window(self, left: int, top: int, right: int, bottom: int) -> None:
        self.drew = True
        if self.glass:
            self._row_at = 2 * (top * self.app.scene.width + left)
            self._row_bytes = 2 * (right - left)

    def _send(self, pixels: memoryview, size: int) -> None:
        if self.glass:
            glass = memoryview(self.glass)
            at, pitch = self._row_at, 2 * self.app.scene.width
            count, pitch = (size, size) if self._row_bytes == pitch else (self._row_bytes, pitch)
            for start in range(0, size, count):
                glass[at : at + count] = pixels[start : start + count]
                at += pitch
            self._row_at = at

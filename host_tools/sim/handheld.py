"""A whole handheld, as a player meets it: keys, a screen, a buzzer and a battery."""

import functools
import random
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from halfseek.gfx.halves import Half, read_halves
from host_tools.device.boards import KEY_NAMES, Board
from host_tools.device.install import DECK_PACK
from host_tools.device.wiring import pin_uses
from host_tools.errors import UserError
from host_tools.packing import container
from host_tools.sim.device import Device
from host_tools.sim.display import Display
from host_tools.sim.driver.menus import WAYS
from host_tools.sim.driver.play import Driver
from host_tools.sim.faults import SimulationError
from host_tools.sim.panel import Pixels
from host_tools.sim.room import Room
from host_tools.sim.runtimes import Files, StartRuntime
from host_tools.sim.runtimes.cpython import CPythonRuntime
from host_tools.sim.runtimes.unix import UnixRuntime
from host_tools.sim.standins import signals

PRESS_MS = 83
"""How long a plain press holds its key: five ticks."""
RELEASE_MS = 50
"""How long a key stays up after a press, so that two presses in a row are two."""

_TOUCH_TICKS = 8  # enough for the cursor to cross any menu
_DRAG_TICKS = 1
_LOG_LENGTH = 100_000
_SUPPLY_MV = 3300
_STICK_REST_MV = 1690  # no real stick rests exactly half way
_BOUNCE_US = (300, 700, 1500, 2600)
_LONGEST_TICK_US = 500_000
_LONGEST_MOVE_TICKS = 3600


class Tone(NamedTuple):
    """The buzzer changed. It is silent when `duty` is 0 and loudest at 0.5."""

    time_us: float
    hz: int
    duty: float


class Tick(NamedTuple):
    """The probe pin's two edges, and when the latest byte so far reached the panel."""

    start_us: float
    end_us: float
    last_byte_us: float


def free_pin(board: Board) -> int:
    """A pin for the probe, which the wiring file does not use."""
    used = {pin for pin, _ in pin_uses(board.settings)}
    # The RP2040's list leaves out SPI's default MISO pins and those of a Pico W's radio.
    choices = (28, 27, 22, *range(7, -1, -1), *range(9, 16)) if board.chip == "rp2040" else range(4, 22)
    return next(pin for pin in choices if pin not in used)


class Handheld(Device):
    def __init__(
        self, simulator: Room, number: int, board: Board, files: Files, start_runtime: StartRuntime
    ) -> None:
        uart_pins = board.uart[1:] if board.uart else None
        serial = 0x1000 * number + 0xA1
        super().__init__(simulator, f"handheld {number}", serial, board.chip, uart_pins, files, start_runtime)
        self.number = number
        self.board = board
        self.probe_pin = free_pin(board)
        self.display = Display(board, simulator.lenient_panel)
        self.bridge: Device | None = None
        self.bounce = False
        """Whether its keys chatter for a few milliseconds, as real contacts do."""
        self.held: set[str] = set()
        self.ticks = 0
        """Rising edges of the probe pin since it last booted."""
        self.all_ticks = 0
        self.tick_start_us = 0.0
        self.tick_log: deque[Tick] = deque(maxlen=_LOG_LENGTH)
        self.tones: deque[Tone] = deque(maxlen=_LOG_LENGTH)
        self.stick = (0.0, 0.0)
        self._battery_mv = 4000
        self._in_tick = False

    @property
    def app(self) -> Any:  # noqa: ANN401
        """The firmware's live `App`, under CPython."""
        return self.modules["halfseek.app"].current

    def observe(self) -> dict[str, Any]:
        """What the screen shows, in plain values: `docs/simulator.md` lists them."""
        if self.running and not self.ticks:
            self._simulator.run_ticks(0, self)
        if not self.running:
            return {"screen": "off", "tiles": [], "chosen": None}
        if isinstance(self.runtime, CPythonRuntime):
            app = getattr(self.modules.get("halfseek.app"), "current", None)
            seen = app and app.observe()
        elif isinstance(self.runtime, UnixRuntime):
            seen = self.runtime.evaluate("(app := modules['halfseek.app'].current) and app.observe()")
        else:
            raise SimulationError("The emulated chip cannot be observed. Use another runtime, or a script.")
        return dict(seen or {"screen": "trouble", "tiles": [], "chosen": None})

    def choose(self, tile: str) -> None:
        """Steer to a tile with the keys, and press A."""
        seen = self.observe()
        if tile not in seen["tiles"]:
            raise SimulationError(f"The screen {seen['screen']} has no tile {tile!r}, only {seen['tiles']}.")
        self.perform(self.driver().choose(tile))

    def driver(self, pause_ticks: int = 0) -> Driver:
        """The moves of a player who holds this handheld, for `perform`."""
        halves_of = functools.cache(self._halves_by_card)
        any_way = functools.partial(random.Random(self.number).choice, WAYS)
        return Driver(self.observe, lambda card: halves_of()[card], any_way, pause_ticks=pause_ticks)

    def perform(self, move: Iterable[Sequence[str]]) -> None:
        """Hold each set of keys for a tick, then let go."""
        for ticks, keys in enumerate(move):
            if ticks > _LONGEST_MOVE_TICKS:
                raise SimulationError(f"A move on {self.name} did not end. It shows {self.observe()}.")
            if lifted := self.held.difference(keys):
                self.release(*sorted(lifted))
            self.hold(*keys)
            self._simulator.run_ticks(1, self)
        self.release()

    def press(self, key: str, ms: float = PRESS_MS) -> None:
        """Hold a key for a while, let it go, and leave it up for a moment."""
        self._simulator.run_ticks(0, self)
        self.hold(key)
        self._simulator.wait(ms)
        self.release(key)
        self._simulator.wait(RELEASE_MS)

    def hold(self, *keys: str) -> None:
        for key in keys:
            self._set_key(key, True)

    def release(self, *keys: str) -> None:
        """Let go of these keys, or of all."""
        for key in keys or sorted(self.held):
            self._set_key(key, False)

    def touch(self, x: int, y: int) -> None:
        """Put a finger on the panel, and let a few ticks pass. So do `drag` and `lift`."""
        self._point("touch", x, y)

    def drag(self, x: int, y: int) -> None:
        self._point("drag", x, y)

    def lift(self) -> None:
        self._point("lift", 0, 0)

    def feel(self, deed: str, x: int, y: int) -> None:
        """One of those three, by name, with no time passing."""
        if self.runtime and not self.can_be_touched:
            raise UserError("The emulated chip has only a handheld's files, and no pointer. Use the keys.")
        self.deliver(signals.FINGER, self._simulator.now_us, int(x), int(y), deed.encode())

    @property
    def can_be_touched(self) -> bool:
        return isinstance(self.runtime, CPythonRuntime | UnixRuntime)

    def tilt(self, right: float, down: float) -> None:
        """Push an analogue stick, from -1 to 1 each way."""
        assert self.board.stick, f"the {self.board.name} has no analogue stick"
        self.stick = (right, down)
        for pin, sign, push in zip(self.board.stick[:2], self.board.stick[2:], self.stick, strict=True):
            travel_mv = _SUPPLY_MV - _STICK_REST_MV if push * sign > 0 else _STICK_REST_MV
            self._set_input(signals.VOLTAGE, pin, round(_STICK_REST_MV + push * sign * travel_mv))

    def set_battery(self, millivolts: int) -> None:
        assert self.board.battery, f"the {self.board.name} cannot measure its battery"
        self._battery_mv = millivolts
        pin, divider, diode_mv, _ = self.board.battery
        self._set_input(signals.VOLTAGE, pin, max(millivolts - diode_mv, 0) // divider)

    @property
    def plugged(self) -> bool:
        return self.cable.connected if self._simulator.link == "uart" and self.cable else self._radio.in_range

    def plug(self, connected: bool) -> None:
        """Pull the cable that leaves it, or carry it out of the radio's range; or undo that."""
        if self._simulator.link == "uart" and self.cable:
            self.cable.connected = connected
        else:
            self._radio.in_range = connected

    def pixels(self) -> Pixels:
        """The panel's picture after the last whole tick: black if unlit, but never dimmed."""
        if not (self.powered and self.display.backlight):
            return np.zeros((self.board.height, self.board.width, 3), np.uint8)
        half_drawn = self._in_tick and self._simulator.now_us - self.tick_start_us < _LONGEST_TICK_US
        return self.display.panel.picture(frozen=half_drawn and self.running)

    def screenshot(self) -> Image.Image:
        return Image.fromarray(self.pixels())

    def power_on(self, delay_us: int = 0) -> None:
        if not self.powered:
            self.display = Display(self.board, self._simulator.lenient_panel)
        super().power_on(delay_us)
        if self.bridge:
            self.bridge.power_on(delay_us)

    def power_off(self) -> None:
        super().power_off()
        self._sound(self._simulator.now_us, 0, 0)
        if self.bridge:
            self.bridge.power_off()

    def receive(self, kind: int, time_us: float, a: int, b: int, c: float, data: bytes) -> None:
        if kind == signals.DRIVE:
            if a == self.probe_pin:
                self._probe(b == 1, time_us)
            elif a == self.board.buzzer:
                self._sound(time_us, 0, 0)
            else:
                self.display.drive(a, b, time_us)
        elif kind == signals.SPI_WRITE:
            self.display.write(data, time_us, a, c, bool(b))
        elif kind == signals.DMA_DONE:
            self.display.check_dma_source(data)
        elif kind == signals.SPI_SETUP:
            self.display.connect(a, b, int(c))
        elif kind == signals.PWM and a == self.board.buzzer:
            self._sound(time_us, b, c / 65535)
        elif kind == signals.PWM:
            self.display.dim(a, c / 65535)
        else:
            super().receive(kind, time_us, a, b, c, data)

    @property
    def _radio(self) -> Device:
        return self.bridge or self

    def _halves_by_card(self) -> dict[int, list[Half]]:
        entries = container.decode(self.files()[DECK_PACK]).entries
        names = (name for name in entries if name.startswith("halves/"))
        return {int(name.rpartition("/")[2]): read_halves(entries[name]) for name in names}

    def _boot(self, time_us: int) -> None:
        super()._boot(time_us)
        self.ticks, self._in_tick = 0, False
        self.display.let_go()
        self._sound(time_us, 0, 0)
        for key, pin in zip(KEY_NAMES, self.board.keys, strict=True):
            if pin is not None and key in self.held:
                self._set_input(signals.SWITCH, pin, True)
        if self.board.stick:
            self.tilt(*self.stick)
        if self.board.battery:
            self.set_battery(self._battery_mv)

    def _point(self, deed: str, x: int, y: int) -> None:
        self._simulator.run_ticks(0, self)
        self.feel(deed, x, y)
        self._simulator.run_ticks(_DRAG_TICKS if deed == "drag" else _TOUCH_TICKS, self)

    def _set_key(self, key: str, down: bool) -> None:
        pin = self.board.keys[KEY_NAMES.index(key)]
        if down == (key in self.held):
            return
        self.held ^= {key}
        if pin is not None:
            self._set_input(signals.SWITCH, pin, down)
            for count, delay_us in enumerate(_BOUNCE_US if self.bounce else ()):
                self._set_input(signals.SWITCH, pin, down == count % 2, delay_us)
        elif self.board.stick:
            held = self.held
            self.tilt(("right" in held) - ("left" in held), ("down" in held) - ("up" in held))

    def _set_input(self, kind: int, pin: int, value: int, delay_us: int = 0) -> None:
        self.deliver(kind, self._simulator.now_us + delay_us, pin, value)

    def _probe(self, high: bool, time_us: float) -> None:
        if high and not self._in_tick:
            self.ticks += 1
            self.all_ticks += 1
            self.tick_start_us = time_us
            self.display.panel.freeze()
        elif self._in_tick and not high:
            self.tick_log.append(Tick(self.tick_start_us, time_us, self.display.last_byte_us))
        self._in_tick = high

    def _sound(self, time_us: float, hz: int, duty: float) -> None:
        now = (hz, duty) if hz and duty else (0, 0.0)
        if now != (self.tones[-1][1:] if self.tones else (0, 0.0)):
            self.tones.append(Tone(time_us, *now))

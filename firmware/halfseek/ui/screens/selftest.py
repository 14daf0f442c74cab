"""The self-test: one page that shows what is wrong with a new build, and which setting mends it.

`run` is the entry point. It needs no pack, and it starts with the panel's clock slowed, so that it
still shows when the packs or the wires are the fault. Its findings also go to the console, a line
of JSON at each change, for `halfseek doctor`.
"""

import gc
import json
from time import sleep_ms, ticks_diff, ticks_ms

from halfseek.game.table import BEAT_MS
from halfseek.gfx.scene import HEIGHT, Scene, rgb
from halfseek.gfx.store import Store
from halfseek.hw import link
from halfseek.hw.keys import A, Y
from halfseek.link import frames
from halfseek.link.network import BRIDGE, RING, SILENCE_BEATS, Network
from halfseek.portable import const
from halfseek.ui.colours import DUSK, LEAF, SUN, WHITE
from halfseek.ui.plain_text import write

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.gfx.renderer import Kernels
    from halfseek.hw.device import Device

_SAFE_HZ = const(24_000_000)
_TICK_MS = const(17)
_HOLD_TICKS = const(60)
_FRAMES_A_TICK = const(4)
_LOUDEST = const(3)
_BLACK = const(0)
_SHELF_BYTES = const(32 * 1024)
_STRIPS_BYTES = const(8 * 1024)
_LINE = const(13)
_KEY_NAMES = const(("up", "down", "left", "right", "a", "b", "x", "y"))
_KEY_NOTES = const(b"cdefgabC")
_BARS = const((("red", 0xFF0000), ("green", 0x00FF00), ("blue", 0x0000FF), ("white", 0xFFFFFF)))
_ADVICE = const(
    (
        "red is blue: MADCTL +/- 8",
        "white is black: flip INVERT",
        "border cut off: OFFSET",
        "turned, mirrored: MADCTL",
        "speckles: flash SPI_MHZ=24",
    )
)


class SelfTest:
    def __init__(self, device: "Device", kernels: "Kernels") -> None:
        self._device = device
        strips = memoryview(bytearray(_STRIPS_BYTES))
        self._scene = Scene(device.panel, kernels, Store(_SHELF_BYTES, card_size=0, strips=strips))
        board = device.board
        self._game_hz: int = device.options.get("spi_hz", board.SPI_HZ)
        self._network = Network(link.device_id(), link.open_ports(board.CHIP, board.UART))
        self._hello = frames.blank(frames.HELLO, frames.SHORTEST, link.device_id())
        self._beat_ms = ticks_ms()
        self._seen = self._held_ticks = 0
        self._slow = False
        self._shown: object = None
        self._findings: "dict[str, Any]" = {
            "version": 1,
            "game_spi_hz": self._real_spi_hz(),
            "battery_margin_mv": device.battery_margin_mv(),
            "link": self._link_in_words(),
            "keys": [],
            "frame_ms": 0,
        }

    def start(self) -> None:
        device = self._device
        device.buzzer.volume = _LOUDEST
        self._change_speed()
        device.panel.light(100)
        device.buzzer.play(b"c4e4g4C8")

    def tick(self) -> None:
        device = self._device
        keys = device.keys
        was_held = keys.held
        keys.scan()
        device.buzzer.tick()
        for index in range(len(_KEY_NAMES)):
            if keys.pressed >> index & 1:
                device.buzzer.play(_KEY_NOTES[index : index + 1] + b"4")
        self._seen |= was_held & ~keys.held  # a key that is stuck down has not passed
        self._note("keys", [name for index, name in enumerate(_KEY_NAMES) if self._seen >> index & 1])
        self._serve_link()
        self._held_ticks = self._held_ticks + 1 if keys.held in (A, Y) else 0
        if self._held_ticks == _HOLD_TICKS:
            if keys.held == Y:
                device.restart()
            self._change_speed()
        state = (keys.held, keys.push_x, keys.push_y, self._findings["link"])
        if state != self._shown:
            self._shown = state
            self._describe()
            self._scene.renderer.draw()

    def _note(self, name: str, value: object) -> None:
        if self._findings.get(name) != value:
            self._findings[name] = value
            print("selftest", json.dumps(self._findings))

    def _real_spi_hz(self) -> int:
        # The bus rounds a rate down in silence, and only its description gives the result.
        return int(repr(self._device.panel.spi).split("baudrate=")[1].split(",")[0])

    def _change_speed(self) -> None:
        """Go from the safe rate to the game's, or back, and time a whole frame."""
        self._slow = not self._slow
        panel = self._device.panel
        renderer = self._scene.renderer
        findings = self._findings
        panel.set_rate(min(self._game_hz, _SAFE_HZ) if self._slow else self._game_hz)
        panel.wake()  # at the other rate it may have misheard its settings
        gc.collect()
        findings["free_heap"] = gc.mem_free()
        findings["spi_hz"] = self._real_spi_hz()
        self._describe()
        renderer.soil_all()
        started_ms = ticks_ms()
        renderer.draw()
        findings["frame_ms"] = ticks_diff(ticks_ms(), started_ms)
        print("selftest", json.dumps(findings))
        self._shown = None

    def _serve_link(self) -> None:
        network = self._network
        now_ms: Any = ticks_ms()
        for port in network.ports:
            for _ in range(_FRAMES_A_TICK):
                if frame := port.receive(now_ms):
                    network.pass_on(port, frame, now_ms)
        if ticks_diff(now_ms, self._beat_ms) >= BEAT_MS:
            self._beat_ms = now_ms
            network.beat()
            network.send(self._hello, now_ms)
            self._note("link", self._link_in_words())

    def _link_in_words(self) -> str:
        network = self._network
        if not network.ports:
            return "no port"
        if network.cable == RING:
            return "ring closed" if network.unproven < SILENCE_BEATS else "open ring"
        if network.cable == BRIDGE or not network.ports[-1].wired:
            way = "bridge" if network.cable else "radio"
            return way + (", others heard" if network.solitude < SILENCE_BEATS else ", alone")
        return "nothing heard"

    def _describe(self) -> None:
        scene = self._scene
        findings = self._findings
        middle = scene.width // 2
        scene.clear()
        self._describe_card()
        write(scene, "hold A: speed  hold Y: play", middle, 229, WHITE)
        self._describe_keys(142)
        lines = (
            "SPI %.1f MHz, game %.1f" % (findings["spi_hz"] / 1e6, findings["game_spi_hz"] / 1e6),
            "frame %d ms, heap %d KB" % (findings["frame_ms"], findings["free_heap"] // 1000),
            "link: " + findings["link"],
        )
        for row, line in enumerate(lines):
            write(scene, line, middle, 184 + _LINE * row, SUN)

    def _describe_card(self) -> None:
        scene = self._scene
        width = scene.width
        scene.fill(0, 0, width, HEIGHT, WHITE)
        scene.fill(1, 1, width - 2, HEIGHT - 2, _BLACK)
        scene.fill(1, 1, 12, 12, WHITE)
        write(scene, "top left", 50, 9, WHITE)
        bar = (width - 8) // len(_BARS)
        for index, (name, colour) in enumerate(_BARS):
            x = 4 + bar * index
            scene.fill(x, 19, bar, 30, rgb(colour))
            write(scene, name, x + bar // 2, 34, _BLACK if colour & 0xFF00 else WHITE)
        for row, line in enumerate(_ADVICE):
            write(scene, line, width // 2, 61 + _LINE * row, WHITE)

    def _describe_keys(self, y: int) -> None:
        """Grey until it has been pressed, yellow while it is down, and green after."""
        scene = self._scene
        keys = self._device.keys
        left = scene.width // 2 - 120
        for index, name in enumerate(_KEY_NAMES):
            colour = SUN if keys.held >> index & 1 else LEAF if self._seen >> index & 1 else DUSK
            x = left + 6 + 47 * (index & 3)
            top = y - 16 + 24 * (index >> 2)
            scene.fill(x, top, 44, 21, colour)
            write(scene, name, x + 23, top + 10, WHITE if colour == DUSK else _BLACK)
        # The stick's lean, as a dot in a square.
        scene.fill(left + 195, y - 13, 39, 39, DUSK)
        scene.fill(left + 212 + keys.push_x, y + 4 + keys.push_y, 5, 5, SUN)


def run(device: "Device", kernels: "Kernels") -> None:
    test = SelfTest(device, kernels)
    test.start()
    while True:
        device.probe(1)
        test.tick()
        device.probe(0)
        sleep_ms(_TICK_MS)

"""The bench on the emulated chip, which referees a ring of six. The other five run under CPython.

One boot gives every figure. The timings come first, with the installed firmware untouched and seen
only from its pins. Then Ctrl-C stops it for a moment, and `firmware/bench/` takes over from the REPL.
"""

import json
import math
import re
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from halfseek.game.table import FINISHED, PLAYING
from halfseek.settings import Settings
from host_tools.device import install
from host_tools.device.boards import Board
from host_tools.paths import FIRMWARE
from host_tools.sim.faults import SimulationError
from host_tools.sim.simulator import Simulator

ABOARD = FIRMWARE / "bench"
MOVING_TICKS = 600
CLAIM_GAP_TICKS = 150
"""Six players who each find something every 15 seconds."""

_CYCLES_A_US = 125
_PATIENCE_MS = 20_000


class LinkedGame:
    def __init__(self, board: Board, deck: Path | None, image: Path | None, ballast_bytes: int = 0) -> None:
        files = {
            f"bench_{name}.mpy": install.compile_module(
                name, install.read_source(ABOARD / f"{name}.py"), "rp2040"
            )
            for name in ("alone", "linked")
        }
        files |= _saved_settings(taught=True)
        files["boot.py"] = b"ballast = bytearray(%d)" % ballast_bytes
        runtimes = ["chip"] + ["cpython"] * 5
        self.simulator = Simulator(
            [board] * 6,
            link="uart",
            runtime=runtimes,
            deck=deck,
            image=image,
            files=files,
            crashes_allowed=True,
        )
        self.chip, *self.friends = self.simulator.devices

    def boot_ms(self) -> float:
        while not self.chip.display.backlight:
            self.simulator.run_for(2)
            self._check(self.simulator.now_us < _PATIENCE_MS * 1000)
        return self.simulator.now_us / 1000

    def start(self) -> None:
        """Through the title, the menu and the lobby, as players would."""
        simulator = self.simulator
        simulator.wait(600)
        for _ in ("title", "home", "lobby"):
            self.chip.press("a")
            simulator.wait(350)
        for friend in self.friends:
            friend.app.show("lobby")
        simulator.wait(350)
        for friend in self.friends:
            friend.press("a", 17)
        table = self.friends[-1].app.node.table
        simulator.run_until(lambda: len(table.seats) == 6)
        self.chip.press("a")
        simulator.run_until(lambda: table.phase == PLAYING, _PATIENCE_MS)
        simulator.wait(300)

    def mirror_frames_ms(self) -> list[float]:
        """Each turn of the loop: its tick, and the work done for the link before the next."""
        chip = self.chip
        runtime: Any = chip.runtime
        core = runtime.mcu.core
        edges: list[int] = []
        stop_listening = runtime.mcu.gpio[chip.probe_pin].add_listener(lambda *_: edges.append(core.cycles))
        first = len(chip.tick_log)
        for tick in range(MOVING_TICKS):
            if tick % 30 == 0:
                # To and fro over the middle of the card, where none of the glass is cut off. It
                # turns three steps a second, and so goes through every angle.
                chip.release()
                chip.hold("right" if tick % 60 else "left")
            if tick % 20 == 5:
                chip.hold("y")
            elif tick % 20 == 8:
                chip.release("y")
            if tick % CLAIM_GAP_TICKS == CLAIM_GAP_TICKS // 2:
                self._friend_claims(self.friends[tick // CLAIM_GAP_TICKS % 5].app.node)
            self.simulator.run_ticks(1)
        stop_listening()
        self._check(sum(self.friends[0].app.node.table.score[:6]) == MOVING_TICKS // CLAIM_GAP_TICKS)
        chip.release()
        ticks = list(chip.tick_log)[first:]
        between = [(rise - fall) / _CYCLES_A_US for fall, rise in zip(edges[::2], edges[1::2], strict=True)]
        return [(tick.end_us - tick.start_us + us) / 1000 for tick, us in zip(ticks, between, strict=True)]

    def key_to_panel_ms(self) -> float:
        """Each press comes just after the keys were read, which is the worst moment."""
        chip, simulator = self.chip, self.simulator
        self._take_over("import bench_linked; bench_linked.settle()")
        worst = 0.0
        for key in ("a", "up", "up", "left", "down", "b", "x", "right", "y", "up", "x", "left"):
            simulator.run_ticks(4)
            simulator.run_for(0.5)
            pressed_us = simulator.now_us
            chip.hold(key)
            simulator.run_ticks(2)
            chip.release()
            self._check(chip.tick_log[-1].last_byte_us > chip.tick_log[-1].start_us)
            worst = max(worst, (chip.tick_log[-1].last_byte_us - pressed_us) / 1000)
        return worst

    def heap_peak_bytes(self) -> int:
        self._take_over("bench_linked.settle()")
        self._take_over("bench_linked.weigh()")
        self.play_to_the_next_deal()
        return max(map(int, re.findall(r"heap (\d+)", self.chip.console)))

    def play_to_the_next_deal(self) -> None:
        """Through a claim, the table page, a pause, the end of the round and the next deal."""
        chip, simulator = self.chip, self.simulator
        for key in ("a", "up", "a", "b", "right", "right", "a"):
            chip.press(key, 34)
        node = self.friends[0].app.node
        simulator.wait(300)
        node.pause(False)
        simulator.wait(300)
        while node.table.phase != FINISHED:
            self._friend_claims(node)
            simulator.wait(200)
            self._check(simulator.now_us < 3 * _PATIENCE_MS * 1000)
        simulator.wait(2000)
        for friend in self.friends:
            friend.app.node.ready()
        chip.press("a")
        simulator.run_until(lambda: node.table.phase == PLAYING, _PATIENCE_MS)
        chip.press("b")
        self._check(chip.boots == 1)

    def figures_alone(self) -> dict[str, Any]:
        for friend in self.friends:
            friend.power_off()
        self._interrupt()
        self.chip.type(b"import bench_alone; bench_alone.measure(bench_linked.program.current)\r")
        deadline_us = self.simulator.now_us + _PATIENCE_MS * 1000
        while not (found := re.search(r"figures (.*)\n", self.chip.console)):
            self.simulator.run_for(100)
            self._check(self.simulator.now_us < deadline_us)
        return dict(json.loads(found[1]))

    def _friend_claims(self, node: Any) -> None:  # noqa: ANN401
        table = node.table
        card = table.card[node.seat]
        for item in table.finds(card)[:1]:
            node.claim(card, table.halves(card).index(item), 0, item, node.now_ms)

    def _interrupt(self) -> None:
        """Between two ticks, so that no strip is on its way."""
        self.simulator.run_ticks(8)
        done = len(self.chip.tick_log)
        while len(self.chip.tick_log) == done:
            self.simulator.run_for(0.5)
        self.chip.type(b"\x03")
        self.simulator.run_for(30)

    def _take_over(self, line: str) -> None:
        self._interrupt()
        self.chip.type(line.encode() + b"\r")
        self.simulator.run_ticks(4, self.chip)

    def _check(self, on_course: bool) -> None:
        crashed = any(
            "KeyboardInterrupt" not in crash for each in self.simulator.devices for crash in each.crashes
        )
        if crashed or not on_course:
            raise SimulationError(f"The bench's game went astray. The chip printed:\n{self.chip.console}")


def _saved_settings(**values: int) -> dict[str, bytes]:
    """The file of a handheld on which these have been chosen: see `docs/formats.md`."""
    settings = Settings()
    for name, value in values.items():
        settings[name] = value
    body = bytes((1, 1)) + settings.to_bytes()
    return {f"{install.SAVES_FOLDER}/settings.1": struct.pack("<I", zlib.crc32(body)) + body}


def measure(board: Board, deck: Path | None, image: Path, say: Callable[[str], None]) -> dict[str, Any]:
    game = LinkedGame(board, deck, image)
    with game.simulator:
        say("booting")
        figures = {"boot_ms": game.boot_ms()}
        say("seating six players")
        game.start()
        say(f"moving the mirror for {MOVING_TICKS} ticks")
        frames = sorted(game.mirror_frames_ms())
        figures["mirror_frame_median_ms"] = frames[len(frames) // 2]
        figures["mirror_frame_p99_ms"] = frames[math.ceil(0.99 * len(frames)) - 1]
        figures["mirror_frame_worst_ms"] = frames[-1]
        say("pressing keys")
        figures["key_to_panel_ms"] = game.key_to_panel_ms()
        say("weighing the heap")
        figures["heap_peak_bytes"] = game.heap_peak_bytes()
        say("timing whole frames and card changes")
        return figures | game.figures_alone()

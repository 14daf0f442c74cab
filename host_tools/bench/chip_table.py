"""An emulated chip in a ring with five handhelds that run under CPython.

The chip runs the installed firmware, and is seen only from its pins. To set a scene, Ctrl-C stops it
for a moment, and `firmware/bench/scenes.py` is called from the REPL.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from halfseek.game.table import CUT_EDGE, FINISHED, PAUSED, PLAYING, SEATS
from host_tools.device import install
from host_tools.device.boards import Board
from host_tools.paths import FIRMWARE
from host_tools.sim.faults import SimulationError
from host_tools.sim.simulator import Simulator

_PATIENCE_MS = 30_000
_LISTENING_MS = 350  # before the lobby takes a press


class ChipTable:
    def __init__(self, board: Board, deck: Path | None, image: Path | None, ballast_bytes: int = 0) -> None:
        files = {"boot.py": b"ballast = bytearray(%d)" % ballast_bytes}
        for name in ("alone", "scenes"):
            source = install.read_source(FIRMWARE / "bench" / f"{name}.py")
            files[f"{name}.mpy"] = install.compile_module(name, source, "rp2040", lean=True)
        runtimes = ["chip"] + ["cpython"] * (SEATS - 1)
        self.simulator = Simulator(
            [board] * SEATS,
            link="uart",
            runtime=runtimes,
            deck=deck,
            image=image,
            files=files,
            crashes_allowed=True,
        )
        self.chip, *self.friends = self.simulator.devices

    @property
    def table(self) -> Any:  # noqa: ANN401
        """The linked game, as the last friend sees it."""
        return self.friends[-1].app.node.table

    def boot_ms(self) -> float:
        self.wait_for(lambda: self.chip.display.backlight, step_ms=2)
        return self.simulator.now_us / 1000

    def wait_for(self, done: Callable[[], object], step_ms: float = 50) -> None:
        deadline_us = self.simulator.now_us + _PATIENCE_MS * 1000
        while not done():
            self.simulator.run_for(step_ms)
            self.check(self.simulator.now_us < deadline_us)

    def check(self, on_course: bool) -> None:
        if not on_course or any(device.crashes for device in self.simulator.devices):
            raise SimulationError(f"The bench's game went astray. The chip printed:\n{self.chip.console}")

    def interrupt(self, line: str) -> None:
        """Stop the game between two ticks, so that no strip is on its way, and type a line."""
        self.simulator.run_ticks(2)
        done = len(self.chip.tick_log)
        self.wait_for(lambda: len(self.chip.tick_log) > done, step_ms=0.5)
        self.chip.type(b"\x03")
        self.simulator.run_for(30)
        self.chip.type(line.encode() + b"\r")

    def set_scene(self, calls: str, then: str = "go_on()") -> None:
        self.interrupt(f"from scenes import *; {calls}; {then}")
        self.simulator.run_ticks(4, self.chip)
        self.check(True)

    def seat_six(self, variant: int) -> None:
        """Through the lobby, with the chip as host and so as referee."""
        simulator = self.simulator
        simulator.run_ticks(2)
        for friend in self.friends:
            friend.app.scene.renderer.draw = lambda: None  # nobody looks, and painting is slow
            friend.app.show("home")
        self.set_scene(f"app.settings['variant'] = {variant}; show('lobby')")
        simulator.wait(_LISTENING_MS)
        self.chip.press("a")
        for friend in self.friends:
            friend.app.show("lobby")
        simulator.wait(_LISTENING_MS)
        for friend in self.friends:
            friend.press("a", 17)
        self.wait_for(lambda: len(self.table.seats) == SEATS)
        self.chip.press("a")
        self.wait_for(lambda: self.table.phase == PLAYING)
        simulator.wait(300)

    def friend_claims(self, number: int) -> None:
        node = self.friends[number % len(self.friends)].app.node
        table = node.table
        card = table.card[node.seat]
        for item in table.finds(card)[:1]:
            node.claim(card, table.halves(card).index(item), CUT_EDGE, item, node.now_ms)

    def play_to_the_next_deal(self) -> None:
        """Through a press of A, the table page, a pause, the end of the round and the next deal."""
        chip, simulator = self.chip, self.simulator
        chip.press("a")
        simulator.wait(500)
        for key in ("b", "right", "right", "a"):
            chip.press(key, 34)
        simulator.wait(300)

        def claim_until_won() -> bool:
            if self.table.phase == PAUSED:  # which a chip that is short of heap may be slow to ask for
                self.friends[0].app.node.pause(False)
            self.friend_claims(0)
            return bool(self.table.phase == FINISHED)

        self.wait_for(claim_until_won, step_ms=150)
        simulator.wait(2500)
        for friend in self.friends:
            friend.app.node.ready()
        chip.press("a")
        self.wait_for(lambda: self.table.phase == PLAYING)
        chip.press("b")
        self.check(chip.boots == 1)

    def switch_friends_off(self) -> None:
        for friend in self.friends:
            friend.power_off()

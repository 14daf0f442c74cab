"""A table of handhelds on one virtual clock.

    with Simulator(["picopad"], seed=1) as simulator:
        handheld = simulator.devices[0]
        handheld.press("a")
        simulator.wait(500)
        handheld.screenshot().save("menu.png")

Time is counted in the firmware's ticks, which are the rising edges of the probe pin on the first
handheld that is running. Between calls that handheld stands at such an edge, about to read its keys.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from host_tools.device import install
from host_tools.device.boards import DEFAULT_BOARD, Board, load_board
from host_tools.errors import UserError
from host_tools.packing.text import choice
from host_tools.sim.device import Device
from host_tools.sim.faults import SimulationError
from host_tools.sim.handheld import Handheld, free_pin
from host_tools.sim.links import Air, Cable
from host_tools.sim.runtime_choice import game_files, starter
from host_tools.sim.runtimes.cpython import CPythonRuntime
from host_tools.sim.storage import Storage

TICKS_A_SECOND = 60
LINKS = ("uart", "espnow")

_SLACK_US = 250
"""How far a device may run ahead of the others, and so how late their bytes may reach it."""
_STAGGER_US = 3_700  # so that handhelds switched on together do not tick in step
_PATIENCE_US = 10_000_000
_BRIDGE_CHIP = "esp32"
_BRIDGE_PINS = (4, 5)


def ticks_in(ms: float) -> int:
    return max(round(ms * TICKS_A_SECOND / 1000), 1) if ms else 0


def _language_settings(wish: str | None, runtime: str) -> dict[str, object]:
    """Only the chip is short of flash, so it has what a board has by default, and the others have all."""
    wishes = [*choice.choose().codes] if runtime == "chip" else [choice.ALL]
    if not wish:
        return {} if runtime == "chip" else {choice.SETTING: wishes}
    return {choice.SETTING: [*wishes, wish], "language": choice.code_of(wish)}


class Simulator:
    def __init__(
        self,
        boards: Sequence[str | Board] = (DEFAULT_BOARD,),
        *,
        link: str | None = None,
        runtime: str | Sequence[str] = "cpython",
        seed: int | None = 1,
        language: str | None = None,
        deck: Path | None = None,
        settings: Mapping[str, object] | None = None,
        files: Mapping[str, bytes | str | None] | None = None,
        install_game: bool = True,
        storage: Path | None = None,
        loss: float = 0.0,
        drift_ppm: int = 0,
        bounce: bool = False,
        image: Path | None = None,
        heap_bytes: int | None = None,
        crashes_allowed: bool = False,
        lenient_panel: bool = False,
    ) -> None:
        """Build the handhelds and switch them on. `docs/simulator.md` explains each argument."""
        self.now_us = 0
        self.link = link
        self.crashes_allowed = crashes_allowed
        self.lenient_panel = lenient_panel
        self.devices: list[Handheld] = []
        self.cables: list[Cable] = []
        """With `link="uart"`, cable N leaves handheld N for the next."""
        self._chance = random.Random(seed)
        self._loss = loss
        self.air = Air(self._chance, loss)
        self._stores = [Storage(storage, n + 1) for n in range(len(boards))] if storage else []

        runtimes = [runtime] * len(boards) if isinstance(runtime, str) else runtime
        for index, (name, runtime_name) in enumerate(zip(boards, runtimes, strict=True)):
            board = load_board(name) if isinstance(name, str) else name
            start = starter(runtime_name, board, image, heap_bytes)
            own: dict[str, object] = {"probe_pin": free_pin(board)}
            own |= {} if seed is None else {"seed": seed + index}
            own |= _language_settings(language, runtime_name)
            own |= settings or {}
            flash = game_files(runtime_name, board, deck, own, image) if install_game else {}
            flash |= self._stores[index].saves if storage else {}
            for path, content in (files or {}).items():
                if content is None:
                    del flash[path]
                else:
                    flash[path] = content.encode() if isinstance(content, str) else content
            handheld = Handheld(self, index + 1, board, flash, start)
            handheld.bounce = bounce
            handheld.drift_ppm = self._chance.randint(-drift_ppm, drift_ppm)
            self.devices.append(handheld)

        if link == "uart":
            self.wire_ring(self.devices)
        elif link == "espnow":
            self.air.radios = [self._radio_of(handheld) for handheld in self.devices]
        self._everything: list[Device] = [*self.devices, *(d.bridge for d in self.devices if d.bridge)]
        for index, handheld in enumerate(self.devices):
            handheld.power_on(index * _STAGGER_US)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for handheld in self.devices:
            handheld.power_off()
        self.keep_saves()

    def keep_saves(self) -> None:
        for handheld, store in zip(self.devices, self._stores, strict=False):
            store.keep(handheld.files())

    def wire_ring(self, handhelds: Sequence[Handheld]) -> None:
        """Join these handhelds, each TX to the next RX, and unplug the rest."""
        for handheld in handhelds:
            if not handheld.uart_pins:
                raise UserError(f"The {handheld.board.name} has no link socket. Choose another --board.")
        for handheld in self.devices:
            handheld.cable = None
        pairs = zip(handhelds, [*handhelds[1:], *handhelds[:1]], strict=True)
        self.cables = [Cable(a, b, self._chance, self._loss) for a, b in pairs if a is not b]

    def wait(self, ms: float) -> None:
        """Run for the nearest whole number of ticks."""
        self.run_ticks(ticks_in(ms))

    def run_ticks(self, count: int, lead: Handheld | None = None) -> None:
        """Run whole ticks of one handheld. If it is still booting, they are counted from its first."""
        lead = lead or next((handheld for handheld in self.devices if handheld.running), self.devices[0])
        count += lead.ticks == 0
        while count > 0 and lead.running:
            edges = self._run(self.now_us + _PATIENCE_US, lead, count)
            if not edges and lead.running:
                raise SimulationError(f"{lead.name} has not ticked for 10 s. It printed:\n{lead.console}")
            count -= edges
        if count > 0:
            self.run_for(count * 1000 / TICKS_A_SECOND)

    def run_for(self, ms: float) -> None:
        """Run by the clock, for a program that has no ticks or to stop between two."""
        self._run(self.now_us + round(ms * 1000))

    def run_until(self, done: Callable[[], object], timeout_ms: float = 10_000) -> None:
        """Run a tick at a time until `done()` is true."""
        deadline_us = self.now_us + timeout_ms * 1000
        self.run_ticks(0)
        while not done():
            if self.now_us > deadline_us:
                raise SimulationError(f"What was waited for did not happen within {timeout_ms} ms.")
            self.run_ticks(1)

    def _run(self, end_us: int, lead: Handheld | None = None, edges: int = 0) -> int:
        """Always run the device that is furthest behind. Gives the number of the lead's edges."""
        seen = 0
        while True:
            first, first_us, second_us = None, end_us + 1, end_us
            for device in self._everything:
                if device.running and device.runtime:
                    due_us = device.runtime.due_us
                    if due_us < first_us:
                        first, first_us, due_us = device, due_us, first_us
                    second_us = min(second_us, due_us)
            if first is None:
                self.now_us = end_us
                return seen
            self.now_us = max(self.now_us, first_us)
            horizon_us = min(second_us + _SLACK_US, end_us)
            if first is not lead or lead is None:
                first.run(horizon_us)
                continue
            before = lead.all_ticks
            lead.run(horizon_us, edges - seen)
            seen += lead.all_ticks - before
            if seen == edges or not lead.running:
                self.now_us = max(self.now_us, int(lead.tick_start_us))
                return seen

    def _radio_of(self, handheld: Handheld) -> Device:
        """An Espressif chip is its own radio. An RP2040 gets a bridge on its UART."""
        if handheld.chip != "rp2040":
            return handheld
        if not handheld.uart_pins:
            raise UserError(f"The {handheld.board.name} has no socket for a bridge. Choose another --board.")
        files = install.bridge_files(_BRIDGE_CHIP, compiled=False)
        name, serial = f"{handheld.name}'s bridge", 0x1000 * handheld.number + 0xB2
        bridge = Device(self, name, serial, _BRIDGE_CHIP, _BRIDGE_PINS, files, CPythonRuntime)
        Cable(handheld, bridge, self._chance)
        Cable(bridge, handheld, self._chance)
        handheld.bridge = bridge
        return bridge

"""Anything with a chip in it: a power switch, flash that outlasts it, a console and link sockets."""

import re
from collections.abc import Callable
from typing import Any

from host_tools.sim.faults import FirmwareCrash, HardwareFault
from host_tools.sim.links import Cable
from host_tools.sim.room import Room
from host_tools.sim.runtimes import Boot, Files, Runtime, StartRuntime
from host_tools.sim.runtimes.cpython import CPythonRuntime
from host_tools.sim.standins import signals

_CONSOLE_LIMIT = 1 << 20
_TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n(?:[ \t].*\n)+(\S.*)\n(?s:.*)")


class Device:
    def __init__(
        self,
        simulator: Room,
        name: str,
        serial: int,
        chip: str,
        uart_pins: tuple[int, int] | None,
        files: Files,
        start_runtime: StartRuntime,
    ) -> None:
        self.name = name
        self.chip = chip
        self.uart_pins = uart_pins
        """TX, then RX."""
        self.cable: Cable | None = None
        """The wire that leaves its TX pin."""
        self.in_range = True
        self.drift_ppm = 0
        """How fast its crystal runs, from the next power-on."""
        self.probe_pin = -1
        self.console = ""
        self.on_console: Callable[[bytes], None] | None = None
        """Takes the console's output instead, for a client that reads tracebacks itself."""
        self.crashes: list[str] = []
        self.boots = 0
        self.boot_us = 0
        self.runtime: Runtime | None = None
        self.running = False
        """It is on, and `main.py` has not ended."""
        self._simulator = simulator
        self._serial = serial
        self._flash = files
        self._start_runtime = start_runtime
        self._unread = ""
        self._reset_at_us: int | None = None

    @property
    def powered(self) -> bool:
        return self.runtime is not None

    @property
    def modules(self) -> dict[str, Any]:
        """The live modules of a device that runs under CPython."""
        assert isinstance(self.runtime, CPythonRuntime), f"{self.name} is not running under CPython"
        return self.runtime.modules

    def files(self) -> Files:
        return self.runtime.files() if self.runtime else dict(self._flash)

    def write_file(self, path: str, content: bytes | None) -> None:
        """Change the flash of a device that is switched off. `None` deletes."""
        assert not self.powered, f"switch {self.name} off first"
        if content is None:
            del self._flash[path]
        else:
            self._flash[path] = content

    def power_on(self, delay_us: int = 0) -> None:
        if not self.powered:
            self._boot(self._simulator.now_us + delay_us)

    def power_off(self) -> None:
        self._stop()

    def run(self, horizon_us: int, edges: int = 0) -> None:
        assert self.runtime is not None
        try:
            self.runtime.run(horizon_us, edges)
        except HardwareFault as fault:
            self.running = False
            fault.add_note(f"It happened on {self.name}.")
            raise
        if self._unread:
            self._look_for_a_crash()
        if self._reset_at_us is not None:
            self._stop()
            self._boot(self._reset_at_us)

    def deliver(self, kind: int, time_us: int, a: int, b: int = 0, data: bytes = b"") -> None:
        if self.runtime and self.running:
            self.runtime.deliver(kind, time_us, a, b, data)

    def receive(self, kind: int, time_us: float, a: int, b: int, c: float, data: bytes) -> None:
        if kind == signals.SERIAL:
            if self.cable and self.uart_pins and a == self.uart_pins[0]:
                self.cable.carry(int(time_us), b, data)
        elif kind == signals.PACKET:
            self._simulator.air.carry(self, int(time_us), a, data)
        elif kind == signals.RESET:
            self._reset_at_us = int(time_us) + 1000
        elif kind == signals.ENDED:
            self.running = False

    def type(self, keystrokes: bytes) -> None:
        """Send bytes to an emulated chip's USB console."""
        self.deliver(signals.TYPED, 0, 0, 0, keystrokes)

    def print(self, output: bytes) -> None:
        if self.on_console:
            self.on_console(output)
            return
        text = output.decode(errors="replace").replace("\r", "")
        self.console = (self.console + text)[-_CONSOLE_LIMIT:]
        self._unread += text

    def _boot(self, time_us: int) -> None:
        boot = Boot(self.chip, self._serial, time_us, self.drift_ppm, self.probe_pin, self._flash)
        self.runtime = self._start_runtime(boot, self)
        self.running = True
        self.boots += 1
        self.boot_us = time_us
        self._reset_at_us = None

    def _stop(self) -> None:
        if self.runtime:
            self._flash = self.runtime.files()
            self.runtime.close()
        self.runtime, self.running = None, False

    def _look_for_a_crash(self) -> None:
        crash = _TRACEBACK.search(self._unread)
        if crash is None:
            # Keep only what may yet turn out to be the start of a traceback.
            start = self._unread.rfind("Traceback")
            self._unread = self._unread[start if start >= 0 else self._unread.rfind("\n") + 1 :]
            return
        self._unread = ""
        if not crash[1].startswith("KeyboardInterrupt"):
            self.crashes.append(crash[0])
            if not self._simulator.crashes_allowed:
                raise FirmwareCrash(f"The firmware crashed on {self.name}:\n{crash[0].rstrip()}")

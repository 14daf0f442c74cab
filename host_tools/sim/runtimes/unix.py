"""Runs the firmware in a process of MicroPython's unix port, with a temporary folder as its flash."""

import ast
import os
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from host_tools.errors import UserError
from host_tools.paths import ROOT
from host_tools.sim.faults import FirmwareCrash, SimulationError
from host_tools.sim.runtimes import Boot, Files, Outside
from host_tools.sim.standins import signals

_HEADER = struct.Struct(signals.HEADER)
_DEFAULT_HEAP_BYTES = 2 << 20
_SIMULATOR = Path(__file__).parent.parent


def find_micropython() -> Path:
    named = os.environ.get("HALFSEEK_MICROPYTHON")
    if named and not shutil.which(named):
        raise UserError(f"HALFSEEK_MICROPYTHON names {named}, which is not a program. Mend it or unset it.")
    places = (named or str(ROOT / ".tools" / "micropython" / "bin" / "micropython"), "micropython")
    for found in filter(None, map(shutil.which, places)):
        return Path(found).absolute()
    raise UserError(
        "MicroPython's unix port was not found. Install it (conda-forge and Homebrew call it micropython), "
        "then put it on the PATH or name it in HALFSEEK_MICROPYTHON."
    )


class UnixRuntime:
    def __init__(self, program: Path, heap_bytes: int | None, boot: Boot, outside: Outside) -> None:
        self.due_us = boot.time_us
        self._outside = outside
        self._folder = tempfile.TemporaryDirectory(prefix="halfseek-")
        self._flash = Path(self._folder.name, "flash")
        self._flash.mkdir()
        for path, content in boot.files.items():
            (self._flash / path).parent.mkdir(parents=True, exist_ok=True)
            (self._flash / path).write_bytes(content)

        (its_in, our_out), (our_in, its_out) = os.pipe(), os.pipe()
        facts = (boot.chip, boot.serial, boot.time_us, boot.drift_ppm, boot.probe_pin)
        launch = (
            "import sys; sys.path.insert(0, sys.argv[1]); from standins.unix_port import Pipes, start; "
            f"start(Pipes({its_in}, {its_out}), *{facts})"
        )
        console = Path(self._folder.name, "console")
        with console.open("wb") as printed:
            self._process = subprocess.Popen(
                [program, "-X", f"heapsize={heap_bytes or _DEFAULT_HEAP_BYTES}", "-c", launch, _SIMULATOR],
                cwd=self._flash,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=printed,
                pass_fds=(its_in, its_out),
                start_new_session=True,  # so that Ctrl-C stops the simulator, and is not the firmware's
            )
        os.close(its_in)
        os.close(its_out)
        self._console = console.open("rb", buffering=0)
        self._out = os.fdopen(our_out, "wb")
        self._in = os.fdopen(our_in, "rb", 1 << 16)
        self._listen()

    def run(self, horizon_us: int, edges: int) -> None:
        self.deliver(signals.RUN, horizon_us, edges, 0, b"")
        self._out.flush()
        self._listen()
        if printed := self._console.read():
            self._outside.print(printed)

    def evaluate(self, expression: str) -> Any:  # noqa: ANN401
        """The value, a literal, of an expression inside the paused port. It may use `gc` and `modules`."""
        self.deliver(signals.EXPRESSION, 0, 0, 0, expression.encode())
        self._out.flush()
        worked, value = ast.literal_eval(self._listen().decode())
        if not worked:
            raise SimulationError(f"In the unix port, {expression} raised {value}.")
        return value

    def deliver(self, kind: int, time_us: int, a: int, b: int, data: bytes) -> None:
        self._out.write(_HEADER.pack(kind, time_us, a, b, 0, len(data)) + data)

    def files(self) -> Files:
        paths = (path for path in self._flash.rglob("*") if path.is_file())
        return {path.relative_to(self._flash).as_posix(): path.read_bytes() for path in paths}

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._out.raw.close()  # what is still buffered has nowhere to go
        self._in.close()
        self._console.close()
        self._folder.cleanup()

    def _listen(self) -> bytes:
        """Pass on the port's signals until it pauses or answers."""
        while len(header := self._in.read(_HEADER.size)) == _HEADER.size:
            kind, time_us, a, b, c, size = _HEADER.unpack(header)
            data = self._in.read(size)
            if kind == signals.WAITING:
                self.due_us = time_us
            if kind in (signals.WAITING, signals.EXPRESSION):
                return data
            self._outside.receive(kind, time_us, a, b, c, data)
        status = self._process.wait()
        printed = self._console.read().decode(errors="replace")
        raise FirmwareCrash(f"MicroPython's unix port stopped with status {status}.\n{printed}".strip())

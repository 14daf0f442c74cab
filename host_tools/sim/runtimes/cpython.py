"""Runs the firmware in this process, with a private copy of every module for each device.

The program runs in a greenlet, so devices take turns in a fixed order and a run can be repeated.
"""

import builtins
import functools
import importlib
import io
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import IO, Any

from greenlet import getcurrent, greenlet

from host_tools.device.install import MAIN
from host_tools.paths import FIRMWARE
from host_tools.sim.faults import HardwareFault
from host_tools.sim.runtimes import Boot, Files, Outside
from host_tools.sim.runtimes.cpython_flash import Flash
from host_tools.sim.standins import signals

_SIMULATOR = Path(__file__).parent.parent
# The host lends these. MicroPython has few others, so any other import fails here as it would there.
_SHARED_MODULES = {
    "array",
    "binascii",
    "collections",
    "errno",
    "hashlib",
    "io",
    "json",
    "math",
    "struct",
    "zlib",
}
# CPython cannot tell what the firmware would use, so the heap is always a Pico's at the prompt.
_GC = SimpleNamespace(
    collect=lambda: None, threshold=lambda amount: None, mem_alloc=lambda: 0, mem_free=lambda: 241_040
)


class CPythonRuntime:
    def __init__(self, boot: Boot, outside: Outside) -> None:
        self.due_us = boot.time_us
        self.modules: dict[str, Any] = {}
        """The device's own `sys.modules`."""
        self._outside = outside
        self._flash = Flash(boot.files)
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "open": self._flash.open,
            "print": self._print,
        }
        self._powered = True
        self._program = greenlet(self._main)

        self._core = self._load("standins.core").core
        self._core.start(self, boot.chip, boot.serial, boot.time_us, boot.drift_ppm, boot.probe_pin)
        radio_or_dma = ("rp2",) if boot.chip == "rp2040" else ("network", "espnow")
        self._built_in: dict[str, Any] = {
            **{name: self._load(f"standins.{name}") for name in ("machine", "time", *radio_or_dma)},
            "gc": _GC,
            "os": self._flash.os_module(self._core.random_byte),
            "sys": self._sys_module(),
        }
        self._load("standins.finger").listen()

    def run(self, horizon_us: int, edges: int) -> None:
        self._core.allow(horizon_us, edges)
        self._program.parent = getcurrent()
        self._program.switch()

    def deliver(self, kind: int, time_us: int, a: int, b: int, data: bytes) -> None:
        self._core.receive((kind, time_us, a, b, 0, data))

    def files(self) -> Files:
        return dict(self._flash.files)

    def close(self) -> None:
        # The program's `finally` clauses run as it is thrown away, and must not reach the board.
        self._powered = False
        self._program.parent = getcurrent()
        self._program.throw()

    def send(self, kind: int, time_us: int, a: int, b: int, c: int, data: Any, size: int) -> None:  # noqa: ANN401
        if not self._powered:
            return
        try:
            self._outside.receive(kind, time_us, a, b, c, bytes(data)[:size] if size else b"")
        except HardwareFault as fault:
            # Thrown past the firmware, whose crash handler would otherwise swallow it.
            frames = [frame for frame in traceback.extract_stack() if str(_SIMULATOR) not in frame.filename]
            fault.add_note("The firmware was here:\n" + "".join(traceback.format_list(frames)))
            self._caller().throw(fault)

    def pause(self, until_us: int) -> None:
        if not self._powered:
            getcurrent().throw()
        if getcurrent() is not self._program:
            # A test has called into the firmware from outside, and nobody could end this pause.
            self._core.allow(until_us, 0)
            return
        self.due_us = until_us
        self._caller().switch()

    def _caller(self) -> greenlet:
        assert self._program.parent is not None
        return self._program.parent

    def _main(self) -> None:
        self._core.advance(0)
        try:
            if MAIN in self._flash.files:
                self._execute(ModuleType("__main__"), FIRMWARE / MAIN, self._flash.files[MAIN])
        except SystemExit:
            pass
        except Exception as error:
            self._print_exception(error)
        self._core.stop(signals.ENDED)

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        _locals: object = None,
        fromlist: Sequence[str] | bool | None = (),
        level: int = 0,
    ) -> Any:  # noqa: ANN401
        if level and scope:
            name = f"{scope['__package__'].rsplit('.', level - 1)[0]}.{name}".rstrip(".")
        if name in _SHARED_MODULES:
            return importlib.import_module(name)
        module = self._load(name)
        if not fromlist:
            return self._load(name.partition(".")[0])
        for attribute in fromlist if isinstance(fromlist, Sequence) else ():
            if not hasattr(module, attribute) and self._find(f"{name}.{attribute}"):
                self._load(f"{name}.{attribute}")
        return module

    def _load(self, name: str) -> Any:  # noqa: ANN401
        if name in self.modules:
            return self.modules[name]
        found = self._find(name)
        if found is None:
            if name in self._built_in:
                return self._built_in[name]
            raise ImportError(f"no module named '{name}'")
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        module = self.modules[name] = ModuleType(name)
        module.__package__ = name if found[0].name == "__init__.py" else package
        try:
            self._execute(module, *found)
        except Exception:
            self.modules.pop(name, None)
            raise
        if parent:
            setattr(parent, leaf, module)
        return module

    def _find(self, name: str) -> tuple[Path, bytes] | None:
        stem = name.replace(".", "/")
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if path in self._flash.files:
                return FIRMWARE / path, self._flash.files[path]
            if name.startswith("standins") and (_SIMULATOR / path).is_file():
                return _SIMULATOR / path, (_SIMULATOR / path).read_bytes()
        return None

    def _execute(self, module: ModuleType, path: Path, source: bytes) -> None:
        vars(module)["__builtins__"] = self._builtins
        exec(_compile(path, source), vars(module))

    def _sys_module(self) -> SimpleNamespace:
        truths = ("byteorder", "exit", "implementation", "maxsize", "platform", "version", "version_info")
        own = {"modules": self.modules, "print_exception": self._print_exception}
        return SimpleNamespace(**{name: getattr(sys, name) for name in truths}, **own)

    def _print(self, *values: object, sep: str = " ", end: str = "\n", file: IO[str] | None = None) -> None:
        text = io.StringIO()
        print(*values, sep=sep, end=end, file=file or text)
        if self._powered:
            self._outside.print(text.getvalue().encode())

    def _print_exception(self, error: BaseException, file: IO[str] | None = None) -> None:
        self._print("".join(traceback.format_exception(error)), end="", file=file)


@functools.cache
def _compile(path: Path, source: bytes) -> CodeType:
    """Tracebacks quote the checkout's file, unless a test has put another in its place."""
    is_original = path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == source
    return compile(source, path if is_original else f"<{path.name}>", "exec", dont_inherit=True)

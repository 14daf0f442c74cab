"""Three ways to run one chip, from one power-on or reset to the next, behind one interface."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

Files = dict[str, bytes]
"""A device's flash, by path from its root."""


@dataclass(frozen=True)
class Boot:
    chip: str
    serial: int
    time_us: int
    drift_ppm: int
    probe_pin: int
    files: Files


class Outside(Protocol):
    """What a chip is soldered to. `standins/signals.py` lists the signals."""

    def receive(self, kind: int, time_us: float, a: int, b: int, c: float, data: bytes) -> None: ...
    def print(self, output: bytes) -> None: ...


class Runtime(Protocol):
    @property
    def due_us(self) -> int:
        """It will do nothing before this time."""

    def run(self, horizon_us: int, edges: int) -> None:
        """Go on until past the horizon, or to that many rising edges of the probe pin if not 0."""

    def deliver(self, kind: int, time_us: int, a: int, b: int, data: bytes) -> None: ...
    def files(self) -> Files: ...

    def close(self) -> None:
        """Stop dead, as when the power goes."""


StartRuntime = Callable[[Boot, Outside], Runtime]

"""What a device knows of the simulator that holds it."""

from typing import Any, Protocol

from host_tools.sim.links import Air


class Room(Protocol):
    """The clock and the air that all devices share. `Simulator` explains each method."""

    now_us: int
    link: str | None
    air: Air
    crashes_allowed: bool
    lenient_panel: bool

    def wait(self, ms: float) -> None: ...
    def run_for(self, ms: float) -> None: ...
    def run_ticks(self, count: int, lead: Any = None) -> None: ...  # noqa: ANN401  a Handheld

"""Puts one of the players in `aboard/` on simulated handhelds, and reads what it prints."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from halfseek.game import table
from host_tools.sim import driver
from host_tools.sim.handheld import Handheld

_ABOARD = Path(__file__).parent / "aboard"
_DRIVER = Path(driver.__file__).parent
_EVENTS = ("TAKE", "MISTAKE", "TOO_LATE", "VOID", "LEAVE")


class Hang(BaseException):
    """Not an `Exception`, or under CPython the firmware's own crash handler would take it."""


def with_player(player: str, **options: object) -> dict[str, Any]:
    """The `files` and `settings` of a `Simulator` whose handhelds carry this class from `aboard/`."""
    names = ("__init__", "rig", player.lower())
    files = {f"aboard/{name}.py": (_ABOARD / f"{name}.py").read_text() for name in names}
    files |= {f"driver/{path.name}": path.read_text() for path in _DRIVER.glob("*.py")}
    files["main.py"] = f"from aboard.{player.lower()} import {player}\n{player}().run()\n"
    events = {getattr(table, name): name.lower().replace("_", "-") for name in _EVENTS}
    options["events"] = [events.get(kind) for kind in range(max(events) + 1)]
    return {"files": files, "settings": {"trial": options}}


def take_reports(handheld: Handheld) -> list[Any]:
    """The whole lines of JSON that have been printed since the last call."""
    *lines, handheld.console = handheld.console.split("\n")
    return [json.loads(line.removeprefix("REPORT")) for line in lines if line.startswith("REPORT")]


@contextmanager
def watchdog(seconds: int) -> Iterator[None]:
    """A loop that never sleeps stops the virtual clock, so only a real one can catch it.

    Being killed raises too, so that the unix port is stopped and is not left spinning.
    """

    def bark(*_: object) -> None:
        raise Hang(f"The firmware did not give way for {seconds} s of real time.")

    before = signal.signal(signal.SIGALRM, bark)
    when_killed = signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)
        signal.signal(signal.SIGTERM, when_killed)

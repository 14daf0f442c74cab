"""Scripts: key presses and screenshots, timed in the firmware's ticks. `docs/simulator.md` has the form."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from host_tools.device.boards import KEY_NAMES
from host_tools.errors import UserError
from host_tools.sim.handheld import PRESS_MS
from host_tools.sim.simulator import Simulator

MAX_SCRIPT_BYTES = 4 << 20
MAX_STEP_MS = 3_600_000
_FORMS = {
    "wait": "wait MS",
    "press": "press KEY [MS]",
    "hold": "hold KEY",
    "release": "release KEY",
    "touch": "touch X Y",
    "drag": "drag X Y",
    "lift": "lift",
    "shot": "shot NAME",
    "off": "off",
    "on": "on",
    "cut": "cut",
    "mend": "mend",
}
_PANEL_PX = {"X": 320, "Y": 240}
_PREFIX = re.compile(r"([0-9]{1,9})\s*:")
_SHOT_NAME = re.compile(r"\w[\w.+-]{0,99}")


class Step(NamedTuple):
    verb: str
    name: str = ""
    """A key's, or a screenshot's."""
    ms: float = 0
    device: int = 1
    place: tuple[int, ...] = ()
    """A finger's x and y."""

    def __str__(self) -> str:
        prefix = f"{self.device}:" if self.device != 1 else ""
        words = (prefix, self.verb, self.name, f"{self.ms:.0f}" if self.ms else "", *map(str, self.place))
        return " ".join(filter(None, words))


def read_script(path: Path, device_count: int) -> list[Step]:
    if not path.exists() or path.is_dir():
        raise UserError(f"There is no script at {path}. Name a text file with lines such as `press a`.")
    with path.open("rb") as file:
        content = file.read(MAX_SCRIPT_BYTES + 1)
    if len(content) > MAX_SCRIPT_BYTES:
        raise UserError(f"{path} is too long: a script has at most {MAX_SCRIPT_BYTES >> 20} MiB.")
    try:
        # Windows PowerShell writes UTF-16 unless it is told not to.
        text = content.decode("utf-16" if content.startswith(b"\xff\xfe") else "utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not text. Save the script as UTF-8.") from None
    return parse_script(text, device_count, str(path))


def parse_script(text: str, device_count: int = 1, source: str = "the script") -> list[Step]:
    """The whole script is checked before any of it runs."""
    steps = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.partition("#")[0].strip():
            try:
                steps.append(_parse_line(line, device_count))
            except ValueError as problem:
                raise UserError(f"{source}, line {number}: {problem}") from None
    return steps


def run_script(simulator: Simulator, steps: Iterable[Step], out: Path | None = None) -> dict[str, bytes]:
    """Save each screenshot in the folder `out`. With no folder, give their pixels by name instead."""
    shots = {}
    simulator.run_ticks(0)
    for step in steps:
        handheld = simulator.devices[step.device - 1]
        match step.verb:
            case "wait":
                simulator.wait(step.ms)
            case "press":
                handheld.press(step.name, step.ms or PRESS_MS)
            case "hold":
                handheld.hold(step.name)
            case "release":
                handheld.release(step.name)
            case "touch":
                handheld.touch(*step.place)
            case "drag":
                handheld.drag(*step.place)
            case "lift":
                handheld.lift()
            case "shot" if out:
                handheld.screenshot().save(out / f"{step.name}.png")
            case "shot":
                shots[step.name] = handheld.pixels().tobytes()
            case "off":
                handheld.power_off()
            case "on":
                handheld.power_on()
            case "cut" | "mend":
                handheld.plug(step.verb == "mend")
    return shots


def _parse_line(line: str, device_count: int) -> Step:
    prefix = _PREFIX.match(line)
    device = int(prefix[1]) if prefix else 1
    if not 1 <= device <= device_count:
        raise ValueError(
            f"there is no handheld {device}. They are numbered from 1; --devices is {device_count}."
        )
    verb, *words = line[prefix.end() if prefix else 0 :].split() or [""]
    verb = verb.lower()
    if verb not in _FORMS:
        raise ValueError(f"{verb[:40]!r} is not a step. The steps are: {', '.join(_FORMS.values())}.")
    slots = _FORMS[verb].split()[1:]
    if not sum("[" not in slot for slot in slots) <= len(words) <= len(slots):
        raise ValueError(f"write it as `{_FORMS[verb]}`.")
    name, ms, place = "", 0.0, []
    for slot, word in zip(slots, words, strict=False):
        if slot == "KEY":
            name = word.lower()
            if name not in KEY_NAMES:
                raise ValueError(f"there is no key {word[:40]!r}. The keys are: {', '.join(KEY_NAMES)}.")
        elif slot in ("X", "Y"):
            if not (re.fullmatch(r"[0-9]{1,3}", word) and int(word) < _PANEL_PX[slot]):
                raise ValueError(
                    f"{word[:40]!r} is not a pixel: {slot} goes from 0 to {_PANEL_PX[slot] - 1}."
                )
            place.append(int(word))
        elif slot == "NAME":
            name = word
            if not _SHOT_NAME.fullmatch(word):
                raise ValueError(
                    "a shot's name is up to 100 letters, digits, dots and dashes, with no folder."
                )
        elif re.fullmatch(r"[0-9]{1,7}(\.[0-9]{1,20})?", word) and float(word) <= MAX_STEP_MS:
            ms = float(word)
        else:
            raise ValueError(f"{word[:40]!r} is not a number of milliseconds from 0 to {MAX_STEP_MS}.")
    return Step(verb, name, ms, device, tuple(place))

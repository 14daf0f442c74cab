"""What is on the end of a connection. `inspect` finds out, and refuses what cannot run the game."""

import ast
import json
import re
from dataclasses import dataclass
from typing import Any

from host_tools.device.images.stock import OLDEST_VERSION, dotted
from host_tools.device.install import (
    BLOCKS_A_FOLDER,
    CODE_FOLDER,
    DATA_FOLDER,
    DEVICE_SETTINGS,
    SAVES_FOLDER,
    SETTINGS_VERSION,
)
from host_tools.device.usb.connection import Connection, printable
from host_tools.device.usb.ports import CIRCUITPYTHON, HOLD_BOOTSEL
from host_tools.errors import UserError

FOLDER = -1
_BYTECODE = (6, 3)
_MAX_SETTINGS_BYTES = 4096
# Any MicroPython or CircuitPython can run this, however old.
_WHO_ARE_YOU = """\
import os, sys
python = sys.implementation
machine = getattr(python, '_machine', '') or os.uname().machine
print(repr((python.name, tuple(python.version)[:3], getattr(python, '_mpy', 0), machine)))
"""


@dataclass(frozen=True)
class Device:
    """`sizes` has the root folder and all of the game's; `settings` is `device.json`, if it is sound."""

    machine: str
    chip: str
    version: tuple[int, ...]
    heap_bytes: int
    block_bytes: int
    free_blocks: int
    sizes: dict[str, int]
    settings: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.machine}, MicroPython {dotted(self.version)}"

    @property
    def wiring_chip(self) -> str:
        """The CHIP of the wiring files that suit it. An RP2350 has an RP2040's pins, and runs its code."""
        return "rp2040" if self.chip == "rp2350" else self.chip

    def has_file(self, path: str) -> bool:
        return self.sizes.get(path, FOLDER) != FOLDER


def inspect(connection: Connection, every_folder: bool = False, for_the_game: bool = True) -> Device:
    """Check the device's Python, start the agent on it, and list its files.

    Its files can be fetched from a MicroPython that is too old or too new `for_the_game`.
    """
    answer = connection.run(_WHO_ARE_YOU).strip().rpartition("\n")[2]
    try:
        python, version, bytecode, machine = ast.literal_eval(answer)
    except (SyntaxError, TypeError, ValueError):
        raise UserError(f"The device on {connection.port} gave a garbled answer. Try again.") from None
    machine = printable(machine)
    chip = _chip(machine)
    if python == "circuitpython":
        raise UserError(CIRCUITPYTHON)
    if for_the_game:
        _check_version(version, bytecode, chip)
    connection.start_agent()
    folders = None if every_folder else [CODE_FOLDER, DATA_FOLDER, SAVES_FOLDER]
    block_bytes, free_blocks, sizes = connection.call("describe", folders)
    # MicroPython's `statvfs` counts each folder's blocks twice: 72 KiB of a Pico W's last free space.
    free_blocks += BLOCKS_A_FOLDER * list(sizes.values()).count(FOLDER)
    size = sizes.get(DEVICE_SETTINGS, 0)
    settings = (
        parse_settings(connection.read(DEVICE_SETTINGS, 0, size)) if size <= _MAX_SETTINGS_BYTES else {}
    )
    return Device(
        machine, chip, version, connection.call("heap_bytes"), block_bytes, free_blocks, sizes, settings
    )


def _chip(machine: str) -> str:
    """The last words of "Raspberry Pi Pico with RP2040" or "Generic ESP32S3 module with ESP32S3"."""
    name = machine.rpartition(" with ")[2].lower()
    if family := re.match(r"esp32-?([a-z]\d+\b)?", name):
        return "esp32" + (family[1] or "")
    return name


def _check_version(version: tuple[int, ...], bytecode: int, chip: str) -> None:
    if chip.startswith("rp2"):
        remedy = (
            f"{HOLD_BOOTSEL}, and run `halfseek flash` again. Its files stay only if "
            "it gets the same official build, so run `halfseek backup DIR` first."
        )
    else:
        remedy = "For an ESP32, `halfseek flash --help` gives the steps."
    if chip.endswith("-riscv"):
        raise UserError(
            f"This MicroPython runs on the RISC-V cores, and the game needs the Arm ones. {remedy}"
        )
    if version < OLDEST_VERSION:
        raise UserError(
            f"This device has MicroPython {dotted(version)}, and the game needs "
            f"{dotted(OLDEST_VERSION)} or later. {remedy}"
        )
    if bytecode and (bytecode & 0xFF, bytecode >> 8 & 3) != _BYTECODE:
        raise UserError(
            f"MicroPython {dotted(version)} has a newer format of compiled code than this halfseek "
            f"writes. Update halfseek, or put MicroPython 1.28 on the device. {remedy}"
        )


def parse_settings(content: bytes) -> dict[str, Any]:
    """A `device.json`, or nothing if it is not sound."""
    try:
        settings = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) and settings.get("version") == SETTINGS_VERSION else {}

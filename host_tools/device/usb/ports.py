"""Finds the boards that are plugged in: serial ports by their USB ids, and BOOTSEL drives.

A port that might be something else, such as a printer's, is never opened unless it is named or
an ESP32 was asked for: opening a port resets many devices.
"""

import os
import re
import string
import sys
from pathlib import Path

from serial.tools import list_ports

from host_tools.errors import UserError

DRIVE_INFO = "INFO_UF2.TXT"
_RASPBERRY_PI = 0x2E8A
_ESPRESSIF = 0x303A
_ADAFRUIT = 0x239A
_MICROPYTHON_IDS = {(_RASPBERRY_PI, 0x0005), (_ESPRESSIF, 0x4001)}
# The USB-to-serial chips of ESP32 boards: Silicon Labs, WCH, FTDI and Espressif's built-in one.
_ADAPTER_MAKERS = {0x10C4, 0x1A86, 0x0403, _ESPRESSIF}
_UNMOUNTED_DRIVE = Path("/dev/disk/by-label/RPI-RP2")

CIRCUITPYTHON = (
    "This board runs CircuitPython, and the game needs MicroPython. Copy your files off its CIRCUITPY "
    "drive first: they will be erased. Then hold BOOTSEL while you plug it in, and run `halfseek flash`."
)


def micropython_ports(with_adapters: bool = False) -> list[str]:
    """The ports that are surely MicroPython's and, if asked, those that may be an ESP32's."""
    ports = sorted(list_ports.comports())
    found = [p.device for p in ports if (p.vid, p.pid) in _MICROPYTHON_IDS or p.manufacturer == "MicroPython"]
    if with_adapters:
        found += [p.device for p in ports if p.vid in _ADAPTER_MAKERS and p.device not in found]
    return found


def only_port() -> str:
    found = micropython_ports()
    if len(found) > 1:
        raise several_found(found, "Name one with --port (PORT= with make).")
    if not found and bootsel_drives():
        raise UserError("The board is in BOOTSEL mode. Plug it in again with nothing held, or flash it.")
    if not found:
        raise nothing_found()
    return found[0]


def bootsel_drives() -> list[Path]:
    return [drive for drive in _mounted_drives() if board_id(drive).startswith(("RPI-RP2", "RP2350"))]


def board_id(drive: Path) -> str:
    """What a UF2 drive says that it is; nothing, for any other folder."""
    try:
        with (drive / DRIVE_INFO).open(errors="replace") as file:
            named = re.search(r"Board-ID: *([\w-]+)", file.read(1024))
    except OSError:
        return ""
    return named[1] if named else ""


def nothing_found() -> UserError:
    """The best explanation of why no board is to be seen."""
    ports = list_ports.comports()
    if os.path.exists(_UNMOUNTED_DRIVE):
        return UserError(
            "A Pico is in BOOTSEL mode, but its drive is not mounted. Open it in a file manager, or run "
            f"`udisksctl mount -b {_UNMOUNTED_DRIVE}`, and try again."
        )
    names = (f"{port.description} {port.interface}" for port in ports)
    if any("CircuitPython" in name for name in names) or any(port.vid == _ADAFRUIT for port in ports):
        return UserError(CIRCUITPYTHON)
    others = ", ".join(sorted(port.device for port in ports if port.vid is not None))
    return UserError(
        "No device found. Plug it in with a cable that carries data: many only charge. A Pico that has "
        "never run MicroPython needs BOOTSEL held while you plug it in."
        + (f" If it is one of {others}, name it with --port (PORT= with make)." if others else "")
    )


def several_found(places: list[str], remedy: str) -> UserError:
    return UserError(f"Several devices are plugged in: {', '.join(places)}. {remedy}")


def _mounted_drives() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    if sys.platform == "darwin":
        return sorted(Path("/Volumes").glob("RP*"))
    try:
        mounts = [line.split() for line in Path("/proc/mounts").read_text(errors="replace").splitlines()]
    except OSError:
        return []
    return [Path(place.replace("\\040", " ")) for _, place, kind, *_ in mounts if kind in ("vfat", "msdos")]

"""Finds the boards that are plugged in: serial ports by their USB ids, and BOOTSEL drives.

A port that might be something else, such as a printer's, is never opened unless it is named or
an ESP32 was asked for: opening a port resets many devices.
"""

import os
import platform
import re
import string
import sys
from pathlib import Path

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from host_tools.errors import UserError

DRIVE_INFO = "INFO_UF2.TXT"
_RASPBERRY_PI = 0x2E8A
_ESPRESSIF = 0x303A
_ADAFRUIT = 0x239A
_MICROPYTHON_IDS = {(_RASPBERRY_PI, 0x0005), (_ESPRESSIF, 0x4001)}
# The USB-to-serial chips of ESP32 boards: Silicon Labs, WCH, FTDI and Espressif's built-in one.
_ADAPTER_MAKERS = {0x10C4, 0x1A86, 0x0403, _ESPRESSIF}
_CH343 = (0x1A86, 0x55D3)
_DRIVE_CHIPS = {"RPI-RP2": "rp2040", "RP2350": "rp2350"}  # by the drive's label, which is its Board-ID too
_DISK_LABELS = Path("/dev/disk/by-label")

HOLD_BOOTSEL = "Hold BOOTSEL while you plug the board in (on a PicoSystem, hold X and switch it on)"
WIPE = (
    "Installing MicroPython again does not remove that file. What does, at the cost of EVERY file and save "
    f"on the board: run `halfseek uf2 --board BOARD --out game.uf2` (with --chip pico2 for a Pico 2). "
    f"{HOLD_BOOTSEL}, and drag game.uf2 onto its drive."
)
CIRCUITPYTHON = (
    "This board runs CircuitPython, and the game needs MicroPython. Copy your files off its CIRCUITPY "
    f"drive first: they will be erased. {HOLD_BOOTSEL}, and run `halfseek flash`."
)
_UNDER_WSL = (
    "No device found. This is WSL, which sees none of Windows' USB devices until they are attached. Run "
    "halfseek in Windows itself, as the README says. Or, in an administrator's PowerShell: `usbipd list`, "
    "`usbipd bind --busid ID`, and `usbipd attach --wsl --busid ID`."
)


def micropython_ports(with_adapters: bool = False) -> list[str]:
    """The ports that are surely MicroPython's and, if asked, those that may be an ESP32's."""
    ports = _without_twins(sorted(list_ports.comports()))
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
    return [drive for drive in _mounted_drives() if chip_of(drive)]


def chip_of(drive: Path) -> str | None:
    """The chip that a BOOTSEL drive says it is; nothing, for any other folder."""
    try:
        with (drive / DRIVE_INFO).open(encoding="ascii", errors="replace") as file:
            info = file.read(1024)
    except OSError:
        return None
    return next(
        (chip for label, chip in _DRIVE_CHIPS.items() if re.search(f"Board-ID: *{label}", info)), None
    )


def nothing_found() -> UserError:
    """The best explanation of why no board is to be seen."""
    ports = list_ports.comports()
    for disk in (_DISK_LABELS / label for label in _DRIVE_CHIPS):
        if os.path.exists(disk):
            return UserError(
                "A Pico is in BOOTSEL mode, but its drive is not mounted. Open it in a file manager, or run "
                f"`udisksctl mount -b {disk}`, and try again."
            )
    names = (f"{port.description} {port.interface}" for port in ports)
    if any("CircuitPython" in name for name in names) or any(port.vid == _ADAFRUIT for port in ports):
        return UserError(CIRCUITPYTHON)
    others = ", ".join(sorted(port.device for port in ports if port.vid is not None))
    if not others and sys.platform == "linux" and "microsoft" in platform.release().lower():
        return UserError(_UNDER_WSL)
    return UserError(
        "No device found. Plug it in with a cable that carries data: many only charge. Has it never run "
        f"MicroPython? {HOLD_BOOTSEL}."
        + (f" If it is one of {others}, name it with --port (PORT= with make)." if others else "")
    )


def several_found(places: list[str], remedy: str) -> UserError:
    return UserError(f"Several devices are plugged in: {', '.join(places)}. {remedy}")


def _without_twins(ports: list[ListPortInfo]) -> list[ListPortInfo]:
    """A Waveshare ESP32-S3-Pico has a hub, with the chip's own USB and a CH343 behind it. Drop the CH343."""
    kept = list(ports)
    for native in (port for port in ports if port.vid == _ESPRESSIF):
        twins = [port for port in kept if (port.vid, port.pid) == _CH343 and _may_share_a_hub(port, native)]
        if twins:
            kept.remove(twins[0])
    return kept


def _may_share_a_hub(one: ListPortInfo, other: ListPortInfo) -> bool:
    """A location such as `1-4.2:1.0` is socket 2 of the hub at `1-4`. Some drivers give none."""
    if not one.location or not other.location:
        return True
    hub, other_hub = (place.partition(":")[0].rpartition(".")[0] for place in (one.location, other.location))
    return hub == other_hub != ""


def _mounted_drives() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    if sys.platform == "darwin":
        return sorted(Path("/Volumes").glob("RP*"))
    try:
        mounts = [
            line.split() for line in Path("/proc/mounts").read_text("utf-8", errors="replace").splitlines()
        ]
    except OSError:
        return []
    return [Path(place.replace("\\040", " ")) for _, place, kind, *_ in mounts if kind in ("vfat", "msdos")]

"""Boards with no MicroPython yet. A Pico is given it; for an ESP32 there are steps to follow."""

import os
import time
from pathlib import Path

from host_tools.device.flash.ask import choose
from host_tools.device.images import uf2
from host_tools.device.images.stock import PICOS, stock_image
from host_tools.device.usb import ports
from host_tools.errors import UserError

ESP32_STEPS = """\
A new ESP32 needs MicroPython first. This erases it:
  1. pip install esptool
  2. Download the latest .bin for your chip from https://micropython.org/download: ESP32_GENERIC,
     ESP32_GENERIC_C3 or ESP32_GENERIC_S3 (not its octal-SPIRAM variant).
  3. Hold BOOT while you plug the board in.
  4. esptool erase_flash
  5. esptool write_flash 0 FILE.bin     (0x1000 in place of 0 for the plain ESP32)
  6. Plug it in again, and run halfseek flash."""
_BUILDS = {
    "pico": "recommended for every RP2040, a Pico W too: it has room for everything",
    "pico-w": "the Wi-Fi build: only to keep the files of a board that has it already",
    "pico2": "recommended for every RP2350, a Pico 2 W too",
    "pico2-w": "the Wi-Fi build: to keep the files of a board that has it already",
}
_FILES_AT_RISK = (
    "If this board has had another build of MicroPython than the one it now gets, its files and saves will "
    "be lost: each build keeps them in a different place. To keep them, stop here, plug it in with nothing "
    "held, and run `halfseek backup DIR`."
)
START_TIMEOUT_S = 30.0
SETTLE_S = 1.0
_POLL_S = 0.2


def install_micropython(drive: Path, chip: str | None, file: Path | None) -> str:
    """Copy MicroPython alone to a BOOTSEL drive, so that any saves stay. Gives the board's new port."""
    found = ports.chip_of(drive)
    if not found:
        raise UserError(f"{drive} is not a Pico's drive. {ports.HOLD_BOOTSEL}.")
    choices = {name: advice for name, advice in _BUILDS.items() if PICOS[name].chip == found}
    if chip and chip not in choices:
        raise UserError(f"Wrong chip: {drive} is an {found.upper()}. Say --chip {' or '.join(choices)}.")
    print(_FILES_AT_RISK)
    image = stock_image(chip or choose("Which build of MicroPython should it get?", choices, "chip"), file)
    print(f"{drive}: installing {image}")
    before = set(ports.micropython_ports())
    _copy(uf2.encode(found, image.pages), drive)

    deadline = time.monotonic() + START_TIMEOUT_S
    while time.monotonic() < deadline:
        if new := set(ports.micropython_ports()) - before:
            # The system lists a port a moment before it sets the port's permissions.
            time.sleep(SETTLE_S)
            return min(new)
        time.sleep(_POLL_S)
    raise UserError(
        f"MicroPython was copied to {drive}, but the board has not come back as a serial port. "
        "Plug it in again with nothing held, and repeat the command. If it still has no port, an old "
        f"boot.py never ends. {ports.WIPE}"
    )


def _copy(image: bytes, drive: Path) -> None:
    try:
        with (drive / "firmware.uf2").open("wb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The drive vanishes with the last block, and some systems call that a failure.
        if ports.chip_of(drive):
            raise UserError(
                f"Could not write to {drive} ({error.strerror}). Plug the board in again with BOOTSEL held."
            ) from None

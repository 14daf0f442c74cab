"""Stock MicroPython for the Pico and the Pico W: `stock_image` reads it from a file or downloads it.

An image is checked by what it says about itself: its blocks, its length, its board, its version
and where it keeps its files.
"""

import argparse
import http.client
import os
import re
import struct
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from host_tools.device.images import uf2
from host_tools.errors import UserError

OLDEST_VERSION = (1, 24, 1)
RELEASE = "20260406-v1.28.0"
DOWNLOADS = "https://micropython.org/resources/firmware"
MAX_IMAGE_BYTES = 8 * 1024 * 1024
_DOWNLOAD_TIMEOUT_S = 30

# The Pico SDK's binary info: a header just after the boot sector lists pointers to typed entries.
_INFO_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{8}).{4}\x90\xa3\x1a\xe7", re.DOTALL)
_INFO_NUMBER = 5
_INFO_BLOCK_DEVICE = 7
_ID_BINARY_END = 0x68F465DE


@dataclass(frozen=True)
class Pico:
    """A module and its official build, which keeps its files at the end of 2 MiB of flash."""

    title: str
    build: str
    blocks: int
    small_heap: bool = False

    @property
    def files_start(self) -> int:
        return uf2.FLASH_START + 2 * 1024 * 1024 - self.blocks * uf2.SECTOR_BYTES


PICOS = {
    "pico": Pico("Raspberry Pi Pico", "RPI_PICO", 352),
    "pico-w": Pico("Raspberry Pi Pico W", "RPI_PICO_W", 212, small_heap=True),
}


@dataclass(frozen=True)
class Image:
    pages: dict[int, bytes]
    board: str
    version: tuple[int, ...]

    def __str__(self) -> str:
        return f"MicroPython {dotted(self.version)} for the {self.board}"


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def add_image_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="FILE",
        default=os.environ.get("MICROPYTHON_UF2") or None,
        help="MicroPython's UF2 file (default: MICROPYTHON_UF2, or else download it)",
    )


def stock_image(chip: str, file: Path | None) -> Image:
    if file is None:
        return _official_image(chip)
    if not file.is_file():
        raise UserError(f"There is no file at {file}. Name MicroPython's UF2 file, or none to download it.")
    with file.open("rb") as opened:
        return check_image(opened.read(MAX_IMAGE_BYTES + 1), chip, str(file))


def check_image(data: bytes, chip: str, name: str) -> Image:
    """Another RP2040 board's build passes as a Pico's if it lays out its flash in the same way."""
    if len(data) > MAX_IMAGE_BYTES:
        raise UserError(f"{name} is not MicroPython: an image has at most {MAX_IMAGE_BYTES >> 20} MiB.")
    pages = uf2.decode(data, name)
    addresses = range(uf2.FLASH_START, max(pages) + 1, uf2.PAGE_BYTES)
    flash = b"".join(pages.get(address, uf2.ERASED_PAGE) for address in addresses)
    pico = PICOS[chip]
    wanted = f"Use {pico.build}-{RELEASE}.uf2, or name no file and halfseek will download it."
    version = re.search(rb"MicroPython v(\d+)\.(\d+)\.(\d+)", flash)
    board = re.search(rb"; ([ -~]{1,60}) with RP2040", flash) or re.search(
        rb"([ -~]{1,60}) with RP2040", flash
    )
    if not version or not board:
        raise UserError(f"{name} is not MicroPython. {wanted}")
    image = Image(pages, board[1].decode(), tuple(map(int, version.groups())))
    if image.version < OLDEST_VERSION:
        raise UserError(f"{name} is {image}, and the game needs {dotted(OLDEST_VERSION)} or later. {wanted}")

    program_end, files = _layout(flash)
    if not program_end or not all(at in pages for at in range(uf2.FLASH_START, program_end, uf2.PAGE_BYTES)):
        raise UserError(f"{name} is cut short or damaged. Download it again.")
    if files != (pico.files_start, pico.blocks * uf2.SECTOR_BYTES):
        other = [key for key, module in PICOS.items() if module.title == image.board and key != chip]
        hint = f" If that is your board, say --chip {other[0]} (CHIP={other[0]} with make)." if other else ""
        raise UserError(f"{name} is for the {image.board}, not the {pico.title}. {wanted}{hint}")
    if max(pages) >= pico.files_start:
        raise UserError(f"{name} holds files as well as MicroPython, and would erase the saves. {wanted}")
    return image


def _layout(flash: bytes) -> tuple[int, tuple[int, ...]]:
    """Where the program ends, and the address and size of its filesystem."""
    program_end = 0
    files: tuple[int, ...] = ()
    header = _INFO_HEADER.search(flash, 0, 1024)
    first, end = struct.unpack("<2I", header[1]) if header else (0, 0)

    def read(layout: str, address: int) -> tuple[int, ...]:
        offset = address - uf2.FLASH_START
        is_there = 0 <= offset <= len(flash) - struct.calcsize(layout)
        return struct.unpack_from(layout, flash, offset) if is_there else ()

    for pointer in range(first, min(end, first + 4096), 4):
        for address in read("<I", pointer):
            match read("<H2x3I", address):
                case (kind, key, value, _) if (kind, key) == (_INFO_NUMBER, _ID_BINARY_END):
                    program_end = value
                case (kind, _, start, size) if kind == _INFO_BLOCK_DEVICE:
                    files = (start, size)
    return program_end, files


def _official_image(chip: str) -> Image:
    name = f"{PICOS[chip].build}-{RELEASE}.uf2"
    kept = platformdirs.user_cache_path("halfseek") / name
    try:
        return check_image(kept.read_bytes(), chip, name)
    except (OSError, UserError):
        pass  # Not fetched yet, or damaged since.
    url = f"{os.environ.get('MICROPYTHON_DOWNLOADS') or DOWNLOADS}/{name}"
    print(f"Downloading {url}")
    try:
        with urllib.request.urlopen(url, timeout=_DOWNLOAD_TIMEOUT_S) as response:
            data = response.read(MAX_IMAGE_BYTES + 1)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise UserError(
            f"Could not download {url} ({error}). Check the network, or fetch the file some other way "
            "and name it with --micropython (MICROPYTHON_UF2= with make)."
        ) from None
    image = check_image(data, chip, url)
    try:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(data)
    except OSError:
        pass  # The cache only saves a second download.
    return image

"""Stock MicroPython for each Pico: `stock_image` reads it from a file or downloads it.

An image is checked by what it says about itself: its count of blocks, its chip, its version and
where it keeps its files. The end that it declares for its program is no test: the official 1.28.0
for the Pico W declares one that is four bytes past its last page.
"""

import argparse
import http.client
import os
import re
import struct
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
_INFO_BLOCK_DEVICE = 7
_RADIO_DRIVER = b"CYW43"
_ROOMIER_VERSION = (1, 28)  # its plain build has 12,700 bytes more heap than 1.24.1


@dataclass(frozen=True)
class Pico:
    """A module and its official build, which keeps its files at the end of the flash."""

    title: str
    build: str
    chip: str
    flash_mib: int
    blocks: int
    has_radio: bool = False
    version: tuple[int, ...] = _ROOMIER_VERSION

    @property
    def flash_end(self) -> int:
        return uf2.FLASH_START + (self.flash_mib << 20)

    @property
    def files_start(self) -> int:
        return self.flash_end - self.blocks * uf2.SECTOR_BYTES

    @property
    def small_heap(self) -> bool:
        return self.has_radio and self.chip == "rp2040"

    @property
    def middling_heap(self) -> bool:
        return self.version < _ROOMIER_VERSION and self.chip == "rp2040"


PICOS = {
    "pico": Pico("Raspberry Pi Pico", "RPI_PICO", "rp2040", 2, 352),
    "pico-w": Pico("Raspberry Pi Pico W", "RPI_PICO_W", "rp2040", 2, 212, has_radio=True),
    "pico2": Pico("Raspberry Pi Pico 2", "RPI_PICO2", "rp2350", 4, 768),
    "pico2-w": Pico("Raspberry Pi Pico 2 W", "RPI_PICO2_W", "rp2350", 4, 640, has_radio=True),
}


@dataclass(frozen=True)
class Image:
    pages: dict[int, bytes]
    board: str
    version: tuple[int, ...]
    kind: str
    """The key of `PICOS` that it runs on. Another board's build passes if its flash is as large."""
    blocks: int

    @property
    def pico(self) -> Pico:
        return replace(PICOS[self.kind], blocks=self.blocks, version=self.version)

    def __str__(self) -> str:
        return f"MicroPython {dotted(self.version)} for the {self.board}"


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def image_from_environment() -> Path | None:
    named = os.environ.get("MICROPYTHON_UF2")
    return Path(named) if named else None


def add_image_argument(
    parser: argparse.ArgumentParser,
    help_text: str = "MicroPython's UF2 file (default: MICROPYTHON_UF2, or else download it)",
) -> None:
    parser.add_argument(
        "--micropython", type=Path, metavar="FILE", default=image_from_environment(), help=help_text
    )


def stock_image(chip: str, file: Path | None) -> Image:
    if file is None:
        return _official_image(chip)
    if not file.is_file():
        raise UserError(f"There is no file at {file}. Name MicroPython's UF2 file, or none to download it.")
    with file.open("rb") as opened:
        return check_image(opened.read(MAX_IMAGE_BYTES + 1), chip, str(file))


def check_image(data: bytes, chip: str, name: str) -> Image:
    """An image that is MicroPython alone, for the Pico that `--chip` names."""
    wanted = f"Use {PICOS[chip].build}-{RELEASE}.uf2, or name no file and halfseek will download it."
    image = read_image(data, name, wanted)
    if image.kind != chip:
        raise UserError(
            f"{name} is for the {image.board}, not the {PICOS[chip].title}. {wanted} "
            f"If that is your board, say --chip {image.kind} (CHIP={image.kind} with make)."
        )
    if max(image.pages) >= image.pico.files_start:
        raise UserError(f"{name} holds files as well as MicroPython, and would erase the saves. {wanted}")
    return image


def read_image(data: bytes, name: str, remedy: str) -> Image:
    """An image for any Pico, with or without files."""
    if len(data) > MAX_IMAGE_BYTES:
        raise UserError(f"{name} is not MicroPython: an image has at most {MAX_IMAGE_BYTES >> 20} MiB.")
    chip, pages = uf2.decode(data, name)
    addresses = range(uf2.FLASH_START, max(pages) + 1, uf2.PAGE_BYTES)
    flash = b"".join(pages.get(address, uf2.ERASED_PAGE) for address in addresses)
    numbers = re.search(rb"MicroPython v(\d+)\.(\d+)\.(\d+)", flash)
    if not numbers:
        raise UserError(f"{name} is not MicroPython. {remedy}")
    version = tuple(map(int, numbers.groups()))
    if version < OLDEST_VERSION:
        raise UserError(
            f"{name} is MicroPython {dotted(version)}, and the game needs {dotted(OLDEST_VERSION)} "
            f"or later. {remedy}"
        )
    named = re.search(rb"; ([ -~]{1,60}) with RP2", flash)
    board = named[1].decode() if named else chip.upper()
    kind = next(
        key for key, pico in PICOS.items() if (pico.chip, pico.has_radio) == (chip, _RADIO_DRIVER in flash)
    )
    for start, size in _block_devices(flash):
        if start + size == PICOS[kind].flash_end:
            return Image(pages, board, version, kind, size // uf2.SECTOR_BYTES)
    raise UserError(
        f"{name} is for the {board}, whose flash is not laid out as a {PICOS[kind].title}'s. {remedy}"
    )


def _block_devices(flash: bytes) -> Iterator[tuple[int, int]]:
    """The address and the size of each filesystem."""
    header = _INFO_HEADER.search(flash, 0, 1024)
    first, end = struct.unpack("<2I", header[1]) if header else (0, 0)

    def read(layout: str, address: int) -> tuple[int, ...]:
        offset = address - uf2.FLASH_START
        is_there = 0 <= offset <= len(flash) - struct.calcsize(layout)
        return struct.unpack_from(layout, flash, offset) if is_there else ()

    for pointer in range(first, min(end, first + 4096), 4):
        for address in read("<I", pointer):
            match read("<H2x3I", address):
                case (kind, _, start, size) if kind == _INFO_BLOCK_DEVICE:
                    yield start, size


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

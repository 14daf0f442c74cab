"""The UF2 file format, as the boot ROMs of the RP2040 and the RP2350 read it.

Flash contents are a mapping from each 256-byte page's address to its bytes.
"""

import struct
from collections.abc import Mapping
from typing import NamedTuple

from host_tools.errors import UserError

PAGE_BYTES = 256
SECTOR_BYTES = 4096
FLASH_START = 0x1000_0000
FLASH_END = FLASH_START + 16 * 1024 * 1024
BLOCK_BYTES = 512
ERASED_PAGE = b"\xff" * PAGE_BYTES

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_HAS_EXTENSIONS = 0x8000
_FAMILIES = {"rp2040": 0xE48BFF56, "rp2350": 0xE48BFF59}
_RP2350_RISC_V = 0xE48BFF5A

# An RP2350's file starts with one block that is no part of the image, for erratum RP2350-E10.
# This is picotool's (`gen_abs_block` in elf2uf2.cpp), whose extension tells later ROMs to ignore it.
_ABSOLUTE = 0xE48BFF57
_E10_PAYLOAD = b"\xef" * PAGE_BYTES + struct.pack("<I", 0x9957E304)
_E10_HEADER = (_HAS_FAMILY | _HAS_EXTENSIONS, FLASH_END - PAGE_BYTES, PAGE_BYTES, 0, 2, _ABSOLUTE)


class _Block(NamedTuple):
    first_magic: int
    second_magic: int
    flags: int
    address: int
    size: int
    number: int
    total: int
    family: int
    payload: bytes
    last_magic: int


def decode(data: bytes, name: str) -> tuple[str, dict[int, bytes]]:
    """The chip that an image is for, and its pages, if every block of it is there."""
    if not data.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise UserError(f"{name} is not a UF2 file. MicroPython's are at https://micropython.org/download.")
    damaged = UserError(f"{name} is cut short or damaged. Download it again.")
    if len(data) % BLOCK_BYTES:
        raise damaged
    blocks = [_Block(*fields) for fields in _BLOCK.iter_unpack(data)]
    if any((block.first_magic, block.second_magic, block.last_magic) != _MAGIC for block in blocks):
        raise damaged
    if blocks[0].family == _ABSOLUTE and blocks[0].payload.startswith(_E10_PAYLOAD[:PAGE_BYTES]):
        del blocks[0]
    if not blocks:
        raise damaged
    chip = _chip_of({block.family for block in blocks}, name)
    if sorted(block.number for block in blocks) != list(range(len(blocks))):
        raise damaged
    for block in blocks:
        in_flash = FLASH_START <= block.address < FLASH_END and block.address % PAGE_BYTES == 0
        if not in_flash or (block.size, block.total) != (PAGE_BYTES, len(blocks)):
            raise damaged
    return chip, {block.address: block.payload[:PAGE_BYTES] for block in blocks}


def encode(chip: str, pages: Mapping[int, bytes]) -> bytes:
    """One UF2 file, in which each run of 16 blocks covers exactly one sector.

    The ROM reboots once it has the count of blocks that the first one gave, so two files cannot be
    joined end to end. And it erases by block number, not by address (erratum RP2040-E14), so a
    sector that is partly filled must be padded.
    """
    sectors = sorted({address - address % SECTOR_BYTES for address in pages})
    addresses = [sector + offset for sector in sectors for offset in range(0, SECTOR_BYTES, PAGE_BYTES)]
    first, second, last = _MAGIC
    blocks = [_BLOCK.pack(first, second, *_E10_HEADER, _E10_PAYLOAD, last)] if chip == "rp2350" else []
    for number, address in enumerate(addresses):
        header = (first, second, _HAS_FAMILY, address, PAGE_BYTES, number, len(addresses), _FAMILIES[chip])
        blocks.append(_BLOCK.pack(*header, pages.get(address, ERASED_PAGE), last))
    return b"".join(blocks)


def _chip_of(families: set[int], name: str) -> str:
    for chip, family in _FAMILIES.items():
        if families == {family}:
            return chip
    if _RP2350_RISC_V in families:
        raise UserError(
            f"{name} is for the RP2350's RISC-V cores, and the game needs its Arm ones. "
            "Use the image that has no RISCV in its name."
        )
    raise UserError(f"{name} is not for the RP2040 or the RP2350. Use the image for a Pico or a Pico 2.")

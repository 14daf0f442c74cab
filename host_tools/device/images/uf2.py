"""The UF2 file format, as the RP2040's boot ROM reads it.

Flash contents are a mapping from each 256-byte page's address to its bytes.
"""

import struct
from collections.abc import Mapping

from host_tools.errors import UserError

PAGE_BYTES = 256
SECTOR_BYTES = 4096
FLASH_START = 0x1000_0000
FLASH_END = FLASH_START + 16 * 1024 * 1024
BLOCK_BYTES = 512
ERASED_PAGE = b"\xff" * PAGE_BYTES

# Two magic words, flags, address, payload bytes, block number, block count, family, payload, magic.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_RP2040 = 0xE48BFF56


def decode(data: bytes, name: str) -> dict[int, bytes]:
    """The pages of an RP2040 image, if every block of it is there."""
    if not data.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise UserError(f"{name} is not a UF2 file. MicroPython's are at https://micropython.org/download.")
    damaged = UserError(f"{name} is cut short or damaged. Download it again.")
    if len(data) % BLOCK_BYTES:
        raise damaged
    pages = {}
    for index, block in enumerate(_BLOCK.iter_unpack(data)):
        first, second, flags, address, size, number, count, family, payload, last = block
        if (first, second, last) != _MAGIC:
            raise damaged
        if family != _RP2040 or flags != _HAS_FAMILY:
            raise UserError(f"{name} is not for the RP2040. Use the image for the Pico or the Pico W.")
        in_flash = FLASH_START <= address < FLASH_END and address % PAGE_BYTES == 0
        if not in_flash or (size, number, count * BLOCK_BYTES) != (PAGE_BYTES, index, len(data)):
            raise damaged
        pages[address] = payload[:PAGE_BYTES]
    return pages


def encode(pages: Mapping[int, bytes]) -> bytes:
    """One UF2 file, in which each run of 16 blocks covers exactly one sector.

    The ROM reboots once it has the count of blocks that the first one gave, so two files cannot be
    joined end to end. And it erases by block number, not by address (erratum RP2040-E14), so a
    sector that is partly filled must be padded.
    """
    sectors = sorted({address - address % SECTOR_BYTES for address in pages})
    addresses = [sector + offset for sector in sectors for offset in range(0, SECTOR_BYTES, PAGE_BYTES)]
    first, second, last = _MAGIC
    blocks = []
    for number, address in enumerate(addresses):
        header = (first, second, _HAS_FAMILY, address, PAGE_BYTES, number, len(addresses), _RP2040)
        blocks.append(_BLOCK.pack(*header, pages.get(address, ERASED_PAGE), last))
    return b"".join(blocks)

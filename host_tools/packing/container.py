"""The pack file: named entries that a device finds with no directory in its heap.

`docs/formats.md` gives the layout, and `halfseek.gfx.pack` is the device's reader.
"""

import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from host_tools.errors import UserError
from host_tools.packing.limits import MARKET_ICON

MAGIC = b"HSPK"
VERSION = 1
MAX_PACK_BYTES = 4 * 1024 * 1024
MAX_ENTRY_BYTES = 0xFFFF
WINDOW_BITS = 10

_PREFIX = struct.Struct("<4sHI")  # magic, version, CRC-32 of all that follows
_HEADER = struct.Struct("<HI")  # slots, identity
_SLOT = struct.Struct("<IIHH")  # CRC-32 of the name, offset (0: empty), stored bytes, whole bytes
_NAMES = "names"
# Market icons and small faces are read while the mirror moves, where a millisecond counts.
_ALWAYS_STORED_BYTES = 300
_ALWAYS_STORED_PREFIX = f"item/{MARKET_ICON}/"
_OWN_CODES = 0b100  # in a DEFLATE block's first byte


@dataclass(frozen=True)
class Pack:
    """A pack's contents. Every screen size of one deck has the same identity."""

    identity: int
    entries: Mapping[str, bytes]


def encode(pack: Pack, deflate: bool = True) -> bytes:
    entries = {**pack.entries, _NAMES: "\n".join(pack.entries).encode()}
    slots: list[tuple[int, int, int, int] | None] = [None] * (len(entries) * 4 // 3 + 1)
    data_start = _PREFIX.size + _HEADER.size + len(slots) * _SLOT.size
    data = bytearray()
    for name, whole in entries.items():
        key = zlib.crc32(name.encode())
        index = key % len(slots)
        while taken := slots[index]:
            if taken[0] == key:
                raise UserError(f"The name {name!r} has the checksum of another one. Rename it.")
            index = (index + 1) % len(slots)
        stored = _shrink(whole) if deflate and not name.startswith(_ALWAYS_STORED_PREFIX) else whole
        slots[index] = (key, data_start + len(data), len(stored), len(whole))
        data += stored
    directory = b"".join(_SLOT.pack(*(slot or (0, 0, 0, 0))) for slot in slots)
    body = _HEADER.pack(len(slots), pack.identity) + directory + data
    return _PREFIX.pack(MAGIC, VERSION, zlib.crc32(body)) + body


def read(path: Path) -> Pack:
    """Open a pack, or say what is wrong with it."""
    if not path.is_file():
        raise UserError(f"There is no pack at {path}. `halfseek deck build DIR --out PACK` makes one.")
    if path.stat().st_size > MAX_PACK_BYTES:
        raise UserError(f"{path} is not a pack: a pack has at most {MAX_PACK_BYTES >> 20} MiB.")
    return decode(path.read_bytes(), str(path))


def decode(data: bytes, source: str = "The pack") -> Pack:
    if len(data) < _PREFIX.size or not data.startswith(MAGIC):
        raise UserError(f"{source} is not a pack. `halfseek deck build DIR --out PACK` makes one.")
    _, version, checksum = _PREFIX.unpack_from(data)
    if version != VERSION:
        raise UserError(f"{source} has format {version}, and this release reads {VERSION}. Update halfseek.")
    try:
        if zlib.crc32(data[_PREFIX.size :]) == checksum:
            return _decode_body(data)
    except (struct.error, zlib.error, KeyError, UnicodeDecodeError):
        pass
    raise UserError(f"{source} is damaged. Build it or copy it again.")


def _decode_body(data: bytes) -> Pack:
    slot_count, identity = _HEADER.unpack_from(data, _PREFIX.size)
    start = _PREFIX.size + _HEADER.size
    directory = data[start : start + slot_count * _SLOT.size]
    places = {key: place for key, *place in _SLOT.iter_unpack(directory) if place[0]}

    def entry(name: str) -> bytes:
        offset, stored_bytes, whole_bytes = places[zlib.crc32(name.encode())]
        stored = data[offset : offset + stored_bytes]
        if stored_bytes == whole_bytes:
            return stored
        return zlib.decompressobj(-WINDOW_BITS).decompress(stored, MAX_ENTRY_BYTES)

    return Pack(identity, {name: entry(name) for name in entry(_NAMES).decode().splitlines()})


def deflated(whole: bytes) -> bytes:
    deflater = zlib.compressobj(9, zlib.DEFLATED, -WINDOW_BITS, 9)
    return deflater.compress(whole) + deflater.flush()


def _shrink(whole: bytes) -> bytes:
    if len(whole) <= _ALWAYS_STORED_BYTES:
        return whole
    packed = deflated(whole)
    # Any other kind of block would need the RP2040's slow decoder, and 2 KB of its heap.
    return packed if len(packed) < len(whole) and packed[0] & _OWN_CODES else whole

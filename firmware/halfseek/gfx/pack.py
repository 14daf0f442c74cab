"""Reads named entries from a pack in flash, with no directory in the heap.

`docs/formats.md` gives the layout. The whole file is checked once, as it is opened, so damage is
reported at power-on and never in the middle of a game.
"""

import sys
from binascii import crc32
from struct import pack, unpack, unpack_from

from halfseek.portable import const, deflate

_ON_RP2 = sys.platform == "rp2"
if _ON_RP2:
    from halfseek.gfx.inflate_thumb import inflate

_VERSION = const(1)
_PREFIX_BYTES = const(10)
_HEADER_BYTES = const(16)
_SLOT_BYTES = const(12)
_WINDOW_BITS = const(10)
_NO_OFFSET = const(b"\0\0\0\0")

_slot = bytearray(_SLOT_BYTES)


class PackError(Exception):
    """Its arguments are the pack's path and what is wrong with it."""


class Pack:
    def __init__(self, path: str, scratch: memoryview) -> None:
        """`scratch` is borrowed for the length of each call."""
        self._path = path
        self._scratch = scratch
        try:
            self.file = file = open(path, "rb")  # noqa: SIM115  (open for as long as the game runs)
        except OSError:
            raise PackError(path, "is missing")
        header = file.read(_HEADER_BYTES)
        if len(header) < _HEADER_BYTES or header[:4] != b"HSPK":
            raise PackError(path, "is damaged")
        version, promised, self._slots, self.identity = unpack("<HIHI", header[4:])
        if version != _VERSION:
            raise PackError(path, "is too new")
        checksum = crc32(header[_PREFIX_BYTES:])
        while count := file.readinto(scratch):
            checksum = crc32(scratch[:count], checksum)
        if checksum != promised:
            raise PackError(path, "is damaged")

    def find(self, name: str) -> int:
        """Give an entry's size, or 0 if there is none. `read_into` can then fetch it."""
        checksum = crc32(name.encode())
        key = pack("<I", checksum)
        file = self.file
        index = checksum % self._slots
        while True:
            file.seek(_HEADER_BYTES + index * _SLOT_BYTES)
            file.readinto(_slot)
            if _slot.startswith(key) or _slot.startswith(_NO_OFFSET, len(key)):
                self._offset, self.stored_bytes, size = unpack_from("<IHH", _slot, len(key))
                return int(size)
            index = (index + 1) % self._slots

    def need(self, name: str) -> int:
        size = self.find(name)
        if not size:
            raise PackError(self._path, "lacks " + name)
        return size

    def read_into(self, target: memoryview) -> None:
        """Fetch the entry just found, into a buffer of its size."""
        file = self.file
        file.seek(self._offset)
        stored_bytes = self.stored_bytes
        if stored_bytes == len(target):
            file.readinto(target)
            return
        if _ON_RP2 and inflate(file, stored_bytes, self._scratch, target):
            return
        file.seek(self._offset)
        deflate.DeflateIO(file, deflate.RAW, _WINDOW_BITS).readinto(target)

    def read(self, name: str) -> bytearray:
        data = bytearray(self.need(name))
        self.read_into(memoryview(data))
        return data

"""Reads named entries from a pack in flash, with no directory in the heap.

`docs/formats.md` gives the layout. The whole file is checked once, as it is opened, so damage is
reported at power-on and never in the middle of a game.
"""

from binascii import crc32
from struct import unpack

from halfseek.portable import const, deflate

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_VERSION = const(1)
_PREFIX_BYTES = const(10)
_HEADER_BYTES = const(16)
_SLOT_BYTES = const(12)
_WINDOW_BITS = const(10)


class PackError(Exception):
    """Its arguments are the pack's path and what is wrong with it."""


class Pack:
    def __init__(self, path: str, scratch: memoryview) -> None:
        self.path = path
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

    def find(self, name: str) -> "tuple[Any, int]":
        """Give a stream of the entry's bytes and their count, or (None, 0).

        Streams share the file's position: one is good until the next `find`.
        """
        key = crc32(name.encode())
        file = self.file
        index = key % self._slots
        while True:
            file.seek(_HEADER_BYTES + index * _SLOT_BYTES)
            found, offset, stored_bytes, size = unpack("<IIHH", file.read(_SLOT_BYTES))
            if not offset:
                return None, 0
            if found == key:
                file.seek(offset)
                if stored_bytes == size:
                    return file, size
                return deflate.DeflateIO(file, deflate.RAW, _WINDOW_BITS), size
            index = (index + 1) % self._slots

    def read(self, name: str) -> bytes:
        stream, size = self.find(name)
        if not stream:
            raise PackError(self.path, "lacks " + name)
        data: bytes = stream.read(size)
        return data

"""Serves the game's modules from one file.

As files they would take three times their size in flash, and littlefs needs 10 ms to find each. So
the installer puts them all in a pack, and this module in the place of `halfseek/__init__.py`.
Being that, it can import nothing of ours.
"""

import gc
import os
import sys
from binascii import crc32
from errno import ENOENT
from io import IOBase
from struct import unpack

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_ASK_BUFFER_SIZE = const(11)  # MicroPython's py/stream.h
_READ_BYTES = const(128)
_STARTING_STEP_BYTES = const(40 * 1024)


class Reader(IOBase):
    """The pack, from the start of an entry. `import` knows where a module ends."""

    def __init__(self) -> None:
        self.file = open("/halfseek-data/code.pack", "rb")  # noqa: SIM115  (`rest` closes it)
        self.readinto = self.file.readinto  # type: ignore[method-assign]
        _, self.slots, _ = unpack("<10sHI", self.file.read(16))  # docs/formats.md has the layout

    def ioctl(self, request: int, argument: int) -> int:
        """A request to close is ignored: the next module is in the same file."""
        return _READ_BYTES if request == _ASK_BUFFER_SIZE else 0


class Archive:
    """As much of a filesystem as `import` and `os.listdir` ask for. A folder's entry lists its files."""

    reader: "Reader | None" = None

    def mount(self, read_only: bool, make_new: bool) -> None:
        pass

    def open(self, path: str, mode: str) -> Reader:
        self.reader = reader = self.reader or Reader()
        key = crc32(path.encode())
        index = key % reader.slots
        while True:
            reader.file.seek(16 + 12 * index)
            found, offset = unpack("<II", reader.file.read(8))
            if not offset:
                raise OSError(ENOENT)
            if found == key:
                reader.file.seek(offset)
                return reader
            index = (index + 1) % reader.slots

    def stat(self, path: str) -> "tuple[int, ...]":
        self.open(path, "rb")
        return (0x8000 if path.endswith(".mpy") else 0x4000,) + (0,) * 9

    def ilistdir(self, path: str) -> "Iterator[tuple[str]]":
        return iter([(name,) for name in self.open(path, "rb").file.readline().decode().split()])

    def rest(self) -> None:
        """Close the file until the next import: it takes 1 KB of heap."""
        if self.reader:
            self.reader.file.close()
            self.reader = None


if sys.platform == "rp2":
    # Whatever `main.py` imports first, the code keeps to one end of the heap and leaves the card its room.
    gc.threshold(_STARTING_STEP_BYTES)
archive = Archive()
os.mount(archive, "/hs")  # short, since every module's path is kept in the heap
__path__ = "/hs"  # where this package's modules are looked for

"""Serves the game's modules from one file, on a board that is short of flash.

A file takes 4 KiB of flash however small it is, and a folder 8 KiB, so the code takes three times
its size. There the installer puts it all in a pack, and this module in the place of
`halfseek/__init__.py`. Being that, it can import nothing of ours.
"""

import os
from binascii import crc32
from errno import ENOENT
from struct import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO


class Archive:
    """As much of a filesystem as `import` and `os.listdir` ask for. A folder's entry lists its files."""

    def mount(self, read_only: bool, make_new: bool) -> None:
        pass

    def open(self, path: str, mode: str) -> "BinaryIO":
        """Give the pack itself, at the start of the entry: a module's reader knows where to stop."""
        key = crc32(path.encode())
        file = open("/halfseek-data/code.pack", "rb")  # noqa: SIM115  (its reader closes it)
        _, slots, _ = unpack("<10sHI", file.read(16))  # docs/formats.md has the layout
        index = key % slots
        while True:
            file.seek(16 + 12 * index)
            found, offset = unpack("<II", file.read(8))
            if not offset:
                file.close()
                raise OSError(ENOENT)
            if found == key:
                file.seek(offset)
                return file
            index = (index + 1) % slots

    def stat(self, path: str) -> "tuple[int, ...]":
        if path.endswith(".py"):  # `import` asks for source first, and each look makes 1 KB of rubbish
            raise OSError(ENOENT)
        self.open(path, "rb").close()
        return (0x8000 if path.endswith(".mpy") else 0x4000,) + (0,) * 9

    def ilistdir(self, path: str) -> "Iterator[tuple[str]]":
        with self.open(path, "rb") as file:
            return iter([(name,) for name in file.readline().decode().split()])


os.mount(Archive(), "/hs")  # short, since every module's path is kept in the heap
__path__ = "/hs"  # where this package's modules are looked for

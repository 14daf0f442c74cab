"""Small saves that survive a power cut, and damage too.

Each save has two files, written in turn, and the newer of those that check out is the one read.
`docs/formats.md` gives the layout.
"""

import os
from binascii import crc32
from struct import pack

from halfseek.portable import const

FOLDER = "halfseek-saves"
_VERSION = const(1)
_HEADER_BYTES = const(6)
_MAX_BYTES = const(512)  # littlefs keeps a file this small in its directory, with no block of its own


def load(name: str) -> bytes:
    """Give the last good save, or nothing."""
    return _newest(name)[1]


def save(name: str, data: bytes) -> None:
    serial, old = _newest(name)
    if data != old:
        serial = serial + 1 & 255
        body = bytes((_VERSION, serial)) + data
        write("%s.%d" % (name, serial & 1), pack("<I", crc32(body)) + body)


def write(name: str, data: bytes) -> None:
    try:
        if FOLDER not in os.listdir():
            os.mkdir(FOLDER)
        with open(FOLDER + "/" + name, "wb") as file:
            file.write(data)
    except OSError:
        pass  # A full or worn flash must not stop a child's game. The older file still stands.


def read(name: str, most_bytes: int) -> bytes:
    try:
        with open(FOLDER + "/" + name, "rb") as file:
            return file.read(most_bytes)
    except OSError:
        return b""


def _newest(name: str) -> "tuple[int, bytes]":
    newest: "tuple[int, bytes] | None" = None
    for copy in range(2):
        data = read("%s.%d" % (name, copy), _MAX_BYTES)
        if len(data) < _HEADER_BYTES or data[:5] != pack("<IB", crc32(data[4:]), _VERSION):
            continue
        if not newest or data[5] - newest[0] & 255 < 128:  # the serial number wraps
            newest = (data[5], data[_HEADER_BYTES:])
    return newest or (0, b"")

"""Small saves that survive a power cut, and damage too.

Each save has two files, written in turn, and the newer of those that check out is the one read.
`docs/formats.md` gives the layout.
"""

import os
from binascii import crc32
from struct import pack, unpack_from

from halfseek.portable import const

FOLDER = "halfseek-saves"
_LOG = "crash.log"
_LOG_BYTES = const(2048)
_VERSION = const(1)
_HEADER = "<IBB"  # CRC-32 of all that follows, version, serial number
_HEADER_BYTES = const(6)
_CRC_BYTES = const(4)
_SERIALS = const(256)
_MAX_BYTES = const(512)  # littlefs keeps a file this small in its directory, with no block of its own


def load(name: str) -> bytes:
    """Give the last good save, or nothing."""
    return _newest(name)[1]


def save(name: str, data: bytes) -> bool:
    """Say whether the flash now holds it."""
    serial, old = _newest(name)
    serial = (serial + 1) % _SERIALS
    body = bytes((_VERSION, serial)) + data
    return data == old or write("%s.%d" % (name, serial % 2), pack("<I", crc32(body)) + body)


def log(text: str) -> None:
    """Add to the log that `halfseek doctor` fetches."""
    write(_LOG, (read(_LOG, _LOG_BYTES) + text.encode())[-_LOG_BYTES:])


def write(name: str, data: bytes) -> bool:
    try:
        if FOLDER not in os.listdir():
            os.mkdir(FOLDER)
        with open(FOLDER + "/" + name, "wb") as file:
            file.write(data)
    except OSError:
        return False  # A full or worn flash must not stop a child's game. The older file still stands.
    return True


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
        if len(data) < _HEADER_BYTES:
            continue
        checksum, version, serial = unpack_from(_HEADER, data)
        if checksum != crc32(data[_CRC_BYTES:]) or version != _VERSION:
            continue
        if not newest or (serial - newest[0]) % _SERIALS < _SERIALS // 2:  # the serial number wraps
            newest = (serial, data[_HEADER_BYTES:])
    return newest or (0, b"")

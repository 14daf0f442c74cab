"""Opens a board's ways to other handhelds. What the UART leads to is found out by listening."""

import os
from binascii import crc32
from struct import pack

from machine import UART, Pin, unique_id

from halfseek.hw import storage
from halfseek.link.cable import BAUD, RX_BUFFER_BYTES, TX_BUFFER_BYTES, Cable
from halfseek.link.frames import Link
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.link.frames import Port

_ID_FILE = "sender-id"
_ID_VERSION = b"\x01"
_ID_FILE_BYTES = const(9)


def device_id() -> bytes:
    """Four bytes that name this handheld, across restarts.

    Flash ids can repeat from board to board, so it is drawn once and stored. The checksum takes in
    the flash id, so a copy on another board is not used.
    """
    stored = storage.read(_ID_FILE, _ID_FILE_BYTES)
    if stored != _id_file(stored[1:5]):
        stored = _id_file(os.urandom(4))
        if not storage.write(_ID_FILE, stored):
            return pack(">I", crc32(unique_id()))
    return stored[1:5]


def _id_file(device: bytes) -> bytes:
    return _ID_VERSION + device + pack("<I", crc32(unique_id() + device))


def boot_nonce() -> int:
    return int.from_bytes(os.urandom(3), "big")


def open_cable(number: int, tx: int, rx: int) -> Cable:
    # An unplugged RX must rest high, like an idle line. The pull-up outlives the UART's set-up.
    rx_pin = Pin(rx, Pin.IN, Pin.PULL_UP)
    return Cable(UART(number, BAUD, tx=Pin(tx), rx=rx_pin, rxbuf=RX_BUFFER_BYTES, txbuf=TX_BUFFER_BYTES))


def open_ports(chip: str, uart: "tuple[int, int, int] | None") -> "list[Port]":
    """The ports for a wiring file's CHIP and UART. Call it once, at boot."""
    ports: list[Port] = [open_cable(*uart)] if uart else []
    if chip.startswith("esp32"):
        from halfseek.hw.radio import open_radio  # Other chips have no such modules, nor heap to spare.

        ports.append(open_radio())
    return ports


def open_link(board: "Any") -> Link:
    return Link(device_id(), boot_nonce(), open_ports(board.CHIP, board.UART))

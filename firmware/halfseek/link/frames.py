"""The envelope of every message, the same on a cable and in the air.

    "HS", length, version, kind, hops, sender (4), stamp (2), the message, CRC-32 (4)

`blank` starts a frame, `seal` finishes it and `is_intact` checks one. `docs/protocol.md` has the rest.
"""

from binascii import crc32
from collections import namedtuple
from struct import pack_into, unpack_from

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Port(Protocol):
        """A way to other handhelds. Neither method may wait."""

        wired: bool
        bytes_per_ms: int

        def receive(self, now_ms: int) -> "memoryview | None":
            """The next intact frame, which the caller may change and use until the next call."""

        def send(self, frame: memoryview, now_ms: int) -> None:
            """Send a sealed frame, or drop it: whatever matters is said again."""


# All that a node needs of its handheld: four bytes that no other has, a number that is new at each
# boot, and its ports.
Link = namedtuple("Link", ("device", "nonce", "ports"))

PROTOCOL = const(1)
SHORTEST = const(16)
LONGEST = const(250)  # ESP-NOW's limit.

MARK_H = const(72)
MARK_S = const(83)

LENGTH = const(2)
VERSION = const(3)
KIND = const(4)
HOPS = const(5)
SENDER = const(6)
STAMP = const(10)
MESSAGE = const(12)

# KIND
HELLO = const(0)  # From a handheld that is in no linked game.
TABLE = const(1)  # From a referee.
PLAYER = const(2)  # From everyone else in a game: a command, or just a sign of life.
BEACON = const(3)  # From a bridge to its own handheld.

BY_AIR = const(255)  # The hops of a frame that came by radio, which is never passed on.

PLAYER_BYTES = const(30)
# Most PLAYER frames are only signs of life, which the game and these two tell with no need of `read_message`.
PLAYER_SEAT = const(16)
PLAYER_COMMAND = const(21)
_PLAYER_LAYOUT = const(">3sBBHH5s")

# What a PLAYER frame says. `round` is the low byte, and `command` a number, 0 for none, and four arguments.
Message = namedtuple("Message", ("game", "round", "seat", "sequence", "pressed", "command"))

# The CRC-32 of anything that ends in its own CRC-32. Being a small int, it costs no allocation.
_RESIDUE = const(0x2144DF1C)


def blank(kind: int, length: int, device: bytes) -> memoryview:
    """A sealed frame whose message is all zeros."""
    frame = memoryview(bytearray(length))
    frame[:STAMP] = b"HS" + bytes((length, PROTOCOL, kind, 0)) + device
    return seal(frame)


def seal(frame: memoryview, stamp: int = 0) -> memoryview:
    end = len(frame) - 4
    pack_into(">H", frame, STAMP, stamp & 0xFFFF)
    pack_into("<I", frame, end, crc32(frame[:end]))
    return frame


def is_a(frame: memoryview, kind: int, length: int) -> bool:
    return frame[KIND] == kind and frame[VERSION] == PROTOCOL and len(frame) == length


def sender(frame: memoryview) -> memoryview:
    return frame[SENDER:STAMP]


def holds(frame: memoryview, offset: int, wanted: bytes) -> bool:
    """Whether these bytes stand at an offset. Comparing a slice would leave rubbish for every frame."""
    for byte in wanted:
        if frame[offset] != byte:
            return False
        offset += 1
    return True


def read_message(frame: memoryview) -> "Message | None":
    """What a frame says, if it is a PLAYER frame."""
    return (
        Message(*unpack_from(_PLAYER_LAYOUT, frame, MESSAGE)) if is_a(frame, PLAYER, PLAYER_BYTES) else None
    )


def write_message(frame: memoryview, message: Message) -> memoryview:
    pack_into(_PLAYER_LAYOUT, frame, MESSAGE, *message)
    return seal(frame)


def word(frame: memoryview, offset: int) -> int:
    return frame[offset] << 8 | frame[offset + 1]


def since(later: int, earlier: int) -> int:
    """The difference between two 16-bit counts, which wrap."""
    return ((later - earlier + 0x8000) & 0xFFFF) - 0x8000


def is_intact(frame: memoryview) -> bool:
    return (
        len(frame) >= SHORTEST
        and frame[0] == MARK_H
        and frame[1] == MARK_S
        and frame[LENGTH] == len(frame)
        and crc32(frame) == _RESIDUE
    )

"""Where the halves lie on a large card. `docs/formats.md` gives their bytes in a pack."""

from collections import namedtuple
from struct import unpack_from

from halfseek.gfx.angles import sine
from halfseek.portable import const

NO_HOP = const(255)
_RECORD_BYTES = const(12)

# x and y are the middle of the cut, and the angle points from there into the half. `hops` has the
# half that lies up, down, left and right of this one.
Half = namedtuple("Half", ("item", "x", "y", "length", "depth", "angle", "hops"))


def read_halves(entry: "bytes | bytearray") -> "list[Half]":
    starts = range(0, len(entry), _RECORD_BYTES)
    return [Half(*unpack_from("<5B", entry, at), *unpack_from("<H4s", entry, at + 6)) for at in starts]


def middle_of(half: Half) -> "tuple[int, int]":
    return half.x + (half.depth * sine(half.angle + 90) >> 15), half.y + (half.depth * sine(half.angle) >> 15)

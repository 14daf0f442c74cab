"""Keeps the collector out of the way of the mirror, on the RP2040.

A collection takes about 27 ms, so it is done while the player is still. And it leaves small holes,
which matter: a call with more than a few locals borrows its frame from the heap, and the search for
room starts at the lowest hole, however small. Each such call then takes 0.4 ms, and a frame of the
mirror three times as long. So the holes are filled with rubbish, which the next collection takes back.
"""

import gc
import sys

from halfseek.portable import const

_ON_RP2 = sys.platform == "rp2"
# Loading code leaves rubbish between its pieces. Collecting every so many bytes lets the next pieces
# stand in those gaps, which leaves half as many holes, and the rest of the heap in one piece.
SCREEN_STEP_BYTES = const(6 * 1024)
NEVER = const(-1)

_ROOMY_WORDS = const(100)
_VAST_WORDS = const(1000)
_LITTLE_FREE_BYTES = const(220_000)
_SPARE_NAMES = const(420)  # a started game has about 900, and the table grows at 1,260

_resident_end = 0
_lowest_hole = 0


def is_small() -> bool:
    """Ask before the large buffers are taken. The plain 1.28.0 has 226,000 bytes free, 1.24.1 has 214,000."""
    gc.collect()
    return gc.mem_free() < _LITTLE_FREE_BYTES


def collect() -> None:
    if _ON_RP2:
        gc.collect()


def collect_every(step_bytes: int) -> None:
    if _ON_RP2:
        gc.threshold(step_bytes)


def dismantle(module: object) -> None:
    """Empty a module that has been unloaded.

    Any four bytes that look like an address keep an object alive, and through its module's globals
    one object could keep all of the last screen's code, which would leave the next no room.
    """
    if _ON_RP2:
        module.__dict__.clear()


def settle() -> None:
    """Call it once the game has started.

    MicroPython's table of names is made to grow now. Each screen leaves its names there for good, it
    grows by 8 KB in one piece, and a heap that screens have come and gone in has no such hole.
    """
    global _resident_end, _lowest_hole
    if _ON_RP2:
        for number in range(_SPARE_NAMES):
            chr(number)  # each new character is one more name
        _resident_end = _lowest_hole = _first_hole(_VAST_WORDS)


def fill_holes() -> None:
    """Fill them, if there has been a collection since the last call.

    A new tuple of one takes the lowest hole, and its `id` is its address. Only a collection moves that down.
    It and its callers must have few locals and no `try`, or their own frames would stand in a hole.
    """
    if _ON_RP2 and id((_lowest_hole,)) < _lowest_hole:
        # Among what stays for good, even a large hole must go: after it there is none for a long way.
        _fill_up_to(_resident_end)
        _fill_up_to(_first_hole(_ROOMY_WORDS))


def _fill_up_to(end: int) -> None:
    global _lowest_hole
    address = id((end,))
    while address < end:
        address = id((end,))
    _lowest_hole = address


def _first_hole(words: int) -> int:
    try:
        return id((None,) * words)
    except MemoryError:
        return 0

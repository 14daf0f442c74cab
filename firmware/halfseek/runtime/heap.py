"""Keeps the collector out of the way of the mirror, on the RP2040.

A collection takes about 24 ms, so it is done while the player is still. And it leaves small holes,
which matter: a call with more than a few locals borrows its frame from the heap, and the search for
room starts at the lowest hole, however small. Each such call then takes 0.4 ms, and a frame of the
mirror three times as long. So the holes are filled with rubbish, which the next collection takes back.
"""

import gc
import sys

from halfseek.portable import const

_ROOMY_WORDS = const(100)
_NEWS_PER_COLLECTION = const(60)  # about 15 KB of rubbish, and two seconds of a linked game

_STARTING_STEP_BYTES = const(40 * 1024)
_SMALL_HEAP_BYTES = const(220_000)
_NEVER = const(-1)
_SPARE_NAMES = const(400)  # a started game has about 890, and the table grows at 1,260

_lowest_hole = _news = 0


def is_small() -> bool:
    """Ask before the large buffers are taken. The plain 1.28.0 has 227,800 bytes free, 1.24.1 has 215,700."""
    gc.collect()
    return gc.mem_free() < _SMALL_HEAP_BYTES


def before_starting() -> None:
    """Collect now and then as the code loads, so that it keeps to one end of the heap."""
    gc.threshold(_STARTING_STEP_BYTES)


def after_starting() -> None:
    """Make MicroPython's table of names grow now, while there is still a hole for it.

    Each screen leaves its names in that table for good. It grows by 8 KB in one piece, and a heap
    that screens have come and gone in has no such hole. Asking after a name adds it to the table.
    """
    for number in range(_SPARE_NAMES if sys.platform == "rp2" else 0):
        hasattr(gc, str(number))
    gc.threshold(_NEVER)


def tidy(still: bool) -> bool:
    """Call it after news has allocated something anyway, since it takes 16 bytes itself.
    False means that it has not finished, and must be called again at the next turn.

    It and its caller must have few locals and no `try`, or their own frames would stand in a hole.
    """
    global _lowest_hole, _news
    if sys.platform != "rp2":
        return True
    _news += 1
    if still and _news > _NEWS_PER_COLLECTION:
        _news = 0
        gc.collect()
        return False  # the holes can wait for the next turn, and then neither overruns its tick
    address = id((still,))
    if address < _lowest_hole:
        roomy = _first_large_hole()
        while address < roomy:
            address = id((still,))
    _lowest_hole = address
    return True


def _first_large_hole() -> int:
    try:
        return id((None,) * _ROOMY_WORDS)
    except MemoryError:
        return 0

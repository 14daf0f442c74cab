"""Brings one screen's code in from flash, and drops the last one's: the heap cannot hold them all.

This is the only place that unloads a module, and it deals with the holes that doing so leaves.
"""

import gc
import sys

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


_ON_RP2 = sys.platform == "rp2"
_ROOMY_WORDS = const(1000)


def _find_room() -> int:
    """The address of the first large hole. Apart from `plug_holes`, whose frame must stay small."""
    try:
        return id((None,) * _ROOMY_WORDS)
    except MemoryError:
        return 0


class Loader:
    def __init__(self) -> None:
        """What has been imported by now stays for good."""
        self._resident = tuple(sys.modules)
        self._lowest_hole = 0

    def load(self, module: str) -> "Any":
        """Give the module `halfseek.<module>`."""
        for name in tuple(sys.modules):
            if name.startswith("halfseek.") and name not in self._resident:
                del sys.modules[name]
                package, _, leaf = name.rpartition(".")
                delattr(sys.modules[package], leaf)
        gc.collect()
        return __import__("halfseek." + module, None, None, ("SCREEN",))

    def plug_holes(self) -> None:
        """After a collection, fill the heap's small holes with rubbish. Call it when something has
        been allocated anyway: it takes 16 bytes to find out that there is nothing to do. And call
        it from the top of the loop, where no frame is standing in a hole.

        A call with more than a few locals borrows its frame from the heap, and the search for room
        starts at the lowest hole, however small. With holes down there, each such call takes
        0.4 ms, and a frame of the mirror twice as long. The next collection takes the rubbish back.
        """
        if _ON_RP2:
            address = id((self,))
            if address < self._lowest_hole:
                roomy = _find_room()
                while address < roomy:
                    address = id((self,))
            self._lowest_hole = address

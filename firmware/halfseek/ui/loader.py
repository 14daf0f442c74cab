"""Brings one screen's code in from flash, and drops the last one's: the heap cannot hold them all.

This is the only place that unloads a module.
"""

import gc
import sys

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class Loader:
    def __init__(self) -> None:
        """What has been imported by now stays for good."""
        self._resident = tuple(sys.modules)

    def load(self, module: str) -> "Any":
        """Give the module `halfseek.<module>`."""
        for name in tuple(sys.modules):
            if name.startswith("halfseek.") and name not in self._resident:
                del sys.modules[name]
                package, _, leaf = name.rpartition(".")
                delattr(sys.modules[package], leaf)
        gc.collect()
        return __import__("halfseek." + module, None, None, ("SCREEN",))

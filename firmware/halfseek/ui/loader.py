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
        self.keep_what_is_loaded()

    def keep_what_is_loaded(self) -> None:
        self._resident = tuple(sys.modules)

    def load(self, screen: str) -> "Any":
        """Give the module `halfseek.ui.<screen>`."""
        for name in tuple(sys.modules):
            if name.startswith("halfseek.") and name not in self._resident:
                del sys.modules[name]
                package, _, leaf = name.rpartition(".")
                delattr(sys.modules[package], leaf)
        gc.collect()
        return __import__("halfseek.ui." + screen, None, None, ("SCREEN",))

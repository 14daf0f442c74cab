"""Brings one screen's code in from flash, and drops the last one's: the heap cannot hold them all.

This is the only place that unloads a module.
"""

import gc
import os
import sys

from halfseek.portable import const
from halfseek.runtime import heap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_SCREENS = "halfseek.ui.screens"
_DONE_WITH = ("halfseek.hw.link",)


class Loader:
    def __init__(self) -> None:
        """What has been imported by now stays for good, unless its work is done."""
        self._resident = tuple(name for name in sys.modules if name not in _DONE_WITH)
        self._has_loaded = False

    def load(self, screen: str) -> "Any":
        """Give a screen's class."""
        self.unload()
        if self._has_loaded:  # the title must not wait for more collections, and has room enough
            heap.collect_every(heap.SCREEN_STEP_BYTES)
        self._has_loaded = True
        module = __import__(_SCREENS + "." + screen, None, None, ("SCREEN",))
        heap.collect_every(heap.NEVER)
        _rest_archive()
        return module.SCREEN

    def unload(self) -> None:
        # Backwards, so that a module goes before its package.
        for name in sorted(sys.modules, reverse=True):
            if name.startswith("halfseek.") and name not in self._resident:
                heap.dismantle(sys.modules.pop(name))
                package, _, leaf = name.rpartition(".")
                delattr(sys.modules[package], leaf)
        gc.collect()


def installed_screens() -> "list[str]":
    """The installer leaves some modes out of a board that has no room for them."""
    code = getattr(sys.modules["halfseek"], "__path__", "halfseek")  # `archive.py` moves it
    files = os.listdir(code + "/ui/screens")
    _rest_archive()
    return [name.partition(".")[0] for name in files]


def _rest_archive() -> None:
    if archive := getattr(sys.modules["halfseek"], "archive", None):  # only a device has one
        archive.rest()

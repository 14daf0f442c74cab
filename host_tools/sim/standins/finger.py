"""A finger on the panel. No board has one, so the firmware's pointer is loaded only once it is used."""

import sys

from . import signals
from .core import core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .core import Signal


class Finger:
    def __init__(self) -> None:
        self._app = None
        self._pointer: Any = None

    def feel(self, signal: "Signal") -> None:
        _, _, x, y, _, deed = signal
        app = getattr(sys.modules.get("halfseek.app"), "current", None)
        if not app:
            return
        if app is not self._app:
            from halfseek.touch.pointer import Pointer

            self._app = app
            self._pointer = Pointer(app)
        getattr(self._pointer, deed.decode())(*(() if deed == b"lift" else (x, y)))


def listen() -> None:
    core.listeners[signals.FINGER] = Finger().feel

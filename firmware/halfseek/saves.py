"""What is remembered between runs: the settings, and for each deck its album and unfinished game."""

import json

from halfseek.hw import storage
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_ALBUM_BYTES = const(8)


class Saves:
    """Change `settings`, `album` or `game`, then call `write`: it touches flash only for a change."""

    def __init__(self, deck_identity: int, settings: "dict[str, Any]") -> None:
        # A missing setting is 0, so the first choice of each is the gentle one.
        self.settings = settings
        self._deck_name = "deck-%08x" % deck_identity
        saved = storage.load(self._deck_name)
        self.album = bytearray((saved + bytes(_ALBUM_BYTES))[:_ALBUM_BYTES])
        self.game = saved[_ALBUM_BYTES:]

    def get(self, name: str) -> int:
        value: int = self.settings.get(name, 0)
        return value

    def write(self) -> None:
        storage.save("settings", json.dumps(self.settings).encode())
        storage.save(self._deck_name, bytes(self.album) + self.game)

"""What is remembered between runs: the settings, and for each deck its album and unfinished game."""

from halfseek.hw import storage
from halfseek.portable import const
from halfseek.settings import Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.pack import Pack

_ALBUM_BYTES = const(8)
_NO_ROOM = "Could not save: the flash is full or worn.\n"


class Saves:
    """Change `settings`, the album or `game`, then call `write`: it touches flash only for a change."""

    def __init__(self, deck_identity: int) -> None:
        self.settings = Settings(storage.load("settings"))
        self._deck_name = "deck-%08x" % deck_identity
        self.journey_name = "journey-%08x" % deck_identity
        self._open(storage.load(self._deck_name))
        self.failed = False  # whether the last write did
        self._unwritten: "dict[str, bytes]" = {}

    def read(self, name: str) -> bytes:
        """A save that some mode keeps for itself, or nothing."""
        return self._unwritten[name] if name in self._unwritten else storage.load(name)

    def keep(self, name: str, data: bytes) -> None:
        self._unwritten[name] = data

    def inherit(self, deck: "Pack") -> None:
        """If this deck has no save yet, start from that of its latest earlier build. That one stays."""
        if self._is_new and deck.find("earlier"):
            from halfseek.carry_over import earlier_save

            self._open(earlier_save(deck, _ALBUM_BYTES))

    def album(self) -> "list[int]":
        """The items that have ever been won."""
        return [item for item in range(8 * _ALBUM_BYTES) if self._album[item >> 3] >> (item & 7) & 1]

    def add_to_album(self, item: int) -> None:
        self._album[item >> 3] |= 1 << (item & 7)

    def write(self) -> None:
        # The album goes first, in case there is room for only one.
        saved = storage.save(self._deck_name, bytes(self._album) + self.game)
        saved &= storage.save("settings", self.settings.to_bytes())
        self._unwritten = {
            name: data for name, data in self._unwritten.items() if not storage.save(name, data)
        }
        failed = not saved or bool(self._unwritten)
        if failed and not self.failed:
            print(_NO_ROOM)
            storage.log(_NO_ROOM)
        self.failed = failed

    def _open(self, saved: bytes) -> None:
        self._is_new = not saved
        self._album = bytearray((saved + bytes(_ALBUM_BYTES))[:_ALBUM_BYTES])
        self.game = saved[_ALBUM_BYTES:]

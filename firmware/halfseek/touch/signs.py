"""The keys that a screen shows. Each is a place to tap, and is drawn as what a finger would do there."""

from struct import pack_into

from halfseek.gfx.renderer import ENTRY_BYTES
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B, X, Y
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.pack import Pack
    from halfseek.gfx.scene import Scene

ARROWS = UP | DOWN | LEFT | RIGHT

_KEYS = {"key-a": A, "key-b": B, "key-x": X, "key-y": Y}
_KEYS.update({"arrow-up": UP, "arrow-down": DOWN, "arrow-left": LEFT, "arrow-right": RIGHT})
# A stand-in has its original's size, so a page that fitted the store still does.
_FOR_FINGERS = {
    "key-a": "hand",
    "key-b": "hand",
    "key-x": "turn-left",
    "key-y": "turn-right",
    "stick": "hand",
}
_SIGNPOST_PX = const(28)  # from a key to its small tile: see `ui/signposts.py`
_REACH_PX = const(26)
_BESIDE_PX = const(34)
_ENTRY_WIDTH_AT = const(4)
_ENTRY_HEIGHT_AT = const(6)
_SPRITE_STAMP_AT = const(4)


class Signs:
    """It stands between the screens and the scene. `fingers` says whether keys give way to fingers."""

    def __init__(self, scene: "Scene", fingers: bool) -> None:
        self.fingers = fingers
        self._scene = scene
        self._load = scene.store.sprite
        self._put = scene.sprite
        scene.store.sprite = self._load_stand_in  # type: ignore[method-assign]
        scene.sprite = self._put_and_note  # type: ignore[method-assign]
        # What was asked for at each place in the store, and the stamp of what was loaded there.
        self._loaded: "dict[int, tuple[str, bytes]]" = {}
        # For each entry that is a picture: its name, the place to tap, and what the entry held.
        self._pictures: "dict[int, tuple[str, int, int, bytes]]" = {}

    def keys(self) -> int:
        """All the keys on show."""
        return sum({key for key, _, _ in self._on_show()})

    def key_at(self, x: int, y: int) -> int:
        """The key whose sign is there, or 0."""
        near = [(max(abs(x - at_x), abs(y - at_y)), key) for key, at_x, at_y in self._on_show()]
        distance, key = min(near or [(0, 0)])
        return key if distance <= _REACH_PX else 0

    def _on_show(self) -> "list[tuple[int, int, int]]":
        pictures = map(self._picture, range(self._scene.renderer.count))
        return [(_KEYS[name], x, y) for name, x, y in pictures if name in _KEYS]

    def _picture(self, entry: int) -> "tuple[str, int, int]":
        name, x, y, held = self._pictures.get(entry, ("", 0, 0, b""))
        return (name if held == self._held_by(entry) else ""), x, y

    def _held_by(self, entry: int) -> bytes:
        at = ENTRY_BYTES * entry
        return bytes(self._scene.renderer.entries[at + _ENTRY_HEIGHT_AT : at + ENTRY_BYTES])

    def _stamp(self, at: int) -> bytes:
        return bytes(self._scene.store.memory[at + _SPRITE_STAMP_AT : at + _SPRITE_STAMP_AT + 2])

    def _load_stand_in(self, name: str, pack: "Pack | None" = None) -> int:
        picture, _, size = name.partition("/")
        if self.fingers and picture in _FOR_FINGERS:
            name = _FOR_FINGERS[picture] + "/" + size
        at = self._load(name, pack)
        self._loaded[at] = picture, self._stamp(at)
        return at

    def _put_and_note(self, at: int, x: int, y: int) -> None:
        entry = self._scene.renderer.count
        self._put(at, x, y)
        name, stamp = self._loaded.get(at, ("", b""))
        if stamp != self._stamp(at):
            name = ""
        if name in ("key-a", "key-b"):
            tile, tile_x, tile_y = self._picture(entry - 1)
            if tile and (tile_x - x, tile_y - y) in ((_SIGNPOST_PX, 0), (0, _SIGNPOST_PX)):
                self._hide(entry)  # a signpost's tile is a button already
                x, y = tile_x, tile_y
        elif name == "hand":
            for earlier in range(max(0, entry - 2), entry):
                key, key_x, key_y = self._picture(earlier)
                if _FOR_FINGERS.get(key) == name and max(abs(x - key_x), abs(y - key_y)) <= _BESIDE_PX:
                    self._hide(earlier)  # one hand is enough
        self._pictures[entry] = name, x, y, self._held_by(entry)

    def _hide(self, entry: int) -> None:
        if self.fingers:
            pack_into("H", self._scene.renderer.entries, ENTRY_BYTES * entry + _ENTRY_WIDTH_AT, 0)

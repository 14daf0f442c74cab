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

_KEYS = {
    "key-a/28": A,
    "key-b/28": B,
    "key-x/28": X,
    "key-y/28": Y,
    "arrow-up/20": UP,
    "arrow-down/20": DOWN,
    "arrow-left/20": LEFT,
    "arrow-right/20": RIGHT,
}
_HAND = "hand/40"
_SMALL_HAND = "hand/28"
_STICK = "stick/40"
_SMALL_TILE = "/28"
# A stand-in has its original's size, so a page that fitted the store still does.
_FOR_FINGERS = {
    "key-a/28": _SMALL_HAND,
    "key-b/28": _SMALL_HAND,
    "key-x/28": "turn-left/28",
    "key-y/28": "turn-right/28",
}
_REACH_PX = const(24)
_BESIDE_PX = const(39)
_LARGEST_STICKER_BYTES = const(836)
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
        # Those entries that are keys. While a mirror moves there are seldom any, and so little to do.
        self._key_pictures: "set[int]" = set()

    def keys(self) -> int:
        """All the keys on show."""
        return sum({key for key, _, _ in self._on_show()})

    def key_at(self, x: int, y: int) -> int:
        """The key whose sign is there, or 0."""
        near = [(max(abs(x - at_x), abs(y - at_y)), key) for key, at_x, at_y in self._on_show()]
        distance, key = min(near or [(0, 0)])
        return key if distance <= _REACH_PX else 0

    def clear_round(self, x: int, y: int) -> None:
        """Take away the hand that stands for A, if it is in the way of something that will be drawn here."""
        for entry in self._key_entries():
            name, at_x, at_y = self._picture(entry)
            if _KEYS.get(name) == A and max(abs(x - at_x), abs(y - at_y)) <= _REACH_PX:
                self._hide(entry)
                self._key_pictures.remove(entry)
                del self._pictures[entry]

    def _on_show(self) -> "list[tuple[int, int, int]]":
        pictures = map(self._picture, self._key_entries())
        return [(_KEYS[name], x, y) for name, x, y in pictures if name]

    def _key_entries(self) -> "list[int]":
        count = self._scene.renderer.count
        return [entry for entry in self._key_pictures if entry < count]

    def _picture(self, entry: int) -> "tuple[str, int, int]":
        name, x, y, held = self._pictures.get(entry, ("", 0, 0, b""))
        return (name if held == self._held_by(entry) else ""), x, y

    def _held_by(self, entry: int) -> bytes:
        at = ENTRY_BYTES * entry
        return bytes(self._scene.renderer.entries[at + _ENTRY_HEIGHT_AT : at + ENTRY_BYTES])

    def _stamp(self, at: int) -> bytes:
        return bytes(self._scene.store.memory[at + _SPRITE_STAMP_AT : at + _SPRITE_STAMP_AT + 2])

    def _load_stand_in(self, name: str, pack: "Pack | None" = None) -> int:
        at = self._load(_FOR_FINGERS.get(name, name) if self.fingers else name, pack)
        self._loaded[at] = name, self._stamp(at)
        return at

    def _put_and_note(self, at: int, x: int, y: int) -> None:
        entry = self._scene.renderer.count
        self._put(at, x, y)
        name, stamp = self._loaded.get(at, ("", b""))
        name = name if stamp == self._stamp(at) else ""
        self._pictures[entry] = name, x, y, self._held_by(entry)
        keys = self._key_pictures
        if name in _KEYS:
            keys.add(entry)
        else:
            keys.discard(entry)
        if name == _STICK:
            self._hide(entry)
        for earlier in range(max(0, entry - 2), entry):
            if earlier in keys:
                self._pair(earlier, entry)
            if entry in keys:
                self._pair(entry, earlier)

    def _pair(self, key_entry: int, other_entry: int) -> None:
        """A key needs no finger of its own beside a hand, or in line with a small tile that it labels."""
        key, x, y = self._picture(key_entry)
        other, other_x, other_y = self._picture(other_entry)
        if _FOR_FINGERS.get(key) != _SMALL_HAND or max(abs(x - other_x), abs(y - other_y)) > _BESIDE_PX:
            return
        if other == _HAND:
            self._hide(key_entry)
        elif other.endswith(_SMALL_TILE) and other not in _KEYS and (x == other_x or y == other_y):
            self._hide(key_entry)
            self._pictures[key_entry] = key, other_x, other_y, self._held_by(key_entry)

    def _hide(self, entry: int) -> None:
        if self.fingers:
            pack_into("H", self._scene.renderer.entries, ENTRY_BYTES * entry + _ENTRY_WIDTH_AT, 0)


def add_sticker(scene: "Scene", name: str, x: int, y: int) -> None:
    """In front of a screen, unless that has filled the shelf, and it would push the card out."""
    store = scene.store
    if store.top + _LARGEST_STICKER_BYTES <= store.card_at:
        scene.picture(name, x, y)

"""A 3x5 font that needs no pack, for when the packs are the fault, and for the self-test."""

from struct import pack_into

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene

_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-+=/_?%() "
# Five octal digits a character: its rows from the top, each with the left pixel in the high bit.
_ROWS = (
    "25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555 25552 65644 "
    "25563 65655 34216 72222 55557 55552 55775 55255 55222 71247 75557 26227 61247 61216 55711 74616 "
    "34757 71222 75757 75716 00002 00024 02020 00700 02720 07070 11244 00007 61202 51245 12221 42224 00000"
)
_HEADER_BYTES = const(36)


def write(scene: "Scene", text: str, x: int, y: int, colour: int, scale: int = 2) -> None:
    """One line, centred on x and y. A character is 4 by 5 times `scale`, which must be even."""
    store = scene.store
    key = "%s %d %d" % (text, colour, scale)
    at = store.top
    if not store.holds(key):
        dot = scale // 2
        lines = []
        for row in range(5):
            line = b""
            for character in text.upper():
                index = _CHARACTERS.find(character if character in _CHARACTERS else "?")
                bits = int(_ROWS[6 * index + row]) << 1
                line += b"".join((b"\x11" if bits & bit else b"\0") * dot for bit in (8, 4, 2, 1))
            lines.append(line * scale)
        pixels = b"".join(lines)
        store.reserve(key, _HEADER_BYTES + len(pixels))
        pack_into("<4H", store.memory, at, 4 * scale * len(text), 5 * scale, store.new_stamp(), colour)
        store.memory[at + _HEADER_BYTES : at + _HEADER_BYTES + len(pixels)] = pixels
    scene.sprite(at, x, y)

"""The three kernels in plain Python: what CPython runs, and what the fast twins are held to.

`renderer.py` describes their arguments. This file is never installed on a device.
"""

from struct import iter_unpack, pack_into, unpack_from

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator

_CARD = const(1)
_SPRITE = const(2)
_MIRROR = const(3)
_HAS_SPANS = const(4)
_ON_CARD = const(8)
_VEILED = const(16)
_TURNED = const(32)
_PALETTE_BYTES = const(512)
_SPRITE_HEADER_BYTES = const(4)
_SPRITE_PALETTE_BYTES = const(32)
_MAP_BYTES = const(36)
_QUARTER_MASK = const(0x39E7)  # what is left of red, green and blue after a shift by two
_MAX_RECTANGLES = const(5)
_WINDOW_COST_PX = const(1600)
_PALETTES_KEPT = const(16)

_veiled_palettes: "dict[bytes, bytes]" = {}


def compose(window: "array[int]", entries: bytearray, strip: memoryview, memory: bytearray) -> None:
    left, right, top, bottom, count, card_at, size, u_start, v_start, u_step, v_step = window[:11]
    palette = bytes(memory[card_at : card_at + _PALETTE_BYTES])
    card = card_at + _PALETTE_BYTES
    pixels = bytearray(strip)
    for x, y, width, height, kind, colour, source, spans in iter_unpack("<2h6H", entries[: 16 * count]):
        last_x, last_y = (min(right, size), min(bottom, size)) if kind & _ON_CARD else (right, bottom)
        paint = colour.to_bytes(2, "little")
        colours = _veiled(palette, paint) if kind & _VEILED else palette
        high_bytes, low_bytes = colours[::2], colours[1::2]
        for row in range(max(top - y, 0), min(last_y - y, height)):
            first, end = max(left - x, 0), min(last_x - x, width)
            if kind & _HAS_SPANS:
                span_first, span_end = unpack_from("<2H", memory, 2 * spans + 4 * row)
                first, end = max(first, span_first), min(end, span_end)
            if first >= end:
                continue
            at = 2 * ((y + row - top) * (right - left) + x + first - left)
            stop = at + 2 * (end - first)
            if kind & 3 == _CARD:
                start = card + (y + row) * size + x
                indices = memory[start + first : start + end]
                pixels[at:stop:2] = indices.translate(high_bytes)
                pixels[at + 1 : stop : 2] = indices.translate(low_bytes)
            elif kind & 3 == _SPRITE:
                sprite = 2 * source
                sprite_width, sprite_height, soft = unpack_from("<H2B", memory, sprite - _SPRITE_HEADER_BYTES)
                if kind & _TURNED:
                    places = _mapped(unpack_from("<9i", memory, 2 * spans - _MAP_BYTES), row, first, end)
                else:
                    places = ((column, column, row) for column in range(first, end))
                for column, u, v in places:
                    if u < sprite_width and 0 <= v < sprite_height:
                        pair = memory[sprite + _SPRITE_PALETTE_BYTES + v * ((sprite_width + 1) // 2) + u // 2]
                        if index := pair & 15 if u & 1 else pair >> 4:
                            here = at + 2 * (column - first)
                            over = memory[sprite + 2 * index : sprite + 2 * index + 2]
                            pixels[here : here + 2] = (
                                over if index > soft else _mix(pixels[here : here + 2], over, index)
                            )
            elif kind & 3 == _MIRROR:
                # A reflection's matrix is symmetric and has no trace, so two steps describe it.
                for column in range(first, end):
                    u = u_start + column * u_step + row * v_step >> 15
                    v = v_start + column * v_step - row * u_step >> 15
                    if 0 <= u < size and 0 <= v < size:
                        index = memory[card + v * size + u]
                        pixels[at] = high_bytes[index]
                        pixels[at + 1] = low_bytes[index]
                    else:
                        pixels[at], pixels[at + 1] = paint
                    at += 2
            else:
                pixels[at:stop] = paint * (end - first)
    strip[:] = pixels


def _mapped(words: "tuple[int, ...]", row: int, first: int, end: int) -> "Iterator[tuple[int, int, int]]":
    """Each column of a turned sprite's row that is not in its hollow, and the sprite's pixel there."""
    u_start, v_start, u_across, v_across, u_down, v_down, shift, middle, stretch = words
    for column in range(first, end):
        u = (abs(u_start + column * u_across + row * u_down) >> 15) + shift
        v = v_start + column * v_across + row * v_down >> 15
        if v <= middle:
            yield column, max(u, 0), v
        elif u >= 0 or v - stretch >= middle:
            yield column, max(u, 0), max(v - stretch, middle)


def _mix(under: "bytes | bytearray", over: "bytes | bytearray", quarters: int) -> bytes:
    old, new = int.from_bytes(under, "big"), int.from_bytes(over, "big")
    return (old + quarters * ((new >> 2 & _QUARTER_MASK) - (old >> 2 & _QUARTER_MASK))).to_bytes(2, "big")


def _veiled(palette: bytes, veil: bytes) -> bytes:
    """Remembered, since every strip asks again."""
    if palette + veil not in _veiled_palettes:
        if len(_veiled_palettes) == _PALETTES_KEPT:
            _veiled_palettes.clear()
        colours = (_mix(palette[at : at + 2], veil, 1) for at in range(0, _PALETTE_BYTES, 2))
        _veiled_palettes[palette + veil] = b"".join(colours)
    return _veiled_palettes[palette + veil]


def outline(shape: "array[int]", memory: bytearray) -> None:
    at, width, rows = shape[:3]
    edges = [shape[word : word + 3] for word in range(3, 15, 3)]
    for row in range(rows):
        first, end = 0, width
        for value, right, down in edges:
            value += row * down
            if right < 0:
                end = min(end, value // -right + 1)
            elif right > 0:
                first = max(first, -(value // right))
            elif value < 0:
                first = width
        pack_into("<2H", memory, at + 4 * row, min(first, width), max(end, 0))


def find_dirt(new: bytearray, old: bytearray, count: int, dirt: "array[int]") -> None:
    for at in range(0, 16 * count, 16):
        if old[at : at + 16] != new[at : at + 16]:
            for entries in (old, new):
                x, y, width, height = unpack_from("<2h2H", entries, at)
                if width and x + width > 0 and y + height > 0:
                    _soil(dirt, (max(x, 0), x + width, max(y, 0), y + height))
            old[at : at + 16] = new[at : at + 16]


def _soil(dirt: "array[int]", mine: "tuple[int, ...]") -> None:
    def area(edges: "tuple[int, ...]") -> int:
        return (edges[1] - edges[0]) * (edges[3] - edges[2])

    end = dirt[0]
    for at in range(end - 3, 0, -4):
        other = tuple(dirt[at : at + 4])
        both = tuple(pick(pair) for pick, pair in zip((min, max, min, max), zip(mine, other)))
        if area(both) - area(mine) - area(other) < _WINDOW_COST_PX or (
            at == 1 and end == 4 * _MAX_RECTANGLES
        ):
            dirt[at : at + 4] = dirt[end - 3 : end + 1]
            dirt[0] -= 4
            _soil(dirt, both)
            return
    dirt[0] += 4
    pack_into("4i", dirt, 4 * end + 4, *mine)

"""The strip kernel in viper, for every chip but the RP2040. `renderer.py` describes its arguments."""

# Viper cannot spell "returns nothing" with None.
# mypy: disable-error-code="return"

from halfseek.portable import const, micropython, ptr8, ptr16, ptr32

_CARD = const(1)
_SPRITE = const(2)
_MIRROR = const(3)
_HAS_SPANS = const(4)
_ON_CARD = const(8)
_PALETTE_BYTES = const(512)
_SPRITE_PALETTE_BYTES = const(32)


@micropython.viper
def compose(window_buffer: object, entry_buffer: object, strip_buffer: object, memory: object) -> object:
    strip = ptr16(strip_buffer)
    words = ptr16(memory)
    octets = ptr8(memory)
    window = ptr32(window_buffer)
    entries = ptr16(entry_buffer)
    left = window[0]
    top = window[2]
    palette = window[5] >> 1
    card = window[5] + _PALETTE_BYTES
    size = window[6]
    u_step = window[9]
    v_step = window[10]
    for index in range(window[4]):
        entry = index << 3
        x = (entries[entry] ^ 0x8000) - 0x8000
        y = (entries[entry + 1] ^ 0x8000) - 0x8000
        width = entries[entry + 2]
        kind = entries[entry + 4]
        colour = entries[entry + 5]
        last_x = size if kind & _ON_CARD and size < window[1] else window[1]
        last_y = size if kind & _ON_CARD and size < window[3] else window[3]
        row = top - y if top > y else 0
        while row < entries[entry + 3] and y + row < last_y:
            column = left - x if left > x else 0
            end = last_x - x if last_x - x < width else width
            if kind & _HAS_SPANS:
                span = entries[entry + 7] + 2 * row
                column = column if column > words[span] else words[span]
                end = end if end < words[span + 1] else words[span + 1]
            at = (y + row - top) * (window[1] - left) + x - left
            if kind & 3 == _CARD:
                start = card + (y + row) * size + x
                while column < end:
                    strip[at + column] = words[palette + octets[start + column]]
                    column += 1
            elif kind & 3 == _SPRITE:
                source = entries[entry + 6]
                start = 2 * source + _SPRITE_PALETTE_BYTES + row * (width + 1 >> 1)
                while column < end:
                    pair = octets[start + (column >> 1)]
                    nibble = pair & 15 if column & 1 else pair >> 4
                    if nibble:
                        strip[at + column] = words[source + nibble]
                    column += 1
            elif kind & 3 == _MIRROR:
                u_start = window[7] + row * v_step
                v_start = window[8] - row * u_step
                while column < end:
                    # The mask makes a negative coordinate a large one, whatever the word's width.
                    u = u_start + column * u_step >> 15 & 0xFFFF
                    v = v_start + column * v_step >> 15 & 0xFFFF
                    if u < size and v < size:
                        strip[at + column] = words[palette + octets[card + v * size + u]]
                    else:
                        strip[at + column] = colour
                    column += 1
            else:
                while column < end:
                    strip[at + column] = colour
                    column += 1
            row += 1

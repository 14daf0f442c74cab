"""The three kernels in viper, for every chip but the RP2040. `renderer.py` describes them."""

# Viper cannot spell "returns nothing" with None.
# mypy: disable-error-code="return"

from halfseek.portable import const, micropython, ptr8, ptr16, ptr32

_CARD = const(1)
_SPRITE = const(2)
_MIRROR = const(3)
_HAS_SPANS = const(4)
_ON_CARD = const(8)
_VEILED = const(16)
_TURNED = const(32)
_PALETTE_BYTES = const(512)
_SPRITE_PALETTE_BYTES = const(32)
_MAP_HALFWORDS = const(18)
_QUARTER_MASK = const(0x39E7)  # what is left of red, green and blue after a shift by two
_MAX_RECTANGLES = const(5)
_WINDOW_COST_PX = const(1600)


@micropython.viper
def _mix(under: int, over: int, quarters: int) -> int:
    under = under >> 8 | (under & 255) << 8
    over = over >> 8 | (over & 255) << 8
    under += quarters * ((over >> 2 & _QUARTER_MASK) - (under >> 2 & _QUARTER_MASK))
    return under >> 8 | (under & 255) << 8


@micropython.viper
def _signed(memory: object, halfword: int) -> int:
    """A word, put together from halves, since a 64-bit viper loads 32 bits without their sign."""
    halves = ptr16(memory)
    return (halves[halfword + 1] ^ 0x8000) - 0x8000 << 16 | halves[halfword]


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
        veil = (colour >> 8 | (colour & 255) << 8) >> 2 & _QUARTER_MASK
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
            first = column
            if kind & 3 == _CARD:
                start = card + (y + row) * size + x
                while column < end:
                    strip[at + column] = words[palette + octets[start + column]]
                    column += 1
            elif kind & 3 == _SPRITE:
                source = entries[entry + 6]
                sprite_width = words[source - 2]
                sprite_height = octets[2 * source - 2]
                soft = octets[2 * source - 1]
                # An upright sprite is one whose map changes nothing.
                u_start = v_across = shift = stretch = 0
                v_start = row << 15
                u_across = 1 << 15
                middle = row
                if kind & _TURNED:
                    start = entries[entry + 7] - _MAP_HALFWORDS
                    u_start = int(_signed(memory, start)) + row * int(_signed(memory, start + 8))
                    v_start = int(_signed(memory, start + 2)) + row * int(_signed(memory, start + 10))
                    u_across = int(_signed(memory, start + 4))
                    v_across = int(_signed(memory, start + 6))
                    shift = int(_signed(memory, start + 12))
                    middle = int(_signed(memory, start + 14))
                    stretch = int(_signed(memory, start + 16))
                start = 2 * source + _SPRITE_PALETTE_BYTES
                while column < end:
                    u = u_start + column * u_across
                    u = ((u if u >= 0 else 0 - u) >> 15) + shift
                    v = v_start + column * v_across >> 15
                    if v > middle:
                        v -= stretch
                        if v < middle:
                            v = middle if u >= 0 else -1
                    u = u if u > 0 else 0
                    if u < sprite_width and v >= 0 and v < sprite_height:
                        pair = octets[start + v * (sprite_width + 1 >> 1) + (u >> 1)]
                        nibble = pair & 15 if u & 1 else pair >> 4
                        if nibble > soft:
                            strip[at + column] = words[source + nibble]
                        elif nibble:
                            strip[at + column] = int(_mix(strip[at + column], words[source + nibble], nibble))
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
            while kind & _VEILED and first < end:
                # As `_mix`, which would take too long to call for every pixel of a card.
                pixel = strip[at + first] >> 8 | (strip[at + first] & 255) << 8
                pixel += veil - (pixel >> 2 & _QUARTER_MASK)
                strip[at + first] = pixel >> 8 | pixel << 8
                first += 1
            row += 1


@micropython.viper
def outline(shape_buffer: object, memory: object) -> object:
    shape = ptr32(shape_buffer)
    spans = ptr16(memory)
    width = shape[1]
    for row in range(shape[2]):
        first = 0
        end = width
        for edge in range(1, 5):
            value = int(_signed(shape_buffer, 6 * edge)) + row * int(_signed(shape_buffer, 6 * edge + 4))
            right = int(_signed(shape_buffer, 6 * edge + 2))
            if right < 0:
                column = value // (0 - right) + 1
                end = end if end < column else column
            else:
                column = 0 - value // right if right else (width if value < 0 else 0)
                first = first if first > column else column
        spans[(shape[0] >> 1) + 2 * row] = first if first < width else width
        spans[(shape[0] >> 1) + 2 * row + 1] = end if end > 0 else 0


@micropython.viper
def find_dirt(new_list: object, old_list: object, count: int, dirt_buffer: object) -> object:
    dirt = ptr32(dirt_buffer)
    old = ptr16(old_list)
    new = ptr16(new_list)
    for index in range(count):
        at = index << 3
        word = at + 7
        while word >= at and old[word] == new[word]:
            word -= 1
        while word >= at:  # twice: as the entry was, and then as it is
            left = (old[at] ^ 0x8000) - 0x8000
            top = (old[at + 1] ^ 0x8000) - 0x8000
            right = left + old[at + 2]
            bottom = top + old[at + 3]
            if right > 0 and bottom > 0 and right > left:
                left = left if left > 0 else 0
                top = top if top > 0 else 0
                end = other = dirt[0]
                while other:
                    other -= 4
                    both_left = left if left < dirt[other + 1] else dirt[other + 1]
                    both_right = right if right > dirt[other + 2] else dirt[other + 2]
                    both_top = top if top < dirt[other + 3] else dirt[other + 3]
                    both_bottom = bottom if bottom > dirt[other + 4] else dirt[other + 4]
                    waste = (both_right - both_left) * (both_bottom - both_top) - (right - left) * (
                        bottom - top
                    )
                    waste -= (dirt[other + 2] - dirt[other + 1]) * (dirt[other + 4] - dirt[other + 3])
                    if waste < _WINDOW_COST_PX or (end == 4 * _MAX_RECTANGLES and not other):
                        left = both_left
                        right = both_right
                        top = both_top
                        bottom = both_bottom
                        end -= 4
                        for edge in range(1, 5):
                            dirt[other + edge] = dirt[end + edge]
                        other = end
                dirt[end + 1] = left
                dirt[end + 2] = right
                dirt[end + 3] = top
                dirt[end + 4] = bottom
                dirt[0] = end + 4
            if word == at + 8:
                break
            word = at
            while word < at + 8:
                old[word] = new[word]
                word += 1

"""A DEFLATE decoder in Thumb (RFC 1951), several times faster than MicroPython's own.

It knows only blocks with their own Huffman codes, which is what pictures pack to. On anything
else, and on any fault in the data, it gives up, and the caller turns to the `deflate` module:
that is also its plain twin. It needs no buffer of its own: the output is its window, and the input
passes through the caller's scratch space a piece at a time, so a card of any size takes this path.

Throughout, r0 is the next input byte, r1 the next output byte, r2 the tables, r12 the input's
end, and r3 the unread bits under a leading 1.
"""

# The assembler's mnemonics, registers and labels are not Python names.
# ruff: noqa: F821, ANN001, ANN202
# mypy: disable-error-code="name-defined, no-untyped-def, no-untyped-call, call-overload, attr-defined"

from struct import pack_into

from halfseek.portable import const, micropython

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from io import BufferedReader

_LDRB = const(0x5C00)  # ldrb t, [n, m]    | m << 6 | n << 3 | t
_STRB = const(0x5400)  # strb t, [n, m]    | m << 6 | n << 3 | t
_CMP_INPUT_END = const(0x4560)  # cmp r0, r12

# The tables. A tree is 17 words that count the codes of each length, then its symbols in 16 bits.
_INPUT_BYTES = const(0)
_PAUSE_AFTER = const(4)  # given as a size
_OUTPUT_END = const(8)  # given as a size
_PAUSED_BITS = const(12)  # r3 during a pause, and 0 at the start
_PAUSED_OUTPUT = const(16)
_OUTPUT_START = const(20)
_LAST_BLOCK = const(24)
_LITERALS = const(28)
_DISTANCES = const(32)
_HELD = const(36)  # a count or a length, kept across a call
_ORDER = const(40)
_SMALL_TREE = const(60)  # first for the code lengths, then for the distances
_LENGTHS = const(192)
_LITERAL_TREE_WORDS = const(128)  # in bytes, its offset would not fit an instruction
_COUNTS_BYTES = const(68)
TABLES_BYTES = const(1740)  # with room for the furthest that a bad code can point

# It can pause only between two symbols, and the longest block header that may lie there has 290 bytes.
_PAUSE_MARGIN_BYTES = const(320)
# What a run gives. A larger number is a pause, with that many bytes of the piece unread.
_GAVE_UP = const(0)
_FINISHED = const(1)

_CODE_LENGTH_ORDER = const(b"\x10\x11\x12\x00\x08\x07\x09\x06\x0a\x05\x0b\x04\x0c\x03\x0d\x02\x0e\x01\x0f")


def inflate(file: "BufferedReader", packed_bytes: int, scratch: memoryview, target: memoryview) -> bool:
    """Fill `target` from the next `packed_bytes` of the file. `scratch` must start on a word."""
    piece = scratch[TABLES_BYTES:]
    pack_into("<I", scratch, _PAUSED_BITS, 0)
    pack_into("19s", scratch, _ORDER, _CODE_LENGTH_ORDER)
    while True:
        count = file.readinto(piece[:packed_bytes])
        pause_after = count - _PAUSE_MARGIN_BYTES if packed_bytes > count == len(piece) else count
        pack_into("<3I", scratch, _INPUT_BYTES, count, pause_after, len(target))
        unread = _inflate(piece, target, scratch)
        if unread <= _FINISHED:
            # The output's end is the start of some other object, which the collector would keep alive.
            pack_into("<3I", scratch, _OUTPUT_END, 0, 0, 0)
            return bool(unread == _FINISHED)
        file.seek(-unread, 1)
        packed_bytes -= count - unread


@micropython.asm_thumb
def _inflate(r0, r1, r2):
    ldr(r3, [r2, _INPUT_BYTES])
    add(r3, r3, r0)
    mov(r12, r3)
    ldr(r3, [r2, _PAUSE_AFTER])
    add(r3, r3, r0)
    str(r3, [r2, _PAUSE_AFTER])
    ldr(r3, [r2, _OUTPUT_END])
    add(r3, r3, r1)
    str(r3, [r2, _OUTPUT_END])
    str(r1, [r2, _OUTPUT_START])
    ldr(r3, [r2, _PAUSED_BITS])
    cmp(r3, 0)
    beq(START)
    ldr(r1, [r2, _PAUSED_OUTPUT])
    b(SYMBOL)
    label(START)
    mov(r3, 1)

    # A block's header: its kind, the sizes of its codes, and the code that their lengths are in.
    label(BLOCK)
    mov(r4, 3)
    bl(BITS)
    str(r5, [r2, _LAST_BLOCK])
    lsr(r5, r5, 1)
    cmp(r5, 2)
    bne(GIVE_UP)
    mov(r4, 5)
    bl(BITS)
    add(r5, 255)
    add(r5, 2)
    str(r5, [r2, _LITERALS])
    mov(r4, 5)
    bl(BITS)
    add(r5, 1)
    str(r5, [r2, _DISTANCES])
    mov(r4, 4)
    bl(BITS)
    add(r5, 4)
    str(r5, [r2, _HELD])
    mov(r7, 0)
    label(CODE_LENGTH)
    mov(r4, 0)  # those that are not sent are 0
    ldr(r5, [r2, _HELD])
    cmp(r7, r5)
    bcs(READ_CODE_LENGTH)
    mov(r4, 3)
    label(READ_CODE_LENGTH)
    bl(BITS)
    add(r4, r2, r7)
    add(r4, _ORDER)
    ldrb(r4, [r4, 0])
    add(r4, _LENGTHS)
    data(2, _STRB | 4 << 6 | 2 << 3 | 5)  # strb r5, [r2, r4]
    add(r7, 1)
    cmp(r7, 19)
    bne(CODE_LENGTH)
    mov(r4, _SMALL_TREE)
    mov(r5, 0)
    bl(BUILD_TREE)

    # The lengths of the literal and distance codes, as one run-length coded list.
    mov(r7, 0)
    label(LENGTH)
    str(r7, [r2, _HELD])
    mov(r4, _SMALL_TREE)
    bl(DECODE)
    mov(r7, r5)  # the length, to be written r5 times
    mov(r5, 1)
    cmp(r7, 16)
    bcc(WRITE_LENGTHS)
    beq(REPEAT_LAST)
    mov(r4, 3)
    cmp(r7, 18)
    bhi(GIVE_UP)
    bne(ZEROS)
    mov(r4, 7)
    label(ZEROS)
    bl(BITS)
    sub(r7, 17)
    lsl(r7, r7, 3)
    add(r5, r5, r7)
    add(r5, 3)
    mov(r7, 0)
    b(WRITE_LENGTHS)
    label(GIVE_UP)
    mov(r0, _GAVE_UP)
    b(DONE)
    label(REPEAT_LAST)
    mov(r4, 2)
    bl(BITS)
    add(r5, 3)
    ldr(r7, [r2, _HELD])
    sub(r7, 1)
    bmi(GIVE_UP)
    add(r7, _LENGTHS)
    data(2, _LDRB | 7 << 6 | 2 << 3 | 7)  # ldrb r7, [r2, r7]
    label(WRITE_LENGTHS)
    ldr(r4, [r2, _LITERALS])
    ldr(r6, [r2, _DISTANCES])
    add(r6, r6, r4)
    ldr(r4, [r2, _HELD])
    add(r5, r5, r4)
    cmp(r5, r6)
    bhi(GIVE_UP)
    add(r2, _LENGTHS)
    label(WRITE_LENGTH)
    data(2, _STRB | 4 << 6 | 2 << 3 | 7)  # strb r7, [r2, r4]
    add(r4, 1)
    cmp(r4, r5)
    bne(WRITE_LENGTH)
    sub(r2, _LENGTHS)
    mov(r7, r5)
    cmp(r7, r6)
    bne(LENGTH)
    mov(r4, _SMALL_TREE)
    ldr(r5, [r2, _LITERALS])
    ldr(r7, [r2, _DISTANCES])
    bl(BUILD_TREE)
    mov(r4, _LITERAL_TREE_WORDS)
    lsl(r4, r4, 2)
    mov(r5, 0)
    ldr(r7, [r2, _LITERALS])
    bl(BUILD_TREE)

    # The block itself: literals, copies, and its end.
    label(SYMBOL)
    ldr(r4, [r2, _PAUSE_AFTER])
    cmp(r0, r4)
    bhi(PAUSE)
    mov(r4, _LITERAL_TREE_WORDS)
    lsl(r4, r4, 2)
    bl(DECODE)
    ldr(r6, [r2, _OUTPUT_END])
    cmp(r5, 255)
    bhi(NOT_LITERAL)
    cmp(r1, r6)
    bcs(GIVE_UP)
    strb(r5, [r1, 0])
    add(r1, 1)
    b(SYMBOL)
    label(NOT_LITERAL)
    sub(r5, 255)
    sub(r5, 2)
    bpl(COPY_LENGTH)
    ldr(r5, [r2, _LAST_BLOCK])
    lsr(r5, r5, 1)
    bcs(FINISHED)
    b(BLOCK)
    label(FINISHED)
    cmp(r1, r6)
    bne(FAULT)
    mov(r0, _FINISHED)
    b(DONE)
    label(PAUSE)
    str(r3, [r2, _PAUSED_BITS])
    str(r1, [r2, _PAUSED_OUTPUT])
    mov(r4, r12)
    sub(r0, r4, r0)
    b(DONE)

    label(COPY_LENGTH)
    mov(r7, 255)
    mov(r4, 0)  # extra bits
    cmp(r5, 28)
    bhi(FAULT)
    beq(LENGTH_BITS)
    mov(r7, r5)
    cmp(r5, 8)
    bcc(LENGTH_BITS)
    lsr(r4, r5, 2)
    sub(r4, 1)
    mov(r7, 3)
    and_(r7, r5)
    add(r7, 4)
    lsl(r7, r4)
    label(LENGTH_BITS)
    bl(BITS)
    add(r5, r5, r7)
    add(r5, 3)
    str(r5, [r2, _HELD])
    mov(r4, _SMALL_TREE)
    bl(DECODE)
    cmp(r5, 29)
    bhi(FAULT)
    mov(r7, r5)
    mov(r4, 0)
    cmp(r5, 4)
    bcc(DISTANCE_BITS)
    lsr(r4, r5, 1)
    sub(r4, 1)
    mov(r7, 1)
    and_(r7, r5)
    add(r7, 2)
    lsl(r7, r4)
    label(DISTANCE_BITS)
    bl(BITS)
    add(r5, r5, r7)
    add(r5, 1)
    sub(r5, r1, r5)  # where the copy comes from
    ldr(r6, [r2, _OUTPUT_START])
    cmp(r5, r6)
    bcc(FAULT)
    ldr(r4, [r2, _HELD])
    add(r1, r1, r4)
    ldr(r6, [r2, _OUTPUT_END])
    cmp(r1, r6)
    bhi(FAULT)
    add(r5, r5, r4)
    neg(r4, r4)  # counts up to zero
    label(COPY)
    data(2, _LDRB | 4 << 6 | 5 << 3 | 6)  # ldrb r6, [r5, r4]
    data(2, _STRB | 4 << 6 | 1 << 3 | 6)  # strb r6, [r1, r4]
    add(r4, 1)
    bne(COPY)
    b(SYMBOL)
    label(FAULT)
    b(GIVE_UP)

    # BITS: read r4 bits into r5. Keeps r7.
    label(BITS)
    mov(r5, 0)
    mov(r6, 1)
    label(BIT)
    sub(r4, 1)
    bmi(RETURN)
    lsr(r3, r3, 1)
    bne(HAVE_BIT)
    data(2, _CMP_INPUT_END)
    bcs(FAULT)
    ldrb(r3, [r0, 0])
    add(r0, 1)
    add(r3, 255)
    add(r3, 1)
    lsr(r3, r3, 1)
    label(HAVE_BIT)
    bcc(ZERO_BIT)
    orr(r5, r6)
    label(ZERO_BIT)
    lsl(r6, r6, 1)
    b(BIT)

    # DECODE: read one symbol of the tree at offset r4 into r5, a bit at a time.
    label(DECODE)
    add(r4, r4, r2)
    mov(r6, r4)
    add(r6, _COUNTS_BYTES)  # the first symbol of this length
    mov(r5, 0)  # the code, less the first code of this length
    mov(r7, 0)
    label(LONGER)
    sub(r5, r5, r7)
    add(r6, r6, r7)
    add(r6, r6, r7)
    lsr(r3, r3, 1)
    bne(HAVE_CODE_BIT)
    data(2, _CMP_INPUT_END)
    bcs(FAULT)
    ldrb(r3, [r0, 0])
    add(r0, 1)
    add(r3, 255)
    add(r3, 1)
    lsr(r3, r3, 1)
    label(HAVE_CODE_BIT)
    adc(r5, r5)
    add(r4, 4)
    ldr(r7, [r4, 0])
    cmp(r5, r7)
    bcs(LONGER)
    lsr(r7, r5, 5)
    cmp(r7, 9)  # no tree has more than 288 symbols
    bcs(FAULT)
    add(r6, r6, r5)
    add(r6, r6, r5)
    ldrh(r5, [r6, 0])
    label(RETURN)
    bx(lr)

    # BUILD_TREE: at offset r4, from the r7 lengths that start at index r5.
    label(BUILD_TREE)
    push({r0, r1, r2, r3})
    add(r4, r4, r2)
    add(r5, r5, r2)
    add(r5, _LENGTHS)
    mov(r6, r4)
    add(r6, _COUNTS_BYTES)
    mov(r0, 1)  # the length in hand
    label(TREE_LENGTH)
    mov(r1, 0)  # the symbol in hand
    mov(r2, 0)  # how many have this length
    label(TREE_SYMBOL)
    data(2, _LDRB | 1 << 6 | 5 << 3 | 3)  # ldrb r3, [r5, r1]
    cmp(r3, r0)
    bne(OTHER_LENGTH)
    strh(r1, [r6, 0])
    add(r6, 2)
    add(r2, 1)
    label(OTHER_LENGTH)
    add(r1, 1)
    cmp(r1, r7)
    bne(TREE_SYMBOL)
    add(r4, 4)
    str(r2, [r4, 0])
    add(r0, 1)
    cmp(r0, 16)
    bne(TREE_LENGTH)
    lsl(r0, r0, 16)
    str(r0, [r4, 4])  # a count past any code, to end the search for a bad one
    pop({r0, r1, r2, r3})
    bx(lr)

    label(DONE)

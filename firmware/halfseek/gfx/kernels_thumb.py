"""The four kernels in Thumb, for the RP2040's Cortex-M0+. `renderer.py` describes a job.

Each takes the job in r0, the strip in r1 and the store's memory in r2, and walks the runs with
r4 at the next pixel of the strip. MicroPython saves r4 to r7 and lr on entry.
"""

# The assembler's mnemonics, registers and labels are not Python names.
# ruff: noqa: F821, ANN001, ANN201
# mypy: ignore-errors

from halfseek.portable import const, micropython

# Instructions that the inline assembler has no mnemonic for (ARMv6-M manual, section A6.7).
_LOAD_BYTE = const(0x5C00)  # ldrb t, [n, m]    | m << 6 | n << 3 | t
_LOAD_HALF = const(0x5A00)  # ldrh t, [n, m]    | m << 6 | n << 3 | t
_ADD_HIGH = const(0x4400)  # add d, m           | m << 3 | d
_COMPARE_HIGH = const(0x4500)  # cmp n, m       | m << 3 | n


@micropython.asm_thumb
def fill(r0, r1, r2):
    ldrh(r3, [r0, 0])
    lsl(r4, r3, 16)
    orr(r3, r4)  # two pixels

    label(RUN)
    add(r0, 16)
    ldr(r6, [r0, 4])
    lsl(r6, r6, 1)
    beq(DONE)
    ldr(r4, [r0, 0])
    add(r4, r4, r1)
    add(r6, r6, r4)
    # The first and last pixels go singly, so that the words between them are aligned.
    strh(r3, [r4, 0])
    sub(r5, r6, 2)
    strh(r3, [r5, 0])
    add(r4, 2)
    mov(r5, 2)
    bic(r4, r5)
    bic(r6, r5)
    cmp(r4, r6)
    bcs(RUN)

    label(PAIR)
    str(r3, [r4, 0])
    add(r4, 4)
    cmp(r4, r6)
    bne(PAIR)
    b(RUN)
    label(DONE)


@micropython.asm_thumb
def card(r0, r1, r2):
    ldr(r7, [r0, 4])
    add(r7, r7, r2)  # the palette

    label(RUN)
    add(r0, 16)
    ldr(r6, [r0, 4])
    cmp(r6, 0)
    beq(DONE)
    ldr(r4, [r0, 0])
    add(r4, r4, r1)
    ldr(r5, [r0, 8])
    add(r5, r5, r2)
    add(r5, r5, r6)  # past the run's last source pixel
    neg(r6, r6)  # counts up to zero

    label(PIXEL)
    data(2, _LOAD_BYTE | 6 << 6 | 5 << 3 | 3)  # ldrb r3, [r5, r6]
    lsl(r3, r3, 1)
    data(2, _LOAD_HALF | 3 << 6 | 7 << 3 | 3)  # ldrh r3, [r7, r3]
    strh(r3, [r4, 0])
    add(r4, 2)
    add(r6, 1)
    bne(PIXEL)
    b(RUN)
    label(DONE)


@micropython.asm_thumb
def sprite(r0, r1, r2):
    ldr(r7, [r0, 4])
    add(r7, r7, r2)  # the palette

    label(RUN)
    add(r0, 16)
    ldr(r6, [r0, 4])
    lsl(r6, r6, 1)
    beq(DONE)
    ldr(r4, [r0, 0])
    add(r4, r4, r1)
    add(r6, r6, r4)  # the run's end
    ldr(r3, [r0, 8])
    lsr(r5, r3, 1)
    add(r5, r5, r2)  # the source byte
    lsr(r3, r3, 1)
    bcs(LOW_NIBBLE)

    label(HIGH_NIBBLE)
    ldrb(r3, [r5, 0])
    lsr(r3, r3, 4)
    beq(HIGH_DONE)
    lsl(r3, r3, 1)
    data(2, _LOAD_HALF | 3 << 6 | 7 << 3 | 3)  # ldrh r3, [r7, r3]
    strh(r3, [r4, 0])
    label(HIGH_DONE)
    add(r4, 2)
    cmp(r4, r6)
    beq(RUN)

    label(LOW_NIBBLE)
    ldrb(r3, [r5, 0])
    add(r5, 1)
    lsl(r3, r3, 28)
    beq(LOW_DONE)
    lsr(r3, r3, 27)
    data(2, _LOAD_HALF | 3 << 6 | 7 << 3 | 3)  # ldrh r3, [r7, r3]
    strh(r3, [r4, 0])
    label(LOW_DONE)
    add(r4, 2)
    cmp(r4, r6)
    bne(HIGH_NIBBLE)
    b(RUN)
    label(DONE)


@micropython.asm_thumb
def mirror(r0, r1, r2):
    mov(r4, r8)
    mov(r5, r9)
    push({r4, r5})
    ldrh(r3, [r0, 0])
    mov(r9, r3)  # the colour beyond the card
    ldrh(r7, [r0, 2])  # the card's size
    ldr(r3, [r0, 4])
    add(r2, r2, r3)  # the palette
    ldr(r3, [r0, 8])
    mov(r12, r3)  # u's step
    ldr(r3, [r0, 12])
    mov(lr, r3)  # v's step

    label(RUN)
    add(r0, 16)
    ldr(r6, [r0, 4])
    lsl(r6, r6, 1)
    beq(DONE)
    ldr(r4, [r0, 0])
    add(r4, r4, r1)
    add(r6, r6, r4)
    mov(r8, r6)  # the run's end
    ldr(r5, [r0, 8])  # u
    ldr(r6, [r0, 12])  # v
    push({r0, r1})
    mov(r1, 2)
    lsl(r1, r1, 8)
    add(r1, r1, r2)  # the card's pixels, after its palette

    # Unsigned comparisons catch negative coordinates too, so no pose can read outside the card.
    label(PIXEL)
    asr(r3, r6, 15)
    cmp(r3, r7)
    bcs(BEYOND)
    asr(r0, r5, 15)
    cmp(r0, r7)
    bcs(BEYOND)
    mul(r3, r7)
    add(r3, r3, r0)
    data(2, _LOAD_BYTE | 3 << 6 | 1 << 3 | 3)  # ldrb r3, [r1, r3]
    lsl(r3, r3, 1)
    data(2, _LOAD_HALF | 3 << 6 | 2 << 3 | 3)  # ldrh r3, [r2, r3]
    label(PAINT)
    strh(r3, [r4, 0])
    data(2, _ADD_HIGH | 12 << 3 | 5)  # add r5, r12
    data(2, _ADD_HIGH | 14 << 3 | 6)  # add r6, lr
    add(r4, 2)
    data(2, _COMPARE_HIGH | 8 << 3 | 4)  # cmp r4, r8
    bne(PIXEL)
    pop({r0, r1})
    b(RUN)

    label(BEYOND)
    mov(r3, r9)
    b(PAINT)

    label(DONE)
    pop({r4, r5})
    mov(r8, r4)
    mov(r9, r5)


KERNELS = (fill, card, sprite, mirror)

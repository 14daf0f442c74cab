"""The four kernels in plain Python: what CPython runs, and what the fast ones are held to.

`renderer.py` describes a job. This file is never installed on a device.
"""

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator


def _runs(job: "array[int]") -> "Iterator[array[int]]":
    at = 4
    while job[at + 1]:
        yield job[at : at + 4]
        at += 4


def _colour(job: "array[int]") -> bytes:
    return (job[0] & 0xFFFF).to_bytes(2, "little")


def fill(job: "array[int]", strip: bytearray, memory: bytearray) -> None:
    colour = _colour(job)
    for at, count, _, _ in _runs(job):
        strip[at : at + 2 * count] = colour * count


def card(job: "array[int]", strip: bytearray, memory: bytearray) -> None:
    palette = memory[job[1] : job[1] + 512]
    high_bytes, low_bytes = palette[::2], palette[1::2]
    for at, count, source, _ in _runs(job):
        indices = memory[source : source + count]
        strip[at : at + 2 * count : 2] = indices.translate(high_bytes)
        strip[at + 1 : at + 2 * count : 2] = indices.translate(low_bytes)


def sprite(job: "array[int]", strip: bytearray, memory: bytearray) -> None:
    palette = job[1]
    for at, count, first_nibble, _ in _runs(job):
        for nibble in range(first_nibble, first_nibble + count):
            pair = memory[nibble >> 1]
            index = pair & 15 if nibble & 1 else pair >> 4
            if index:
                strip[at] = memory[palette + 2 * index]
                strip[at + 1] = memory[palette + 2 * index + 1]
            at += 2


def mirror(job: "array[int]", strip: bytearray, memory: bytearray) -> None:
    beyond, size = _colour(job), job[0] >> 16
    _, palette, u_step, v_step = job[:4]
    for start, count, u, v in _runs(job):
        for at in range(start, start + 2 * count, 2):
            x, y = u >> 15, v >> 15
            if 0 <= x < size and 0 <= y < size:
                entry = palette + 2 * memory[palette + 512 + y * size + x]
                strip[at] = memory[entry]
                strip[at + 1] = memory[entry + 1]
            else:
                strip[at], strip[at + 1] = beyond
            u += u_step
            v += v_step


KERNELS = (fill, card, sprite, mirror)

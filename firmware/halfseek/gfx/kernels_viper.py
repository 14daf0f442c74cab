"""The four kernels in viper, for every chip but the RP2040. `renderer.py` describes a job."""

# Viper cannot spell "returns nothing" with None.
# mypy: disable-error-code="return"

from halfseek.portable import micropython, ptr8, ptr16, ptr32


@micropython.viper
def fill(job_buffer: object, strip_buffer: object, memory_buffer: object) -> object:
    job = ptr32(job_buffer)
    strip = ptr16(strip_buffer)
    colour = job[0]
    run = 4
    while job[run + 1]:
        at = job[run] >> 1
        end = at + job[run + 1]
        while at < end:
            strip[at] = colour
            at += 1
        run += 4


@micropython.viper
def card(job_buffer: object, strip_buffer: object, memory_buffer: object) -> object:
    job = ptr32(job_buffer)
    strip = ptr16(strip_buffer)
    memory = ptr8(memory_buffer)
    colours = ptr16(memory_buffer)
    palette = job[1] >> 1
    run = 4
    while job[run + 1]:
        at = job[run] >> 1
        end = at + job[run + 1]
        source = job[run + 2]
        while at < end:
            strip[at] = colours[palette + memory[source]]
            source += 1
            at += 1
        run += 4


@micropython.viper
def sprite(job_buffer: object, strip_buffer: object, memory_buffer: object) -> object:
    job = ptr32(job_buffer)
    strip = ptr16(strip_buffer)
    memory = ptr8(memory_buffer)
    colours = ptr16(memory_buffer)
    palette = job[1] >> 1
    run = 4
    while job[run + 1]:
        at = job[run] >> 1
        end = at + job[run + 1]
        nibble = job[run + 2]
        while at < end:
            pair = memory[nibble >> 1]
            index = pair & 15 if nibble & 1 else pair >> 4
            if index:
                strip[at] = colours[palette + index]
            nibble += 1
            at += 1
        run += 4


@micropython.viper
def mirror(job_buffer: object, strip_buffer: object, memory_buffer: object) -> object:
    job = ptr32(job_buffer)
    strip = ptr16(strip_buffer)
    memory = ptr8(memory_buffer)
    colours = ptr16(memory_buffer)
    size = job[0] >> 16
    palette = job[1] >> 1
    pixels = job[1] + 512
    run = 4
    while job[run + 1]:
        at = job[run] >> 1
        end = at + job[run + 1]
        u = job[run + 2]
        v = job[run + 3]
        while at < end:
            # Negative coordinates become large ones, whatever the word's width.
            x = u >> 15 & 0xFFFF
            y = v >> 15 & 0xFFFF
            if x < size and y < size:
                strip[at] = colours[palette + memory[pixels + y * size + x]]
            else:
                strip[at] = job[0]
            u += job[2]
            v += job[3]
            at += 1
        run += 4


KERNELS = (fill, card, sprite, mirror)

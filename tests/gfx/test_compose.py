"""The Thumb and viper kernels are held to the plain one, pixel for pixel, on lists that real scenes made."""

import random
import subprocess
from array import array

import pytest

from halfseek.gfx.compose_plain import compose
from halfseek.gfx.scene import CLEAR, PAINT, SILVER
from host_tools.bench.bare_core import BusFault, Kernel
from host_tools.paths import FIRMWARE, PACKED
from host_tools.render import CardRenderer

ON_THE_UNIX_PORT = """
import sys
from array import array
from halfseek.gfx.compose_viper import compose
read = sys.stdin.buffer.read
while sizes := read(16):
    window, entries, strip, memory = (bytearray(read(size)) for size in array("i", sizes))
    compose(window, entries, strip, memory)
    sys.stdout.buffer.write(strip)
"""


def mirror_poses(size):
    """Every corner and edge of the card, at angles on and off the axes, and then anywhere at all."""
    chance = random.Random(size)
    ends = (0, size // 2, size)
    for x in ends:
        for y in ends:
            for angle in (0, 45, 90, 180, 270, chance.randrange(360)):
                yield x, y, angle
    for _ in range(30):
        yield chance.randint(-30, size + 30), chance.randint(-30, size + 30), chance.randrange(360)


@pytest.fixture(scope="module", params=[204, 240])
def jobs(request):
    """Arguments for the kernel: small strips round the mirror, with something of each kind in them."""
    size = request.param
    chance = random.Random(size)
    drawing = CardRenderer(PACKED / f"deck-{size}.pack", size)
    scene, renderer = drawing.scene, drawing.renderer
    jobs = []
    for x, y, angle in mirror_poses(size):
        drawing.lay(len(jobs) % 3)

        def near(value):
            return value + chance.randint(-25, 25)

        scene.fill(near(x), near(y), chance.randint(0, 9), chance.randint(0, 9), chance.getrandbits(16))
        scene.slab(PAINT, x, y, angle, 20, -20, 0, chance.getrandbits(16))
        scene.slab(chance.choice((SILVER, SILVER, CLEAR)), x, y, angle, 64, -64, -2, chance.getrandbits(16))
        scene.box(near(x), near(y), chance.randint(12, 19), 15, chance.getrandbits(16), 6)
        scene.picture(chance.choice(("item/32/5", "name/en/3", "name/ru/9")), near(x), near(y))
        left, top = (max(0, min(236, near(value) - 10)) for value in (x, y))
        right, bottom = left + chance.choice((1, 2, 3, 30, 41)), min(240, top + chance.choice((1, 9, 16)))
        window = array("i", renderer.window)
        window[:5] = array("i", (left, right, top, bottom, renderer.count))
        strip = chance.randbytes(2 * (right - left) * (bottom - top))
        jobs.append(
            (window, bytes(renderer.entries[: 16 * renderer.count]), strip, bytes(scene.store.memory))
        )
    drawing.close()
    return jobs


def plainly(window, entries, strip, memory):
    strip = bytearray(strip)
    compose(window, entries, strip, memory)
    return strip


def test_thumb_kernel_matches_its_twin_and_stays_inside_its_buffers(jobs):
    kernel = Kernel("compose_thumb")
    for window, entries, strip, memory in jobs:
        painted = bytearray(strip)
        kernel(array("i", window), entries, painted, memory)
        assert painted == plainly(window, entries, strip, memory), list(window)


def test_viper_kernel_matches_its_twin(jobs, micropython_program):
    given = b"".join(array("i", [len(bytes(part)) for part in job]).tobytes() + b"".join(job) for job in jobs)
    result = subprocess.run(
        [micropython_program, "-c", ON_THE_UNIX_PORT],
        input=given,
        cwd=FIRMWARE,
        capture_output=True,
        check=True,
    )
    assert result.stdout == b"".join(plainly(*job) for job in jobs)


def test_the_bare_core_would_notice_an_overrun(jobs):
    window, entries, strip, memory = next(job for job in jobs if job[0][1] < 200 and job[0][3] < 200)
    with pytest.raises(BusFault, match="outside the buffers"):
        Kernel("compose_thumb")(array("i", window), entries, bytearray(strip[:-2]), memory)

"""The Thumb and viper kernels are held to the plain one, pixel for pixel, on lists that real scenes made."""

import random
import subprocess
from array import array

import pytest

from halfseek.gfx.angles import sine
from halfseek.gfx.kernels_plain import compose, find_dirt, outline
from halfseek.gfx.pack import Pack
from halfseek.gfx.scene import CARD_BANDS, CLEAR, PAINT, SILVER, VEILED
from host_tools.bench.bare_core import BusFault, Kernel
from host_tools.paths import FIRMWARE, PACKED
from host_tools.render import CardRenderer

ON_THE_UNIX_PORT = """
import sys
from array import array
from halfseek.gfx.kernels_viper import compose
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
    drawing.store.interface = Pack(str(PACKED / "ui.pack"), memoryview(bytearray(8192)))
    jobs = []
    for x, y, angle in mirror_poses(size):
        drawing.lay(len(jobs) % 3)

        def near(value):
            return value + chance.randint(-25, 25)

        scene.fill(near(x), near(y), chance.randint(0, 9), chance.randint(0, 9), chance.getrandbits(16))
        scene.slab(PAINT, x, y, angle, 20, -20, 0, chance.getrandbits(16))
        for band in range(CARD_BANDS):
            scene.veil(band, chance.choice((0, chance.getrandbits(16))))
        scene.spotlight(near(x), near(y), 9, 0xFFFF)
        glass = chance.choice((SILVER, SILVER, CLEAR)) | chance.choice((0, VEILED))
        scene.slab(glass, x, y, angle, 64, -64, -2, chance.getrandbits(16))
        scene.frame("mirror/24", x, y, angle, chance.randint(12, 30), -chance.randint(14, 40), 6)
        scene.turned("item/58/7", near(x), near(y), angle, chance.randint(9, 70), chance.randint(9, 70))
        scene.box(near(x), near(y), chance.randint(12, 19), 15, chance.getrandbits(16), 6)
        scene.picture(
            chance.choice(("item/32/5", "name/en/3", "name/ru/9", "glint/28", "key-a/28")), near(x), near(y)
        )
        left, top = (max(0, min(236, near(value) - 10)) for value in (x, y))
        right, bottom = left + chance.choice((1, 2, 3, 30, 41)), min(240, top + chance.choice((1, 9, 16)))
        window = array("i", renderer.window)
        window[:5] = array("i", (left, right, top, bottom, renderer.count))
        strip = chance.randbytes(2 * (right - left) * (bottom - top))
        jobs.append(
            (window, bytes(renderer.entries[: 16 * renderer.count]), strip, bytes(scene.store.memory))
        )
    drawing.store.interface.file.close()
    drawing.close()
    return jobs


def on_the_unix_port(micropython, program, given=b""):
    return subprocess.run(
        [micropython, "-c", program], input=given, cwd=FIRMWARE, capture_output=True, check=True
    ).stdout


def plainly(window, entries, strip, memory):
    strip = bytearray(strip)
    compose(window, entries, strip, memory)
    return strip


def test_thumb_kernel_matches_its_twin_and_stays_inside_its_buffers(jobs):
    kernel = Kernel("kernels_thumb")
    for window, entries, strip, memory in jobs:
        painted = bytearray(strip)
        kernel(array("i", window), entries, painted, memory)
        assert painted == plainly(window, entries, strip, memory), list(window)


def test_viper_kernel_matches_its_twin(jobs, micropython_program):
    given = b"".join(array("i", [len(bytes(part)) for part in job]).tobytes() + b"".join(job) for job in jobs)
    assert on_the_unix_port(micropython_program, ON_THE_UNIX_PORT, given) == b"".join(
        plainly(*job) for job in jobs
    )


def shapes():
    chance = random.Random(6)
    for _ in range(60):
        edges = []
        for _ in range(4):
            right, down = (2 * sine(chance.choice((0, 45, 90, 270, chance.randrange(360)))) for _ in range(2))
            edges += [chance.randint(-20, 60) << 15, right, down]
        yield array("i", [4, chance.randint(0, 40), chance.randint(0, 30), *edges])


def outlined(shape, kernel=outline):
    memory = bytearray(4 + 4 * shape[2])
    kernel(shape, memory)
    return memory


def test_an_outline_holds_just_the_pixels_inside_all_four_edges():
    for shape in shapes():
        spans = array("H", outlined(shape)[4:])
        for row in range(shape[2]):
            inside = [
                column
                for column in range(shape[1])
                if all(shape[at] + column * shape[at + 1] + row * shape[at + 2] >= 0 for at in (3, 6, 9, 12))
            ]
            assert list(range(*spans[2 * row : 2 * row + 2])) == inside


def test_thumb_outline_matches_its_twin():
    kernel = Kernel("kernels_thumb", 1)
    for shape in shapes():
        assert outlined(shape, kernel) == outlined(shape)


def test_viper_outline_matches_its_twin(micropython_program):
    program = f"""if True:
        import sys
        from halfseek.gfx.kernels_viper import outline
        for shape in {[(shape.tobytes(), shape[2]) for shape in shapes()]}:
            memory = bytearray(4 + 4 * shape[1])
            outline(bytearray(shape[0]), memory)
            sys.stdout.buffer.write(memory)
    """
    assert on_the_unix_port(micropython_program, program) == b"".join(map(outlined, shapes()))


def changed_lists():
    """Pairs of lists that differ in some entries, in any one word or in all."""
    chance = random.Random(7)

    def entry():
        place = [
            chance.randint(-60, 330),
            chance.randint(-60, 250),
            chance.randint(0, 60),
            chance.randint(0, 60),
        ]
        return array("h", place + [chance.randrange(2) for _ in range(4)])

    for _ in range(60):
        old = [entry() for _ in range(chance.randint(0, 14))]
        new = [chance.choice((each, entry(), each[:7] + array("h", [9]))) for each in old]
        yield b"".join(new), b"".join(old), len(old)


def dirt_of(new, old, count, kernel=find_dirt):
    old, dirt = bytearray(old), array("i", bytes(84))
    kernel(new, old, count, dirt)
    assert old == new
    return dirt[: dirt[0] + 1].tobytes()


def test_thumb_finds_the_same_dirt_as_its_twin():
    kernel = Kernel("kernels_thumb", 2)
    for lists in changed_lists():
        assert dirt_of(*lists, kernel) == dirt_of(*lists)


def test_viper_finds_the_same_dirt_as_its_twin(micropython_program):
    program = f"""if True:
        import sys
        from halfseek.gfx.kernels_viper import find_dirt
        for new, old, count in {list(changed_lists())}:
            dirt = bytearray(84)
            find_dirt(bytearray(new), bytearray(old), count, dirt)
            sys.stdout.buffer.write(dirt[: 4 * dirt[0] + 4])
    """
    assert on_the_unix_port(micropython_program, program) == b"".join(
        dirt_of(*each) for each in changed_lists()
    )


def test_the_bare_core_would_notice_an_overrun(jobs):
    window, entries, strip, memory = next(job for job in jobs if job[0][1] < 200 and job[0][3] < 200)
    with pytest.raises(BusFault, match="outside the buffers"):
        Kernel("kernels_thumb")(array("i", window), entries, bytearray(strip[:-2]), memory)

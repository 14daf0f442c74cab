"""The kernels' cycles on the bare core: what can be measured with no MicroPython image."""

import io
from array import array
from unittest import mock

from halfseek.game.table import SLIDE
from halfseek.gfx import inflate_thumb
from halfseek.ui.play.glass import describe_glass
from halfseek.ui.play.mirror import Mirror
from host_tools.bench.bare_core import Kernel
from host_tools.packing import container
from host_tools.paths import PACKED
from host_tools.render import CardRenderer

_CORE_HZ = 125_000_000
_SCRATCH_BYTES = 7800  # the strips, which a device lends


def inflate(kernel: Kernel, packed: bytes, size: int, scratch_bytes: int = _SCRATCH_BYTES) -> bytes | None:
    """Run the firmware's `inflate`, with its machine code on the bare core. None means that it gave up."""

    def run(piece: memoryview, target: memoryview, scratch: memoryview) -> int:
        return kernel(bytes(piece), target, scratch[: inflate_thumb.TABLES_BYTES])

    scratch = bytearray(b"\xff" * scratch_bytes)  # on a device it starts out as old pixels
    target = bytearray(size)
    file: io.BufferedReader = io.BufferedReader(io.BytesIO(packed))
    with mock.patch.object(inflate_thumb, "_inflate", run):
        done = inflate_thumb.inflate(file, len(packed), memoryview(scratch), memoryview(target))
    return bytes(target) if done else None


def measure(card_size: int) -> dict[str, float]:
    pack = PACKED / f"deck-{card_size}.pack"
    drawing = CardRenderer(pack, card_size)
    drawing.lay(0)
    describe_glass(drawing.scene, Mirror(drawing.store.halves, card_size, SLIDE), True)
    drawing.close()
    window = array("i", drawing.renderer.window)
    window[:5] = array("i", (0, card_size, 0, card_size, drawing.renderer.count))
    compose = Kernel("kernels_thumb")
    compose(window, drawing.renderer.entries, bytearray(2 * card_size**2), drawing.store.memory)

    card = container.read(pack).entries[f"card/{card_size}/0"]
    decoder = Kernel("inflate_thumb")
    if inflate(decoder, container.deflated(card), len(card)) != card:
        raise AssertionError("the Thumb decoder did not give the card back")
    return {
        "compose_cycles_a_pixel": compose.cycles / card_size**2,
        "compose_ms": 1000 * compose.cycles / _CORE_HZ,
        "inflate_cycles_a_byte": decoder.cycles / len(card),
        "inflate_ms": 1000 * decoder.cycles / _CORE_HZ,
    }

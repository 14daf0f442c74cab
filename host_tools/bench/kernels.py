"""The kernels' cycles on the bare core: what can be measured with no MicroPython image."""

import struct
from array import array

from halfseek.game.table import SLIDE
from halfseek.ui.play.glass import describe_glass
from halfseek.ui.play.mirror import Mirror
from host_tools.bench.bare_core import Kernel
from host_tools.packing import container
from host_tools.paths import PACKED
from host_tools.render import CardRenderer

_CORE_HZ = 125_000_000
TABLES_BYTES = 1728
_CODE_LENGTH_ORDER = bytes((16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15))


def inflate(kernel: Kernel, packed: bytes, size: int) -> bytes | None:
    """Call the decoder as `inflate_thumb.inflate` does. None means that it gave up."""
    tables = bytearray(b"\xff" * TABLES_BYTES)  # on a device they start out as old pixels
    struct.pack_into("<7I19s", tables, 0, len(packed), size, 0, 0, 0, 0, 0, _CODE_LENGTH_ORDER)
    target = bytearray(size)
    return bytes(target) if kernel(packed, target, tables) else None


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

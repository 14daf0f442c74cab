"""A web page as a handheld's hardware. `host_tools/web/page/handheld/firmware.js` is the other side.

Numbers cross by the module `page`, and bytes by files under /dev, which need no copying or boxing.
"""

from struct import pack

import page

from halfseek.gfx.renderer import ENTRY_BYTES
from halfseek.hw.buzzer import Buzzer
from halfseek.hw.keys import Keys
from halfseek.link.frames import LONGEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from halfseek.gfx.scene import Scene

_SPAN_BYTES = 4


class PageKeys(Keys):
    """They have no pins. The page sets the mask `closed`, and holds even the shortest tap for a tick."""

    def __init__(self) -> None:
        super().__init__([])
        self.closed = 0

    def _read_lean(self, down: int) -> int:
        super()._read_lean(self.closed)
        return self.closed


class Panel:
    """It takes no pixels. The page is sent the whole scene, and paints that as finely as it can."""

    height = 240

    def __init__(self, width: int) -> None:
        self.width = width
        self._stale = False
        self._file = open("/dev/scene", "wb")  # noqa: SIM115

    def finish(self) -> None:
        self._stale = True

    def show(self, scene: "Scene") -> None:
        if self._stale:
            self._stale = False
            renderer = scene.renderer
            entries = renderer.entries[: ENTRY_BYTES * renderer.count]
            header = pack("<3I", self.width, 4 * len(renderer.window), len(entries))
            self._file.write(header + bytes(renderer.window) + entries)
            self._file.write(scene.store.memory)

    def light(self, percent: int) -> None:
        page.light(percent)

    def wake(self) -> None:
        """Nothing sleeps but the light."""

    def sleep(self) -> None:
        """It stays dim and not dark: a black page would look broken."""


class Kernels:
    """The page composes the scene itself, so nothing here is ever dirty."""

    compose = None

    def __init__(self) -> None:
        self._file = open("/dev/outline", "r+b")  # noqa: SIM115

    def outline(self, shape: "array[int]", memory: bytearray) -> None:
        at, _, rows = shape[:3]
        self._file.write(shape)
        self._file.readinto(memoryview(memory)[at : at + _SPAN_BYTES * rows])

    def find_dirt(self, new: bytearray, old: bytearray, count: int, dirt: "array[int]") -> None:
        dirt[0] = 0


class Radio:
    """The page's link, in the shape of the ESP-NOW radio that `link.air.Air` is handed."""

    def __init__(self) -> None:
        self._file = open("/dev/radio", "r+b")  # noqa: SIM115
        self._buffer = memoryview(bytearray(LONGEST))
        self._waiting = 0

    def any(self) -> int:
        self._waiting = self._waiting or page.next_frame_bytes()
        return self._waiting

    def irecv(self, timeout_ms: int) -> "tuple[None, memoryview]":
        frame = self._buffer[: self._waiting]
        self._waiting = 0
        self._file.readinto(frame)
        return None, frame

    def send(self, address: bytes, frame: memoryview, wait: bool) -> None:
        self._file.write(frame)


class Device:
    """What the app uses of `hw.device.Device`."""

    def __init__(self, panel: Panel, options: "dict[str, object]") -> None:
        self.options = options
        self.panel = panel
        self.keys = PageKeys()
        self.buzzer = Buzzer(0)

    def probe(self, level: int) -> None:
        """There is no pin to watch."""

    def battery_margin_mv(self) -> None:
        """A phone shows its own."""

"""What the player sees when a pack is unusable or the program has failed.

It makes a small scene of its own, since the failure may be that there was no room for the app's.
"""

import io
import sys
from time import sleep_ms

from halfseek.gfx.pack import Pack, PackError
from halfseek.gfx.scene import HEIGHT, Scene, rgb
from halfseek.gfx.store import Store
from halfseek.hw import storage
from halfseek.hw.device import DATA
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, PLUM, STEEL, SUN, WHITE
from halfseek.ui.plain_text import write

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.renderer import Kernels
    from halfseek.hw.device import Device

_SHELF_BYTES = const(11 * 1024)
_STRIPS_BYTES = const(2 * 2 * 320)  # a row each
_TICK_MS = const(17)
_SHOW_TICKS = const(180)
_DARK_TICKS = const(7000)  # two minutes, as in play
_TIN = rgb(0xC5C9DD)
_SAD_ROBOT = (
    (0, 34, 4, 20, PLUM),
    (0, 24, 12, 12, BERRY),
    (0, 66, 76, 18, BERRY),
    (0, 66, 64, 56, PLUM),
    (0, 66, 58, 50, _TIN),
    (0, 83, 26, 16, PLUM),  # a frown is what the next box leaves of this one
    (0, 85, 32, 12, _TIN),
    (-13, 60, 18, 18, WHITE),
    (13, 60, 18, 18, WHITE),
    (-12, 63, 8, 8, PLUM),
    (12, 63, 8, 8, PLUM),
    (-19, 73, 6, 10, STEEL),
)


def report(device: "Device", kernels: "Kernels", error: Exception, app: "App | None") -> None:
    """Log the error, show the robot, and restart. The saved game is left as it was.

    `app` has been closed, or is None if it could not be made.
    """
    device.buzzer.play(b"")
    _log(device, error, app.ticks if app else 0)
    # Only a failure that followed a press restarts by itself. One that needs no press would come
    # straight back, so it waits for a key, and there can be no loop.
    by_itself = bool(app and app.power.was_used) and not isinstance(error, PackError)
    strips = memoryview(bytearray(_STRIPS_BYTES))
    scene = Scene(device.panel, kernels, Store(_SHELF_BYTES, card_size=0, strips=strips))
    scene.fill(0, 0, scene.width, HEIGHT, PLUM)
    if isinstance(error, PackError):
        path, fault = error.args
        _describe_without_packs(scene, path.rpartition("/")[2], fault)
    elif app:
        scene.store.interface = Pack(DATA + "ui.pack", strips)
        _describe_crash(scene, app.language, by_itself)
    else:
        _describe_without_packs(scene, "Oops", type(error).__name__)
    device.panel.wake()
    scene.renderer.soil_all()
    scene.renderer.draw()
    device.panel.light(100)
    _wait(device, by_itself)
    device.restart()


def _log(device: "Device", error: Exception, ticks: int) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)
    print(text.getvalue())
    margin_mv = device.battery_margin_mv()
    if not isinstance(error, PackError) and (margin_mv is None or margin_mv > 0):
        storage.log("At tick %d: %s" % (ticks, text.getvalue()))


def _wait(device: "Device", by_itself: bool) -> None:
    device.keys.ignore_held()
    ticks = 0
    while ticks < _SHOW_TICKS or not (by_itself or device.keys.pressed):
        ticks += 1
        if ticks == _DARK_TICKS:
            device.panel.light(0)
        device.probe(1)
        device.keys.scan()
        device.probe(0)
        sleep_ms(_TICK_MS)


def _describe_crash(scene: Scene, language: str, by_itself: bool) -> None:
    middle = scene.width // 2
    scene.picture("oops/96", middle, 92)
    scene.picture("text/%s/oops" % language, middle, 162)
    if not by_itself:
        scene.picture("key-a/28", middle, 204)


def _describe_without_packs(scene: Scene, subject: str, fault: str) -> None:
    middle = scene.width // 2
    # The robot of the other screens, from boxes: its picture may be what is missing.
    scene.box(middle, 60, 104, 104, CREAM, 52)
    for x, y, width, height, colour in _SAD_ROBOT:
        scene.box(middle + x, y, width, height, colour, min(width, height, 24) // 2)
    write(scene, subject, middle, 134, SUN, 4)
    write(scene, fault[:28], middle, 164, SUN, 4 if len(fault) < 15 else 2)
    write(scene, "Plug me in and run", middle, 198, WHITE)
    write(scene, "make flash", middle, 216, WHITE)

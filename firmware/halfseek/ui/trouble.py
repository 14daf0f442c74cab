"""What the player sees when a pack is unusable or the program has failed."""

import io
import sys
from time import sleep_ms

from halfseek.gfx.pack import PackError
from halfseek.gfx.scene import rgb
from halfseek.hw import storage
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, PLUM, STEEL, SUN, WHITE
from halfseek.ui.plain_text import write

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App

_LOG = "crash.log"
_LOG_BYTES = const(2048)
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


def report(app: "App", error: Exception) -> None:
    """Log the error, show a picture, and restart. The saved game is left as it was."""
    device = app.device
    device.buzzer.play(b"")
    text = io.StringIO()
    sys.print_exception(error, text)
    print(text.getvalue())
    app.scene.store.forget()
    app.scene.clear()
    app.scene.fill(0, 0, app.scene.width, 240, PLUM)
    if isinstance(error, PackError):
        _describe_bad_pack(app, *error.args)
    else:
        entry = "At tick %d: %s" % (app.ticks, text.getvalue())
        if not app.power.battery_empty:
            storage.write(_LOG, (storage.read(_LOG, _LOG_BYTES) + entry.encode())[-_LOG_BYTES:])
        _describe_crash(app)
    device.panel.wake()
    app.renderer.soil_all()
    app.renderer.draw()
    device.panel.light(100)
    # Only a failure that followed a press restarts by itself. One that needs no press would come
    # straight back, so it waits for a key, and there can be no loop.
    by_itself = app.power.was_used and not isinstance(error, PackError)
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
    device.restart()


def _describe_crash(app: "App") -> None:
    scene = app.scene
    middle = scene.width // 2
    if not app.language:  # it failed before the packs were open
        write(scene, "Oops", middle, 100, SUN, 6)
        write(scene, "Press a key", middle, 150, WHITE)
        return
    scene.picture("oops/96", middle, 92)
    app.screen.caption("oops", middle, 162)
    if not app.power.was_used:
        scene.picture("key-a/28", middle, 204)


def _describe_bad_pack(app: "App", path: str, fault: str) -> None:
    scene = app.scene
    middle = scene.width // 2
    # The robot of the other screens, from boxes: its picture may be what is missing.
    scene.box(middle, 60, 104, 104, CREAM, 52)
    for x, y, width, height, colour in _SAD_ROBOT:
        scene.box(middle + x, y, width, height, colour, min(width, height, 24) // 2)
    write(scene, path.rpartition("/")[2], middle, 134, SUN, 4)
    write(scene, fault[:28], middle, 164, SUN, 4 if len(fault) < 15 else 2)
    write(scene, "Plug me in and run", middle, 198, WHITE)
    write(scene, "make flash", middle, 216, WHITE)

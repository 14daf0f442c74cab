"""From power-on to the game, or to the picture that says why not.

Only the hardware is imported at the top. The rest comes in once the panel is known, so that a
missing file or a full heap can be shown on it.
"""

import sys

from halfseek.hw.device import DATA, Device
from halfseek.hw.keys import UP, B, X
from halfseek.portable import const
from halfseek.runtime import heap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.renderer import Kernels


def run(self_test: bool = False) -> None:
    """Play until the power goes. B held at power-on stays at the REPL, and X opens the self-test.

    A board on which X does something else at power-on names another key in its wiring.
    """
    device = Device()
    app = None
    try:
        device.open_controls()
        device.keys.scan()
        if device.keys.held & B:
            print("B is held, so the game has not started.")
        elif self_test or device.keys.held & (UP if device.board.SELF_TEST_KEY == "up" else X):
            from halfseek.ui.screens import selftest

            selftest.run(device, fastest_kernels())
        else:
            from halfseek.runtime.loop import Loop

            app = open_app(device)
            app.start()
            heap.settle()
            Loop(app).run()
    except Exception as error:  # but not KeyboardInterrupt, which must reach the REPL
        if app:
            app.close()  # first of all, since the failure may be a full heap
        from halfseek.ui.screens import trouble

        trouble.report(device, fastest_kernels(), error, app)
    finally:
        device.buzzer.play(b"")


def open_app(device: Device) -> "App":
    frugal = heap.is_small()
    from halfseek.gfx.store import open_store

    # The large buffers come first: importing scatters small things all over the heap.
    store = open_store(DATA, device.panel.width, frugal)
    from halfseek.app import App
    from halfseek.hw.link import open_link

    return App(device, store, fastest_kernels(), open_link(device.board))


def fastest_kernels() -> "Kernels":
    if sys.platform == "rp2":
        from halfseek.gfx import kernels_thumb

        return kernels_thumb
    if sys.implementation.name == "micropython":
        from halfseek.gfx import kernels_viper

        return kernels_viper
    from halfseek.gfx import kernels_plain

    return kernels_plain

"""Two ways to go on with a linked game that Ctrl-C has stopped. This file runs under MicroPython."""

import gc

from halfseek import app as program
from halfseek.portable import const
from halfseek.runtime.loop import Loop

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def settle() -> None:
    """With the mirror on a half, so that A leads to the market."""
    app: "Any" = program.current
    app.screen.mirror.rest_on(0, 0)
    app.screen.moved = True
    Loop(app).run()


def weigh() -> None:
    """Printing the live heap after every tick in which anything was fetched or changed."""
    app: "Any" = program.current
    loop = Loop(app)
    before = None
    while True:
        loop.turn()
        now = (app.node.table.changes, app.scene.store.things, id(app.screen))
        if now != before:
            before = now
            gc.collect()
            print("heap", gc.mem_alloc())

"""Sets the scene for the bench, from the REPL of a game that Ctrl-C has stopped. This runs under MicroPython.

The bench types some of these calls, and then `go_on()` or `go_on_weighing()`.
"""

import gc

from halfseek import app as program
from halfseek.game.table import CUT_EDGE, FAIR_DEAL, FULL_TARGET, HANDICAP, OWN_CARD, SEATS, SLIDE
from halfseek.portable import const
from halfseek.runtime.loop import Loop

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_FASTEST_BOT = const(3)
_SLANTED_PUZZLE = const(43)

app: "Any" = program.current


def go_on() -> None:
    gc.collect()  # the REPL's rubbish is not the game's
    Loop(app).run()


def go_on_weighing() -> None:
    """Print the live heap after every tick in which anything was fetched or changed."""
    loop = Loop(app)
    before = None
    while True:
        loop.turn()
        now = (app.node.table.changes, app.scene.store.things, app.screens_shown)
        if now != before:
            before = now
            gc.collect()
            print("heap", gc.mem_alloc())


def show(screen: str, *arguments: object) -> None:
    app.node.leave()
    app.show(screen, *arguments)


def show_puzzle() -> None:
    show("puzzle", _SLANTED_PUZZLE)


def show_large_mirror() -> None:
    from halfseek.ui.monsters import Monster

    size = app.scene.store.card_size
    show("free_play", Monster(0, size, size // 4, size // 2, 180))


def race_five_robots() -> None:
    from halfseek.link import local

    players = [
        local.Player(_FASTEST_BOT if seat else 0, seat, 0, FULL_TARGET, SLIDE) for seat in range(SEATS)
    ]
    local.start(app.node, OWN_CARD, FAIR_DEAL | HANDICAP, players)
    app.show("play")


def rest_on_a_find(matched: bool) -> None:
    """A then leads to the market. If `matched`, the cursor is on the small card already, and A claims it."""
    desk = app.screen
    table = app.node.table
    for item in table.finds(desk.card)[:1]:
        desk.mirror.rest_on(table.halves(desk.card).index(bytes((item,))), CUT_EDGE)
        desk.mirror_moved()
        if matched:
            desk.market.cursor = table.slot_of(item)

"""The program: it owns the large buffers, the 60 Hz loop, and the wiring between the packages.

`run` is the entry point. Each tick goes one way: keys, screen, node, scene, strips, panel.
"""

import gc
from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from halfseek import heap
from halfseek.game.table import DEALING, PHASE, PLAYING
from halfseek.gfx.renderer import Renderer
from halfseek.gfx.scene import Scene
from halfseek.gfx.store import Store
from halfseek.hw.device import Device
from halfseek.hw.keys import A, B, X
from halfseek.hw.power import Power
from halfseek.link.node import Node
from halfseek.portable import const
from halfseek.saves import Saves
from halfseek.ui.colours import CREAM
from halfseek.ui.loader import Loader
from halfseek.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_SHELF_BYTES = const(16 * 1024)
_PALETTE_BYTES = const(512)
_STRIPS_BYTES = const(2 * 3900)  # between draws they must hold a deflated card, and the decoder's tables
_TICK_MS = const((17, 17, 16))
_SHORTEST_TICK_MS = const(12)  # the keys' debounce rests on this
_POLL_GAPS_MS = const((3, 1, 4, 2, 4, 3, 2))  # uneven, or the link's clocks would all be late alike
# A poll is begun only if it will end before the next tick, or if the link has waited long enough.
_POLL_MS = const(4)
_JUDGING_MS = const(7)
_LINK_PATIENCE_MS = const(36)
_SAVE_DELAY_TICKS = const(60)
_SAVE_GAP_TICKS = const(300)

current: "App | None" = None  # for a look round from the REPL


class App:
    # These two are made by `boot`, which needs their modules to stay.
    node: Node
    saves: Saves

    def __init__(self, device: Device) -> None:
        """Take the large buffers, once and before anything can fragment the heap."""
        self.device = device
        card_size = 240 if device.panel.width >= 320 else 204
        gc.collect()
        memory = bytearray(_SHELF_BYTES + _PALETTE_BYTES + card_size * card_size)
        self.strips = memoryview(bytearray(_STRIPS_BYTES))
        self.renderer = Renderer(device.panel, memory, self.strips)
        self.scene = Scene(self.renderer, Store(memory, card_size))
        self.power = Power(device)
        self.loader = Loader()
        self.screen = Screen(self)
        self.ticks = self.now_ms = 0
        self.language = ""
        # Set by the screen that starts a local game, to turn that game into bytes.
        self.snapshot: "Callable[[Node], bytes | None] | None" = None
        self._next_screen: "tuple[object, ...] | None" = None
        self._save_tick = self._earliest_save_tick = self._polls = self._news = 0
        self._drew = False
        self._tick_due_ms = self._polled_ms = ticks_ms()

    def open(self) -> None:
        self.loader.load("boot").prepare(self)

    def play(self) -> None:
        self.show("title")
        self._change_screen()
        self.device.panel.wake()
        self.renderer.soil_all()
        self._draw()
        self.power.wake()
        while True:
            self.turn()

    def turn(self) -> None:
        self.tick()
        # Only news allocates, and so only news can have brought on a collection.
        news = self.node.news
        if news != self._news:
            self._news = -1 if heap.tidy(not self._drew) else news
        self.wait_for_tick()

    def languages(self) -> "list[str]":
        return self.scene.store.interface.read("languages").decode().split()

    def show(self, *name_and_arguments: object) -> None:
        """Change to another screen, once the present one's `update` has returned."""
        self._next_screen = name_and_arguments

    def sound(self, tune: bytes) -> None:
        self.device.buzzer.play(tune)

    def save_soon(self) -> None:
        if not self._save_tick:
            self._save_tick = max(self.ticks + _SAVE_DELAY_TICKS, self._earliest_save_tick)

    def tick(self) -> None:
        device = self.device
        node = self.node
        keys = device.keys
        device.probe(1)
        self.ticks += 1
        keys.scan()
        power = self.power
        if power.tick(keys):
            self.screen.changed = True
            if power.asleep and not node.linked:
                node.pause()
        # While the mirror moves in company, the link is served after the drawing, if it can wait.
        if not (node.company and keys.held and node.table.data[PHASE] == PLAYING and self._link_can_wait()):
            self._poll(_TICK_MS[self.ticks % 3])
        self.screen.update(keys)
        if node.linked and node.table.data[PHASE] >= DEALING and not self.screen.in_game:
            self.show("play")  # the host has dealt, or we are back in our seat after a restart
        while self._next_screen:
            keys.ignore_held()
            self._change_screen()
        device.buzzer.tick()
        if not power.asleep:
            self._draw()
        if 0 < self._save_tick <= self.ticks and not keys.held:
            self._save()
        device.probe(0)

    def wait_for_tick(self) -> None:
        """Sleep until the next tick is due, and serve the link meanwhile."""
        node = self.node
        now_ms = ticks_ms()
        due_ms = ticks_add(self._tick_due_ms, _TICK_MS[self.ticks % 3])
        while (left_ms := ticks_diff(due_ms, now_ms)) > 0:
            if node.company and left_ms >= (_JUDGING_MS if node.busy else _POLL_MS):
                self._poll(0)
                self._polls = (self._polls + 1) % len(_POLL_GAPS_MS)
                left_ms = min(ticks_diff(due_ms, ticks_ms()), _POLL_GAPS_MS[self._polls])
            sleep_ms(max(left_ms, 0))
            now_ms = ticks_ms()
        # A late tick is made up for a little at a time, and never by a burst of short ones.
        self._tick_due_ms = ticks_add(now_ms, max(left_ms, _SHORTEST_TICK_MS - _TICK_MS[2]))

    def _link_can_wait(self) -> bool:
        # A claim is stamped with the last poll's time, so A always polls.
        return (
            not self.device.keys.pressed & A and ticks_diff(ticks_ms(), self._polled_ms) < _LINK_PATIENCE_MS
        )

    def _poll(self, tick_ms: int) -> None:
        # Alone, time is counted in ticks, so a seed and a script give the same game on any runtime.
        real_ms = ticks_ms()
        node = self.node
        self.now_ms = ticks_add(  # type: ignore[type-var]
            self.now_ms, ticks_diff(real_ms, self._polled_ms) if node.company else tick_ms
        )
        self._polled_ms = real_ms
        node.poll(self.now_ms)

    def _change_screen(self) -> None:
        wanted = self._next_screen
        assert wanted
        self._next_screen = None
        self._news = -1
        self.screen.close()
        self.screen = Screen(self)  # let go of the old one before its code is dropped
        self.scene.store.forget()
        self.screen = self.loader.load("ui.%s" % wanted[0]).SCREEN(self, *wanted[1:])

    def _draw(self) -> None:
        screen = self.screen
        scene = self.scene
        self._drew = screen.changed or screen.moved
        if screen.changed:
            scene.clear()
            screen.describe(scene)
            if self.power.battery_low:
                scene.box(16, 16, 28, 28, CREAM)
                scene.picture("battery/22", 16, 16)
            scene.keep()
        elif screen.moved:
            scene.rewind()
        else:
            return
        screen.animate(scene)
        screen.changed = screen.moved = False
        self.renderer.draw()

    def _save(self) -> None:
        # A write stops all interrupts, which loses link bytes; on a flat battery it may not finish.
        node = self.node
        if (node.linked and not self.screen.may_save) or self.power.battery_empty:
            return
        if self.snapshot:
            self.saves.game = self.snapshot(node) or b""
        self.saves.write()
        self._save_tick = 0
        self._earliest_save_tick = self.ticks + _SAVE_GAP_TICKS


def run(self_test: bool = False) -> None:
    """Play until the power goes. B held at power-on stays at the REPL, and X opens the self-test."""
    global current
    device = Device()
    device.keys.scan()
    if device.keys.held & B:
        print("B is held, so the game has not started.")
        return
    current = app = App(device)
    try:
        if self_test or device.keys.held & X:
            app.loader.load("ui.selftest").run(app)
        else:
            app.open()
            app.play()
    except Exception as error:  # but not KeyboardInterrupt, which must reach the REPL
        try:
            app.screen = Screen(app)
            app.loader.load("ui.trouble").report(app, error)
        except MemoryError:  # no room even for the picture
            if not app.power.was_used:
                raise
            device.restart()
    finally:
        device.buzzer.play(b"")

"""The program: it joins the packages together, and runs one tick.

Each tick goes one way: keys, screen, node, table, scene, panel. Whoever made the app calls `tick`
60 times a second; on a chip that is `runtime/loop.py`.
"""

import os
from time import ticks_add, ticks_diff, ticks_ms

from halfseek.game.table import PLAYING
from halfseek.gfx.scene import Scene
from halfseek.hw.device import Device
from halfseek.hw.keys import A
from halfseek.hw.power import Power
from halfseek.link.node import Node
from halfseek.portable import const
from halfseek.runtime.loader import Loader
from halfseek.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.gfx.renderer import Kernels
    from halfseek.gfx.store import Store
    from halfseek.link.frames import Link

_TICK_MS = const((17, 17, 16))
_LINK_PATIENCE_MS = const(36)
_SAVE_DELAY_TICKS = const(60)
_SAVE_GAP_TICKS = const(300)

current: "App | None" = None  # for a look round from the REPL


class App:
    """`screen` is a `ui.screen.Screen`, and `drew` says whether the last tick changed the panel.

    A screen that wants a game's player back sets `after_game` to its name and first arguments. Its
    last is then whether the game was won.
    """

    def __init__(self, device: Device, store: "Store", kernels: "Kernels", link: "Link") -> None:
        """Read the saves and join the link. `store` is from `gfx.store.open_store`."""
        self.device = device
        self.scene = Scene(device.panel, kernels, store)
        deck = store.deck
        self.power = Power(device)

        self.saves = Saves(deck.identity)
        self.settings = self.saves.settings
        languages = self.languages()
        language = device.options.get("language") or self.settings.language
        self.language: str = language if language in languages else languages[0]
        device.buzzer.volume = self.settings["volume"]

        seed = device.options.get("seed", int.from_bytes(os.urandom(3), "big"))
        self.node = Node(link.device, link.nonce, deck.identity, bytes(deck.read("deck")), seed, link.ports)

        self.screen: "Any" = None
        self.screen_name = ""
        self.ticks = self.now_ms = self.screens_shown = 0
        self.drew = False
        self.calm = self.fingers = False  # a browser sets these: less motion, and a pointer in use
        self.after_game: "tuple[Any, ...]" = ()
        self._loader = Loader()
        self.saves.inherit(deck)  # after the loader, which will then unload what this imports
        self._next_screen: "tuple[str, tuple[object, ...]] | None" = None
        self._save_tick: "int | None" = None
        self._earliest_save_tick = 0
        self._polled_ms = ticks_ms()

    def start(self) -> None:
        """Light the panel, with the title on it."""
        global current
        current = self
        self.show("title")
        self._change_screen()
        self.device.panel.wake()
        self.scene.renderer.soil_all()
        self.screen.draw(self.scene)
        self.power.wake()

    def close(self) -> None:
        """Give back the heap. Only the small facts stay, such as `ticks` and `language`."""
        global current
        current = None
        # MicroPython's `del` leaves the value where the collector still finds it.
        self.screen = self.scene = self.node = self.saves = None  # type: ignore[assignment]
        self._loader.unload()

    def tick(self) -> None:
        device = self.device
        node = self.node
        keys = device.keys
        power = self.power
        device.probe(1)
        self.ticks += 1
        keys.scan()
        if power.tick(keys):
            self.screen.changed = True
            if power.asleep and not node.linked:
                node.pause()
        draw_first = keys.held and self._link_can_wait()
        if not draw_first:
            self.poll_link(self.tick_ms())
        self.screen.update(keys)
        if node.linked and not self.screen.in_game and node.table.in_game:
            self.show("play")  # the host has dealt, or we are back in our seat after a restart
        while self._next_screen:
            keys.ignore_held()
            self._change_screen()
        device.buzzer.tick()
        self.drew = not power.asleep and self.screen.draw(self.scene)
        if draw_first and not node.company:  # in company, the loop polls between ticks
            self.poll_link(self.tick_ms())
        if self._save_tick is not None and self._save_tick <= self.ticks and not keys.held:
            self.save()
        device.probe(0)

    def tick_ms(self) -> int:
        """The length of this tick. Three make a twentieth of a second."""
        return _TICK_MS[self.ticks % 3]

    def poll_link(self, tick_ms: int = 0) -> None:
        """Alone, time is counted in ticks, so a seed and a script give the same game on any runtime."""
        real_ms = ticks_ms()
        node = self.node
        elapsed_ms = ticks_diff(real_ms, self._polled_ms) if node.company else tick_ms
        self.now_ms = ticks_add(self.now_ms, elapsed_ms)  # type: ignore[type-var]
        self._polled_ms = real_ms
        node.poll(self.now_ms)

    def observe(self) -> "dict[str, Any]":
        """What the screen shows, in plain values."""
        seen: "dict[str, Any]" = {"screen": self.screen_name, "tiles": [], "chosen": None}
        seen.update(self.screen.observe())
        return seen

    def show(self, name: str, *arguments: object) -> None:
        """Change to another screen, once the present one's `update` has returned."""
        self._next_screen = name, arguments

    def sound(self, tune: bytes) -> None:
        self.device.buzzer.play(tune)

    def languages(self) -> "list[str]":
        return self.scene.store.interface.read("languages").decode().split()

    def save_soon(self) -> None:
        if self._save_tick is None:
            self._save_tick = max(self.ticks + _SAVE_DELAY_TICKS, self._earliest_save_tick)

    def leave_game(self, won: bool = False) -> None:
        """Go home, or to `after_game`. A game on this handheld alone is not offered again."""
        if not self.node.linked:
            self.saves.game = b""
            self.save_soon()
        self.node.leave()
        self.show(*(self.after_game + (won,) if self.after_game else ("home",)))
        self.after_game = ()

    def _link_can_wait(self) -> bool:
        """While the mirror moves, the link and the robots are served after the drawing."""
        # A claim is stamped with the last poll's time, so A always polls.
        return (
            self.node.table.phase == PLAYING
            and not self.device.keys.pressed & A
            and (not self.node.company or ticks_diff(ticks_ms(), self._polled_ms) < _LINK_PATIENCE_MS)
        )

    def _change_screen(self) -> None:
        assert self._next_screen
        self.screen_name, arguments = self._next_screen
        self._next_screen = None
        self.screens_shown += 1
        if self.screen:
            self.screen.close()
        self.screen = None  # let go of the old one before its code is dropped
        self.scene.store.forget()
        self.screen = self._loader.load(self.screen_name)(self, *arguments)

    def save(self) -> None:
        # A write stops all interrupts, which loses link bytes; on a flat battery it may not finish.
        node = self.node
        if (node.linked and not self.screen.may_save) or self.power.battery_empty:
            return
        if node.table.in_game and not node.linked:
            self.saves.game = node.unfinished_game()
        failed = self.saves.failed
        self._save_tick = None
        self._earliest_save_tick = self.ticks + _SAVE_GAP_TICKS
        try:
            self.saves.write()
        except MemoryError:
            self.save_soon()  # an open file needs 1,148 bytes in one piece, which the next screen may leave
        self.screen.changed |= self.saves.failed != failed


def run(self_test: bool = False) -> None:
    """`runtime.boot.run`, by the name that a maker's own `main.py` may call."""
    __import__("halfseek.runtime.boot", None, None, ("run",)).run(self_test)

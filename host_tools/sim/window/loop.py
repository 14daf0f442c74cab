"""Keeps the simulator's clock in step with the wall's, and the window up to date."""

import os
import sys
import time

import pygame

from host_tools.sim.simulator import Simulator
from host_tools.sim.window.controls import Controls
from host_tools.sim.window.speaker import Speaker
from host_tools.sim.window.table import Table

_FRAME_S = 1 / 60
_STEP_MS = 2.0
_LONGEST_FRAME_S = 0.04  # past this the game runs slow, and the window stays alive
_SAVE_EVERY_S = 2
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")


def has_display() -> bool:
    # Left to itself, SDL may print complaints as it tries each of Linux's drivers in turn.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & os.environ.keys():
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _UNSEEN_DRIVERS


class Window:
    def __init__(self, simulator: Simulator) -> None:
        pygame.display.init()
        self.table = table = Table(simulator)
        self._simulator = simulator
        self._speaker = Speaker()
        self._controls = Controls(simulator, table, self._speaker)
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = min(table.best_scale(width - 40, height - 110), 2 if height < 1400 else 3)
        pygame.display.set_caption("Half-and-Seek")
        pygame.display.set_mode((round(table.width * scale), round(table.height * scale)), pygame.RESIZABLE)
        pygame.key.stop_text_input()  # or holding a letter brings up macOS's menu of accents

    def frame(self, elapsed_ms: float) -> bool:
        """Take the input, run the devices and draw. False once the window has been closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.WINDOWSIZECHANGED:
                self.table.forget()
            self._controls.handle(event)
        deadline_s = time.monotonic() + _LONGEST_FRAME_S
        while elapsed_ms > 0 and time.monotonic() < deadline_s:
            self._simulator.run_for(min(elapsed_ms, _STEP_MS))
            elapsed_ms -= _STEP_MS
        self._controls.release_keys()
        self._speaker.follow(self._simulator.devices)
        surface = pygame.display.get_surface()
        assert surface is not None
        self.table.draw(surface)
        pygame.display.flip()
        return True


def play(simulator: Simulator) -> None:
    """Show the handhelds until the window is closed. Their consoles go to the terminal."""
    for handheld in simulator.devices:
        handheld.on_console = lambda output: print(output.decode(errors="replace"), end="", flush=True)
    try:
        window = Window(simulator)
        last_s = saved_s = time.monotonic()
        elapsed_s = 0.0
        while window.frame(1000 * min(elapsed_s, 2 * _LONGEST_FRAME_S)):
            time.sleep(max(last_s + _FRAME_S - time.monotonic(), 0))
            elapsed_s = time.monotonic() - last_s
            last_s += elapsed_s
            if last_s - saved_s > _SAVE_EVERY_S:
                simulator.keep_saves()
                saved_s = last_s
    finally:
        pygame.quit()

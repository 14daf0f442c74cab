"""Films the table into an animated GIF, with no window.

Frames go straight to the file, each holding only the pixels that changed, so a long game costs
little memory and few bytes.
"""

from typing import IO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from host_tools.sim.simulator import Simulator
from host_tools.sim.window.table import Table

FRAME_MS = 50
_UNCHANGED = 255  # the transparent index
_KEEP_PREVIOUS = 1
_LONGEST_FRAME_MS = 600_000


class Film:
    def __init__(self, simulator: Simulator, file: IO[bytes]) -> None:
        self._simulator = simulator
        self._file = file
        self._table = Table(simulator, hints=False)
        self._surface = pygame.Surface((self._table.width, self._table.height), depth=32)
        self._shown = np.full((self._table.height, self._table.width), -1)
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._waiting_ms = 0
        self._next_us = simulator.now_us
        blank = Image.new("P", self._surface.size)
        blank.putpalette([0] * 6)
        file.writelines(GifImagePlugin.getheader(blank, info={"loop": 0, "transparency": 0})[0])

    def roll(self) -> None:
        """Take a frame if one is due. Call it every tick."""
        if self._simulator.now_us < self._next_us:
            return
        self._next_us += FRAME_MS * 1000
        self._table.draw(self._surface)
        packed = pygame.surfarray.array2d(self._surface).T & 0xFFFFFF
        changed = packed != self._shown
        if changed.any():
            self._write_waiting()
            self._shown[:] = packed
            rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
            left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
            patch = self._surface.subsurface(left, top, right - left, bottom - top)
            picture = Image.frombytes("RGB", patch.size, pygame.image.tobytes(patch, "RGB"))
            indexed = picture.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)
            indexed.putpalette([*(indexed.getpalette() or ()), *[0] * 768][:768])
            indexed.paste(_UNCHANGED, mask=Image.fromarray(~changed[top:bottom, left:right]))
            self._waiting = (indexed, (left, top))
        self._waiting_ms += FRAME_MS

    def finish(self) -> None:
        self._write_waiting()
        self._file.write(b";")

    def _write_waiting(self) -> None:
        """A frame's length is known only once the next has come."""
        if self._waiting:
            picture, corner = self._waiting
            options = {"transparency": _UNCHANGED, "disposal": _KEEP_PREVIOUS, "include_color_table": True}
            duration_ms = min(self._waiting_ms, _LONGEST_FRAME_MS)
            self._file.writelines(GifImagePlugin.getdata(picture, corner, duration=duration_ms, **options))
        self._waiting, self._waiting_ms = None, 0

"""Plays each handheld's buzzer."""

import contextlib
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from host_tools.sim.handheld import Handheld

_SAMPLE_HZ = 44_100
_LOUDEST = 0.18
_FADE_MS = 4  # or each note would click


def waveform(hz: int) -> NDArray[np.int16]:
    """Whole periods, so that it loops, of a square wave without its harshest harmonics."""
    periods = math.ceil(hz / 20)
    phase = np.linspace(0, math.tau * periods, round(periods * _SAMPLE_HZ / hz), endpoint=False)
    wave = np.zeros_like(phase)
    for harmonic in (1, 3, 5):
        if harmonic * hz < _SAMPLE_HZ / 2:
            wave += np.sin(harmonic * phase) / harmonic**1.5
    return (wave * 28_000).astype(np.int16)


class Speaker:
    def __init__(self) -> None:
        self.muted = False
        self._playing: dict[int, tuple[int, float]] = {}
        self._note = lru_cache(maxsize=256)(lambda hz: pygame.mixer.Sound(buffer=waveform(hz).tobytes()))
        with contextlib.suppress(pygame.error):  # with no sound card the game is silent, and loses nothing
            pygame.mixer.init(_SAMPLE_HZ, -16, channels=1, buffer=512, allowedchanges=0)

    def follow(self, handhelds: Sequence[Handheld]) -> None:
        if not pygame.mixer.get_init():
            return
        for index, handheld in enumerate(handhelds):
            hz, duty = handheld.tones[-1][1:] if handheld.tones and not self.muted else (0, 0.0)
            if self._playing.get(index) == (hz, duty):
                continue
            self._playing[index] = (hz, duty)
            channel = pygame.mixer.Channel(index)
            if 20 <= hz < _SAMPLE_HZ / 2:
                note = self._note(hz)
                # A pulse wave's fundamental is as strong as the sine of its width.
                note.set_volume(_LOUDEST * math.sin(math.pi * duty) ** 0.6)
                channel.play(note, loops=-1, fade_ms=_FADE_MS)
            else:
                channel.fadeout(_FADE_MS)

"""Gamepads that come and go. They are SDL's own virtual ones, so the events are the real ones."""

import ctypes
from pathlib import Path

import pygame
import pytest
from pygame._sdl2 import controller

from host_tools.sim.simulator import Simulator
from host_tools.sim.window.loop import Window

MAPS = Path("/proc/self/maps")
pytestmark = pytest.mark.skipif(not MAPS.exists(), reason="finds pygame's SDL in Linux's /proc")


class Room:
    def __init__(self, simulator):
        self.simulator, self.window, self.plugged = simulator, Window(simulator), []
        self.sdl = ctypes.CDLL(
            next(line.split()[-1] for line in MAPS.read_text().splitlines() if "libSDL2-2" in line)
        )
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def plug(self):
        pad = self.sdl.SDL_JoystickOpen(self.sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0))
        self.plugged.append(pad)
        return pad

    def unplug(self, pad):
        self.sdl.SDL_JoystickDetachVirtual(self.plugged.index(pad))
        self.plugged.remove(pad)

    def driven_by(self, pad):
        self.window.frame(0)
        self.sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(pad), 0, 1)
        self.window.frame(0)
        numbers = [handheld.number for handheld in self.simulator.devices if handheld.held]
        self.sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(pad), 0, 0)
        self.simulator.run_for(40)
        self.window.frame(0)
        return numbers


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    with Simulator(["waveshare-1.3"] * 2, link="uart") as simulator:
        yield Room(simulator)
    controller.quit()  # or pygame mistakes the next test's gamepads for these
    pygame.quit()


def test_a_loose_plug_does_not_end_the_game(room):
    pad = room.plug()
    room.window.frame(2)
    room.unplug(pad)
    for _ in range(5):
        assert room.window.frame(2)
        room.unplug(room.plug())
    assert room.driven_by(room.plug()) == [1]


@pytest.mark.parametrize("within_a_frame", [False, True])
def test_each_child_keeps_their_handheld_when_a_gamepad_drops_out(room, within_a_frame):
    first, second = room.plug(), room.plug()
    assert (room.driven_by(first), room.driven_by(second)) == ([1], [2])
    if within_a_frame:
        room.unplug(room.plug())
    room.unplug(first)
    if not within_a_frame:
        assert room.driven_by(second) == [2]
    first = room.plug()
    assert (room.driven_by(first), room.driven_by(second)) == ([1], [2])

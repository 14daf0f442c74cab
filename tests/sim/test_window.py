"""The window, on SDL's dummy drivers, worked by posted events."""

import io

import numpy as np
import pygame
import pytest
from PIL import Image

from host_tools.sim.simulator import Simulator
from host_tools.sim.window.film import Film
from host_tools.sim.window.loop import Window, play
from host_tools.sim.window.speaker import waveform
from host_tools.sim.window.table import Table


@pytest.fixture
def simulator(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with Simulator(["waveshare-1.3", "breadboard"], link="uart") as simulator:
        simulator.wait(100)
        yield simulator
    pygame.quit()


@pytest.fixture
def window(simulator):
    window = Window(simulator)
    pygame.display.set_mode((window.table.width, window.table.height))
    window.frame(0)
    return window


def send(window, kind, **details):
    pygame.event.post(pygame.Event(kind, details))
    window.frame(0)


def tap(window, scancode):
    """The key code is that of a Russian layout's, and the tap is over before the next frame."""
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, scancode=scancode, key=ord("ф")))
    for _ in range(10):
        window.frame(10)


def click(window, handheld, part):
    spots = ((x, y) for y in range(0, window.table.height, 25) for x in range(0, window.table.width, 25))
    spot = next(spot for spot in spots if window.table.part_at(spot) == (handheld, part))
    send(window, pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=spot)


def on_show():
    return pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)


def screens(simulator):
    return [type(handheld.app.screen).__name__ for handheld in simulator.devices]


def test_the_quickest_tap_reaches_the_handheld_that_is_held(simulator, window):
    tap(window, pygame.KSCAN_2)
    tap(window, pygame.KSCAN_SPACE)
    assert screens(simulator) == ["Title", "Stop"]
    assert not simulator.devices[1].held


def test_a_key_stays_down_while_any_finger_is_on_it(simulator, window):
    for scancode in (pygame.KSCAN_SPACE, pygame.KSCAN_RETURN):
        send(window, pygame.KEYDOWN, scancode=scancode)
    tap(window, pygame.KSCAN_TAB)
    send(window, pygame.KEYUP, scancode=pygame.KSCAN_SPACE)
    assert simulator.devices[0].held == {"a"}
    send(window, pygame.KEYUP, scancode=pygame.KSCAN_RETURN)
    assert simulator.devices[0].held == set()


def test_each_gamepad_works_its_own_handheld(simulator, window):
    first, second = simulator.devices
    send(window, pygame.CONTROLLERBUTTONDOWN, instance_id=7, button=pygame.CONTROLLER_BUTTON_RIGHTSHOULDER)
    send(window, pygame.CONTROLLERAXISMOTION, instance_id=7, axis=pygame.CONTROLLER_AXIS_LEFTY, value=-30000)
    send(window, pygame.CONTROLLERAXISMOTION, instance_id=9, axis=pygame.CONTROLLER_AXIS_LEFTX, value=16384)
    assert first.held == {"y", "up"}
    assert second.stick == pytest.approx((0.5, 0), abs=0.01)
    simulator.wait(50)
    for gamepad in (9, 7):
        send(window, pygame.CONTROLLERDEVICEREMOVED, instance_id=gamepad)
    assert (first.held, second.stick) == (set(), (0, 0))


def test_the_mouse_presses_buttons_pulls_cables_and_flips_switches(simulator, window):
    first, second = simulator.devices
    before = on_show()
    click(window, second, "b")
    assert (second.held, window.table.held) == ({"b"}, second)
    assert not np.array_equal(on_show(), before)
    click(window, first, "plug")
    click(window, second, "power")
    assert [cable.connected for cable in simulator.cables] == [False, True]
    assert (first.powered, second.powered) == (True, False)


def test_drawing_only_what_changed_gives_the_whole_picture(simulator, window):
    send(window, pygame.KEYDOWN, scancode=pygame.KSCAN_LEFT)
    tap(window, pygame.KSCAN_SPACE)
    bit_by_bit = on_show()
    window.table.forget()
    window.frame(0)
    assert np.array_equal(on_show(), bit_by_bit)


def test_the_buzzer_sounds_until_it_is_muted(simulator, window):
    assert simulator.devices[0].tones[-1].hz, "the title's tune should be playing"
    assert pygame.mixer.Channel(0).get_busy()
    send(window, pygame.KEYDOWN, scancode=pygame.KSCAN_M)
    for _ in range(500):
        if pygame.mixer.Channel(0).get_busy():
            pygame.time.wait(10)
    assert not pygame.mixer.Channel(0).get_busy()


@pytest.mark.parametrize("hz", [196, 1047, 9000])
def test_a_note_has_its_pitch(hz):
    wave = waveform(hz)
    assert np.abs(np.fft.rfft(wave)).argmax() * 44_100 / len(wave) == pytest.approx(hz, rel=0.002)


def test_closing_the_window_ends_play(simulator):
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))
    play(simulator)
    assert not pygame.display.get_init()


def test_a_film_ends_on_the_last_picture_and_keeps_time(simulator):
    gif = io.BytesIO()
    film = Film(simulator, gif)
    simulator.devices[0].hold("a")
    for _ in range(58):
        simulator.run_ticks(1)
        film.roll()
    film.finish()
    table = Table(simulator, hints=False)
    wanted = pygame.Surface((table.width, table.height), depth=32)
    table.draw(wanted)
    with Image.open(gif) as played:
        total_ms = 0
        for frame in range(played.n_frames):
            played.seek(frame)
            total_ms += played.info["duration"]
        errors = np.asarray(played.convert("RGB"), int) - pygame.surfarray.array3d(wanted).swapaxes(0, 1)
    assert total_ms == 1000
    assert np.abs(errors).mean() < 2

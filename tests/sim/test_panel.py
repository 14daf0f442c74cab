"""The panel against its datasheet, with no firmware involved."""

import dataclasses
import struct

import numpy as np
import pytest

from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.flash.transfer import flash_again_program
from host_tools.sim.faults import HardwareFault
from host_tools.sim.panel import Panel
from host_tools.sim.simulator import Simulator

RED, BLUE = b"\xf8\x00", b"\x00\x1f"
LATER_US = 1_000_000


def send(panel, code, data=b"", time_us=LATER_US):
    panel.command(code, time_us)
    if data:
        panel.data(data)


def woken(board=None, madctl=None, invert=None):
    board = board or load_board()
    panel = Panel(board)
    send(panel, 0x11, time_us=0)
    send(panel, 0x3A, b"\x55")
    send(panel, 0x36, bytes([board.madctl if madctl is None else madctl]))
    send(panel, 0x21 if (board.invert if invert is None else invert) else 0x20)
    send(panel, 0x29)
    return panel


def window(panel, left, top, right, bottom):
    send(panel, 0x2A, struct.pack(">HH", left, right))
    send(panel, 0x2B, struct.pack(">HH", top, bottom))
    send(panel, 0x2C)


def paint(panel, x, y, colour=RED):
    window(panel, x, y, x, y)
    panel.data(colour)


@pytest.mark.parametrize("name", BOARD_NAMES)
def test_a_boards_own_settings_give_an_upright_picture_in_true_colours(name):
    board = load_board(name)
    panel = woken(board)
    paint(panel, 1, 0)
    paint(panel, board.width - 1, board.height - 1, BLUE)
    picture = panel.picture()
    assert picture.shape == (board.height, board.width, 3)
    assert (picture[0, 1].tolist(), picture[-1, -1].tolist()) == ([255, 0, 0], [0, 0, 255])


def test_it_is_black_until_awake_and_on_and_then_shows_noise():
    panel = Panel(load_board())
    send(panel, 0x29, time_us=0)
    assert not panel.picture().any()
    send(panel, 0x11)
    assert len(np.unique(panel.picture())) > 50


@pytest.mark.parametrize(
    ("mistake", "colour"), [({"invert": False}, [0, 255, 255]), ({"madctl": 0x78}, [0, 0, 255])]
)
def test_the_wrong_inversion_gives_a_negative_and_bgr_swaps_red_with_blue(mistake, colour):
    panel = woken(**mistake)
    paint(panel, 0, 0)
    assert panel.picture()[0, 0].tolist() == colour


@pytest.mark.parametrize(
    ("madctl", "offset", "seen_at"),
    [
        (0x00, (0, 0), (0, 0)),
        (0x60, (0, 0), (239, 0)),
        (0xC0, (0, 80), (239, 239)),
        (0xA0, (80, 0), (0, 239)),
    ],
)
def test_each_rotation_of_a_square_panel_has_its_known_offset(madctl, offset, seen_at):
    panel = woken(dataclasses.replace(load_board(), madctl=0), madctl)
    paint(panel, *offset)
    assert panel.picture()[seen_at[1], seen_at[0]].tolist() == [255, 0, 0]


def test_pixels_may_come_a_byte_at_a_time():
    data = bytes(range(70))
    whole, dribbled = woken(), woken()
    window(whole, 3, 4, 9, 8)
    whole.data(data)
    window(dribbled, 3, 4, 9, 8)
    for byte in data:
        dribbled.data(bytes([byte]))
    assert np.array_equal(whole.picture(), dribbled.picture())
    assert not np.array_equal(whole.picture(), woken().picture())


def test_write_on_continues_where_write_starts_again():
    panel = woken()
    window(panel, 0, 0, 1, 0)
    panel.data(BLUE)
    send(panel, 0x2C, RED)
    send(panel, 0x3C, BLUE)
    assert panel.picture()[0, :2].tolist() == [[255, 0, 0], [0, 0, 255]]


def reset(panel, held_us=10):
    panel.set_reset(True, LATER_US)
    panel.set_reset(False, LATER_US + held_us)


BROKEN_RULES = {
    "must last 10 us": [lambda p: reset(p, 9)],
    "held in reset": [lambda p: p.set_reset(True, 0), lambda p: send(p, 0x29)],
    "0x29 came within 5 ms": [reset, lambda p: send(p, 0x29, time_us=LATER_US + 5_009)],
    "0x21 came within 5 ms": [lambda p: send(p, 0x01), lambda p: send(p, 0x21, time_us=LATER_US + 4_999)],
    "Sleep out came within 120": [reset, lambda p: send(p, 0x11, time_us=LATER_US + 120_009)],
    "Sleep in came within 120": [lambda p: send(p, 0x10, time_us=119_999)],
    "before COLMOD": [reset, lambda p: send(p, 0x2C, time_us=2 * LATER_US)],
    "Columns 0 to 320": [lambda p: window(p, 0, 0, 320, 0)],
    "Rows 0 to 240": [lambda p: window(p, 0, 0, 319, 240)],
    "Columns 5 to 4": [lambda p: window(p, 5, 0, 4, 0)],
    "More pixels": [lambda p: paint(p, 0, 0), lambda p: p.data(b"\0")],
    "middle of a pixel": [lambda p: paint(p, 0, 0, b"\0"), lambda p: send(p, 0x00)],
    "got fewer": [lambda p: send(p, 0x2A, b"\0\0"), lambda p: send(p, 0x00)],
    "got more": [lambda p: send(p, 0x36, b"\0\0")],
    "no command 0x99": [lambda p: send(p, 0x99)],
    "0xc0 must stay": [lambda p: send(p, 0xC0, b"\x0c")],
}


@pytest.mark.parametrize("complaint", BROKEN_RULES)
def test_a_broken_rule_is_a_fault(complaint):
    panel = woken()
    *lawful, unlawful = BROKEN_RULES[complaint]
    for step in lawful:
        step(panel)
    with pytest.raises(HardwareFault, match=complaint):
        unlawful(panel)


HASTY_DRIVER = """
from machine import Pin, SPI
from time import sleep_us
spi = SPI(1, 24_000_000, polarity={polarity}, phase=0, sck=Pin(10), mosi=Pin(11), miso=None)
dc, cs = Pin(8, Pin.OUT), Pin(9, Pin.OUT, value=0)
reset, light = Pin(12, Pin.OUT, value=1), Pin(13, Pin.OUT, value=1)
reset(0); sleep_us({pulse_us}); reset(1); sleep_us({wait_us})
for code, data in ({extra}, (0x3A, b"\\x05"), (0x21, b""), (0x29, b""), (0x11, b""),
                   (0x2A, b"\\0\\0\\0\\xef"), (0x2B, b"\\0\\0\\0\\xef"), (0x2C, b"\\xf8\\0" * 240 * 240)):
    dc(0); spi.write(bytes([code])); dc(1); sleep_us({wait_us})
    if data:
        spi.write(data)
"""
CAREFUL = {"polarity": 0, "pulse_us": 20, "wait_us": 130_000, "extra": '(0x36, b"\\x70")'}
HABITS = {
    "within 5 ms": {"wait_us": 0},
    "must last 10 us": {"pulse_us": 0},
    "mode 2": {"polarity": 1},
    "0xc0 must stay": {"extra": '(0xC0, b"\\x0c"), (0x36, b"\\x78")'},
    "no command 0xd6": {"extra": '(0xD6, b"\\xa1"), (0x36, b"\\x70")'},
}


@pytest.mark.parametrize("complaint", HABITS)
def test_a_habit_that_real_glass_forgives_draws_only_on_the_lenient_panel(complaint):
    driver = {
        "install_game": False,
        "files": {"main.py": HASTY_DRIVER.format_map(CAREFUL | HABITS[complaint])},
    }
    with pytest.raises(HardwareFault, match=complaint), Simulator(**driver) as simulator:
        simulator.run_for(2000)
    with Simulator(lenient_panel=True, **driver) as simulator:
        simulator.run_for(2000)
        assert (simulator.devices[0].pixels() == (255, 0, 0)).all()


def test_on_the_lenient_panel_surplus_pixels_wrap_and_those_outside_are_lost():
    panel = woken(load_board("picopad"))
    panel.lenient = True
    window(panel, 318, 0, 320, 1)
    panel.data(RED * 3 + BLUE * 2 + RED + BLUE)
    red, blue = [255, 0, 0], [0, 0, 255]
    assert panel.picture()[:2, 318:].tolist() == [[blue, red], [blue, blue]]


def test_a_reset_pulse_under_5_us_is_not_seen():
    for held_us, is_showing in ((4, True), (5, False)):
        panel = woken()
        panel.lenient = True
        reset(panel, held_us)
        assert panel.showing == is_showing


def test_an_esp32s_first_byte_in_mode_3_is_misread_unless_the_driver_settles_the_clock():
    board = dataclasses.replace(load_board("esp32s3-1.3"), spi_mode=3)
    careless = (
        "from machine import Pin, SPI\n"
        "spi = SPI(2, 40_000_000, polarity=1, phase=1, sck=Pin(35), mosi=Pin(36))\n"
        "Pin(33, Pin.OUT, value=0), Pin(34, Pin.OUT, value=0), spi.write(b'\\x11')"
    )
    with (
        pytest.raises(HardwareFault, match="gains a clock edge"),
        Simulator([board], files={"main.py": careless}) as simulator,
    ):
        simulator.run_for(10)
    for files, keys in (({}, ""), ({}, "x"), ({"main.py": flash_again_program(board)}, "")):
        with Simulator([board], files=files) as simulator:
            simulator.devices[0].hold(*keys)
            simulator.run_for(600)
            assert simulator.devices[0].pixels().std() > 20

"""Whole games through the real drivers and the real bridge program, on the simulator's hardware."""

import ast
import re
from pathlib import Path

import pytest

from halfseek.link.network import BRIDGE, NOTHING, RING
from host_tools.device.boards import load_board
from host_tools.sim.simulator import Simulator
from tests.link.games import DECK

ROBOT = (Path(__file__).parent / "robot.py").read_text()


def play(boards, **settings):
    """Give what each handheld found on its UART, having checked that they agree on a result."""
    with Simulator(boards, **settings) as simulator:
        for number, (name, device) in enumerate(zip(boards, simulator.devices, strict=True)):
            board = load_board(name)
            values = (board.chip, board.uart, number == 0, len(boards), DECK.index)
            device.power_off()
            device.write_file("main.py", f"CHIP, UART, HOSTING, PLAYERS, DECK = {values}\n{ROBOT}".encode())
            device.power_on(number * 3700)
        while simulator.now_us < 20e6 and not all("end\n" in device.console for device in simulator.devices):
            simulator.run_for(100)
        consoles = [device.console for device in simulator.devices]
    [result] = {console.partition("result")[2] for console in consoles}
    winner, scores = re.match(r" (\d) (\[.*?\])", result).groups()
    assert ast.literal_eval(scores)[int(winner)] == 2
    return [int(re.search(r"cable (\d)", console)[1]) for console in consoles]


def test_three_handhelds_finish_a_game_on_a_lossy_ring():
    assert play(["picopad", "waveshare-1.3", "esp32s3-1.3"], link="uart", loss=0.05) == [RING] * 3


def test_a_handheld_with_its_own_radio_plays_with_two_that_have_bridges():
    found = play(["picopad", "esp32s3-1.3", "waveshare-1.3"], link="espnow", loss=0.3)
    assert found == [BRIDGE, NOTHING, BRIDGE]


@pytest.mark.usefixtures("micropython_program")
@pytest.mark.parametrize("runtimes", [["cpython", "micropython"], ["micropython", "cpython"]])
def test_a_cpython_device_and_a_unix_port_device_finish_a_game(runtimes):
    assert play(["picopad"] * 2, link="uart", runtime=runtimes) == [RING] * 2


@pytest.mark.chip
def test_two_emulated_chips_wired_uart_to_uart_finish_a_game():
    assert play(["picopad"] * 2, link="uart", runtime="chip") == [RING] * 2

"""The "flash again" program, alone on a device, against the simulator's strict panel."""

import pytest

from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.flash.transfer import flash_again_program
from host_tools.sim.simulator import Simulator


def picture_drawn_on(name, runtime):
    files = {"main.py": flash_again_program(load_board(name))}
    with Simulator([name], runtime=runtime, files=files, install_game=False) as simulator:
        simulator.run_for(1500)
        return simulator.devices[0].screenshot().convert("RGB")


@pytest.mark.parametrize(
    ("name", "runtime"),
    [*((name, "cpython") for name in BOARD_NAMES), pytest.param("picopad", "chip", marks=pytest.mark.chip)],
)
def test_it_needs_no_other_file_to_show_its_picture(name, runtime):
    picture = picture_drawn_on(name, runtime)
    left = (picture.width - 240) // 2

    def letter(column, row):
        cells = [picture.getpixel((left + 8 * (column + n % 3), 8 * (row + n // 3))) for n in range(15)]
        return "".join("#" if min(colour) > 200 else "." for colour in cells)

    assert letter(5, 15) == "####..##.#..#.."  # the F of "flash"
    assert (
        picture.getpixel((0, 0))
        == picture.getpixel((picture.width - 1, 239))
        == pytest.approx((51, 41, 77), abs=6)
    )

import json

import pytest

from host_tools.bench import command
from host_tools.cli import main
from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.sim.chip.usb import serve_console
from host_tools.sim.simulator import Simulator


@pytest.mark.parametrize("name", [name for name in BOARD_NAMES if load_board(name).chip == "rp2040"])
def test_the_install_fits_the_plain_build_with_room_for_saves(name):
    assert 400 * 1024 < command.flash_bytes(load_board(name), None) <= 1150 * 1024


def test_with_no_image_it_counts_the_kernels_and_says_what_it_left_out(monkeypatch, capsys):
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)
    assert main(["bench", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert "core alone" in figures["ran_on"]
    assert figures["compose_cycles_a_pixel"] > 1
    assert figures["full_frame_ms"] is None
    assert {"full_frame_ms", "heap_peak_bytes", "wire_ms"} <= set(figures["left_out"])


def test_whole_frames_are_held_to_the_wire():
    limits = command.limits({"wire_ms": 20})
    assert (limits["full_frame_ms"], limits["large_mirror_frame_ms"]) == pytest.approx((23, 30))


@pytest.mark.chip
def test_it_measures_a_device_through_its_port(capsys):
    with Simulator(runtime="chip") as simulator, serve_console(simulator, simulator.devices[0]) as port:
        assert main(["bench", "--json", "--port", port]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["ran_on"].startswith(f"the device at {port}")
    assert figures["wire_ms"] < figures["full_frame_ms"] < figures["baseline_ms"]
    assert "mirror_frame_p99_ms" in figures["left_out"]

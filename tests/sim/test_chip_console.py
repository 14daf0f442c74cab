"""The emulated chip's USB console."""

import subprocess
import sys

import pytest

from host_tools.sim.chip.usb import serve_console
from host_tools.sim.simulator import Simulator

pytestmark = pytest.mark.chip


def test_the_console_does_not_slow_the_chip(output):
    """Emulated time. With the emulator's own console this loop takes over 12 us a turn."""
    program = """
    def loop(turns):
        total, began = 0, time.ticks_us()
        for turn in range(turns):
            total = (total + turn) & 1023
        print(time.ticks_diff(time.ticks_us(), began) / turns)
    time.sleep_ms(100)
    loop(1000)
    """
    assert 5.5 < float(output(program, "chip")[0]) < 7


def test_the_real_mpremote_copies_a_program_that_runs_after_a_reset(tmp_path):
    (tmp_path / "main.py").write_text("open('ran', 'w').close()")
    with Simulator(runtime="chip", install_game=False) as simulator:
        handheld = simulator.devices[0]
        with serve_console(simulator, handheld) as port:
            command = [sys.executable, "-m", "mpremote", "connect", port, "cp", "main.py", ":", "+", "reset"]
            subprocess.run(command, cwd=tmp_path, check=True, timeout=120)
        simulator.run_for(600)
        assert (handheld.boots, set(handheld.files())) == (2, {"main.py", "ran"})

"""Flashing, the doctor and the merged UF2 on the emulated RP2040, with the image in MICROPYTHON_UF2."""

import os
import subprocess
from pathlib import Path

import pytest

from host_tools.cli import main
from host_tools.device.images.stock import read_image
from host_tools.device.usb.connection import connect
from host_tools.paths import ROOT
from host_tools.sim.chip.usb import serve_console
from host_tools.sim.simulator import Simulator
from tests.support.chip import fitted_files

pytestmark = pytest.mark.chip
BOARD = "picopad"
THEIRS = {"main.py": b"import time\nwhile True:\n    time.sleep(1)\n", "halfseek-saves/kept": b"stickers"}


def make(*words):
    command = ["make", "--silent", "--assume-old=.venv/ready", *words]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    print(result.stdout, result.stderr)
    assert result.returncode == 0
    return result.stdout


def assert_reaches_the_title(simulator):
    with Simulator([BOARD]) as reference:
        reference.wait(100)
        title = reference.devices[0].pixels()
    simulator.run_for(3000)
    # The animals and the hand bob; the lettering above them stands still.
    assert (simulator.devices[0].pixels()[:66] == title[:66]).all()
    assert title[:66].std() > 20


def test_make_flash_takes_a_bare_chip_to_the_title_and_works_again_while_the_game_runs():
    with Simulator([BOARD], runtime="chip", install_game=False, files=THEIRS) as simulator:
        (device,) = simulator.devices

        def over_usb(*words):
            with serve_console(simulator, device) as port:
                return make(*words, f"PORT={port}")

        assert "main-backup-1.py" in over_usb("flash", f"BOARD={BOARD}")
        assert_reaches_the_title(simulator)
        expected = THEIRS | fitted_files(BOARD) | {"main-backup-1.py": THEIRS["main.py"]}
        files = device.files()
        del files["halfseek-saves/sender-id"]  # the game's own, from its first start
        assert files == expected

        assert "nothing to copy" in over_usb("flash")
        assert_reaches_the_title(simulator)
        assert "1 of" in over_usb("flash", "SPI_MHZ=31.25")
        assert_reaches_the_title(simulator)


def test_make_doctor_stops_the_game_and_runs_the_self_test():
    log = {"halfseek-saves/crash.log": "At tick 7: IndexError"}
    with Simulator([BOARD], runtime="chip", files=log) as simulator:
        simulator.wait(50)
        with serve_console(simulator, simulator.devices[0]) as port:
            report = make("doctor", f"PORT={port}")
        simulator.run_for(500)
        assert tuple(simulator.devices[0].pixels()[21, 10]) == (255, 0, 0)
    for expected in ("62.50 MHz in the game", "at 20.83 MHz", "all of this release's", "IndexError"):
        assert expected in report


def test_the_merged_uf2_boots_to_the_title(tmp_path):
    chip = read_image(Path(os.environ["MICROPYTHON_UF2"]).read_bytes(), "The image", "").kind
    merged = tmp_path / "game.uf2"
    assert "erases the saves" in make("uf2", f"BOARD={BOARD}", f"CHIP={chip}", f"OUT={merged}")
    with Simulator([BOARD], runtime="chip", image=merged, install_game=False) as simulator:
        assert_reaches_the_title(simulator)


def test_a_backup_carries_the_files_to_another_chip(tmp_path):
    files = THEIRS | {"lib/deep/data.bin": bytes(range(256)) * 30}
    with (
        Simulator([BOARD], runtime="chip", install_game=False, files=files) as simulator,
        serve_console(simulator, simulator.devices[0]) as port,
    ):
        assert main(["backup", str(tmp_path), "--port", port]) == 0
    with Simulator([BOARD], runtime="chip", install_game=False) as simulator:
        with serve_console(simulator, simulator.devices[0]) as port:
            assert main(["restore", str(tmp_path), "--port", port]) == 0
        assert simulator.devices[0].files() == files


STUBBORN = """\
import time
while True:
    try:
        while True:
            time.sleep_ms(200)
    except:
        print("trying again")
"""
WATCHED = """\
import machine, time
dog = machine.WDT(timeout=500)
while True:
    dog.feed()
    time.sleep_ms(50)
"""


@pytest.mark.parametrize("program", [STUBBORN, WATCHED], ids=["swallows Ctrl-C", "has a watchdog"])
def test_an_old_program_cannot_keep_the_installer_out(program):
    with Simulator([BOARD], runtime="chip", install_game=False, files={"main.py": program}) as simulator:
        simulator.run_for(300)
        with serve_console(simulator, simulator.devices[0]) as port, connect(port) as connection:
            assert connection.run("import time; time.sleep_ms(1000); print(6 * 7)").strip() == "42"

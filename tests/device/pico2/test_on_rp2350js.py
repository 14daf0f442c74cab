"""The game on an emulated Pico 2, with the image in MICROPYTHON_UF2. `make test-pico2` runs these."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from host_tools.cli import main
from host_tools.device.boards import KEY_NAMES, load_board
from host_tools.device.images import stock
from host_tools.device.install import device_files
from host_tools.device.uf2_command import merge
from host_tools.sim.autoplayer import Wishes, autoplay
from host_tools.sim.panel import Panel
from host_tools.sim.simulator import Simulator

pytestmark = pytest.mark.pico2


@pytest.fixture(scope="module")
def image():
    if not (named := os.environ.get("MICROPYTHON_UF2")):
        pytest.fail("Name MicroPython's UF2 file for a Pico 2 or a Pico 2 W in MICROPYTHON_UF2.")
    return stock.read_image(Path(named).read_bytes(), named, "Use the Pico 2's.")


def run(uf2, board, **plan):
    """Gives the strict panel after all that the chip sent it, and the last value of each other kind."""
    plan |= {"uf2": str(uf2), "bus": board.spi[0], "dc": board.control[0], "reset": board.control[2]}
    command = ["node", Path(__file__).with_name("run.cjs")]
    output = subprocess.check_output(command, input=json.dumps(plan | {"keys": board.keys}).encode())
    panel, facts = Panel(board), {"console": ""}
    for kind, time_us, value in map(json.loads, output.splitlines()):
        match kind:
            case "reset":
                panel.set_reset(value, time_us)
            case "command":
                panel.command(value, time_us)
            case "data":
                panel.data(bytes.fromhex(value))
            case "console":
                facts[kind] += value
            case _:
                facts[kind] = value
    assert "Traceback" not in facts["console"], facts["console"]
    return panel, facts


@pytest.mark.parametrize("name", ["waveshare-1.3", "picopad"], ids=["SPI1", "SPI0"])
def test_the_merged_uf2_draws_the_title(image, tmp_path, name):
    assert main(["uf2", "--board", name, "--chip", image.kind, "--out", str(tmp_path / "game.uf2")]) == 0
    panel, facts = run(tmp_path / "game.uf2", load_board(name), ms=2000)
    with Simulator([name]) as reference:
        reference.wait(100)
        title = reference.devices[0].pixels()
    # The animals and the hand bob; the lettering above them stands still.
    assert (panel.picture()[:66] == title[:66]).all() and title[:66].std() > 20
    assert facts["spi_hz"] == 62_500_000


def test_a_whole_game_ends_on_the_simulators_pixels(image, tmp_path):
    board, presses = load_board("picopad"), []
    with Simulator([board], seed=7) as simulator:
        (handheld,) = simulator.devices
        simulator.run_ticks(0)
        set_key = handheld._set_key

        def note(key, down):
            presses.append((handheld.ticks, board.keys[KEY_NAMES.index(key)], down))
            set_key(key, down)

        handheld._set_key = note
        autoplay(simulator, Wishes(target=1, mirror="hop"))
        ticks, result = handheld.ticks, handheld.pixels()

    files = device_files(board, settings={"seed": 7, "probe_pin": handheld.probe_pin})
    (tmp_path / "game.uf2").write_bytes(merge(image, files))
    plan = {"probe": handheld.probe_pin, "presses": presses, "ticks": ticks, "ms": 3000 + 20 * ticks}
    panel, facts = run(tmp_path / "game.uf2", board, **plan)
    assert facts["ticks"] == ticks
    # This emulator cannot write to its flash, so the game shows its "could not save" sign in the corner.
    differs = (panel.picture() != result).any(axis=2)
    differs[:32, :32] = False
    assert not differs.any()

"""Every command, flag, make target and Python name in the docs of release 1.0. Nothing may leave these lists.

`python -m host_tools.packing.interface` rewrites a pack, so `device/test_wheel.py` runs it on a copy.
"""

import importlib.util
import inspect
import shlex
import shutil
import subprocess
import sys

import pytest

from host_tools import cli
from host_tools.paths import ROOT
from host_tools.sim.autoplayer import Wishes, autoplay
from host_tools.sim.chip.runtime import ChipRuntime
from host_tools.sim.chip.usb import serve_console
from host_tools.sim.script import run_script
from host_tools.sim.simulator import Simulator

BOARDS = ("waveshare-1.3", "picopad", "picosystem", "breadboard", "breadboard-ili9341", "esp32s3-1.3")
COMMANDS = [
    "play --board picopad --deck my.pack --devices 6 --link uart --loss 0.1 --seed 1 --language ru",
    "play --link espnow --runtime cpython --storage saves --script first.txt --out shots",
    "play --runtime micropython --record game.gif",
    "play --runtime chip --micropython pico.uf2",
    *(f"play --board {board}" for board in BOARDS),
    "selfplay --variant 2 --players 4 --seed 1 --games 2 --mistakes 0.1 --link uart --loss 0.1",
    "selfplay --variant 3 --link espnow --deck my.pack --board picopad",
    "render --card 0 --mirror 100,100,45 --out card.png --board picopad --deck my.pack",
    "deck new my-deck",
    "deck new my-deck --from drawings",
    "deck check art --only fish owl --out sheets",
    "deck build my-deck --out my.pack",
    "deck export --out cards --deck my.pack --board picopad",
    "deck print --out deck.pdf --paper a4 --language en",
    "deck print my-deck --out deck.pdf --paper letter --language ru",
    "flash --port COM3 --board mine.py --deck pets.pack --spi-mhz 24 --chip pico-w --micropython pico.uf2",
    "flash --all --board bridge --chip pico",
    "flash --deck standard --spi-mhz standard",
    "uf2 --out game.uf2 --chip pico-w --micropython pico.uf2 --board picopad --deck my.pack --spi-mhz 24",
    "doctor --port COM3 --seconds 5",
    "bench --json --board picopad --deck my.pack --port COM3 --micropython pico.uf2",
    "soak --first 1234 --seeds 1 --deck my.pack --board picopad",
]
MAKE = [
    *("", "help", "setup", "test", "test-rules", "test-chip", "lint", "types", "lock"),
    *("assets", "gallery", "screens"),
    "play BOARD=picopad DECK=my.pack DEVICES=3 LINK=espnow",
    "flash BOARD=picopad DECK=my.pack SPI_MHZ=31.25 CHIP=pico-w PORT=COM3",
    "flash ALL=1",
    "uf2 BOARD=picopad CHIP=pico-w DECK=my.pack SPI_MHZ=24 OUT=game.uf2",
    "doctor PORT=COM3",
    "bench BOARD=picopad DECK=my.pack PORT=COM3",
    "soak SEEDS=7 FIRST=1234",
    "mash FIRST=1234 PRESSES=7",
    "endurance GAMES=7 BOARD=picopad",
]
SIMULATOR_ARGUMENTS = {
    *("boards", "link", "runtime", "seed", "language", "deck", "storage", "loss", "image", "settings"),
    *("files", "install_game", "drift_ppm", "bounce", "heap_bytes", "crashes_allowed"),
}
SCRIPT = (
    "# Every line.\npress a\nwait 50\npress right 30\nhold x\nrelease x\n2: off\n2: on\ncut\nmend\nshot end\n"
)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_is_understood(line):
    assert callable(cli.parse(line.split()).run)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("line", MAKE)
def test_a_make_target_passes_its_variables_to_something_that_exists(line):
    command = ["make", "--dry-run", "--assume-old=.venv/ready", *line.split()]
    recipe = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    for variable, value in (word.split("=") for word in line.split()[1:]):
        flag = "--" + variable.lower().replace("_", "-")
        assert (flag if variable == "ALL" else f"{flag} '{value}'") in recipe
    for step in recipe.splitlines():
        match shlex.split(step.removesuffix("\\")):
            case [".venv/bin/halfseek", *words]:
                assert callable(cli.parse(words).run)
            case [".venv/bin/python", "-m", module, *_]:
                assert importlib.util.find_spec(module)


def test_the_command_that_prints_the_links_figures():
    """All of them take minutes, so it is stopped after the first."""
    command = [sys.executable, "-u", "-m", "host_tools.trials.figures"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        process.kill()
    assert "a claim reaches the last screen" in first


def test_every_line_of_a_script(tmp_path):
    (tmp_path / "script").write_text(SCRIPT)
    assert (
        cli.main(["play", "--devices", "2", "--script", str(tmp_path / "script"), "--out", str(tmp_path)])
        == 0
    )
    assert (tmp_path / "end.png").is_file()


def test_the_simulators_names():
    assert inspect.signature(Simulator).parameters.keys() >= SIMULATOR_ARGUMENTS
    with Simulator(["picopad", "breadboard"], link="uart") as simulator:
        first, second = simulator.devices
        first.press("a")
        first.hold("b")
        first.release("b")
        first.set_battery(3900)
        second.tilt(1, 0)
        simulator.cables[0].cut()
        simulator.cables[0].mend()
        simulator.wire_ring([first, second])
        second.plug(False)
        second.power_off()
        second.write_file("note", b"hello")
        second.power_on()
        simulator.wait(50)
        simulator.run_ticks(1)
        simulator.run_for(1)
        simulator.run_until(lambda: first.display.backlight)
        assert simulator.air.loss == 0 and simulator.now_us > first.display.last_byte_us > 0
        assert first.screenshot().size == first.pixels().shape[1::-1] == (320, 240)
        assert second.files()["note"] == b"hello"
        assert first.tick_log and first.tones and first.console == "" and not first.crashes
        assert first.app and callable(first.modules["halfseek.app"].run)
        assert callable(first.type)


def test_the_unix_ports_names(micropython_program):
    with Simulator(
        ["picopad", "waveshare-1.3"], link="uart", runtime=["cpython", "micropython"]
    ) as simulator:
        simulator.wait(50)
        assert int(simulator.devices[1].runtime.evaluate("gc.mem_alloc()")) > 0


def test_the_chips_names():
    """Using them takes an image, which `make test-chip` has."""
    assert inspect.signature(serve_console).bind("simulator", "handheld")
    assert "mcu" in ChipRuntime.__init__.__code__.co_names


def test_the_autoplayers_steps_replay():
    with Simulator(seed=7) as simulator:
        steps = autoplay(simulator, Wishes(variant=2, target=1, mirror="hop"))
        result = simulator.devices[0].pixels()
    with Simulator(seed=7) as replay:
        run_script(replay, steps)
        assert (replay.devices[0].pixels() == result).all()

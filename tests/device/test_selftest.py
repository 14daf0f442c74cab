"""The self-test in the simulator, and `halfseek doctor` on the stand-in."""

import json

import numpy as np
import pytest

from host_tools.device import doctor
from host_tools.device.boards import BOARD_NAMES, KEY_NAMES, load_board
from host_tools.device.flash.transfer import flash_again_program
from host_tools.device.install import DECK_PACK, UI_PACK, device_files
from host_tools.sim.simulator import Simulator


def start(simulator):
    for device in simulator.devices:
        device.hold(device.board.self_test_key)
    simulator.wait(200)
    for device in simulator.devices:
        device.release()
    simulator.wait(100)
    return simulator.devices[0]


def test_a_picosystem_has_another_key_since_its_x_enters_the_boot_loader():
    for key in ("x", "up"):
        with Simulator(["picosystem"]) as simulator:
            simulator.devices[0].hold(key)
            simulator.wait(100)
            assert ("selftest" in simulator.devices[0].console) == (key == "up")


def findings(device):
    return json.loads(device.console.rpartition("selftest ")[2])


@pytest.mark.parametrize("name", BOARD_NAMES)
def test_the_card_is_right_on_every_board_with_no_packs(name):
    with Simulator([name], files={DECK_PACK: None, UI_PACK: b"damaged"}) as simulator:
        device = start(simulator)
        pixels = device.pixels()
        assert findings(device)["spi_hz"] <= 24_000_000 < findings(device)["game_spi_hz"]
    white = (pixels == 255).all(axis=2)
    assert white[[0, -1]].all() and white[:, [0, -1]].all()
    assert white[1:13, 1:13].all() and not white[20:-1, [1, -2]].any() and not white[-2, 1:-1].any()
    bars = pixels[21, pixels.shape[1] // 8 :: pixels.shape[1] // 4]
    assert np.array_equal(bars, [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])


@pytest.mark.parametrize(("name", "runtime"), [("breadboard", "cpython"), ("picopad", "micropython")])
def test_each_key_is_seen_and_has_its_own_note(name, runtime):
    with Simulator([name], runtime=runtime) as simulator:
        device = start(simulator)
        simulator.wait(800)
        device.tones.clear()
        for count, key in enumerate(KEY_NAMES, 1):
            before = device.pixels()
            device.press(key)
            assert findings(device)["keys"] == [k for k in KEY_NAMES if k in (*KEY_NAMES[:count], "x")]
            assert (device.pixels() != before).any() or key == "x"  # X started the test
        assert len({tone.hz for tone in device.tones if tone.duty}) == len(KEY_NAMES)


def test_holding_a_tries_the_games_real_rate_and_holding_y_plays():
    with Simulator(settings={"spi_hz": 60_000_000}) as simulator:
        device = start(simulator)
        slow_ms = findings(device)["frame_ms"]
        device.press("a", 1100)
        assert findings(device)["spi_hz"] == findings(device)["game_spi_hz"] == 31_250_000
        assert 29 <= findings(device)["frame_ms"] < slow_ms
        device.press("y", 1100)
        simulator.wait(500)
        assert type(device.app.screen).__name__ == "Title"


def test_the_link_is_reported():
    with Simulator(["picopad"] * 2, link="uart") as simulator:
        first = start(simulator)
        assert findings(first)["link"] == "ring closed"
        simulator.cables[0].cut()
        simulator.wait(2500)
        assert [findings(device)["link"] for device in simulator.devices] == ["open ring", "nothing heard"]
    with Simulator(["picopad", "esp32s3-1.3"], link="espnow") as simulator:
        start(simulator)
        simulator.wait(500)
        links = [findings(device)["link"] for device in simulator.devices]
        assert links == ["bridge, others heard", "radio, others heard"]
    with Simulator(["picosystem"]) as simulator:
        assert findings(start(simulator))["link"] == "no port"


def test_b_held_at_power_on_stays_at_the_repl():
    with Simulator() as simulator:
        (device,) = simulator.devices
        device.hold("b")
        simulator.run_for(1000)
        assert not device.running and "B is held" in device.console


def test_the_doctor_reports_what_the_self_test_printed(halfseek, stand_in, monkeypatch):
    with Simulator(["picopad"]) as simulator:
        handheld = start(simulator)
        for key in KEY_NAMES:
            handheld.press(key)
    monkeypatch.setattr(doctor, "_START_SELF_TEST", f"print({handheld.console.strip()!r})")
    log = {"halfseek-saves/crash.log": b"At tick 7: \x1b[2J```\nIndexError"}
    device = stand_in(device_files(load_board("picopad")) | log | {UI_PACK: b"wordz"})
    image = device.image
    result = halfseek("doctor", "--port", device.port)
    assert (result.status, device.image) == (0, image)
    for expected in ("picopad", "1.28.0", "62.50 MHz in the game", "all eight work", "IndexError", UI_PACK):
        assert expected in result.said
    assert "\x1b" not in result.said and result.said.count("```") == 2


def test_the_doctor_reports_a_self_test_that_fails(halfseek, stand_in, small_game, monkeypatch):
    monkeypatch.setattr(doctor, "_START_SELF_TEST", "raise MemoryError('no room')")
    result = halfseek("doctor", "--port", stand_in(device_files(load_board())).port)
    assert result.status == 1 and "MemoryError: no room" in result.said


@pytest.mark.parametrize(
    ("files", "advice"),
    [({}, "not installed"), ({"main.py": flash_again_program(load_board())}, "cut short")],
)
def test_the_doctor_knows_a_device_with_no_whole_game(halfseek, stand_in, files, advice):
    result = halfseek("doctor", "--port", stand_in(files).port)
    assert result.status == 1 and advice in result.said

"""Eighteen faults that other people met with this hardware, and the proof that we avoid each.

Every test names the public threads that reported its fault.
"""

import ast
import json
import random
import runpy
import sys
from unittest.mock import Mock

import numpy as np
import pytest

from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.install import device_files
from host_tools.device.usb import connection
from host_tools.paths import FIRMWARE
from host_tools.sim.display import Display
from host_tools.sim.simulator import Simulator
from host_tools.sim.standins import signals
from tests.device.stand_in import StandIn

PLUM = (0x33, 0x29, 0x4D)
SCREENS = ("home", "solo", "album", "rulebook", "settings", "free_play", "lobby", "title")


@pytest.fixture(scope="module")
def firmware_nodes():
    return [node for path in FIRMWARE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]


def names_in(nodes):
    """Every module, variable and attribute that the code mentions."""
    return {getattr(node, field, None) for node in nodes for field in ("id", "attr", "name", "module")}


def saves_of(device):
    return {path: content for path, content in device.files().items() if path.startswith("halfseek-saves/")}


def start_linked_game(simulator):
    simulator.wait(1000)
    host = simulator.devices[0]
    for device in simulator.devices:
        device.app.show("lobby")
        simulator.wait(500)
        device.press("a")
        simulator.wait(300)
    host.press("a")
    simulator.wait(2500)
    assert all(device.app.node.linked and device.app.screen.in_game for device in simulator.devices)
    return simulator.devices


def open_self_test(simulator):
    simulator.devices[0].hold("x")
    simulator.wait(100)
    return simulator.devices[0]


def test_01_a_large_panel_is_drawn_in_strips(monkeypatch):
    """dhargopala/pico-custom-font#1: a whole 320x240 frame buffer left 12 KB of heap."""
    sizes = []
    write = Display.write
    monkeypatch.setattr(
        Display, "write", lambda self, data, *rest: sizes.append(len(data)) or write(self, data, *rest)
    )
    with Simulator(["picopad"]) as simulator:
        simulator.wait(50)
    frame_bytes = 2 * 320 * 240
    assert sum(sizes) >= frame_bytes
    assert max(sizes) <= frame_bytes // 10


def test_02_changing_screens_again_and_again_does_not_eat_a_capped_heap():
    """peterhinch/micropython-touch#16: a MemoryError now and then, on a change of scene."""
    with Simulator(["picopad"], runtime="micropython", heap_bytes=600_000) as simulator:
        simulator.wait(50)
        evaluate = simulator.devices[0].runtime.evaluate
        in_use = []
        for _ in range(6):
            for screen in SCREENS:
                evaluate(f"__import__('sys').modules['halfseek.app'].current.show({screen!r})")
                simulator.run_ticks(2)
            in_use.append(evaluate("(gc.collect(), gc.mem_alloc())[1]"))
    assert min(in_use[-2:]) - max(in_use[1:3]) < 1000


def test_03_every_screen_shares_one_panel_and_one_set_of_buffers(monkeypatch):
    """echo-lalia/MicroHydra#170: a second display object could not get its 64,800 bytes."""
    with Simulator() as simulator:
        simulator.wait(50)
        (device,) = simulator.devices
        for module, name in (("hw.panel", "Panel"), ("gfx.renderer", "Renderer"), ("gfx.store", "Store")):
            owner = getattr(device.modules[f"halfseek.{module}"], name)
            monkeypatch.setattr(owner, "__init__", lambda *_: pytest.fail("a second one was made"))
        memory = device.app.scene.store.memory
        for screen in SCREENS:
            device.app.show(screen)
            simulator.run_ticks(2)
            assert type(device.app.screen).__module__.endswith(screen)
            assert device.app.scene.store.memory is memory


@pytest.mark.parametrize("name", BOARD_NAMES)
def test_04_colours_cross_the_wire_high_byte_first(name):
    """russhughes/st7789_mpy#31: red showed as blue, because framebuf keeps the low byte first."""
    with Simulator([name]) as simulator:
        simulator.wait(50)
        assert tuple(simulator.devices[0].pixels()[0, 0]) == pytest.approx(PLUM, abs=6)


@pytest.mark.parametrize(
    ("madctl", "offset"), [(0x00, (0, 0)), (0x60, (0, 0)), (0xC0, (0, 80)), (0xA0, (80, 0))]
)
def test_05_the_test_cards_border_is_whole_in_every_rotation(tmp_path, madctl, offset):
    """russhughes/st7789_mpy#2: a 240x240 picture was shifted in two rotations of four."""
    settings = load_board().settings | {"MADCTL": madctl, "OFFSET": offset}
    (tmp_path / "turned.py").write_text("".join(f"{name} = {value!r}\n" for name, value in settings.items()))
    with Simulator([load_board(tmp_path / "turned.py")]) as simulator:
        white = (open_self_test(simulator).pixels() == 255).all(axis=2)
    assert white[[0, -1]].all() and white[:, [0, -1]].all() and not white[-2, 1:-1].any()


@pytest.mark.parametrize("name", ["waveshare-1.3", "picopad", "picosystem"])
def test_06_the_pin_that_spi_takes_for_miso_is_taken_back(name):
    """micropython/micropython#16912: on 1.24 it is DC, the backlight or the Y key of these boards."""
    with Simulator([name]) as simulator:
        (device,) = simulator.devices
        simulator.wait(50)
        assert device.display.backlight == 1 and device.pixels().any()
        title = device.app.screen
        device.press("y")
        assert device.app.screen is not title


@pytest.mark.parametrize(("settings", "real_hz"), [({}, 62_500_000), ({"spi_hz": 60_000_000}, 31_250_000)])
def test_07_spi_runs_at_full_speed_and_its_real_rate_is_reported(settings, real_hz):
    """adafruit/circuitpython#11291: asking for 60 MHz gave 31.25, and a frame took 47 ms."""
    with Simulator(["picopad"], settings=settings) as simulator:
        console = open_self_test(simulator).console
    assert json.loads(console.rpartition("selftest ")[2])["game_spi_hz"] == real_hz


def test_08_a_save_waits_until_the_linked_round_is_over():
    """micropython/micropython#17236: UART bytes go missing while a file is written."""
    with Simulator(["picopad"] * 2, link="uart") as simulator:
        host, _ = start_linked_game(simulator)
        before = saves_of(host)
        host.app.settings["volume"] = 1
        host.app.save_soon()
        simulator.wait(7000)
        assert saves_of(host) == before
        host.app.node.leave()
        simulator.wait(2000)
        assert saves_of(host) != before


def test_09_nothing_is_logged_to_flash_during_play_even_when_the_link_fails():
    """micropython/micropython#7488: a Pico hung while it logged UART input to a file."""
    with Simulator(["picopad"] * 2, link="uart") as simulator:
        devices = start_linked_game(simulator)
        before = [device.files() for device in devices]
        simulator.cables[0].carry(simulator.now_us, 460_800, b"HS\xf0 rubbish")
        simulator.cables[1].cut()
        for key in ("right", "x", "a", "down", "y") * 5:
            devices[1].press(key)
        assert [device.files() for device in devices] == before


def test_10_phantom_and_missing_bytes_at_start_up_do_no_harm():
    """raspberrypi/pico-sdk#1144: two Picos saw a phantom byte, and lost others, as they started."""
    chance = random.Random(10)
    with Simulator(["picopad"] * 2, link="uart") as simulator:
        for noise in (b"\0", b"\xff", b"HS\xfa", chance.randbytes(300), b"HS"):
            simulator.wait(50)
            for cable in simulator.cables:
                cable.carry(simulator.now_us, 460_800, noise)
        assert [device.app.node.status for device in start_linked_game(simulator)] == [0, 0]


def test_11_the_radio_joins_no_network_and_saves_no_power(firmware_nodes, monkeypatch):
    """glenn20/micropython-espnow-images#24: messages rarely arrived while Wi-Fi saved power."""
    assert "connect" not in names_in(firmware_nodes)
    network = Mock()
    monkeypatch.setitem(sys.modules, "network", network)
    monkeypatch.setitem(sys.modules, "espnow", Mock())
    runpy.run_path(str(FIRMWARE / "halfseek" / "hw" / "radio.py"))["open_radio"]()
    station = network.WLAN()
    station.config.assert_any_call(pm=station.PM_NONE)


def test_12_a_radio_that_goes_deaf_without_an_error_is_noticed():
    """micropython/micropython#18224: irecv fell silent, with no error, when memory ran low."""
    with Simulator(["esp32s3-1.3"] * 3, link="espnow") as simulator:
        deaf = start_linked_game(simulator)[-1]
        card = deaf.pixels()
        deliver = deaf.deliver
        deaf.deliver = lambda kind, *rest: kind == signals.PACKET or deliver(kind, *rest)
        simulator.wait(4000)
        assert deaf.app.node.status == deaf.modules["halfseek.link.node"].SEARCHING
        assert (deaf.pixels() != card).any(axis=2).mean() > 0.1


def test_13_a_board_that_resets_as_its_port_opens_is_greeted_again(monkeypatch):
    """micropython/micropython#16142 and #13504: "could not enter raw repl" on an ESP32."""
    monkeypatch.setattr(connection, "GREETING_WAITS_S", (0.1, 10))
    device = StandIn()
    device.deaf_to = 1
    with connection.connect(device.port) as connected:
        assert connected.run("print(6 * 7)").strip() == "42"
    device.close()


def test_14_there_is_no_second_thread_and_no_watchdog(firmware_nodes):
    """micropython/micropython#16619 and #13476: file writes hung once a thread had run."""
    assert "machine" in names_in(firmware_nodes)
    assert not {"_thread", "WDT"} & names_in(firmware_nodes)


def test_15_the_device_can_always_be_reprogrammed(firmware_nodes):
    """thonny/thonny#1780: a program in boot.py locked its owner out."""
    assert "boot.py" not in device_files(load_board(), compiled=False)
    for handler in (node for node in firmware_nodes if isinstance(node, ast.ExceptHandler)):
        assert handler.type, "a bare `except` swallows Ctrl-C"
        assert not {"BaseException", "KeyboardInterrupt"} & names_in(ast.walk(handler.type))
    with Simulator() as simulator:
        simulator.devices[0].hold("b")
        simulator.run_for(500)
        assert not simulator.devices[0].running


def test_16_a_flat_battery_writes_nothing_and_a_spoilt_save_is_survived():
    """micropython/micropython#5337 and pycom/pycom-micropython-sigfox#447: a power cut lost the files."""
    with Simulator(["picopad"]) as simulator:
        (device,) = simulator.devices

        def restart():
            device.power_off()
            device.power_on()
            simulator.wait(50)
            return device.app.settings["volume"]

        def save_volume(volume):
            restart()
            device.app.settings["volume"] = volume
            device.app.save_soon()
            simulator.wait(1500)

        def spoil(paths):
            device.power_off()
            for path in paths:
                device.write_file(path, device.files()[path][:-1])

        save_volume(1)
        first = saves_of(device)
        save_volume(3)
        second = saves_of(device)
        device.set_battery(3000)
        save_volume(0)
        assert saves_of(device) == second

        spoil(path for path in second if second[path] != first.get(path))
        assert restart() == 1
        spoil(second)
        assert restart() == 2


def test_17_the_game_keeps_time_as_the_tick_counter_wraps():
    """adafruit/circuitpython#9434: a loop that subtracted ticks stopped after 65 seconds."""
    with Simulator() as simulator:
        (device,) = simulator.devices
        simulator.wait(50)
        app = device.modules["halfseek.runtime.loop"]
        readings, ticks_ms = [], app.ticks_ms
        app.ticks_ms = lambda: readings.append(ticks_ms()) or readings[-1]
        simulator.wait(5000)
    assert readings[-1] < readings[0]
    gaps_us = np.diff([tick.start_us for tick in device.tick_log])[10:]
    assert 12_000 < gaps_us.min() <= gaps_us.max() < 20_000


def test_18_the_screen_sleeps_but_the_chip_never_does(firmware_nodes):
    """micropython/micropython#14079 and #9006: lightsleep came back with the wrong clocks, or never."""
    assert not {"lightsleep", "deepsleep"} & names_in(firmware_nodes)
    with Simulator() as simulator:
        (device,) = simulator.devices
        simulator.run_until(lambda: device.ticks and device.app.power.asleep, 130_000)
        assert device.display.backlight == 0
        device.press("a")
        assert device.display.backlight == 1 and device.pixels().any()

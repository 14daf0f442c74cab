"""Each thing that can stop a flash has its own message, with the fix, and changes nothing."""

import errno
import functools
import os
import re
import sys

import pytest
import serial

from host_tools.device import install
from host_tools.device.flash import transfer
from host_tools.device.usb import connection, ports
from host_tools.paths import FIRMWARE
from tests.device.stand_in import PICO

pytestmark = pytest.mark.usefixtures("small_game")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def refused(result, pattern):
    return result.status == 1 and re.search(pattern, result.said, re.DOTALL)


def test_no_device(halfseek, plug_in):
    assert refused(halfseek("flash"), "No device found.*only charge.*BOOTSEL")
    assert refused(halfseek("flash", "--board", "bridge"), "No device found.*esptool write_flash")
    plug_in("adapter-7", vid=0x10C4, pid=0xEA60)
    assert refused(halfseek("flash"), "one of adapter-7, name it with --port")


@pytest.mark.skipif(sys.platform != "linux", reason="WSL is Linux")
def test_under_wsl_the_cable_is_not_blamed(halfseek, monkeypatch):
    monkeypatch.setattr(ports.platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    for command in ("flash", "doctor"):
        result = halfseek(command)
        assert refused(result, "WSL.*usbipd attach") and "cable" not in result.said


@pytest.mark.parametrize(
    ("native", "adapter", "is_one_board"),
    [
        ("1-4.2:1.0", "1-4.1:1.0", True),
        ("1-4.2:x.0", None, True),
        ("1-4:1.0", "1-5:1.0", False),
        ("1-4.2:1.0", "1-5.1:1.0", False),
    ],
)
def test_an_esp32_s3_pico_is_one_board_with_two_ports(
    halfseek, stand_in, plug_in, native, adapter, is_one_board
):
    device = stand_in(machine="Generic ESP32S3 module with ESP32S3")
    plug_in("adapter", vid=0x1A86, pid=0x55D3, location=adapter)
    plug_in(device.port, vid=0x303A, pid=0x4001, location=native)
    result = halfseek("flash", "--board", "esp32s3-1.3")
    assert ("Flashed" if is_one_board else "Several devices") in result.said


@pytest.mark.parametrize("label", ["RPI-RP2", "RP2350"])
def test_a_drive_that_is_not_mounted(halfseek, label):
    (ports._DISK_LABELS / label).touch()
    assert refused(halfseek("flash"), "BOOTSEL mode.*not mounted.*udisksctl")


def test_several_devices(halfseek, plug_in):
    plug_in("first")
    plug_in("second")
    assert refused(halfseek("flash"), "Several devices.*first, second.*--port.*--all")


@pytest.mark.parametrize("name", ["gone", "nonsense://x"])
def test_no_such_port(halfseek, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert refused(halfseek("flash", "--port", name), f"no device at {name}")


@posix_only
def test_a_busy_port(halfseek):
    ours, theirs = os.openpty()
    with serial.Serial(os.ttyname(theirs), exclusive=True) as thonny:
        assert refused(halfseek("flash", "--port", thonny.port), "in use by another program. Close Thonny")
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("error", "pattern"),
    [
        (serial.SerialException(errno.EACCES, "Permission denied"), "no permission.*usermod -aG dialout"),
        (serial.SerialException("could not open port: PermissionError(13, 'Access is denied.')"), "in use"),
    ],
    ids=["Linux", "Windows"],
)
def test_a_port_that_the_system_denies(halfseek, monkeypatch, error, pattern):
    def deny(*_, **__):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", deny)
    assert refused(halfseek("flash", "--port", "denied"), pattern)


def test_a_device_that_resets_as_the_port_opens_is_greeted_again(halfseek, stand_in, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_WAITS_S", (0.1, 10))
    device = stand_in()
    device.deaf_to = 1
    assert halfseek("flash", "--port", device.port, "--board", "picopad").status == 0


def test_a_device_that_never_answers(halfseek, stand_in, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_WAITS_S", (0.05, 0.05))
    device = stand_in()
    device.deaf_to = 99
    result = halfseek("flash", "--port", device.port)
    assert refused(result, "^halfseek: The device .* does not answer.*hold B.*BOOTSEL")
    assert refused(result, "keeping Ctrl-C out.*EVERY file.*halfseek uf2")


def test_a_program_that_swallows_single_interrupts_is_stopped_by_a_stream(halfseek, stand_in, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_WAITS_S", (0.1, 10))
    device = stand_in()
    device.swallows_interrupts = True
    assert halfseek("flash", "--port", device.port, "--board", "picopad").status == 0


@pytest.mark.parametrize("board", ["picopad", "bridge"])
def test_the_game_is_compiled_before_the_device_is_stopped(
    halfseek, stand_in, small_code, monkeypatch, board
):
    if board == "bridge":
        monkeypatch.setattr(install, "FIRMWARE", FIRMWARE)
    device = stand_in(machine="kit with ESP32" if board == "bridge" else PICO)
    steps_at_each_compile, run = [], install.mpy_cross.run
    monkeypatch.setattr(
        install.mpy_cross, "run", lambda *a, **k: steps_at_each_compile.append(device.steps) or run(*a, **k)
    )
    monkeypatch.setattr(install, "compile_module", functools.cache(install.compile_module.__wrapped__))
    assert halfseek("flash", "--port", device.port, "--board", board).status == 0
    assert set(steps_at_each_compile) == {0}


def test_circuitpython_is_known_by_its_port(halfseek, plug_in):
    plug_in("picopad", pid=0x1063, interface="CircuitPython CDC control")
    assert refused(halfseek("flash"), "runs CircuitPython.*BOOTSEL")


@pytest.mark.parametrize(
    ("details", "board", "pattern"),
    [
        ({"version": (1, 24, 0)}, "picopad", "has MicroPython 1.24.0.*1.24.1 or later.*BOOTSEL"),
        ({"python": "circuitpython", "version": (9, 2, 1)}, "picopad", "runs CircuitPython.*BOOTSEL"),
        ({"machine": "Raspberry Pi Pico2 with RP2350-RISCV"}, "picopad", "RISC-V.*Arm.*BOOTSEL"),
        ({"machine": "Generic ESP32S3 module with ESP32S3"}, "picopad", "Wrong chip.*needs an RP2040"),
        ({}, "esp32s3-1.3", "Wrong chip.*needs an ESP32S3"),
        ({}, "bridge", "Wrong chip: the bridge needs an ESP32"),
        ({"machine": "Raspberry Pi Pico W with RP2040"}, "picosystem", "pin 23 for the Up key.*radio"),
        ({"machine": "Raspberry Pi Pico 2 W with RP2350"}, "picosystem", "pin 23 for the Up key.*radio"),
        ({"blocks": 16}, "picopad", r"flash is full.*needs \d+ KiB more.*mpremote rm"),
        ({"files": {"halfseek": b"a file"}}, "picopad", "halfseek of its own.*Rename"),
    ],
)
def test_a_device_that_cannot_take_the_game_is_left_as_it_was(
    halfseek, stand_in, monkeypatch, details, board, pattern
):
    if board == "bridge":
        monkeypatch.setattr(install, "FIRMWARE", FIRMWARE)
    device = stand_in(**{"files": {"main.py": b"blink()"}} | details)
    image = device.image
    assert refused(halfseek("flash", "--port", device.port, "--board", board), pattern)
    assert (device.image, device.starts) == (image, 1)


def test_a_future_format_of_compiled_code(halfseek, stand_in):
    device = stand_in(version=(2, 0, 0))
    device.implementation._mpy = 7
    assert refused(halfseek("flash", "--port", device.port), "newer format.*Update halfseek")


def test_whatever_passes_the_space_check_fits(halfseek, stand_in):
    outcomes = set()
    for blocks in range(16, 32):
        device = stand_in(blocks=blocks)
        result = halfseek("flash", "--port", device.port, "--board", "picopad")
        assert result.status == 0 or device.files == {}
        outcomes.add(result.status)
    assert outcomes == {0, 1}


def test_a_device_with_just_enough_room_can_be_updated_too(halfseek, stand_in, small_game):
    devices = (stand_in(blocks=blocks) for blocks in range(16, 32))
    device = next(d for d in devices if not halfseek("flash", "--port", d.port, "--board", "picopad").status)
    assert "Flashed" in halfseek("flash", "--port", device.port, "--board", "picosystem").said


def test_the_folders_of_an_older_release_count_as_room(halfseek, stand_in):
    def fewest_blocks(files):
        devices = (stand_in(files, blocks=blocks) for blocks in range(18, 48))
        fits = (d for d in devices if not halfseek("flash", "--port", d.port, "--board", "picopad").status)
        return len(next(fits).image) // install.BLOCK_BYTES

    loose = {f"halfseek/{folder}/old.mpy": b"M" for folder in ("game", "gfx", "hw", "link", "ui")}
    assert fewest_blocks(loose) == fewest_blocks({"halfseek/old.mpy": b"M"})


def test_a_flash_that_fills_up_anyway(halfseek, stand_in, monkeypatch):
    monkeypatch.setattr(transfer, "SPARE_BLOCKS", -99)
    device = stand_in(blocks=8)
    assert refused(halfseek("flash", "--port", device.port, "--board", "picopad"), "flash is full. Remove")


@pytest.mark.parametrize(
    ("words", "pattern"),
    [
        (["--board", "toaster"], "no board 'toaster'.*picopad"),
        (["--board", "gone.py"], "no wiring file at gone.py"),
        (["--deck", "gone.pack"], "no pack at gone.pack"),
        (["--deck", __file__], "not a pack"),
        (["--board", "bridge", "--spi-mhz", "24"], "no screen"),
        *[(["--spi-mhz", rate], "from 1 to 62.5") for rate in ("fast", "0", "63", "nan", "inf")],
    ],
)
def test_a_bad_option_is_refused_before_any_device_is_sought(halfseek, words, pattern):
    assert refused(halfseek("flash", *words), pattern)

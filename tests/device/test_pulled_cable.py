"""Wherever a flash stops, the device has the old program, the new game or "flash again"."""

import pytest

from host_tools.device.boards import load_board
from host_tools.device.flash.transfer import flash_again_program
from host_tools.device.install import device_files
from host_tools.device.usb.connection import TEMPORARY
from tests.device.stand_in import files_in

BOARD = load_board("picopad")
THEIRS = {"halfseek-saves/album.0": b"stickers", "notes.txt": b"mine"}
BLINK = b"blink()\n" * 100
BLOCKS = 48


@pytest.fixture(params=["an older game", "someone else's program"])
def change(request, small_game):
    """The device's files before and after."""
    if request.param == "an older game":
        before = device_files(BOARD) | {"halfseek/ui/loose.mpy": b"as release 1.0 kept its modules"}
        small_game(2)
        return before | THEIRS, device_files(BOARD) | THEIRS
    return {"main.py": BLINK} | THEIRS, device_files(BOARD) | THEIRS | {"main-backup-1.py": BLINK}


def what_would_run(files, before, after):
    assert THEIRS.items() <= files.items()
    if before["main.py"] == BLINK:
        assert BLINK in (files["main.py"], files.get("main-backup-1.py"))
    if files["main.py"] == flash_again_program(BOARD):
        return "flash again"
    if files == after:
        return "new"
    assert {path: files[path] for path in files if path not in (TEMPORARY, "main-backup-1.py")} == before
    return "old"


@pytest.mark.parametrize("on_battery", [False, True], ids=["on USB power", "on a battery"])
def test_a_second_run_finishes_after_a_cut_at_any_step(halfseek, stand_in, change, on_battery):
    before, after = change
    uncut = stand_in(before, BLOCKS)
    halfseek("flash", "--port", uncut.port, "--board", "picopad")
    seen = set()
    for step in range(1, uncut.steps + 1):
        device = stand_in(before, BLOCKS)
        device.cut_at, device.on_battery = step, on_battery
        first = halfseek("flash", "--port", device.port, "--board", "picopad")
        assert first.status == 1 and "connection" in first.said and "repeat the command" in first.said
        seen.add(what_would_run(device.files, before, after))

        assert halfseek("flash", "--port", device.port, "--board", "picopad").status == 0
        assert device.files == after, f"cut at step {step}"
    assert seen == {"old", "flash again", "new"}


def test_the_power_may_fail_after_any_write_to_the_flash_chip(halfseek, stand_in, change):
    before, after = change
    device = stand_in(before, BLOCKS)
    images = []
    device.on_flash_change = images.append
    halfseek("flash", "--port", device.port, "--board", "picopad")
    states = [what_would_run(files_in(image), before, after) for image in images]
    assert states == sorted(states, key=["old", "flash again", "new"].index)
    assert (states[0], states[-1]) == ("old", "new")


def test_a_new_device_that_was_cut_off_while_copying_knows_its_board(halfseek, stand_in, small_game):
    uncut, device = stand_in(), stand_in()
    halfseek("flash", "--port", uncut.port, "--board", "picopad")
    device.cut_at = uncut.steps - 8
    halfseek("flash", "--port", device.port, "--board", "picopad")
    assert "Flashed picopad" in halfseek("flash", "--port", device.port).said

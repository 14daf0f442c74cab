"""The studio's button that puts a deck on every handheld that is plugged in."""

import json

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import BRIDGE, DEVICE_SETTINGS, device_files, settings_file
from host_tools.errors import UserError
from host_tools.paths import PACKED
from host_tools.studio import handhelds
from host_tools.studio.jobs import CancelledError, Job

PACK = PACKED / "deck-240.pack"
SAVE = {"halfseek-saves/album.0": b"stickers"}

pytestmark = pytest.mark.usefixtures("halfseek", "small_game")


def flash(devices, model=None, languages=(), job=None):
    job = job or Job(1, "Flashing", is_long=True)
    handhelds.flash_all(job, [device.port for device in devices], PACK, model, list(languages))
    return job


def settings_of(device):
    return json.loads(device.files[DEVICE_SETTINGS])


def test_the_model_is_only_for_a_handheld_that_does_not_know_its_own(stand_in):
    known, new = stand_in(device_files(load_board("picopad")) | SAVE), stand_in()
    job = flash([known, new], load_board("picosystem"), ["de", "en"])
    assert [settings_of(device)["board"] for device in (known, new)] == ["picopad", "picosystem"]
    assert settings_of(known)["deck"]["name"] == PACK.name
    assert settings_of(known)["languages"] == ["de", "en"]
    assert SAVE.items() <= known.files.items()
    assert job.done == job.total > 0


def test_a_new_handheld_with_no_model_is_named_and_does_not_stop_the_rest(stand_in):
    new, known = stand_in(), stand_in(device_files(load_board("picopad")))
    job = Job(1, "Flashing", is_long=True)
    with pytest.raises(UserError, match="1 of 2 did not"):
        flash([new, known], job=job)
    assert "Choose its model" in job.notes[0]
    assert new.files == {} and "deck" in settings_of(known)


def test_a_bridge_is_left_alone(stand_in):
    files = {DEVICE_SETTINGS: settings_file(BRIDGE, b"", {})}
    bridge = stand_in(files)
    assert "left alone" in flash([bridge]).notes[0]
    assert bridge.files == files


def test_a_cancelled_flash_is_finished_by_the_next(stand_in):
    device, job = stand_in(device_files(load_board("picopad")) | SAVE), Job(1, "Flashing", is_long=True)
    device.on_flash_change = lambda _: setattr(job, "is_cancelled", True)
    with pytest.raises(CancelledError):
        flash([device], job=job)
    assert "Press the button again" in job.notes[0]
    flash([device])
    assert "deck" in settings_of(device) and SAVE.items() <= device.files.items()


def test_with_nothing_plugged_in_it_says_so():
    with pytest.raises(UserError, match="No device found"):
        handhelds.plugged_in()

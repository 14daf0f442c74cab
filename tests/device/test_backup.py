"""`halfseek backup` and `restore`, on the stand-in."""

import base64
import json
import re
import struct
import zlib
from pathlib import Path

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import DECK_PACK, DEVICE_SETTINGS, SENDER_ID, device_files
from tests.device.stand_in import WIFI

pytestmark = pytest.mark.usefixtures("small_code")
SAMPLES = Path(__file__).parent / "samples"
PICOPAD = load_board("picopad")


def save(serial, contents):
    body = bytes([1, serial]) + contents
    return struct.pack("<I", zlib.crc32(body)) + body


SAVES = {
    "halfseek-saves/settings.1": save(1, b'{"volume": 1}'),
    "halfseek-saves/deck-00000001.0": save(2, b"A"),
}
THEIRS = {"boot.py": b"pass", "lib/deep/x.py": bytes(range(256)) * 40, "empty": b""}


@pytest.fixture
def back_up(halfseek, stand_in, tmp_path):
    def run(files, **details):
        device = stand_in(files, **details)
        image = device.image
        result = halfseek("backup", tmp_path / "backup", "--port", device.port)
        assert (result.status, device.image, device.starts) == (0, image, 1), result.said
        return tmp_path / "backup"

    return run


def test_a_change_of_build_brings_back_everything_and_the_decks_full_size(
    halfseek, stand_in, back_up, with_own_deck
):
    old = stand_in(with_own_deck | SAVES | THEIRS, **WIFI)
    assert "180 px" in halfseek("flash", "--port", old.port).said
    folder = back_up(old.files, **WIFI)
    assert not list(folder.rglob("*.mpy"))

    new = stand_in(device_files(PICOPAD))
    assert halfseek("restore", folder, "--port", new.port).status == 0
    assert (SAVES | THEIRS | {DECK_PACK: with_own_deck[DECK_PACK]}).items() <= new.files.items()
    assert json.loads(new.files[DEVICE_SETTINGS])["spi_hz"] == 31_250_000
    image = new.image
    assert "0 files copied" in halfseek("restore", folder, "--port", new.port).said
    assert "Up to date (picopad with the deck pets.pack)" in halfseek("flash", "--port", new.port).said
    assert new.image == image


def test_another_kind_of_board_gets_the_saves_and_the_deck_and_keeps_its_wiring(
    halfseek, stand_in, back_up, with_own_deck
):
    other = stand_in(device_files(load_board("waveshare-1.3")))
    assert halfseek("restore", back_up(with_own_deck | SAVES), "--port", other.port).status == 0
    settings = json.loads(other.files[DEVICE_SETTINGS])
    assert (settings["board"], settings["deck"]["card_size"]) == ("waveshare_1_3", 204)
    assert "spi_hz" not in settings and SAVES.items() <= other.files.items()


def test_a_board_with_a_deck_of_its_own_keeps_it(halfseek, stand_in, back_up, with_own_deck):
    theirs = device_files(PICOPAD, settings={"deck": {"name": "cars.pack"}, "spi_hz": 24_000_000})
    other = stand_in(theirs)
    assert "keeps its own deck" in halfseek("restore", back_up(with_own_deck), "--port", other.port).said
    assert other.files == theirs


@pytest.mark.usefixtures("small_game")
class TestSmallGame:
    def test_bare_micropython_gets_the_game_with_the_makers_wiring(
        self, halfseek, stand_in, back_up, tmp_path
    ):
        (tmp_path / "mine.py").write_bytes(PICOPAD.text.replace(b"BUZZER = 15", b"BUZZER = 14"))
        files = device_files(load_board(tmp_path / "mine.py")) | SAVES | THEIRS
        bare = stand_in()
        assert halfseek("restore", back_up(files), "--port", bare.port).status == 0
        assert bare.files == files

    def test_someone_elses_main_runs_again_unless_the_game_is_there(self, halfseek, stand_in, back_up):
        folder = back_up({"main.py": b"blink()"}, version=(1, 19, 1))
        bare, playing = stand_in(), stand_in(device_files(PICOPAD))
        for device in (bare, playing, playing):
            halfseek("restore", folder, "--port", device.port)
        assert bare.files == {"main.py": b"blink()"}
        assert playing.files == device_files(PICOPAD) | {"main-backup-1.py": b"blink()"}

    def test_a_later_copy_of_a_save_does_not_win_and_the_restore_can_be_undone(
        self, halfseek, stand_in, back_up
    ):
        own = {"halfseek-saves/settings.0": save(2, b"{}"), "halfseek-saves/settings.1": save(3, b"{ }")}
        device = stand_in(device_files(PICOPAD) | own)
        result = halfseek("restore", back_up(SAVES | THEIRS), "--port", device.port, "--saves-only")
        assert device.files == device_files(PICOPAD) | SAVES
        halfseek("restore", re.search("undo that, restore (.*)", result.said)[1], "--port", device.port)
        assert own.items() <= device.files.items()

    def test_names_that_a_computer_cannot_hold(self, halfseek, stand_in, back_up):
        files = {name: name.encode() for name in ("A.txt", "a.txt", "c:\\x", "nul.py", "кот?", "dot.", "50%")}
        folder, device = back_up(files), stand_in()
        names = [path.name for path in (folder / "files").iterdir()]
        assert len({name.lower() for name in names}) == len(files)
        assert not any(re.search(r"[:\\?]|^nul|\.$", name) for name in names)
        halfseek("restore", folder, "--port", device.port)
        assert device.files == files

    def test_a_pulled_cable_is_mended_by_running_it_again(self, halfseek, stand_in, back_up):
        files = device_files(PICOPAD) | SAVES | {"boot.py": b"pass"}
        folder, uncut = back_up(files), stand_in(blocks=48)
        halfseek("restore", folder, "--port", uncut.port)
        for step in range(1, uncut.steps, 5):
            device = stand_in(blocks=48)
            device.cut_at = step
            assert halfseek("restore", folder, "--port", device.port).status == 1
            assert halfseek("restore", folder, "--port", device.port).status == 0
            assert device.files == files, step

    def test_what_does_not_fit_changes_nothing(self, halfseek, stand_in, back_up):
        device = stand_in(blocks=16)
        result = halfseek("restore", back_up({"film": bytes(99_000)}), "--port", device.port)
        assert re.search(r"flash is full.*\d+ KiB more", result.said) and device.files == {}

    def test_the_sender_id_stays_with_its_board(self, halfseek, stand_in, back_up):
        folder = back_up(SAVES | {SENDER_ID: b"mine"})
        assert not list(folder.rglob("sender*"))
        other = stand_in({SENDER_ID: b"theirs"})
        halfseek("restore", folder, "--port", other.port)
        assert other.files == SAVES | {SENDER_ID: b"theirs"}

    def test_a_backup_replaces_nothing(self, halfseek, back_up):
        assert "already in use" in halfseek("backup", back_up(SAVES)).said

    @pytest.mark.parametrize(
        ("name", "content", "fault"),
        [
            ("files/boot.py", "edited", "boot.py is missing, or is not as it was"),
            ("backup.json", "{", "damaged"),
            ("backup.json", '{"format": "halfseek-backup", "version": 2}', "later release"),
            (
                "backup.json",
                '{"format": "halfseek-backup", "version": 1, "files": {"../x": ""}, "folders": []}',
                "damaged",
            ),
        ],
    )
    def test_a_spoilt_backup_is_refused_before_any_device_is_sought(
        self, halfseek, back_up, name, content, fault
    ):
        folder = back_up(THEIRS)
        (folder / name).write_text(content)
        assert fault in halfseek("restore", folder).said

    @pytest.mark.parametrize("sample", ["saves-v1.json", "backup-v1"])
    def test_version_1_of_each_format(self, halfseek, stand_in, sample):
        device = stand_in(device_files(PICOPAD))
        assert halfseek("restore", SAMPLES / sample, "--port", device.port).status == 0
        assert device.files == device_files(PICOPAD) | SAVES


def saves_file(files, version=1):
    return json.dumps({"format": "halfseek-saves", "version": version, "files": files})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "not a whole file"),
        ("[" * 100_000, "not a whole file"),
        (saves_file([]), "not a whole file"),
        (saves_file({}, version=2), "later release"),
        (saves_file({"../main.py": "", "crash.log": ""}), "holds no saves"),
        (saves_file({"settings.0": "!"}), "not base64"),
        (saves_file({"settings.0": 7}), "not base64"),
        (saves_file({"settings.0": base64.b64encode(save(0, b"{}")[:-1]).decode()}), "fails its checksum"),
    ],
    ids=range(8),
)
def test_a_bad_file_of_saves(halfseek, tmp_path, text, fault):
    (tmp_path / "saves.json").write_text(text)
    result = halfseek("restore", tmp_path / "saves.json")
    assert result.status == 1 and fault in result.said

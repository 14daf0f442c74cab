"""`halfseek flash`, through the real mpremote, onto the stand-in."""

import json
import re
from pathlib import Path

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import CODE_PACK, DECK_PACK, DEVICE_SETTINGS, device_files
from host_tools.paths import PACKED

SAVE = {"halfseek-saves/album.0": b"stickers"}
SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def own_deck(tmp_path):
    path = tmp_path / "our pets.pack"
    path.write_bytes((PACKED / "deck-240.pack").read_bytes())
    return path


def settings_of(device):
    return json.loads(device.files[DEVICE_SETTINGS])


def test_the_real_game_goes_onto_a_pico_whole_and_a_second_flash_copies_nothing(halfseek, stand_in):
    device = stand_in(SAVE)
    result = halfseek("flash", "--port", device.port, "--board", "picopad")
    assert result.status == 0 and "To fit" not in result.said
    assert device.files == device_files(load_board("picopad")) | SAVE
    image = device.image

    again = halfseek("flash", "--port", device.port)
    assert "Up to date (picopad)" in again.said
    assert device.image == image
    assert device.starts == 2


@pytest.mark.usefixtures("small_game")
class TestSmallGame:
    def test_a_new_device_is_asked_about_until_the_answer_is_a_choice(self, halfseek, stand_in):
        device = stand_in()
        result = halfseek("flash", "--port", device.port, answers="toaster\n99\n2\n")
        assert "esp32" not in result.said
        assert settings_of(device)["board"] == "picopad"

    def test_with_nobody_to_ask_the_flag_is_named(self, halfseek, stand_in):
        device = stand_in()
        result = halfseek("flash", "--port", device.port)
        assert (result.status, device.files, device.starts) == (1, {}, 1)
        assert "BOARD=" in result.said

    @pytest.mark.parametrize("name", ["Pico2", "Pico 2 W"])
    def test_a_pico_2_gets_a_picos_files(self, halfseek, stand_in, name):
        device = stand_in(blocks=640, machine=f"Raspberry Pi {name} with RP2350")
        assert "To fit" not in halfseek("flash", "--port", device.port, answers="picopad\n").said
        assert device.files == device_files(load_board("picopad"))

    def test_only_what_changed_is_copied(self, halfseek, stand_in):
        files = device_files(load_board())
        device = stand_in(files | {CODE_PACK: bytes(len(files[CODE_PACK]))})
        assert f"1 of {len(files)} files" in halfseek("flash", "--port", device.port).said
        assert device.files == files
        assert device.bytes_stored < len(files[DECK_PACK])

    def test_our_stale_files_go_and_the_makers_stay(self, halfseek, stand_in):
        theirs = SAVE | {"boot.py": b"pass", "lib/x.py": b"x", "halfseek/notes.txt": b"n", "x.mpy": b"M"}
        stale = {"halfseek/app.py": b"hides app.mpy", "halfseek/app/old/gone.mpy": b"M", "halfseek.tmp": b"?"}
        device = stand_in(device_files(load_board()) | theirs | stale)
        assert "3 stale removed" in halfseek("flash", "--port", device.port).said
        assert device.files == device_files(load_board()) | theirs
        assert "Up to date" in halfseek("flash", "--port", device.port).said

    def test_another_main_is_backed_up_beside_any_earlier_backup(self, halfseek, stand_in):
        device = stand_in({"main.py": b"blink()", "main-backup-1.py": b"older()"})
        assert "main-backup-2.py" in halfseek("flash", "--port", device.port, "--board", "picopad").said
        assert (device.files["main-backup-1.py"], device.files["main-backup-2.py"]) == (
            b"older()",
            b"blink()",
        )

    def test_our_main_is_backed_up_only_if_the_maker_edited_it(self, halfseek, stand_in, small_game):
        old = device_files(load_board())
        plain, edited = stand_in(old), stand_in(old | {"main.py": old["main.py"] + b"blink()"})
        small_game(2)
        for device in (plain, edited):
            halfseek("flash", "--port", device.port)
        assert "main-backup-1.py" not in plain.files
        assert edited.files["main-backup-1.py"].endswith(b"blink()")

    def test_deck_and_spi_rate_are_remembered_until_told_otherwise(
        self, halfseek, stand_in, small_game, own_deck
    ):
        device = stand_in()
        flash = ("flash", "--port", device.port)
        halfseek(*flash, "--board", "picopad", "--deck", own_deck, "--spi-mhz", "31.25")
        deck = device.files[DECK_PACK]
        own_deck.unlink()
        small_game(2)
        assert "with the deck our pets.pack" in halfseek(*flash).said
        assert device.files[DECK_PACK] == deck
        assert settings_of(device)["spi_hz"] == 31_250_000

        halfseek(*flash, "--deck", "standard", "--spi-mhz", "standard")
        assert device.files == device_files(load_board("picopad"))

    def test_a_damaged_deck_of_the_makers_is_asked_for_again(self, halfseek, stand_in, own_deck):
        first = stand_in()
        halfseek("flash", "--port", first.port, "--board", "picopad", "--deck", own_deck)
        device = stand_in(first.files | {DECK_PACK: b"half"})
        assert re.search("our pets.pack.*not whole.*--deck", halfseek("flash", "--port", device.port).said)

    def test_a_new_board_forgets_the_old_ones_spi_rate(self, halfseek, stand_in):
        device = stand_in(device_files(load_board(), settings={"spi_hz": 24_000_000, "seed": 5}))
        halfseek("flash", "--port", device.port, "--board", "picopad")
        assert device.files == device_files(load_board("picopad"), settings={"seed": 5})

    def test_languages_are_remembered_and_a_lost_file_is_named(self, halfseek, stand_in, tmp_path):
        french = tmp_path / "fr.toml"
        french.write_text('[captions]\ngo = "Jouer"')
        device = stand_in()
        halfseek("flash", "--port", device.port, "--board", "picopad", "--languages", f"{french},de")
        assert settings_of(device)["languages"] == [str(french), "de"]
        assert "Up to date" in halfseek("flash", "--port", device.port).said
        french.unlink()
        assert re.search("fr.toml is missing.*--languages", halfseek("flash", "--port", device.port).said)
        halfseek("flash", "--port", device.port, "--languages", "standard")
        assert device.files == device_files(load_board("picopad"))

    def test_a_makers_wiring_is_remembered(self, halfseek, stand_in, small_game, tmp_path):
        wiring = tmp_path / "mine.py"
        wiring.write_bytes(load_board("breadboard").text.replace(b"BUZZER = 10", b"BUZZER = 9"))
        device = stand_in()
        halfseek("flash", "--port", device.port, "--board", wiring)
        small_game(2)
        expected = device_files(load_board(wiring))
        wiring.unlink()
        assert "your own wiring" in halfseek("flash", "--port", device.port).said
        assert device.files == expected

    def test_version_1_of_the_settings_is_understood(self, halfseek, stand_in):
        device = stand_in({DEVICE_SETTINGS: (SAMPLES / "device-v1.json").read_bytes(), DECK_PACK: b"pets"})
        assert "Flashed picopad with the deck pets.pack" in halfseek("flash", "--port", device.port).said
        assert settings_of(device)["spi_hz"] == 31_250_000

    @pytest.mark.parametrize(
        "text", [b"", b"\xff{", b"[1]", b'{"version": 2}', b'{"version": 1, "board": []}']
    )
    def test_damaged_settings_make_it_a_new_device(self, halfseek, stand_in, text):
        device = stand_in({DEVICE_SETTINGS: text})
        assert halfseek("flash", "--port", device.port, answers="picosystem\n").status == 0
        assert device.files == device_files(load_board("picosystem"))

    def test_a_garbled_file_is_sent_again_but_not_for_ever(self, halfseek, stand_in):
        lucky, unlucky = stand_in(), stand_in()
        lucky.garble, unlucky.garble = 1, 99
        assert halfseek("flash", "--port", lucky.port, "--board", "picopad").status == 0
        assert lucky.files == device_files(load_board("picopad"))
        assert "did not read back" in halfseek("flash", "--port", unlucky.port, "--board", "picopad").said
        assert unlucky.files == {}

    def test_the_one_micropython_port_is_found_among_others(self, halfseek, stand_in, plug_in):
        device, printer = stand_in(), stand_in()
        plug_in(printer.port, vid=0x1A86, pid=0x7523)
        plug_in(device.port)
        assert halfseek("flash", "--board", "picopad").status == 0
        assert (device.starts, printer.steps) == (1, 0)

    def test_all_flashes_each_handheld_as_itself_and_carries_on_past_a_fault(
        self, halfseek, stand_in, plug_in, small_game
    ):
        boards = [load_board(name) for name in ("picopad", "breadboard")]
        handhelds = [stand_in(device_files(board)) for board in boards]
        bridge = stand_in({DEVICE_SETTINGS: b'{"version": 1, "board": "bridge"}'}, machine="kit with ESP32")
        for device in (stand_in(version=(1, 19, 1)), bridge, *handhelds):
            plug_in(device.port)
        small_game(2)
        result = halfseek("flash", "--all")
        assert (result.status, bridge.bytes_stored) == (1, 0)
        assert "1 of 4 devices were not flashed" in result.said
        assert [device.files for device in handhelds] == [device_files(board) for board in boards]

"""The game is fitted to a tight board, and loses no more than it must."""

import json
import random
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from host_tools.device import fitting
from host_tools.device.boards import load_board
from host_tools.device.images.stock import PICOS
from host_tools.device.install import DECK_PACK, DEVICE_SETTINGS, UI_PACK, device_files, files_but_the_deck
from host_tools.device.usb.connection import digest
from host_tools.errors import UserError
from host_tools.packing import container, deck_pack
from host_tools.packing.shrink import shrunk
from host_tools.paths import PACKED
from tests.device.stand_in import WIFI

PICOPAD = load_board("picopad")
MAZE = fitting.Mode("the maze", ("halfseek/maze/*",), ("maze/*",))
RACE = fitting.Mode("the race", ("halfseek/race.mpy",))


def total(files):
    return sum(map(len, files.values()))


def room_of(size, small_heap=False):
    return fitting.Room(lambda files: total(files) - size, small_heap, "Buy a bigger one.")


def deck_on(files):
    return container.decode(files[DECK_PACK])


@pytest.fixture
def toy_game(monkeypatch):
    """Two modes, and a deck that is 10 bytes smaller with each step, and 100 smaller at 204 px."""
    noise = random.Random(1).randbytes(3000)
    files = {
        "halfseek/app.mpy": b"app",
        "halfseek/maze/walls.mpy": bytes(1000),
        "halfseek/race.mpy": bytes(1000),
        UI_PACK: container.encode(container.Pack(5, {"go/16": b"go", "maze/48": noise})),
    }
    monkeypatch.setattr(fitting, "OPTIONAL_MODES", (MAZE, RACE))
    monkeypatch.setattr(fitting.install, "files_but_the_deck", lambda *_: dict(files))
    monkeypatch.setattr(fitting.install, "archived", lambda files, chip: files)
    monkeypatch.setattr(deck_pack, "for_device", lambda _, size, __: bytes({240: 600, 204: 500}[size]))
    monkeypatch.setattr(fitting, "_coarser", lambda deck, step: deck[: len(deck) - 10 * step])
    return files | {DECK_PACK: bytes(600)}


def test_each_loss_comes_only_when_the_one_before_is_not_enough(toy_game):
    size, seen = total(toy_game), []
    with pytest.raises(UserError, match=r"smallest.*1 KiB more. Nothing was changed. Buy"):
        while True:
            fitted = fitting.fit(PICOPAD, None, {}, room_of(size))
            assert total(fitted.files) <= size
            seen.append(" ".join(re.findall(r"204|step \d|maze|race", fitted.report)))
            size = total(fitted.files) - 1
    cards = ["", "step 1", "step 2", "step 3", "204", "204 step 1", "204 step 2", "204 step 3"]
    gentle = [f"{card} {modes}".strip() for modes in ("", "maze", "maze race") for card in cards]
    assert seen == [*gentle, "204 step 4 maze race", "204 step 5 maze race"]


def test_a_mode_goes_with_its_code_and_its_pictures_and_nothing_else(toy_game):
    fitted = fitting.fit(PICOPAD, None, {}, room_of(total(toy_game) - 500))
    assert fitted.report == "To fit this board, the maze is left out. Buy a bigger one."
    assert toy_game.keys() - fitted.files.keys() == {"halfseek/maze/walls.mpy"}
    assert container.decode(fitted.files[UI_PACK]) == container.Pack(5, {"go/16": b"go"})


def test_a_small_heap_takes_the_small_cards_and_no_optional_mode_whatever_the_flash(monkeypatch):
    monkeypatch.setattr(fitting, "OPTIONAL_MODES", (MAZE, RACE))
    assert fitting.fit(PICOPAD, None, {}, room_of(10**9, small_heap=True)).card_size == 180
    report = fitting.fit(load_board(), None, {}, room_of(10**9, small_heap=True)).report
    assert report.startswith(
        "To fit this board, the cards are 180 px, not 204; the maze is left out; the race"
    )


def test_every_pattern_of_every_mode_matches_something():
    files = files_but_the_deck(PICOPAD, {})
    pictures = container.decode(files[UI_PACK]).entries
    for mode in fitting.OPTIONAL_MODES:
        for named, patterns in ((files, mode.files), (pictures, mode.pictures)):
            for pattern in patterns:
                assert fitting._except(named, [pattern]) != named, pattern


def test_the_plain_build_takes_everything():
    fitted = fitting.fit(PICOPAD, None, {}, fitting.room_in(PICOS["pico"]))
    assert (fitted.files, fitted.report) == (device_files(PICOPAD), "")
    assert fitting.takes_as_it_is(PICOPAD, PICOS["pico"], PACKED / "deck-240.pack")


def test_a_plain_build_before_1_28_gets_the_smaller_cards_and_every_mode(halfseek, stand_in):
    device = stand_in()
    device.heap_bytes = 233_664  # as 1.24.1 reports it
    result = halfseek("flash", "--port", device.port, "--board", "picopad")
    assert (
        "To fit this board, the cards are 204 px, not 240. The largest cards need MicroPython 1.28"
        in result.said
    )
    older = fitting.room_in(replace(PICOS["pico"], version=(1, 24, 1)))
    assert device.files == fitting.fit(PICOPAD, None, {}, older).files
    assert fitting.fit(load_board("waveshare-1.3"), None, {}, older).report == ""


def test_the_wifi_build_keeps_the_standard_decks_detail_and_identity(halfseek, stand_in):
    device = stand_in({"halfseek-saves/album.0": b"stickers"}, **WIFI)
    result = halfseek("flash", "--port", device.port, "--board", "picopad")
    assert re.search(r"180 px, not 240.*halfseek backup.*--chip pico.*halfseek restore", result.said)
    assert "coarser" not in result.said
    deck = deck_on(device.files)
    assert deck.identity == deck_pack.read().pack.identity and "card/180/0" in deck.entries
    assert "Up to date" in halfseek("flash", "--port", device.port).said


def test_shrunk_cards_are_like_those_built_small():
    small, built = shrunk(deck_pack.device_pack(None, 240), 204), deck_pack.device_pack(None, 204)
    assert (small.identity, small.entries.keys()) == (built.identity, built.entries.keys())
    ours, theirs = (deck_pack.PackedDeck(pack, [], []) for pack in (small, built))
    for number in range(0, 40, 5):
        gaps = np.asarray(ours.card(number, 204), int) - np.asarray(theirs.card(number, 204))
        assert np.abs(gaps).mean() < 6
        for half, twin in zip(ours.halves(number, 204), theirs.halves(number, 204), strict=True):
            assert (half.item, half.x, half.y, half.angle) == (twin.item, twin.x, twin.y, twin.angle)
            assert half.hops == twin.hops and abs(half.length - twin.length) <= 1


@pytest.mark.usefixtures("small_code")
class TestADeckThatIsOnlyOnTheDevice:
    def test_it_is_left_alone_where_it_fits(self, halfseek, stand_in, with_own_deck, tmp_path):
        device = stand_in(with_own_deck)
        assert "Flashed picopad with the deck pets.pack" in halfseek("flash", "--port", device.port).said
        assert device.files[DECK_PACK] == with_own_deck[DECK_PACK]
        assert not (tmp_path / "data").exists()

    def test_a_small_heap_beside_it_still_goes_without_the_modes(
        self, halfseek, stand_in, with_own_deck, tmp_path, monkeypatch
    ):
        monkeypatch.setattr(fitting, "OPTIONAL_MODES", (fitting.Mode("the puzzles", ("*puzzle*",)),))
        settings = json.loads(with_own_deck[DEVICE_SETTINGS])
        settings["deck"] |= {"card_size": 180, "sha256": digest(b"pets")}
        device = stand_in({DECK_PACK: b"pets", DEVICE_SETTINGS: json.dumps(settings).encode()}, **WIFI)
        assert "puzzles is left out" in halfseek("flash", "--port", device.port).said
        assert device.files[DECK_PACK] == b"pets" and not any("puzzle" in path for path in device.files)
        assert not (tmp_path / "data").exists()

    def test_it_is_copied_here_first_so_a_pulled_cable_loses_nothing(self, halfseek, stand_in, with_own_deck):
        device = stand_in(with_own_deck, **WIFI)

        def cut_once_the_deck_is_gone(_):
            if device.bytes_stored > 12_000 and not device.cut_at:
                device.cut_at = device.steps + 1

        device.on_flash_change = cut_once_the_deck_is_gone
        first = halfseek("flash", "--port", device.port)
        assert first.status == 1 and DECK_PACK not in device.files
        with open(re.search(r"copied to (.*\.pack)", first.said)[1], "rb") as copy:
            assert copy.read() == with_own_deck[DECK_PACK]

        assert "180 px" in halfseek("flash", "--port", device.port).said
        assert deck_on(device.files).identity == deck_on(with_own_deck).identity
        remembered = json.loads(device.files[DEVICE_SETTINGS])["deck"]
        assert (remembered["card_size"], remembered["sha256"]) == (180, digest(device.files[DECK_PACK]))
        assert "Up to date (picopad with the deck pets.pack)" in halfseek("flash", "--port", device.port).said

    def test_if_it_cannot_be_made_to_fit_nothing_changes(self, halfseek, stand_in, with_own_deck):
        device = stand_in(with_own_deck, **WIFI)
        device.blocks_withheld = WIFI["blocks"]
        image = device.image
        result = halfseek("flash", "--port", device.port)
        assert result.status == 1 and "Nothing was changed" in result.said
        assert (device.image, device.starts) == (image, 1)


def test_the_game_runs_with_its_code_in_one_file(micropython_program, tmp_path):
    files = device_files(load_board())
    assert [path for path in files if path.endswith(".mpy")] == ["halfseek/__init__.mpy"]
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(content)
    program = f"""
import os, sys
os.umount("/")
os.mount(os.VfsPosix({str(tmp_path)!r}), "/")
os.chdir("/")
sys.path[:] = [""]
from halfseek.game.table import SEATS
from halfseek.runtime.loader import installed_screens
print(SEATS, "home" in installed_screens())
import halfseek.game.chess
"""
    ran = subprocess.run([micropython_program, "-c", program], capture_output=True, text=True)
    assert ran.stdout.startswith("6 True\n") and "no module named" in ran.stdout + ran.stderr

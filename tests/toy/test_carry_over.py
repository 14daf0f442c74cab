"""A save outlasts a change of the deck. The samples were written by release 1, in the middle of a game."""

from pathlib import Path

import pytest

from halfseek.game.table import Table
from host_tools.device.install import DECK_PACK, SAVES_FOLDER
from host_tools.packing import container, deck_pack

SAMPLES = Path(__file__).parent / "samples" / "release-1"
OLD_PACKS = Path(__file__).parents[1] / "packing" / "samples" / "release-1"
OLD_SAVES = {f"{SAVES_FOLDER}/{path.name}": path.read_bytes() for path in SAMPLES.iterdir()}
ALBUM = [52, 57, 61]


def kept(table):
    views = (table.animal, table.bot, table.score, table.target, table.market, table.pile)
    return [table.seats, *map(bytes, views)]


def old_table():
    newest = max((data for name, data in OLD_SAVES.items() if "/deck-" in name), key=lambda data: data[5])
    table = Table(b"")
    table.load(newest[6 + 8 :])
    return table


def resume(toy):
    toy.press("a")
    toy.choose("resume")
    assert toy.screen == "play"


def with_earlier(builds):
    pack = deck_pack.device_pack(None, 204)
    entries = {**pack.entries, "earlier": deck_pack.encode_earlier(builds)}
    return {DECK_PACK: container.encode(container.Pack(pack.identity, entries))}


def test_a_save_of_release_1_opens_with_its_album_and_its_game(switch_on):
    toy = switch_on(saved=None, files=OLD_SAVES)
    assert toy.app.saves.album() == ALBUM
    assert "halfseek.carry_over" not in toy.handheld.modules
    resume(toy)
    assert kept(toy.table) == kept(old_table())
    assert all(toy.table.has_find(seat) for seat in toy.table.seats)
    won = toy.win_a_card()
    toy.wait(6100)
    toy.cut_power()
    assert toy.app.saves.album() == sorted([*ALBUM, won])
    assert OLD_SAVES.items() - toy.handheld.files().items() <= {
        each for each in OLD_SAVES.items() if "settings" in each[0]
    }


def test_it_is_the_same_under_micropython(switch_on, micropython_program):
    toy = switch_on(saved=None, files=OLD_SAVES, runtime="micropython")
    resume(toy)
    assert toy.look()["market"] == [None if item == 255 else item for item in old_table().market]


@pytest.mark.parametrize(("board", "size"), [("waveshare-1.3", 204), ("picopad", 240)])
def test_the_pack_of_release_1_still_installs_and_plays_its_own_save(switch_on, board, size):
    toy = switch_on(board, saved=None, files=OLD_SAVES, deck=OLD_PACKS / f"deck-{size}.pack")
    resume(toy)
    assert bytes(toy.table.card) == bytes(old_table().card)
    assert toy.win_a_card() in toy.app.saves.album()


def test_an_album_follows_its_items_from_the_latest_build_that_was_played(switch_on, save_file):
    game = bytes(old_table().data)
    saves = save_file("deck-00000002", bytes([0b111]) + bytes(7) + game) | save_file(
        "deck-00000001", b"\xff" * 8
    )
    toy = switch_on(files=saves | with_earlier({3: [0], 2: [40, None, 9], 1: range(64)}))
    assert (toy.app.saves.album(), toy.app.saves.game) == ([9, 40], b"")


def test_a_damaged_game_is_dropped_and_the_album_stays(switch_on, save_file):
    saves = save_file("deck-00000001", bytes([2]) + bytes(7) + bytes(old_table().data)[:-1] + b"?")
    toy = switch_on(files=saves | with_earlier({1: range(64)}))
    assert (toy.app.saves.album(), toy.app.saves.game) == ([1], b"")

"""Free play's big mirror, its monsters, and the album's motions and shadows."""

import struct
from pathlib import Path

import numpy as np
import pytest

from halfseek.game.table import HELPED, HOP, SLIDE
from host_tools.device.install import SAVES_FOLDER
from host_tools.sim.driver.menus import way_to
from tests.support.stage import give_another_deck

SAMPLE = Path(__file__).parent / "samples/monsters-v1/monsters-ID.1"


@pytest.fixture
def monsters_save(deck_save):
    return deck_save.replace("deck", "monsters")


@pytest.fixture
def at_home(switch_on):
    def at_home(*arguments, **options):
        toy = switch_on(*arguments, **options)
        toy.go_home()
        return toy

    return at_home


def take_the_big_mirror(toy):
    toy.choose("free")
    toy.press("a", "a")


def open_monsters(toy):
    while toy.screen != "home":
        toy.press("b")
    toy.choose("album", "monsters")


def kept(toy):
    """Leaf through them all, from the oldest."""
    open_monsters(toy)
    pages = []
    for _ in range(toy.look().get("monsters", 0)):
        toy.press("down")
        pages.append(toy.look()["monster"])
    return pages


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
def test_the_big_mirror_reflects_the_whole_card_and_the_album_shows_the_same(at_home, board):
    toy = at_home(board)
    take_the_big_mirror(toy)
    toy.handheld.press("left", 500)
    toy.press("a")
    toy.wait(6000)
    x, _, angle = toy.look()["mirror"]
    size = toy.app.scene.store.card_size
    card = toy.handheld.pixels()[:size, :size]
    width = min(x, size - x)
    assert (angle, width > size // 3) == (180, True)
    assert np.array_equal(card[:, x - width : x], card[:, x : x + width][:, ::-1])
    toy.cut_power()
    toy.go_home()
    open_monsters(toy)
    assert np.array_equal(toy.handheld.pixels()[:size, :size], card)


def test_a_monster_is_kept_once_however_often_a_is_pressed(at_home):
    toy = at_home()
    take_the_big_mirror(toy)
    toy.press(*"aaaa")
    assert len(kept(toy)) == 1


def test_a_thirteenth_monster_drops_none_until_the_child_holds_a_on_one(at_home):
    toy = at_home()
    take_the_big_mirror(toy)
    for _ in range(13):
        toy.press("a", "y")
    assert toy.look()["full"]
    toy.press(*"aaaaab")
    assert toy.look()["mirror"][2] == 0, "back at the newcomer"
    toy.press("a", "down")
    toy.choose("bin")
    assert toy.screen == "free_play"
    assert [angle for *_, angle in kept(toy)] == [180, *range(210, 360, 15), 0]


def test_one_long_press_throws_just_one_monster_away(at_home):
    toy = at_home()
    take_the_big_mirror(toy)
    toy.press(*"ayaya")
    open_monsters(toy)
    toy.handheld.press("a", 5000)
    assert [angle for *_, angle in kept(toy)] == [180, 195]


def test_throwing_the_last_monster_away_leads_to_the_album_and_its_heart_to_free_play(at_home):
    toy = at_home()
    take_the_big_mirror(toy)
    toy.press("a")
    open_monsters(toy)
    toy.handheld.press("a", 4000)
    assert toy.screen == "album"
    toy.choose("monsters")
    assert toy.screen == "free_play"


def test_monsters_of_version_1_open_with_their_own_deck_only(at_home, monsters_save):
    toy = at_home(files={f"{SAVES_FOLDER}/{monsters_save}.1": SAMPLE.read_bytes()})
    assert kept(toy) == [(2, 240, 120, 60, 180), (11, 204, 102, 51, 315)]
    give_another_deck(toy.handheld)
    toy.go_home()
    toy.choose("album")
    toy.point_at("monsters")
    assert not toy.handheld.modules["halfseek.ui.monsters"].Monsters(toy.app).kept


def test_a_monster_that_makes_no_sense_is_left_out(at_home, save_file, monsters_save):
    sound = (1, 204, 9, 9, 0)
    records = [(99, 204, 9, 9, 0), (1, 0, 9, 9, 0), sound, (1, 204, 9, 9, 360)]
    content = b"\x01" + b"".join(struct.pack("<4BH", *record) for record in records) + b"\x01"
    assert kept(at_home(files=save_file(monsters_save, content))) == [sound]


def test_a_later_releases_monsters_are_not_written_over(at_home, save_file, monsters_save):
    later = save_file(monsters_save, b"\x02" + bytes(12))
    toy = at_home(files=later)
    take_the_big_mirror(toy)
    toy.press(*"ay" * 13)
    toy.wait(6000)
    assert {path: data for path, data in toy.saves().items() if "monsters" in path} == later


@pytest.mark.parametrize(("mirror", "item"), [(SLIDE, 5), (HOP, 17), (HELPED, 40)])
def test_a_shadow_leads_to_a_card_that_hides_it_where_it_can_be_won(at_home, mirror, item):
    toy = at_home()
    toy.preset(mirror=mirror)
    toy.choose("album")
    while f"item{item}" not in toy.tiles():
        toy.choose("more")
    toy.choose(f"item{item}")
    toy.find(toy.table.halves(toy.look()["card"]).index(item))
    toy.press("a")
    assert "won/20" in toy.app.scene.store._keys
    toy.wait_for(lambda: toy.screen == "album")
    assert (toy.look()["album"], toy.look()["item"]) == ([item], item)


def test_a_chosen_item_does_its_motion_and_again_at_a(at_home):
    toy = at_home()
    toy.app.saves.add_to_album(3)
    toy.choose("album")
    still = toy.handheld.pixels()
    for _ in range(2):
        toy.wait(600)
        assert toy.look()["moving"] and not np.array_equal(toy.handheld.pixels(), still)
        toy.wait(3000)
        assert np.array_equal(toy.handheld.pixels(), still)
        toy.press("a")


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
def test_the_stick_reaches_every_tile_of_every_page(at_home, board):
    toy = at_home(board)
    toy.choose("album")
    items = set()
    for _ in range(4):
        places = toy.look()["places"]
        assert all(way_to(places, len(places) - 1, goal) for goal in range(len(places) - 1))
        assert all(way_to(places, start, len(places) - 1) for start in range(len(places) - 1))
        items.update(toy.tiles()[:-2])
        toy.press("y")
    assert len(items) == 64

"""Several groups by radio in one room, and children who come and go, through the real screens."""

import numpy as np
import pytest

from halfseek.game.table import HELPED, PLAYING
from halfseek.link.node import FINE
from host_tools.device.install import SAVES_FOLDER
from tests.support.hands import deal, gather
from tests.support.stage import RADIO_BOARD, empty_the_flash, fill_the_flash

SENDER_ID = f"{SAVES_FOLDER}/sender-id"


def in_the_lobby(stage, count, **settings):
    players = stage.together([RADIO_BOARD] * count, link="espnow")
    for player in players:
        player.preset(taught=True, **settings)
    press_together(players, "a")
    for player in players:
        player.choose("together")
    players[0].wait(300)
    return players


def press_together(players, key):
    for step in ("hold", "release"):
        for player in players:
            getattr(player.handheld, step)(key)
        players[0].wait(60)


def tile_of(guest, host):
    [name] = [name for name, look in guest.look()["looks"].items() if look == host.look()["look"]]
    return name


def picture_of(guest, tile):
    seen = guest.look()
    x, y = seen["places"][seen["tiles"].index(tile)]
    return guest.handheld.pixels()[y - 24 : y + 4, x - 24 : x + 12]


def test_eight_tables_laid_at_once_by_one_animal_all_look_different_and_each_can_be_joined(stage):
    guest, *hosts = in_the_lobby(stage, 9)
    press_together(hosts, "a")
    guest.wait(700)
    tiles = [tile_of(guest, host) for host in hosts]
    assert sorted(guest.tiles()) == sorted([*tiles, "host", "back"])
    assert len({picture_of(guest, tile).tobytes() for tile in tiles}) == 8
    last = hosts[tiles.index(guest.tiles()[7])]
    guest.join(7)
    assert (guest.table.key, guest.look()["look"]) == (last.table.key, last.look()["look"])


def test_a_tables_look_does_not_change_with_its_hosts_animal(stage):
    guest, first, second = in_the_lobby(stage, 3)
    first.choose("host")
    second.choose("host")
    guest.wait(300)
    tiles = [tile_of(guest, host) for host in (first, second)]
    before = [picture_of(guest, tile) for tile in tiles]
    first.choose("animal")
    guest.wait(500)
    after = [picture_of(guest, tile) for tile in tiles]
    assert np.array_equal(before, after) and not np.array_equal(*after)


@pytest.mark.parametrize("order", ["after the other", "before the other", "at once"])
def test_a_host_who_presses_go_before_a_friend_has_sat_down_keeps_the_table(stage, order):
    host, _friend, other_host, other_friend = in_the_lobby(stage, 4)
    if order == "at once":
        press_together([host, other_host], "a")
    for each in {"after the other": (other_host, host), "before the other": (host, other_host)}.get(
        order, ()
    ):
        each.choose("host")
        each.wait(500)
    other_friend.choose(tile_of(other_friend, other_host))
    host.wait(300)
    key = bytes(host.table.key)
    host.choose("go")
    host.wait(2500)
    assert host.table.key == key


@pytest.mark.parametrize("who", [0, 1], ids=["the first", "the second"])
def test_a_lone_host_is_not_moved_to_a_table_that_was_laid_at_another_time(stage, who):
    hosts = in_the_lobby(stage, 2)
    for host in hosts:
        host.choose("host")
        host.wait(1000)
    hosts[who].choose("go")
    hosts[who].wait(2500)
    assert hosts[0].table.key != hosts[1].table.key


def test_a_late_child_sees_the_game_and_is_seated_for_the_next_round(stage):
    *early, late = stage.together([RADIO_BOARD] * 3, link="espnow")
    gather(early, mirror=HELPED, target=1)
    look = early[0].look()["look"]
    deal(early)
    late.go_home(mirror=HELPED, target=1)
    late.open_lobby()
    assert late.look()["looks"] == {late.look()["chosen"]: look}
    late.press("a")
    late.wait(300)
    assert (late.look()["waiting"], late.look()["animals"]) == (True, [0, 1])
    late.choose("target")
    early[0].take()
    late.wait(3000)
    press_together(early, "a")
    late.wait_for_card()
    table = early[1].table
    assert (table.seats, table.animal[2], table.mirror[2], table.target[2]) == ([0, 1, 2], 2, HELPED, 2)
    late.take()
    late.wait(300)
    assert [player.look()["scores"] for player in (*early, late)] == [[0, 0, 1]] * 3


def test_b_takes_a_late_child_out_of_the_queue(stage):
    *early, late = stage.together([RADIO_BOARD] * 3, link="espnow")
    gather(early)
    deal(early)
    late.go_home()
    late.open_lobby()
    late.join()
    late.press("b")
    late.wait(300)
    assert (late.look()["chosen"], late.app.node.lobby.joining) == ("host", None)


def test_when_two_of_three_switch_off_the_last_plays_on_after_two_minutes(stage):
    last, *friends = players = stage.together([RADIO_BOARD] * 3, link="espnow")
    gather(players, mirror=HELPED, bots=1)
    deal(players)
    for friend in friends:
        friend.handheld.power_off()
        last.wait(1000)
    last.wait(5000)
    assert last.look()["cover"] == "search"
    last.wait(120_000)
    last.press("x")
    last.take()
    assert (last.app.node.status, last.table.seats, last.score) == (FINE, [0, 1], 1), "with the robot"


@pytest.mark.parametrize("screen", ["play", "result"])
def test_when_a_cable_has_been_out_for_two_minutes_a_plays_on_and_not_before(stage, screen):
    friend, child = players = stage.together([stage.board] * 2, link="uart")
    gather(players, mirror=HELPED, target=1)
    deal(players)
    if screen == "result":
        child.take()
    child.wait_for(lambda: child.screen == screen)
    friend.handheld.power_off()
    for wait_ms, seats in ((110_000, [0, 1]), (11_000, [1])):
        child.wait(wait_ms)
        child.press("x", "a")
        assert child.table.seats == seats
    child.wait_for_card()
    assert child.phase == PLAYING


def test_after_a_split_in_which_both_won_the_screens_crown_one_animal(stage):
    players = stage.together([RADIO_BOARD] * 2, link="espnow")
    gather(players, mirror=HELPED, target=1)
    deal(players)
    players[1].handheld.plug(False)
    players[0].wait(3500)
    for player in players:
        player.take()
        player.wait_for(lambda player=player: player.screen == "result")
    assert [player.look()["winner"] for player in players] == [0, 1]
    players[1].handheld.plug(True)
    players[0].wait(1000)
    assert [player.look()["winner"] for player in players] == [players[0].table.winner] * 2
    assert sorted(player.look()["won"] for player in players) == [False, True]


def test_a_winner_who_leaves_keeps_the_crown(stage):
    winner, other = players = stage.together([RADIO_BOARD] * 2, link="espnow")
    gather(players, mirror=HELPED, target=1)
    deal(players)
    winner.take()
    winner.wait_for(lambda: winner.screen == other.screen == "result")
    winner.press("b")
    other.wait(2000)
    assert (other.table.seats, other.look()["winner"], other.look()["won"]) == ([1], 0, False)


@pytest.mark.parametrize("log_fits", [True, False])
def test_a_full_flash_is_shown_and_logged_once_and_the_album_is_saved_when_there_is_room(stage, log_fits):
    child = stage.alone()
    fill_the_flash(child.handheld, but_for="crash.log" if log_fits else None)
    child.play_solo(mirror=HELPED)
    items = [child.take()]
    child.wait(6000)
    child.use_table_page("leave")
    child.wait(6000)
    assert {"no-room/22", "text/en/no-room"} <= stage.asked
    assert child.handheld.console.count("the flash is full") == 1
    assert child.saves().get(f"{SAVES_FOLDER}/crash.log", b"").count(b"the flash is full") == log_fits
    empty_the_flash(child.handheld)
    child.choose("settings", "volume")
    child.wait(6000)
    assert not child.app.saves.failed
    child.cut_power()
    assert child.app.saves.album() == items


def test_a_save_that_finds_the_heap_full_is_tried_again(stage, monkeypatch):
    def no_room():
        raise MemoryError

    child = stage.alone()
    child.play_solo(mirror=HELPED)
    with monkeypatch.context() as patch:
        patch.setattr(child.app.saves, "write", no_room)
        items = [child.take()]
        child.wait(6000)
    child.wait(6000)
    child.cut_power()
    assert child.app.saves.album() == items


def give_one_flash_id(handheld, more=b""):
    handheld.power_off()
    path = "halfseek/hw/link.py"
    handheld.write_file(path, handheld.files()[path] + b"\nunique_id = lambda: b'the same'\n" + more)
    handheld.write_file(SENDER_ID, None)
    handheld.power_on()


@pytest.mark.parametrize("link", ["uart", "espnow"])
def test_two_boards_with_one_flash_id_play_together_and_keep_their_seats_across_a_restart(stage, link):
    players = stage.together([RADIO_BOARD] * 2, link=link)
    for player in players:
        give_one_flash_id(player.handheld)
    gather(players)
    deal(players)
    players[1].cut_power()
    players[1].wait_for_card()
    assert players[1].look()["seat"] == 1


def test_a_sender_id_that_is_damaged_or_another_boards_is_drawn_again(stage):
    one, other = stage.together([RADIO_BOARD] * 2)
    stored = one.saves()[SENDER_ID]
    for content in (stored, stored[:-1], b""):
        other.cut_power({SENDER_ID: content})
        assert other.app.node.network.device == other.saves()[SENDER_ID][1:5] != stored[1:5]


def test_a_version_1_sender_id_is_still_used(stage):
    child = stage.alone()
    give_one_flash_id(child.handheld)
    child.cut_power({SENDER_ID: bytes.fromhex("016d696e651a7ffba1")})
    assert child.app.node.network.device == b"mine"


def test_with_no_room_for_a_sender_id_the_flash_id_serves_across_restarts(stage):
    child = stage.alone()
    give_one_flash_id(child.handheld, b"storage.write = lambda name, data: False\n")
    child.wait(100)
    device = child.app.node.network.device
    child.cut_power()
    assert child.app.node.network.device == device

"""Finding one another, through the real screens."""

import pytest

from halfseek.game.table import DEALING, IDLE, LOBBY, TEAMS
from tests.support.hands import deal, gather
from tests.support.stage import RADIO_BOARD, give_another_deck, give_another_protocol


def game_of(player):
    return bytes(player.table.key)


def people(player):
    return [seat for seat in player.table.seats if not player.table.bot[seat]]


def press_only_a(players, gaps_in_ticks):
    for tick in range(40 * 60):
        if all(player.phase >= DEALING for player in players):
            break
        for player, gap in zip(players, gaps_in_ticks, strict=True):
            (player.handheld.hold if tick % gap >= gap - 3 else player.handheld.release)("a")
        players[0].simulator.run_ticks(1)


@pytest.mark.parametrize(
    ("link", "gaps_in_ticks"),
    [
        ("uart", (30, 30, 30)),
        ("uart", (10, 25, 60)),
        ("espnow", (40, 13)),
        ("espnow", (8, 8, 8)),
    ],
    ids=str,
)
def test_children_who_only_press_a_from_the_first_power_on_end_up_in_one_game(stage, link, gaps_in_ticks):
    players = stage.together([RADIO_BOARD] * len(gaps_in_ticks), link=link)
    press_only_a(players, gaps_in_ticks)
    assert all(player.phase >= DEALING for player in players)
    assert len(set(map(game_of, players))) == 1
    assert people(players[0]) == players[0].table.seats == list(range(len(players)))


def test_a_child_whose_friend_never_comes_gets_a_robot(stage):
    child, _ = stage.together([stage.board] * 2, link="uart")
    press_only_a([child], [20])
    assert child.phase >= DEALING
    assert [child.table.bot[seat] for seat in child.table.seats] == [0, 1]


def test_b_takes_back_the_last_call(stage):
    host, guest = players = stage.together([stage.board] * 2, link="uart")
    gather(players)
    host.choose("go")
    host.press("b")
    host.simulator.wait(3000)
    assert host.phase == guest.phase == LOBBY


def test_everyones_choices_reach_the_game(stage):
    host, guest = players = stage.together([stage.board] * 2, link="uart")
    gather(players)
    host.choose("game", "variant", "variant", "bots", "bots", "speed", "back")
    guest.wait_for(lambda: "team" in guest.tiles())
    guest.point_at("animal")
    guest.press("x")  # past the host's fox, to the last animal
    guest.choose("mirror", "target", "target", "target", "team")
    deal(players)
    table, seat = host.table, guest.app.node.seat
    assert (table.animal[seat], table.mirror[seat], table.handicap[seat], table.side[seat]) == (5, 1, 3, 0)
    assert (table.variant, list(table.bot[:4])) == (TEAMS, [0, 0, 2, 2])


def test_classic_is_one_switch_for_the_whole_table(stage):
    host, guest = players = stage.together([stage.board] * 2, link="uart")
    gather(players, mirror=2, target=1)
    host.choose("game", "classic", "back")
    deal(players)
    assert (guest.table.rules, max(guest.table.mirror), list(guest.table.target[:2])) == (
        0,
        0,
        [10, 10],
    )


def test_a_guest_whose_host_walks_off_can_lay_a_table(stage):
    host, guest = players = stage.together([stage.board] * 2, link="uart")
    gather(players)
    host.press("b")
    guest.wait_for(lambda: guest.look()["chosen"] == "host", 4000)
    guest.press("a")
    assert (guest.phase, people(guest)) == (LOBBY, [0])


def test_two_groups_in_one_room_keep_to_their_own_games(stage):
    fox, fox_friend, hare, hare_friend = everyone = stage.together([RADIO_BOARD] * 4, link="espnow")
    gather([fox, fox_friend], mirror=2)
    gather([hare], mirror=2)
    hare_friend.go_home()
    hare_friend.open_lobby()
    hare_friend.join(list(hare_friend.look()["looks"].values()).index(hare.look()["look"]))
    deal([fox, fox_friend])
    deal([hare, hare_friend])
    fox_friend.take()
    fox.simulator.wait(500)
    assert game_of(fox) == game_of(fox_friend) != game_of(hare) == game_of(hare_friend)
    assert [list(player.table.score[:2]) for player in everyone] == [[0, 1], [0, 1], [0, 0], [0, 0]]


@pytest.mark.parametrize(
    ("link", "reason"), [("uart", "other-deck"), ("uart", "other-version"), ("espnow", "full")]
)
def test_a_refusal_says_why_and_a_leads_on_to_a_table_of_ones_own(stage, link, reason):
    guest, *others = stage.together([RADIO_BOARD] * (7 if reason == "full" else 2), link=link)
    if spoil := {"other-deck": give_another_deck, "other-version": give_another_protocol}.get(reason):
        spoil(others[0].handheld)
    gather(others)
    guest.go_home()
    guest.open_lobby()
    guest.press("a")
    assert (guest.phase, guest.tiles()) == (IDLE, ["back"])
    shown = {name for name in ("other-deck", "other-version", "full") if f"{name}/96" in stage.asked}
    assert shown == {reason}
    guest.press("a", "a")
    assert (guest.phase, people(guest)) == (LOBBY, [0])
    assert len(people(others[0])) == len(others)

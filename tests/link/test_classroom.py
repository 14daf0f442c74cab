"""Several groups in one room, and children who come and go (with no screens)."""

import pytest

from halfseek.game.table import (
    DEALING,
    FAIR_DEAL,
    FINISHED,
    HANDICAP,
    HELPED,
    JOIN,
    LOBBY,
    NONE,
    OWN_CARD,
    PLAYING,
    SHARED_CARD,
    TEAMS,
)
from halfseek.link import frames, lobby
from halfseek.link.lobby import Lobby
from halfseek.link.node import BROKEN_RING, FINE, FOLLOWING, GUEST, NO_GAME, SEARCHING
from host_tools.trials import figures, players
from host_tools.trials.figures import linked_game
from host_tools.trials.invariants import check_table
from host_tools.trials.world import Deck, World
from tests.game.games import make_deck
from tests.link.games import DECK, agree, nodes_of, take
from tests.link.rig import Rig, altered, dealt, following, leading


@pytest.mark.parametrize("seed", range(3))
def test_twelve_tables_laid_at_once_with_the_smallest_deck_each_get_a_look_of_their_own(seed):
    world = World(seed).radio(13, Deck(1, make_deck(24, 12)))
    looking, *hosts = map(Lobby, nodes_of(world))
    for host in hosts:
        host.host(OWN_CARD, 0)
    assert len({host.table.look for host in hosts}) < 12, "this seed has no clash to settle"
    world.run(1000)
    looks = sorted({host.table.look for host in hosts})
    assert (len(looks), sorted(offer.game.look for offer in looking.offers)) == (12, looks)


def test_a_new_table_avoids_the_looks_in_the_room_and_keeps_its_own_once_a_friend_sits():
    rig, other = Rig(0), dealt().table
    hosting = Lobby(rig.node)
    for look in range(16):
        rig.hear_table(other, key=(2, look), animal=(0, 1), flags=(0, 0))
    for _ in range(20):
        hosting.host(OWN_CARD, 0)
        assert rig.node.table.look >= 16
    rig.hear_player(NONE, (JOIN, 0, 0, 0, 0), sender=1)
    key = bytes(rig.node.table.key)
    rig.hear_table(other, key=(2, rig.node.table.look))
    assert rig.node.table.key == key


def finish_the_round(world, seats):
    take(world, 0, 4)
    assert world.handhelds[0].node.table.phase == FINISHED
    for seat in seats:
        world.handhelds[seat].act().ready()


def with_latecomers(medium, variant, early, late, bots=0):
    world = figures.connect(medium, DECK, 1, early + late)
    hosting = players.gather(world.handhelds[:early], variant, FAIR_DEAL | HANDICAP, target=4)
    for _ in range(bots):
        hosting.add_bot(1)
    players.start(world.handhelds[:early], hosting)
    waiting = [Lobby(node) for node in nodes_of(world)[early:]]
    world.run(2000)
    for each in waiting:
        each.wish(0, 3, HELPED)
        assert each.join(each.offers[0]) == lobby.OPEN
    world.run(500)
    return world, waiting


@pytest.mark.parametrize("medium", ["ring", "mixed"])
@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD, TEAMS])
def test_latecomers_watch_the_round_and_are_dealt_into_the_next(medium, variant):
    world, waiting = with_latecomers(medium, variant, 3, 2)
    nodes = nodes_of(world)
    take(world, 1)
    assert [(each.node.state, each.awaited.score[1]) for each in waiting] == [(NO_GAME, 1)] * 2
    finish_the_round(world, range(3))
    world.run(2500)
    table = nodes[0].table
    assert (agree(nodes), table.phase, sorted(node.seat for node in nodes)) == (True, PLAYING, [*range(5)])
    assert (list(table.handicap[3:5]), list(table.mirror[3:5])) == ([3, 3], [HELPED] * 2)
    assert (len(set(table.animal[:5])), [each.joining for each in waiting]) == (5, [None, None])
    check_table(table)
    take(world, 4)


def test_a_latecomer_takes_a_bots_seat_and_the_seventh_person_is_told_that_it_is_full():
    world, waiting = with_latecomers("radio", OWN_CARD, 5, 2, bots=1)
    finish_the_round(world, range(5))
    world.run(2500)
    assert sorted((each.node.state, each.refusal) for each in waiting) == [
        (NO_GAME, lobby.FULL),
        (FOLLOWING, lobby.OPEN),
    ]


def test_a_latecomer_who_has_given_up_is_not_dealt_in():
    world, [waiting] = with_latecomers("radio", OWN_CARD, 2, 1)
    waiting.stop_asking()
    finish_the_round(world, range(2))
    world.run(2500)
    assert (nodes_of(world)[0].table.seats, waiting.node.state) == ([0, 1], NO_GAME)


def test_a_latecomer_is_seated_by_whoever_referees_by_then():
    world, [waiting] = with_latecomers("radio", OWN_CARD, 3, 1)
    take(world, 0, 4)
    world.handhelds[0].switch_off()
    world.run(4000)
    for seat in (1, 2):
        world.handhelds[seat].act().ready()
    world.run(2500)
    assert waiting.node.state == FOLLOWING


@pytest.mark.parametrize(("phase", "beats", "seats"), [(DEALING, 4, 4), (DEALING, 3, 3), (PLAYING, 99, 3)])
def test_nobody_is_dealt_in_once_the_cards_are_about_to_turn(phase, beats, seats):
    rig = leading(dealt())
    rig.node.table.phase, rig.node.table.countdown = phase, beats
    rig.hear_player(NONE, (JOIN, 0, 0, 0, 0), sender=7)
    assert len(rig.node.table.seats) == seats


def test_a_referee_that_deals_without_the_latecomer_is_taken_for_an_older_version():
    rig, table = Rig(5), dealt().table
    waiting = Lobby(rig.node)
    rig.hear_table(table)
    waiting.join(waiting.offers[0])
    for values in ({}, {"phase": FINISHED}, {"phase": DEALING, "round": 2}):
        rig.hear_table(table, **values)
    assert waiting.joining
    rig.hear_table(table, round=2)
    assert (waiting.joining, waiting.refusal) == (None, lobby.OTHER_PROTOCOL)


def test_a_latecomer_is_shown_no_table_that_is_out_of_range():
    rig, table = Rig(5), dealt().table
    waiting = Lobby(rig.node)
    rig.hear_table(table)
    waiting.join(waiting.offers[0])
    rig.hear_table(table, side=(1, 9))
    assert waiting.awaited.seats == []


def test_a_table_goes_from_the_list_as_soon_as_its_host_lays_another():
    rig, table = Rig(5), altered(dealt().table, phase=LOBBY)
    looking = Lobby(rig.node)
    rig.hear_table(table, key=(0, 1))
    rig.hear_table(table, key=(0, 2))
    rig.wait(100)
    assert [offer.key[0] for offer in looking.offers] == [2]


@pytest.mark.parametrize("last", [0, 2])
def test_by_radio_the_last_one_plays_on_after_two_minutes(last):
    world = linked_game("radio", DECK, 1, 3)
    node = world.handhelds[last].node
    take(world, last)
    for handheld in world.handhelds:
        if handheld.number != last:
            handheld.switch_off()
    world.run(119_000)
    assert (node.status, node.play_on()) == (SEARCHING, False)
    world.run(2000)
    take(world, last)
    key = bytes(node.table.key)
    world.run(130_000)
    assert (node.status, node.table.seats, node.table.score[last], node.table.key) == (FINE, [last], 2, key)


@pytest.mark.parametrize("count", [2, 3])
def test_whoever_has_played_on_alone_never_takes_the_others_game_away(count):
    world = linked_game("radio", DECK, 1, count)
    world.faults.blocked = {pair for other in range(1, count) for pair in ((0, other), (other, 0))}
    world.run(125_000)
    take(world, 0, 5)
    take(world, 1)
    world.faults.blocked = set()
    world.run(2000)
    assert [node.table.seats for node in nodes_of(world)] == [[0]] + [[*range(1, count)]] * (count - 1)


@pytest.mark.parametrize("last", [0, 1])
def test_on_a_ring_that_stays_broken_for_two_minutes_a_player_may_choose_to_play_on(last):
    world = linked_game("ring", DECK, 1, 2)
    node = world.handhelds[last].node
    world.faults.blocked = {(last, 1 - last)}
    world.run(125_000)
    assert (node.status, node.play_on()) == (BROKEN_RING, True)
    world.run(500)
    take(world, last)
    assert node.table.seats == [last]


@pytest.mark.parametrize(("wished", "given"), [(5, 5), (1, 3)], ids=["a free animal", "a taken one"])
def test_a_latecomers_choices_come_with_the_asking_and_the_cards_are_dealt_again(wished, given):
    rig = leading(dealt())
    table = rig.node.table
    table.phase, table.countdown = DEALING, 9
    rig.hear_player(NONE, (JOIN, wished, 0, 3, HELPED), sender=7)
    assert (table.round, table.animal[3], table.handicap[3], table.mirror[3]) == (2, given, 3, HELPED)


def test_a_latecomer_is_silent_until_the_deal_and_after_a_refusal():
    rig, table = Rig(7), dealt(6, bots=[0] * 5 + [1]).table
    waiting = Lobby(rig.node)
    rig.hear_table(table)
    waiting.join(waiting.offers[0])
    rig.hear_table(table)
    rig.hear_table(table, phase=DEALING, bot=(5, 0))
    assert (rig.count_sent(frames.PLAYER), waiting.refusal) == (0, lobby.FULL)


def test_a_full_table_is_not_open():
    rig = Rig(7)
    looking = Lobby(rig.node)
    rig.hear_table(dealt(6).table, phase=LOBBY)
    assert not lobby.is_open(looking.offers[0].game)


def test_closing_the_lobby_keeps_a_game_that_has_started():
    rig = following(dealt())
    Lobby(rig.node).close()
    assert rig.node.state == FOLLOWING


def test_a_guest_never_picks_a_look_and_a_lobby_is_never_played_on():
    rig, table = Rig(0, wired=True), altered(dealt(1).table, phase=LOBBY)
    Lobby(rig.node)
    rig.hear_table(table)
    rig.hear_table(table, key=(0, 0), flags=(0, 0))
    assert (rig.node.state, rig.node.play_on()) == (GUEST, False)


def test_playing_on_also_ends_the_wait_for_a_friend_who_is_marked_away():
    rig = leading(dealt(2))
    key = bytes(rig.node.table.key)
    rig.wait(121_000)
    assert (rig.node.table.seats, rig.node.table.key != key) == ([0], True)

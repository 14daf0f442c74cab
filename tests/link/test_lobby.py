import pytest

from halfseek.game.table import (
    CHOOSE,
    CLAIM,
    DEALING,
    DONE,
    FAIR_DEAL,
    IDLE,
    JOIN,
    LOBBY,
    NONE,
    OWN_CARD,
    PASS_AND_PLAY,
    REFUSED,
    TAKE,
    TEAMS,
)
from halfseek.link import frames, lobby, network
from halfseek.link.cable import Cable
from halfseek.link.lobby import Lobby
from halfseek.link.node import BROKEN_RING, FINE, GUEST, NO_GAME, SEARCHING, Node
from host_tools.trials import figures, players
from host_tools.trials.world import Deck, World
from tests.link.games import DECK, Wire, agree, nodes_of, sealed
from tests.link.rig import Rig, altered, dealt, device


def room(count, medium="radio"):
    world = figures.connect(medium, DECK, 1, count)
    return world, nodes_of(world)


def phases(nodes):
    return [node.table.phase for node in nodes]


def test_a_handheld_finds_out_what_its_uart_leads_to():
    worlds = [World(1).ring(2, DECK), World(1).radio(1, DECK, bridged=[0]), World(1).ring(2, DECK)]
    worlds[2].faults.loss = 1
    for world in worlds:
        world.run(1000)
    found = [(nodes_of(world)[0].network.cable, nodes_of(world)[0].company) for world in worlds]
    assert found == [(network.RING, True), (network.BRIDGE, False), (network.NOTHING, False)]
    assert [nodes_of(world)[0].status for world in worlds] == [FINE, SEARCHING, SEARCHING]


def test_a_ring_that_was_never_closed_shows_as_broken():
    world, nodes = room(3, "ring")
    world.faults.blocked = {(2, 0)}
    world.run(1000)
    assert [node.status for node in nodes] == [SEARCHING, BROKEN_RING, BROKEN_RING]


@pytest.mark.parametrize("medium", figures.MEDIA)
def test_a_lobby_shows_its_hosts_animal_and_is_joined_by_a_press(medium):
    world, (host, guest) = room(2, medium)
    hosting, looking = Lobby(host), Lobby(guest)
    hosting.host(TEAMS, FAIR_DEAL)
    hosting.choose(4, 0, 10, 0)
    world.run(300)
    [offer] = looking.offers
    assert (offer.game, guest.linked) == ((lobby.OPEN, host.table.look, 4, FAIR_DEAL, False), False)
    assert looking.join(offer) == lobby.OPEN
    world.run(300)
    assert (guest.seat, guest.table.phase, looking.joining) == (1, LOBBY, None)
    assert agree([host, guest])


def test_each_player_takes_an_animal_a_team_and_a_handicap():
    world, (host, guest) = room(2)
    hosting = players.gather(world.handhelds, TEAMS, 0)
    bot = hosting.add_bot(2)
    guest.lobby.choose(host.table.animal[0], 0, 3, 2)
    world.run(300)
    assert guest.outcome == REFUSED
    wanted = host.table.animal[bot]
    guest.lobby.choose(wanted, 0, 3, 2)
    world.run(300)
    table = host.table
    assert (guest.outcome, table.animal[1], table.side[1], table.handicap[1]) == (DONE, wanted, 0, 3)
    assert (table.mirror[1], len(set(table.animal[:3]))) == (2, 3)


def test_only_the_host_sets_the_game_and_teams_need_three():
    world, (host, guest) = room(2)
    hosting = players.gather(world.handhelds, OWN_CARD, 0)
    guest.lobby.set_game(2, FAIR_DEAL)
    assert (guest.lobby.add_bot(1), guest.lobby.start(), guest.table.rules) == (NONE, False, 0)
    hosting.set_game(TEAMS, 0)
    hosting.remove_bot(hosting.add_bot(1))
    assert not hosting.start()
    hosting.add_bot(1)
    assert hosting.start()
    world.run(200)
    assert (phases([host, guest]), guest.table.variant) == ([DEALING] * 2, TEAMS)


@pytest.mark.parametrize("medium", ["ring", "radio"])
def test_two_groups_in_one_room_keep_to_their_own_games(medium):
    world, nodes = room(5, medium)
    for group in (world.handhelds[0::2], world.handhelds[1::2]):
        players.start(group, players.gather(group, OWN_CARD, FAIR_DEAL))
    world.run(2000)
    figures.claim_a_find(world.handhelds[3])
    world.run(3000)
    assert agree(nodes[0::2]) and agree(nodes[1::2])
    assert [(len(node.table.seats), node.table.score[1]) for node in nodes[:2]] == [(3, 0), (2, 1)]


@pytest.mark.parametrize("medium", ["ring", "radio"])
def test_of_two_who_ask_for_the_last_seat_the_seventh_player_learns_that_it_is_full(medium):
    world, nodes = room(7, medium)
    players.gather(world.handhelds[:5], OWN_CARD, 0)
    late = [Lobby(node) for node in nodes[5:]]
    world.run(300)
    assert [each.join(each.offers[0]) for each in late] == [lobby.OPEN] * 2
    world.run(500)
    assert sorted(phases(nodes[5:])) == [IDLE, LOBBY]
    assert [(each.joining, each.offers[0].game.refusal) for each in late] == [(None, lobby.FULL)] * 2
    assert sorted(each.refusal for each in late) == [lobby.OPEN, lobby.FULL]


def test_a_bot_gives_its_seat_to_a_person():
    world, (host, guest) = room(2)
    hosting, looking = Lobby(host), Lobby(guest)
    hosting.host(OWN_CARD, 0)
    assert [hosting.add_bot(1) for _ in range(6)] == [1, 2, 3, 4, 5, NONE]
    world.run(300)
    looking.join(looking.offers[0])
    world.run(300)
    assert (guest.seat, list(host.table.bot)) == (5, [0, 1, 1, 1, 1, 0])


def test_another_deck_is_refused_by_name():
    world = World(1).radio(2, DECK).radio(1, Deck(99, DECK.index))
    hosting, same, other = map(Lobby, nodes_of(world))
    hosting.host(OWN_CARD, 0)
    hosting.start()
    world.run(300)
    assert [each.join(each.offers[0]) for each in (same, other)] == [lobby.OPEN, lobby.OTHER_DECK]


def test_another_protocol_is_refused_by_name_and_still_forwarded():
    wire = Wire()
    node = Node(b"mine", 0, 1, DECK.index, 0, [Cable(wire)])
    looking = Lobby(node)
    wire.coming += sealed(b"HS\x40\x02\x01\x00them".ljust(64, b"\xff"))
    node.poll(0)
    assert looking.join(looking.offers[0]) == lobby.OTHER_PROTOCOL
    assert (len(wire.written[0]), wire.written[0][frames.HOPS]) == (64, 1)


@pytest.mark.parametrize("medium", ["ring", "radio"])
def test_a_guest_may_back_out_and_come_again_and_the_lobby_ends_with_its_host(medium):
    world, nodes = room(3, medium)
    hosting = players.gather(world.handhelds, OWN_CARD, 0)
    nodes[1].lobby.close()
    world.run(500)
    assert nodes[2].table.seats == [0, 2]
    again = Lobby(nodes[1])
    world.run(200)
    again.join(again.offers[0])
    world.run(500)
    assert nodes[2].table.seats == [0, 1, 2]
    hosting.close()
    world.run(1700)
    assert (phases(nodes), again.offers) == ([IDLE] * 3, [])


def test_a_guest_who_is_switched_off_loses_the_seat():
    world, nodes = room(3)
    players.gather(world.handhelds, OWN_CARD, 0)
    world.handhelds[1].switch_off()
    world.run(2500)
    assert nodes[2].table.seats == [0, 2]


def test_pass_and_play_takes_turns_across_the_link():
    world, nodes = room(2)
    players.start(world.handhelds, players.gather(world.handhelds, OWN_CARD, FAIR_DEAL | PASS_AND_PLAY))
    world.run(2000)
    for seat, outcome in ((1, REFUSED), (0, TAKE), (1, TAKE)):
        figures.claim_a_find(world.handhelds[seat])
        world.run(300)
        assert nodes[seat].outcome == outcome
    world.run(5000)
    assert nodes[1].table.turn == 0
    assert 14_600 < nodes[1].left_ms() < 15_000


def test_backing_out_while_joining_does_not_lead_into_the_game():
    world, (host, guest) = room(2)
    hosting, looking = Lobby(host), Lobby(guest)
    hosting.host(OWN_CARD, 0)
    world.run(300)
    looking.join(looking.offers[0])
    world.run_until(lambda: len(host.table.seats) == 2, 300, step_ms=0.1)
    looking.close()
    hosting.start()
    world.run(1000)
    assert (guest.table.phase, host.table.seats) == (IDLE, [0])


def test_in_a_crowded_room_started_games_hide_neither_an_open_one_nor_the_one_that_we_wait_for():
    rig, table = Rig(5), dealt().table
    looking = Lobby(rig.node)
    for game in range(17):
        rig.hear_table(table, sender=20 + game, key=(0, game))
    looking.join(looking.offers[-1])
    rig.hear_table(table, key=(0, 99), phase=LOBBY)
    assert [offer.key[0] for offer in looking.offers] == [*range(14), 15, 99]


@pytest.mark.parametrize(("medium", "loss"), [("ring", 0.1), ("mixed", 0.3)])
def test_six_gather_despite_loss(medium, loss):
    world, nodes = room(6, medium)
    world.faults.loss = loss
    players.start(world.handhelds, players.gather(world.handhelds, TEAMS, 0, target=5))
    assert (sorted(node.seat for node in nodes), world.now_ms < 10_000) == (list(range(6)), True)


def hosted():
    rig = Rig(0)
    hosting = Lobby(rig.node)
    hosting.host(OWN_CARD, 0)
    return rig, hosting


JOINING = (JOIN, 0, 0, 0, 0)


def test_a_host_admits_only_those_who_ask_for_its_lobby_and_each_once():
    rig, hosting = hosted()
    hosting.add_bot(1)
    rig.hear_player(NONE, sender=2)
    rig.hear_player(NONE, JOINING, sender=3, game=b"xyz")
    rig.hear_player(NONE, JOINING, sender=4)
    rig.hear_player(NONE, JOINING, sender=4)
    table = rig.node.table
    assert (table.seats, table.bot[1], table.device(2)) == ([0, 1, 2], 1, device(4))


def test_a_person_is_never_turned_out_for_another_nor_removed_as_a_bot():
    rig, hosting = hosted()
    for sender in range(1, 7):
        rig.hear_player(NONE, JOINING, sender=sender)
    hosting.remove_bot(5)
    assert rig.node.table.seats_device(5, device(5))


def test_once_dealt_the_rules_judge_and_the_lobby_changes_nothing():
    rig, hosting = hosted()
    hosting.add_bot(1)
    rig.hear_player(NONE, JOINING, sender=2)
    hosting.start()
    hosting.remove_bot(1)
    rig.wait(3000)
    rig.node.pause()
    rig.wait(200)
    assert (rig.node.table.seats, rig.node.outcome) == ([0, 1, 2], DONE)


@pytest.mark.parametrize(
    "command",
    [
        (CLAIM, 3, 0, 10, 0),
        *[(CHOOSE, 3, *rest) for rest in ((2, 10, 0), (0, 0, 0), (0, 11, 0), (0, 10, 3))],
    ],
)
def test_a_lobby_refuses_other_commands_and_choices_out_of_range(command):
    rig, _ = hosted()
    rig.wait(200)
    assert rig.node.command(*command), "though nobody else is there"
    rig.wait(200)
    assert (rig.node.outcome, rig.node.table.animal[0]) == (REFUSED, 0)


@pytest.mark.parametrize("values", [{"referee": 6}, {"animal": (0, 6)}], ids=str)
def test_a_table_that_could_not_be_drawn_is_not_offered(values):
    rig = Rig(5)
    looking = Lobby(rig.node)
    rig.hear_table(dealt().table, **values)
    assert looking.offers == []


def test_only_the_table_asked_for_is_answered_and_only_a_new_offer_is_news():
    rig, table = Rig(5), altered(dealt().table, phase=LOBBY)
    looking = Lobby(rig.node)
    rig.hear_table(table)
    rig.hear_table(table, sender=8, key=(0, 0))
    looking.join(looking.offers[0])
    rig.hear_table(table, sender=8, key=(0, 0))
    assert rig.count_sent(frames.PLAYER) == 0
    rig.hear_table(table)
    changes = rig.node.table.changes
    rig.hear_table(table)
    assert (rig.count_sent(frames.PLAYER), rig.node.table.changes) == (2, changes)


def test_a_refused_offer_is_not_asked_for():
    rig = Rig(5)
    looking = Lobby(rig.node)
    rig.hear_table(dealt().table, key=(6, 0))
    assert (looking.join(looking.offers[0]), looking.joining) == (lobby.OTHER_DECK, None)
    looking.close()
    assert rig.node.lobby is None


@pytest.mark.parametrize(("asked_id", "state"), [(b"a", GUEST), (b"z", NO_GAME)])
def test_a_table_that_we_left_is_shunned_until_we_ask_for_it_again(asked_id, state):
    rig, table = Rig(), altered(dealt().table, phase=LOBBY)
    looking = Lobby(rig.node)
    rig.hear_table(table)
    rig.node.leave()
    rig.hear_table(table, key=(0, ord(asked_id)), flags=(1, 0))
    looking.join(looking.offers[-1])
    rig.hear_table(table)
    assert rig.node.state == state


def test_a_lobby_drops_its_silent_guests_even_if_all_fall_silent_together():
    rig, _ = hosted()
    for sender in (1, 2):
        rig.hear_player(NONE, JOINING, sender=sender)
    rig.wait(2200)
    assert rig.node.table.seats == [0]


def test_only_the_host_admits():
    rig = Rig()
    Lobby(rig.node)
    rig.hear_table(dealt().table, phase=LOBBY)
    rig.hear_player(NONE, JOINING, sender=4)
    assert rig.node.table.seats == [0, 1, 2]


def test_an_open_table_is_never_dropped_from_the_list_for_another():
    rig, table = Rig(5), altered(dealt().table, phase=LOBBY)
    looking = Lobby(rig.node)
    for game in range(20):
        rig.hear_table(table, sender=20 + game, key=(0, game))
    assert [offer.key[0] for offer in looking.offers] == list(range(16))

"""What children do to cables and switches, one thing at a time. The soak does them all at once."""

import pytest

from halfseek.game.table import (
    AWAY,
    DEALING,
    FINISHED,
    IDLE,
    LEAVE,
    MISTAKE,
    OWN_CARD,
    PAUSED,
    PLAYING,
    REPLACE,
    SHARED_CARD,
    TAKE,
    TOO_LATE,
    VOTED,
)
from halfseek.link import local
from halfseek.link.node import BROKEN_RING, FINE, SEARCHING
from host_tools.trials import figures, players, selfplay
from host_tools.trials.figures import claim_a_find, linked_game
from tests.link.games import DECK, agree, nodes_of, take


def statuses(world):
    return [node.status for node in nodes_of(world)]


@pytest.mark.parametrize("variant", [1, 2, 3])
@pytest.mark.parametrize(("link", "loss"), [("espnow", 0.3), ("uart", 0.1)])
def test_six_player_games_finish_in_agreement_despite_loss(variant, link, loss):
    *_, last, end = selfplay.play_linked(DECK, variant, 6, variant, 60, link, loss)
    scores = [len(won) for won in last["won"]]
    assert end["views"] == [{"market": last["market"], "scores": scores, "winner": scores.index(10)}] * 6


def test_everyone_sees_takes_mistakes_calls_and_pauses():
    world = linked_game("ring", DECK, 1, 4)
    nodes = nodes_of(world)
    take(world, 2)
    nodes[3].claim(nodes[3].table.card[3], 1, 5, nodes[3].table.market[0], nodes[3].now_ms)
    for act in (nodes[1].replace, nodes[2].pause, lambda: None):
        world.run(300)
        act()
    for node in nodes:
        assert [tuple(event[:2]) for event in node.table.events[-3:]] == [
            (TAKE, 2),
            (MISTAKE, 3),
            (REPLACE, 1),
        ]
        assert (node.table.phase, node.table.paused_by) == (PAUSED, 2)


def test_six_claims_at_once_each_get_an_outcome_and_everyone_sees_who_has_voted():
    world = linked_game("ring", DECK, 1, variant=SHARED_CARD)
    nodes = nodes_of(world)
    for handheld in world.handhelds:
        claim_a_find(handheld)
    assert not nodes[1].vote(), "one command at a time"
    world.run(250)
    assert sorted(node.outcome for node in nodes) == [TAKE] + [TOO_LATE] * 5
    nodes[4].vote()
    world.run(250)
    assert all(node.table.flags[4] & VOTED for node in nodes)


@pytest.mark.parametrize("count", [2, 3, 6])
def test_by_radio_when_any_handheld_is_switched_off_the_rest_play_on_within_4_s(count):
    assert max(figures.play_on_ms("mixed", DECK, seed, count) for seed in range(count)) < 4000


@pytest.mark.parametrize("cable", range(4))
def test_a_broken_ring_pauses_and_resumes_once_it_is_closed(cable):
    world = linked_game("ring", DECK, 1, 4)
    take(world, 3)
    world.faults.blocked = {(cable, (cable + 1) % 4)}
    world.run(2200)
    assert statuses(world) == [BROKEN_RING] * 4
    assert not any(node.replace() for node in nodes_of(world))
    world.run(200_000)
    world.faults.blocked = set()
    world.run(1500)
    take(world, 3)
    assert (statuses(world), agree(nodes_of(world))) == ([FINE] * 4, True)
    assert (nodes_of(world)[0].table.seats, nodes_of(world)[0].table.score[3]) == ([0, 1, 2, 3], 2)


@pytest.mark.parametrize(("count", "gone"), [(4, 0), (4, 1), (2, 0)])
def test_a_broken_ring_resumes_when_closed_without_the_device_that_left(count, gone):
    world = linked_game("ring", DECK, 1, count)
    world.handhelds[gone].switch_off()
    world.run(5000)
    assert set(statuses(world)) == {BROKEN_RING}
    world.close_ring([handheld for handheld in world.handhelds if handheld.on])
    world.run(2500)
    take(world, count - 1)
    assert all(node.table.flags[gone] & AWAY for node in nodes_of(world))


def test_a_handheld_that_is_idle_or_in_a_game_of_its_own_still_forwards():
    world = figures.connect("ring", DECK, 1, 4)
    pair = world.handhelds[0::2]
    local.start(world.handhelds[1].node, OWN_CARD, 0, [local.Player(0, 0, 0, 10, 0)])
    players.start(pair, players.gather(pair, OWN_CARD, 1))
    world.run(2000)
    take(world, 2)
    assert [node.table.phase for node in nodes_of(world)] == [PLAYING, PLAYING, PLAYING, IDLE]


@pytest.mark.parametrize("walker", [0, 2])
def test_a_handheld_alone_out_of_range_waits_and_the_others_takes_stand(walker):
    world = linked_game("radio", DECK, 1, 3)
    world.faults.blocked = {pair for other in range(3) for pair in ((walker, other), (other, walker))}
    world.run(4000)
    take(world, 1)
    assert statuses(world) == [SEARCHING if seat == walker else FINE for seat in range(3)]
    world.faults.blocked = set()
    world.run(1000)
    assert (agree(nodes_of(world)), nodes_of(world)[walker].table.score[1]) == (True, 1)


@pytest.mark.parametrize("both_finish", [False, True])
def test_after_a_split_a_finished_round_never_resumes_and_one_result_survives(both_finish):
    world = linked_game("radio", DECK, 1, 4)
    world.faults.blocked = {(one, other) for one in range(4) for other in range(4) if one // 2 != other // 2}
    world.run(4000)
    take(world, 3, 10)
    take(world, 0, 9)
    take(world, 1, 9 + both_finish)
    world.faults.blocked = set()
    world.run(1000)
    assert (agree(nodes_of(world)), nodes_of(world)[0].table.phase) == (True, FINISHED)


@pytest.mark.parametrize("medium", ["ring", "radio"])
@pytest.mark.parametrize("leaver", [0, 2])
def test_a_player_who_leaves_gives_the_cards_back_and_is_not_drawn_in_again(medium, leaver):
    world = linked_game(medium, DECK, 1, 3)
    take(world, leaver)
    world.handhelds[leaver].node.leave()
    world.run(2000)
    table = world.handhelds[1].node.table
    assert (tuple(table.events[-1][:2]), table.score[leaver], len(table.seats)) == ((LEAVE, leaver), 0, 2)
    assert world.handhelds[leaver].node.table.phase == IDLE


def test_two_minutes_away_is_leaving_for_good():
    world = linked_game("radio", DECK, 1, 3)
    take(world, 2)
    world.handhelds[2].switch_off()
    world.run(115_000)
    table = world.handhelds[1].node.table
    assert table.score[2] == 1
    world.run(10_000)
    assert (table.seats, table.score[2]) == ([0, 1], 0)


def test_after_a_win_one_press_each_starts_another_round():
    world = linked_game("ring", DECK, 1, 3)
    take(world, 1, 10)
    for node in nodes_of(world):
        assert node.table.phase == FINISHED
        node.ready()
        world.run(300)
    assert [(node.table.phase, node.table.round) for node in nodes_of(world)] == [(DEALING, 2)] * 3

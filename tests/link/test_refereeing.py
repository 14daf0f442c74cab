"""Which commands a referee carries out, in what order, and when."""

import pytest

from halfseek.game.table import (
    AWAY,
    CLAIM,
    CUT_EDGE,
    DEAD_END,
    LEAVE,
    NONE,
    PAUSE,
    PAUSED,
    PLAYING,
    SHARED_CARD,
    TAKE,
    TOO_LATE,
)
from halfseek.link import frames
from halfseek.link.node import FINE, SEARCHING
from tests.link.rig import dealt, following, leading

PAUSING = (PAUSE, 0, 1, 0, 0)


def a_claim(table):
    card = table.card[1]
    item = table.finds(card)[0]
    return CLAIM, card, table.halves(card).index(item), CUT_EDGE, item


def test_a_command_is_held_for_80_ms_after_its_press():
    rig = leading(dealt())
    rig.hear_player(1, PAUSING)
    rig.wait(70)
    assert (rig.node.table.phase, rig.node.busy) == (PLAYING, True)
    rig.wait(20)
    assert (rig.node.table.phase, rig.node.busy) == (PAUSED, False)


@pytest.mark.parametrize(
    "values",
    [{"round": 0}, {"round": 2}, {"game": b"xyz"}, {"sender": 2}, {"sequence": 0}, {"command": ()}],
    ids=str,
)
def test_a_command_from_another_round_game_or_sender_or_one_already_done_is_ignored(values):
    rig = leading(dealt())
    rig.hear_player(1, **{"command": PAUSING, **values})
    rig.wait(200)
    assert (rig.node.table.phase, rig.node.table.sequence(1)) == (PLAYING, 0)


def test_a_command_that_is_repeated_while_it_waits_happens_once():
    rig = leading(dealt())
    moves, claim = rig.node.table.moves, a_claim(rig.node.table)
    rig.hear_player(1, claim)
    rig.hear_player(1, claim)
    rig.wait(200)
    assert (rig.node.table.moves, rig.node.table.outcome[1]) == (moves + 1, TAKE)


@pytest.mark.parametrize(("later_ms", "outcomes"), [(5, [TAKE, TOO_LATE]), (-5, [TOO_LATE, TAKE])])
def test_the_earlier_press_wins_whichever_arrives_first(later_ms, outcomes):
    rig = leading(dealt(variant=SHARED_CARD))
    claim = a_claim(rig.node.table)
    rig.hear_player(1, claim, pressed=rig.clock - 10)
    rig.hear_player(2, claim, pressed=rig.clock - 10 + later_ms)
    rig.wait(200)
    assert list(rig.node.table.outcome[1:3]) == outcomes


def test_each_change_is_sent_before_the_next_is_made_and_at_least_8_ms_after_the_last():
    rig = leading(dealt(variant=SHARED_CARD))
    moves, claim = rig.node.table.moves, a_claim(rig.node.table)
    for seat in (1, 2):
        rig.hear_player(seat, claim, pressed=rig.clock - 500)
    for _ in range(30):
        rig.node.poll(rig.node.now_ms + 1)
    assert [frames.word(frame, frames.STAMP) - rig.clock for frame in rig.sent] == [-22, -14]
    assert rig.node.table.moves == moves + 2


def test_a_new_referee_judges_nothing_for_four_beats():
    rig = leading(dealt(), settle_ms=0)
    rig.hear_player(1, PAUSING)
    rig.wait(390)
    assert rig.node.table.phase == PLAYING
    rig.wait(30)
    assert rig.node.table.phase == PAUSED


def test_a_referee_that_hears_nobody_judges_nothing_and_lets_no_time_pass():
    rig = leading(dealt())
    rig.wait(1850)
    rig.node.pause()
    rig.node.table.hold[1] = 5
    rig.wait(1000)
    assert (rig.node.status, rig.node.table.phase, rig.node.table.hold[1]) == (SEARCHING, PLAYING, 5)


def test_a_seat_that_is_heard_again_is_no_longer_away():
    rig = leading(dealt())
    rig.wait(2200, alive=[1])
    assert rig.node.table.flags[2] & AWAY
    rig.hear_player(2)
    assert not rig.node.table.flags[2] & AWAY


def test_bots_and_people_who_are_away_are_not_missed():
    rig = leading(dealt(4, bots=[0, 0, 0, 1]))
    rig.wait(2200, alive=[1])
    rig.wait(3000)
    assert (rig.node.status, [bool(flags & AWAY) for flags in rig.node.table.flags[1:4]]) == (
        FINE,
        [True, True, False],
    )


def test_the_last_person_needs_no_ring():
    game = dealt(2)
    game.send(0, LEAVE)
    rig = following(game, wired=True)
    rig.wait(3000)
    assert rig.node.status == FINE


def test_one_friends_silence_by_air_never_stops_play():
    rig = following(dealt(2))
    rig.wait(2100)
    assert rig.node.status == FINE


def test_a_command_from_a_seat_that_has_since_emptied_is_dropped():
    rig = leading(dealt())
    rig.hear_player(1, PAUSING)
    rig.node.referee.rules.apply(1, LEAVE, 0, 0, 0, 0)
    rig.wait(200)
    assert rig.node.table.phase == PLAYING


def test_a_bots_command_leaves_its_wait_alone():
    rig = leading(dealt(bots=[0, 0, 1]))
    table = rig.node.table
    table.set_sequence(2, 500)
    rig.node.referee.submit(2, 0, rig.clock, bytes(PAUSING), rig.clock)
    rig.wait(1000, alive=[1])
    assert table.phase == PAUSED
    assert table.sequence(2) == 500, "and bots do not think in a pause"


def test_a_bot_forgets_its_find_when_a_dead_end_changes_the_cards():
    rig = leading(dealt(bots=[0, 0, 1], rules=0))
    table = rig.node.table
    table.stuck, table.wish[2] = 1, table.pile[0]
    rig.wait(100)
    assert (table.event.kind, table.wish[2]) == (DEAD_END, NONE)

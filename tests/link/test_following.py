"""Which tables a node takes up, when it takes over, and what becomes of its commands."""

import pytest

from halfseek.game.table import (
    DEALING,
    DONE,
    IDLE,
    LOBBY,
    NONE,
    PAUSED,
    PLAYING,
    TAKE,
    TEAMS,
    VOID,
    Event,
)
from halfseek.link import frames, network
from halfseek.link.lobby import Lobby
from halfseek.link.node import BROKEN_RING, FINE, FOLLOWING, GUEST, LEADING, NO_GAME, PENDING
from tests.link.rig import Rig, altered, dealt, following

OUT_OF_RANGE = [
    {"variant": 0},
    {"variant": 4},
    {"phase": IDLE},
    {"phase": 6},
    {"referee": 6},
    {"turn": 6},
    {"paused_by": 6},
    {"winner": 6},
    {"variant": TEAMS, "side": (2, 2)},
    {"animal": (5, 6)},
    {"side": (5, 6)},
    {"bot": (5, 4)},
    {"near": (5, 4)},
    {"mirror": (5, 3)},
    {"handicap": (5, 0)},
    {"target": (5, 11)},
    {"card": (5, 40)},
    {"outcome": (5, 12)},
    {"wish": (5, 64)},
    {"market": (11, 64)},
    {"pile": (63, 64)},
    {"score": (0, 1)},
]


@pytest.mark.parametrize("values", OUT_OF_RANGE, ids=str)
def test_a_table_with_a_value_out_of_range_is_dropped(values):
    game, idle = dealt(), Rig()
    rig = following(game)
    before = bytes(rig.node.table.data)
    rig.hear_table(game.table, **values)
    Lobby(idle.node)
    idle.hear_table(game.table, **values)
    assert (bytes(rig.node.table.data), idle.node.state) == (before, NO_GAME)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("kind", 0), ("kind", DONE), ("seat", 6), ("item", 64), ("item", NONE), ("slot", 12)],
        *[("slot", NONE), ("card", 40), ("half", 14), ("side", 8)],
    ],
)
def test_a_table_whose_event_could_not_be_shown_is_not_sound(name, value):
    table, take = dealt().table, Event(TAKE, 5, 63, 11, 39, 13, 7, 0)
    table.set_event(take)
    assert table.is_sound()
    table.set_event(take._replace(**{name: value}))
    assert not table.is_sound()
    table.set_event(take._replace(**{"kind": VOID, name: value}))
    assert table.is_sound() == (value == NONE)


def test_a_game_never_goes_back_to_its_lobby():
    game = dealt()
    rig = following(game)
    rig.hear_table(game.table, phase=LOBBY)
    assert (rig.node.state, rig.node.table.phase) == (FOLLOWING, PLAYING)


@pytest.mark.parametrize("values", [{"flags": (1, 0)}, {"bot": (1, 1)}], ids=["empty", "a bot's"])
def test_a_follower_whose_seat_has_gone_is_out_of_the_game(values):
    game = dealt()
    rig = following(game)
    rig.hear_table(game.table, **values)
    assert (rig.node.state, rig.node.seat, rig.node.table.phase) == (NO_GAME, NONE, IDLE)


def test_a_seat_is_not_taken_with_another_deck_in_an_unasked_lobby_or_during_another_game():
    game, idle = dealt(), Rig()
    idle.hear_table(game.table, key=(6, 0))
    idle.hear_table(game.table, phase=LOBBY)
    assert idle.node.state == NO_GAME
    Lobby(idle.node)
    idle.hear_table(game.table, phase=LOBBY)
    assert idle.node.state == GUEST
    idle.hear_table(game.table, key=(0, 0))
    assert (idle.node.state, idle.node.table.key) == (GUEST, game.table.key)


@pytest.mark.parametrize(("kind", "length"), [(frames.PLAYER, 250), (frames.TABLE, 30), (9, 250)])
def test_a_frame_of_the_wrong_kind_or_length_is_no_table(kind, length):
    rig = Rig()
    frame = rig.frame(kind, length, 0)
    frame[frames.MESSAGE :] = dealt().table.view[frames.MESSAGE : length]
    rig.hear(frame)
    assert rig.node.state == NO_GAME


def test_only_a_change_is_news_for_the_screens_and_any_frame_is_news_for_the_heap():
    game = dealt()
    rig = following(game)
    changes, news = rig.node.table.changes, rig.node.news
    rig.wait(500)
    assert rig.node.news == news
    rig.hear_table(game.table)
    assert (rig.node.table.changes, rig.node.news) == (changes, news + 1)


def test_events_that_nobody_animates_do_not_pile_up():
    game = dealt()
    game.take(0, 9)
    assert len(game.table.events) == 4


SIGNS_THAT_THE_REFEREE_HAS_GONE = {
    "its hello": lambda rig, table: rig.hear_hello(0),
    "it follows": lambda rig, table: rig.hear_player(0),
    "a rival referee": lambda rig, table: rig.hear_table(table, referee=2, moves=0),
    "a rival term": lambda rig, table: rig.hear_table(table, term=9, moves=0),
}
OTHER_SIGNS = {
    "another's hello": lambda rig, table: rig.hear_hello(2),
    "a tablemate": lambda rig, table: rig.hear_player(2),
    "another game's seat 0": lambda rig, table: rig.hear_player(0, sender=7, game=b"xyz"),
    "a late table": lambda rig, table: rig.hear_table(table, moves=0),
}


@pytest.mark.parametrize("sign", [*SIGNS_THAT_THE_REFEREE_HAS_GONE, *OTHER_SIGNS])
def test_a_follower_takes_over_after_20_beats_and_2_a_seat_or_hurried_after_6_and_1(sign):
    game = dealt()
    rig = following(game)
    (SIGNS_THAT_THE_REFEREE_HAS_GONE | OTHER_SIGNS)[sign](rig, game.table)
    rig.wait(2190 if sign in OTHER_SIGNS else 690)
    assert rig.node.state == FOLLOWING
    rig.wait(10)
    assert (rig.node.state, rig.node.table.referee, rig.node.table.term) == (LEADING, 1, 1)


def test_with_no_game_there_are_no_commands():
    node = Rig().node
    assert not any(command() for command in (node.replace, node.vote, node.pause, node.ready))


def test_a_handheld_says_hello_every_300_ms_and_a_follower_speaks_every_200_or_with_a_command_100():
    idle, rig = Rig(), following(dealt())
    idle.sent.clear()
    idle.wait(900)
    rig.wait(800)
    assert (idle.count_sent(frames.HELLO), len(idle.sent), len(rig.sent)) == (3, 3, 4)
    rig.node.pause()
    rig.wait(800)
    assert rig.count_sent(frames.PLAYER) == len(rig.sent) == 4 + 1 + 8


@pytest.mark.parametrize(
    ("ahead", "rounds", "shown", "outcome"),
    [(-1, 0, DONE, PENDING), (0, 0, DONE, DONE), (1, 0, DONE, VOID), (-1, 1, DONE, VOID), (0, 0, 0, VOID)],
)
def test_a_command_ends_when_the_table_reaches_its_number_or_the_round_changes(ahead, rounds, shown, outcome):
    game = dealt()
    rig = following(game)
    rig.node.pause()
    game.table.set_sequence(1, frames.read_message(rig.sent[-1]).sequence + ahead)
    rig.hear_table(game.table, round=1 + rounds, outcome=(1, shown))
    assert rig.node.outcome == outcome


def test_the_time_left_stands_still_in_a_pause():
    game = dealt()
    rig = following(game)
    rig.hear_table(game.table, phase=PAUSED, countdown=50)
    rig.wait(500)
    assert rig.node.left_ms() == 5000


def test_a_follower_turns_the_cards_by_its_own_clock():
    game = dealt(turn=False)
    rig = following(game)
    rig.wait(1490)
    assert rig.node.table.phase == DEALING
    rig.wait(10)
    assert rig.node.table.phase == PLAYING
    rig.hear_table(altered(game.table, round=2), stamp=1500, beat_at=1500)
    rig.wait(1500)
    assert (rig.node.table.round, rig.node.table.phase) == (2, PLAYING)


def test_the_clock_jumps_forward_at_once_and_falls_back_to_the_least_delayed_of_16_stamps():
    game = dealt()
    rig = following(game)
    rig.hear_table(game.table, stamp=900, key=(0, 0))
    assert rig.clock == 0, "another game's time"
    rig.hear_table(game.table, stamp=500)
    for stamp in [400] * 7 + [470] + [400] * 7:
        rig.hear_table(game.table, stamp=stamp)
    assert rig.clock == 500
    rig.hear_table(game.table, stamp=400)
    assert rig.clock == 470


def test_a_referee_keeps_its_own_time():
    game = dealt()
    rig = following(game)
    rig.wait(2200)
    rig.hear_table(game.table, stamp=9000)
    assert (rig.node.state, rig.clock) == (LEADING, 2200)


def test_a_handheld_that_returns_to_its_seat_on_a_ring_may_play_at_once():
    rig = following(dealt(), wired=True)
    rig.wait(1000)
    assert rig.node.status == FINE


def test_a_flood_gets_five_frames_of_a_poll():
    rig = Rig()
    rig.coming = [rig.frame(frames.HELLO, frames.SHORTEST, 2) for _ in range(8)]
    rig.node.poll(1)
    assert len(rig.coming) == 3


def test_our_own_frame_proves_a_ring_but_not_by_air_and_a_silent_cable_is_forgotten():
    air, ring = Rig(), Rig(wired=True)
    for rig in (air, ring):
        rig.hear_hello(1)
    assert (air.node.network.unproven > 0, air.node.network.cable) == (True, network.NOTHING)
    assert (ring.node.network.unproven, ring.node.network.cable) == (0, network.RING)
    ring.wait(2100)
    assert ring.node.network.cable == network.NOTHING


def test_with_no_game_another_handheld_by_air_is_company():
    rig = Rig()
    rig.hear_hello(2)
    rig.wait(100)
    assert (rig.node.status, rig.node.company) == (FINE, True)


def test_our_own_table_come_round_the_ring_is_not_taken_up():
    rig = Rig(wired=True)
    frame = rig.frame(frames.TABLE, 250, 1)
    frame[frames.MESSAGE :] = dealt().table.view[frames.MESSAGE :]
    rig.hear(frame)
    assert rig.node.state == NO_GAME


def test_a_later_versions_frame_does_not_set_the_clock():
    game = dealt()
    rig = following(game)
    frame = rig.frame(9, 250, 2)
    frame[frames.MESSAGE :] = game.table.view[frames.MESSAGE :]
    rig.hear(frames.seal(frame, 900))
    assert rig.clock == 0


def test_a_handheld_with_no_game_never_takes_over_and_one_in_a_game_always_has_company():
    idle, rig = Rig(), following(dealt())
    idle.wait(60_000)
    rig.wait(3000)
    assert (idle.node.state, idle.node.company, rig.node.company) == (NO_GAME, False, True)


def test_a_seat_in_a_lobby_is_no_proof_that_the_ring_is_closed():
    rig = Rig(wired=True)
    Lobby(rig.node)
    rig.hear_table(dealt().table, phase=LOBBY)
    rig.wait(100)
    assert (rig.node.state, rig.node.status) == (GUEST, BROKEN_RING)

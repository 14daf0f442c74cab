"""Linked games through the real screens, and what children do to cables and switches.

Times are the simulator's, in which the wires take time and computing takes none.
"""

import pytest

from halfseek.game.table import FINISHED, PASS_AND_PLAY
from tests.support.hands import deal, gather
from tests.support.stage import RADIO_BOARD

HELPED = 2
# By radio, each RP2040 has a bridge and the ESP32-S3 has none.
BOARDS = (RADIO_BOARD, "picopad", RADIO_BOARD, "waveshare-1.3", RADIO_BOARD, RADIO_BOARD)
both_links = pytest.mark.parametrize("link", ["uart", "espnow"])


def start(stage, link, count=3, **settings):
    players = stage.together(BOARDS[:count], link=link)
    gather(players, mirror=HELPED, **settings)
    deal(players)
    return players


def scores(players):
    """The scores, once the news has had time to spread and every handheld agrees."""
    players[0].simulator.wait(300)
    (agreed,) = {(tuple(player.table.score[:3]), bytes(player.table.market)) for player in players}
    return agreed[0]


@both_links
@pytest.mark.parametrize("variant", [1, 2, 3])
def test_each_variant_is_won_and_one_press_each_starts_another_round(stage, link, variant):
    players = start(stage, link, variant=variant, target=1)
    winner = players[variant % 3]
    side = winner.table.side[winner.app.node.seat]
    winner.take()
    winner.wait_for(lambda: all(player.screen == "result" for player in players))
    assert {(player.table.variant, player.table.winner) for player in players} == {(variant, side)}
    winner.simulator.wait(800)
    for player in players:
        assert player.phase == FINISHED
        player.press("a")
    for player in players:
        player.wait_for_card()
        assert (player.table.round, player.score) == (2, 0)


def test_linked_players_can_take_turns(stage):
    first, second = players = stage.together(BOARDS[:2], link="uart")
    gather(players, mirror=HELPED, turns=1)
    first.choose("go")
    first.take()
    assert first.table.rules & PASS_AND_PLAY and first.table.turn == 1
    second.take()
    assert scores(players) == (1, 1, 0)


@both_links
@pytest.mark.parametrize("seat", [0, 1], ids=["referee", "guest"])
def test_a_restarted_handheld_is_back_in_its_seat_within_3_s_of_booting(stage, link, seat):
    players = start(stage, link)
    player = players[seat]
    player.take()
    player.simulator.wait(300)
    player.handheld.power_off()
    player.simulator.wait(1000)
    player.handheld.power_on()
    player.wait_for(lambda: player.handheld.ticks and player.can_search())
    assert player.simulator.now_us - player.handheld.boot_us <= 3_000_000
    assert (player.app.node.seat, player.score) == (seat, 1)
    player.take()
    assert scores(players)[seat] == 2


def test_by_radio_play_goes_on_within_4_s_of_the_referee_being_switched_off(stage):
    referee, *rest = start(stage, "espnow")
    rest[1].aim(rest[1].halves()[0])
    referee.handheld.power_off()
    off_us = referee.simulator.now_us
    while not rest[0].table.score[2] and referee.simulator.now_us - off_us <= 4_000_000:
        rest[1].press("a")
    assert referee.simulator.now_us - off_us <= 4_000_000
    assert scores(rest) == (0, 0, 1)


@pytest.mark.parametrize("leaver", [None, 0, 1], ids=["mended", "without the referee", "without a guest"])
def test_a_broken_ring_pauses_and_resumes_once_it_is_closed(stage, leaver):
    players = start(stage, "uart")
    simulator = players[0].simulator
    players[2].take()
    simulator.wait(300)
    if leaver is None:
        simulator.cables[1].cut()
    else:
        players.pop(leaver).handheld.power_off()
    simulator.wait(3500)
    assert "cable/96" in stage.asked
    assert not any(player.can_search() for player in players)
    simulator.wire_ring([player.handheld for player in players])
    simulator.run_until(lambda: all(player.can_search() for player in players), 4000)
    players[-1].take()
    assert scores(players) == (0, 0, 2)


@pytest.mark.parametrize("asleep", [False, True], ids=["in a menu", "asleep"])
def test_a_handheld_that_is_not_playing_forwards_for_the_ring(stage, asleep):
    first, idler, last = stage.together(BOARDS[:3], link="uart")
    idler.go_home()
    idler.choose("album")
    if asleep:
        for player in (first, last):
            player.handheld.power_off()
        idler.wait_for(lambda: not idler.handheld.display.backlight, 200_000)
        for player in (first, last):
            player.handheld.power_on()
    gather([first, last], mirror=HELPED, target=1)
    first.choose("go")
    last.take()
    assert scores([first, last]) == (0, 1, 0)
    assert (idler.screen, bool(idler.handheld.display.backlight)) == ("album", not asleep)


def test_flash_is_written_after_a_linked_round_and_never_during_it(stage):
    players = stage.together(BOARDS[:2], link="uart")
    gather(players, mirror=HELPED, target=2)
    before = [player.handheld.files() for player in players]
    deal(players)
    for player in players:
        player.take()
    players[0].use_table_page("pause")
    players[0].simulator.wait(7000)
    players[0].press("a")
    assert [player.handheld.files() for player in players] == before
    players[0].take()
    players[0].simulator.wait(3000)
    assert all(player.handheld.files() != files for player, files in zip(players, before, strict=True))


def time_the_turn_us(players):
    """How far apart the handhelds' first ticks with a face-up card are."""
    simulator = players[0].simulator
    simulator.run_until(lambda: all(player.screen == "play" for player in players))
    turned_us = {}
    for _ in range(2000):
        simulator.run_for(1)
        for player in players:
            if player not in turned_us and not player.look()["cover"]:
                turned_us[player] = player.handheld.tick_start_us
        if len(turned_us) == len(players):
            return max(turned_us.values()) - min(turned_us.values())
    raise AssertionError("Some cards never turned.")


def time_a_claim_us(claimer, players):
    """From the press until the last of the panels has been sent something new."""
    simulator = claimer.simulator
    claimer.aim(claimer.halves()[0])
    simulator.wait(1200)
    pressed_us = simulator.now_us
    assert all(player.handheld.display.last_byte_us < pressed_us - 100_000 for player in players)
    claimer.press("a")
    simulator.wait(400)
    firsts = [
        min(tick.last_byte_us for tick in player.handheld.tick_log if tick.last_byte_us > pressed_us)
        for player in players
    ]
    return max(firsts) - pressed_us


@both_links
def test_six_handhelds_turn_their_cards_together_and_all_see_a_claim_at_once(stage, link):
    players = stage.together(BOARDS, link=link, drift_ppm=50)
    gather(players, mirror=HELPED)
    players[0].choose("go")
    spread_us = time_the_turn_us(players)
    players[0].wait_for_card()
    # On a ring, the seat after the referee's has the furthest to send.
    delay_us = max(time_a_claim_us(players[seat], players) for seat in (1, 5))
    print(f"{link}: cards turn within {spread_us / 1000:.1f} ms, a claim shows in {delay_us / 1000:.0f} ms")
    assert spread_us <= 20_000
    assert delay_us <= 250_000
    assert sum(players[3].table.score[:6]) == 2

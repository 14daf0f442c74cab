"""Games on one device, saves, and the committed samples of version 1."""

import subprocess
import sys
from pathlib import Path

import pytest

from halfseek.game.table import (
    DEALING,
    FAIR_DEAL,
    FINISHED,
    HANDICAP,
    IDLE,
    LOBBY,
    OWN_CARD,
    PASS_AND_PLAY,
    PLAYING,
    SHARED_CARD,
    TAKE,
    TEAMS,
)
from halfseek.link import frames, local
from halfseek.link.cable import Cable
from halfseek.link.local import Player
from halfseek.link.node import Node
from halfseek.portable import ticks_add
from host_tools.paths import FIRMWARE
from tests.link.games import DECK, Wire, sealed
from tests.link.rig import altered, dealt, following

SAMPLES = Path(__file__).parent / "samples"
PERSON, OTHER_PERSON, BOT = Player(0, 3, 0, 2, 1), Player(0, 1, 0, 2, 0), Player(3, 0, 1, 10, 0)


def new_node(device=b"mine", nonce=0, seed=5, ports=(), identity=DECK.identity):
    node = Node(device, nonce, identity, DECK.index, seed, ports)
    node.poll(0)
    return node


def wait(node, duration_ms):
    for _ in range(duration_ms // 20):
        node.poll(ticks_add(node.now_ms, 20))


def take(node):
    card = node.table.card[node.seat]
    item = node.table.finds(card)[0]
    assert node.claim(card, node.table.halves(card).index(item), 0, item, node.now_ms)
    assert node.outcome == TAKE


def under_way():
    node = new_node()
    local.start(node, OWN_CARD, FAIR_DEAL | HANDICAP, [BOT, PERSON])
    wait(node, 20_000)
    take(node)
    return node


def test_a_solo_game_depends_only_on_the_seed_and_on_differences_of_time():
    def story(device=b"mine", nonce=0, origin_ms=0, seed=5, menus_ms=0):
        node = Node(device, nonce, DECK.identity, DECK.index, seed, [Cable(Wire())])
        node.poll(origin_ms)
        wait(node, menus_ms)
        local.start(node, SHARED_CARD, 0, [PERSON, BOT])
        tables = []
        while node.table.phase != FINISHED:
            wait(node, 20)
            tables.append(bytes(node.table.body))
        return tables

    assert story() == story(b"them", 77, 2**30 - 5000, menus_ms=1240) != story(seed=6)


def test_the_cards_turn_at_the_announced_time():
    node = new_node()
    local.start(node, OWN_CARD, 0, [PERSON])
    wait(node, 1480)
    assert (node.table.phase, node.left_ms()) == (DEALING, 20)
    wait(node, 20)
    assert node.table.phase == PLAYING


def test_in_pass_and_play_the_seat_follows_the_turn_and_one_press_starts_another_round():
    node = new_node()
    local.start(node, OWN_CARD, FAIR_DEAL | HANDICAP | PASS_AND_PLAY, [PERSON, BOT, OTHER_PERSON])
    wait(node, 1500)
    take(node)
    assert not node.table.bot[node.seat]
    wait(node, 4100)
    assert node.seat == 2
    take(node), take(node)
    wait(node, 25_000)
    assert node.table.phase == FINISHED
    node.ready()
    assert (node.table.phase, node.seat) == (DEALING, 0)


def test_a_saved_game_resumes_on_a_fresh_device():
    node, fresh = under_way(), new_node(seed=9)
    assert local.resume(fresh, node.unfinished_game())
    assert (bytes(fresh.table.body), fresh.seat, fresh.table.events) == (bytes(node.table.body), 1, [])
    take(fresh)
    assert (fresh.table.phase, fresh.unfinished_game()) == (FINISHED, b"")


def test_a_save_that_is_damaged_or_foreign_changes_nothing():
    saved, node = under_way().unfinished_game(), new_node()
    flipped = [saved[:at] + bytes([saved[at] ^ 4]) + saved[at + 1 :] for at in range(250)]
    newer = sealed(saved[: frames.VERSION] + b"\x02" + saved[frames.VERSION + 1 :])
    assert not any(local.resume(node, bad) for bad in [b"", saved[:-1], saved + b"x", newer, *flipped])
    assert not local.resume(new_node(identity=1), saved)
    assert node.table.phase == IDLE


@pytest.mark.parametrize(
    "players", [[], [PERSON] * 2, [BOT._replace(animal=6)], [BOT._replace(bot=4)], [BOT] * 7]
)
def test_impossible_players_are_refused(players):
    node = new_node()
    with pytest.raises(ValueError):
        local.start(node, OWN_CARD, 0, players)
    assert node.table.phase == IDLE


def test_a_version_1_save_still_opens():
    node = new_node()
    assert local.resume(node, (SAMPLES / "save-1.bin").read_bytes())
    table = node.table
    assert (node.seat, list(table.animal[:2]), list(table.target[:2]), table.mirror[1]) == (
        1,
        [0, 3],
        [10, 2],
        1,
    )
    take(node)
    assert table.phase == FINISHED


def test_version_1_frames_are_still_understood():
    """A HELLO, a TABLE that seats this device and another, and the other's claim."""
    hello, table, claim = map(bytes.fromhex, (SAMPLES / "frames-1.hex").read_text().split())
    wire = Wire()
    node = new_node(b"\x00\x00\x00\x02", ports=[Cable(wire)])
    assert wire.written == [hello]
    wire.coming += table
    wait(node, 20)
    assert (node.seat, node.table.variant, node.table.seats) == (1, TEAMS, [0, 1, 2, 3])
    while not node.leading:
        wire.coming += hello  # Its own frame, come round the ring.
        wait(node, 200)
    wire.coming += claim
    wait(node, 600)
    assert tuple(node.table.events[-1][:2]) == (TAKE, 2)


def test_the_unix_port_plays_the_same_games_and_a_quiet_poll_allocates_nothing(micropython_program):
    def tables(program):
        words = [program, Path(__file__).with_name("solo.py"), FIRMWARE]
        result = subprocess.run(words, input=DECK.index.hex(), capture_output=True, text=True, timeout=120)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.splitlines()

    expected = tables(sys.executable)
    assert (tables(micropython_program), len(set(expected))) == (expected, 24)


@pytest.mark.parametrize("values", [{"mirror": (0, 3)}, {"phase": LOBBY}, {"flags": (0, 0)}], ids=str)
def test_a_save_with_a_good_checksum_but_no_game_to_play_changes_nothing(values):
    node = new_node()
    local.start(node, OWN_CARD, 0, [PERSON])
    before = bytes(node.table.data)
    assert not local.resume(node, sealed(altered(node.table, **values).data))
    assert node.table.data == before


def test_pass_and_play_resumes_with_whoever_held_the_handheld():
    node, fresh = new_node(), new_node()
    local.start(node, OWN_CARD, FAIR_DEAL | PASS_AND_PLAY, [PERSON, OTHER_PERSON])
    wait(node, 1500)
    take(node)
    local.resume(fresh, node.unfinished_game())
    assert fresh.seat == 1


def test_only_a_local_game_is_saved():
    assert new_node().unfinished_game() == following(dealt()).node.unfinished_game() == b""


def test_a_game_of_bots_alone_can_be_saved():
    node = new_node()
    local.start(node, OWN_CARD, 0, [BOT])
    assert local.resume(new_node(), node.unfinished_game())


def test_no_time_passes_at_the_first_poll_or_when_the_clock_steps_back():
    node = Node(b"mine", 0, DECK.identity, DECK.index, 5)
    local.start(node, OWN_CARD, 0, [PERSON])
    for now_ms in (5000, 4000, 4100):
        node.poll(now_ms)
    assert node.table.countdown == 14


def test_asking_for_another_round_does_not_end_this_one():
    node = under_way()
    node.ready()
    assert (node.table.round, node.table.phase) == (1, PLAYING)

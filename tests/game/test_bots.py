import pytest

from halfseek.game import bots
from halfseek.game.dealer import Chance
from halfseek.game.table import (
    CLAIM,
    FAIR_DEAL,
    MISTAKE,
    NONE,
    OWN_CARD,
    PASS_AND_PLAY,
    REPLACE,
    SHARED_CARD,
    VOTE,
)
from host_tools.trials import figures
from host_tools.trials.world import Deck
from tests.game.games import DECK, Game, game_where


def first_command(game, seed=1, slips=0):
    """What seat 0 does next, and how near it looked on the way."""
    chance, seen = Chance(seed), []
    for _ in range(5000):
        seen.append((game.table.near[0], game.table.wish[0]))
        command = bots.think(game.table, 0, chance, slips)
        if command:
            return command, list(dict.fromkeys(seen))
    return None, seen


@pytest.mark.parametrize(("speed", "shortest", "longest"), [(1, 38, 50), (2, 13, 17), (3, 6, 9)])
def test_bots_come_at_three_speeds(speed, shortest, longest):
    assert shortest < figures.seconds_a_card(Deck(0, DECK), speed, 20) < longest


def test_a_bot_is_seen_closing_in_on_its_find():
    command, seen = first_command(game_where(lambda game: game.finds(0), bots=[2, 0]))
    assert command[0] == CLAIM
    assert seen == [(0, NONE), (1, command[4]), (2, command[4]), (3, command[4])]


def test_a_bot_sees_only_what_a_player_sees():
    plain, blinded = (game_where(lambda game: len(game.finds(0)) > 2, bots=[2, 0]) for _ in range(2))
    blinded.table.pile[:] = bytes(64)
    blinded.table.undrawn[:] = bytes(8)
    blinded.table.card[1] = blinded.table.card[0]
    assert first_command(plain) == first_command(blinded)


def test_a_bot_sometimes_errs():
    chance, mistakes = Chance(1), 0
    for seed in range(1000):
        game = Game(seed=seed)
        command = bots.decide(game.table, 0, game.find(0), chance, bots.SLIPS_PER_THOUSAND)
        mistakes += game.rules.apply(0, *command) == MISTAKE
    assert 35 < mistakes < 85


@pytest.mark.parametrize(("variant", "call"), [(OWN_CARD, REPLACE), (SHARED_CARD, VOTE)])
def test_a_bot_with_nothing_to_find_makes_its_call_once(variant, call):
    game = game_where(lambda game: not game.finds(0), variant, bots=[3, 0])
    command, _ = first_command(game)
    assert command[0] == call
    card = game.cards[0]
    game.rules.apply(0, *command)
    game.table.card[0] = card
    assert first_command(game)[0] is None


def test_a_bot_forgets_a_find_that_somebody_else_has_taken():
    game = Game(SHARED_CARD, bots=[1, 0])
    game.table.wish[0] = game.take(1)
    bots.forget_lost_finds(game.table)
    assert game.table.wish[0] == NONE


def test_the_generator_is_even_and_stays_a_small_int():
    chance = Chance(-5)
    counts = [0] * 10
    for _ in range(50_000):
        counts[chance.below(10)] += 1
        assert 0 < chance._state < 2**30
    assert max(counts) - min(counts) < 350


def test_a_bot_forgets_a_find_that_is_not_on_its_new_card():
    game = Game(bots=[1, 0])
    game.table.wish[0] = next(item for item in game.market if item not in game.finds(0))
    bots.forget_lost_finds(game.table)
    assert game.table.wish[0] == NONE


def test_a_bot_waits_while_it_is_held_or_it_is_anothers_turn():
    held, waiting = Game(rules=FAIR_DEAL, bots=[3, 0]), Game(rules=FAIR_DEAL | PASS_AND_PLAY, bots=[3, 0])
    held.blunder(0)
    waiting.take(0)
    assert first_command(held)[0] is first_command(waiting)[0] is None


@pytest.mark.parametrize(("rules", "beats", "turn_beats"), [(0, 1, 0), (PASS_AND_PLAY, 5, 40)])
def test_a_bots_turn_runs_five_times_as_fast(rules, beats, turn_beats):
    table = Game(rules=rules, bots=[1, 0]).table
    table.set_sequence(0, 100)
    bots.think(table, 0, Chance(1), 0)
    assert (table.sequence(0), table.countdown) == (100 - beats, turn_beats)


def test_a_round_starts_a_bots_look_afresh_and_keeps_a_persons_command_number():
    game = Game(rules=FAIR_DEAL, bots=[1, 0])
    game.table.set_sequence(0, 1), game.table.set_sequence(1, 7)
    game.rules.deal()
    bots.think(game.table, 0, Chance(1), 0)
    assert (game.table.near[0], game.table.sequence(1)) == (0, 7)


def test_a_bot_with_nothing_to_find_is_slow_to_call_replace_and_never_looks_near():
    game, chance = game_where(lambda game: not game.finds(0), bots=[3, 0]), Chance(1)
    calls = [bots.decide(game.table, 0, NONE, chance, 0) for _ in range(300)]
    assert 70 < len(list(filter(None, calls))) < 130
    assert first_command(game)[1] == [(0, NONE)]

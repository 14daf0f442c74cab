"""What holds after any commands at all."""

import random

import pytest

from halfseek.game.table import DEALING, FINISHED, LEAVE, PAUSE, PAUSED, PLAYING, READY
from host_tools.trials.invariants import check_table
from tests.game.games import DECK, Game, make_deck

DECKS = (DECK, make_deck(24, 12, 12), make_deck(64, 12, 12))


def random_game(seed):
    chance = random.Random(seed)
    targets = [chance.randint(1, 10) for _ in range(6)]
    setting = (chance.randint(1, 3), chance.randint(1, 6), chance.randrange(8))
    return chance, Game(*setting, seed=seed, deck=chance.choice(DECKS), targets=targets, turn=False)


def random_move(game, chance):
    table = game.table
    seat = chance.choice(table.seats)
    whim = chance.random()
    if whim < 0.45 and game.finds(seat):
        game.claim(seat, chance.choice(game.finds(seat)), side=chance.random() < 0.2)
    elif whim < 0.7:
        game.wait(chance.choice((0.1, 2, 20)))
    elif whim < 0.705 and len(table.seats) > 1:
        game.send(seat, LEAVE)
    elif whim < 0.73:
        game.rules.set_away(seat, chance.random() < 0.5)
    else:
        command = chance.choice([number for number in range(20) if number != LEAVE])
        card = chance.choice((None, None, chance.randrange(256)))
        game.send(seat, command, card, *(chance.randrange(chance.choice((2, 16, 256))) for _ in range(3)))


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_every_card_is_in_exactly_one_place_and_there_is_at_most_one_winner(first):
    for seed in range(first, first + 50):
        chance, game = random_game(seed)
        winners = {}
        for _ in range(150):
            random_move(game, chance)
            table = game.table
            check_table(table)
            assert table.is_sound(), "a follower would refuse this table"
            if table.round in winners:
                assert (table.phase, table.winner) == (FINISHED, winners[table.round])
            elif game.phase == FINISHED:
                winners[table.round] = table.winner


def test_a_game_with_willing_players_ends():
    for seed in range(200):
        chance, game = random_game(seed)
        for _ in range(chance.randrange(60)):
            random_move(game, chance)
        for seat in game.table.seats:
            game.rules.set_away(seat, False)
        if game.phase == PAUSED:
            game.send(game.table.seats[0], PAUSE, half=0)
        for _ in range(5000):
            seat = chance.choice(game.table.seats)
            if game.phase == PLAYING and game.finds(seat):
                game.claim(seat, game.finds(seat)[0])
            if game.phase == FINISHED:
                break
            game.wait(1)
        assert game.phase == FINISHED, seed
        for seat in game.table.seats:
            game.send(seat, READY)
        assert game.phase == DEALING

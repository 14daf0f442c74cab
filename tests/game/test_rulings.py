"""Where the rulebook is silent, one test for each ruling. `tests/link` shows which press is earlier."""

import pytest

from halfseek.game.table import (
    DEAD_END,
    FINISHED,
    HELD,
    LEAVE,
    OWN_CARD,
    PASS,
    PAUSE,
    PLAYING,
    REFUSED,
    SHARED_CARD,
    TAKE,
    TEAMS,
    TOO_LATE,
    VOID,
)
from tests.game.games import Game, game_where, make_deck


@pytest.mark.parametrize("earlier_takes", [0, 2])
def test_of_two_correct_claims_for_one_card_the_later_is_too_late_and_costs_nothing(earlier_takes):
    game = game_where(lambda game: len(game.finds(0)) >= 3, SHARED_CARD)
    for _ in range(earlier_takes):
        game.take(1)
    item, card = game.finds(0)[0], game.cards[0]
    assert (game.claim(0, item), game.claim(1, item, card=card)) == (TAKE, TOO_LATE)
    assert (game.won(0), len(game.won(1)), game.table.flags[1] & HELD) == ([item], earlier_takes, 0)


@pytest.mark.parametrize("side", [0, 5])
def test_showing_a_find_to_the_others(side):
    game = Game(SHARED_CARD)
    item = game.find(1)
    card, slot = game.cards[1], game.market.index(item)
    outcome = game.claim(1, item, side)
    assert game.last_event == (outcome, 1, item, slot, card, game.table.halves(card).index(item), side, 0)


@pytest.mark.parametrize("side", [0, 5])
def test_a_claim_made_on_a_large_card_that_has_just_been_replaced_is_void(side):
    game = Game()
    kept = game.take(0)
    item = game.find(0)
    card = game.cards[0]
    game.replace(1)
    assert game.claim(0, item, side, card) == VOID
    assert (game.won(0), item in game.market, game.table.flags[0] & HELD) == ([kept], True, 0)


def test_a_wrong_claim_in_a_team_game_comes_out_of_the_pool():
    game = Game(TEAMS, 4)
    lost, kept = game.take(0), game.take(1)
    game.blunder(2)
    assert (game.won(0), game.won(1), game.small_deck[-1]) == ([], [kept], lost)


def test_when_the_large_deck_runs_out_the_discards_are_shuffled_into_a_new_deck():
    game = Game(SHARED_CARD, 1)
    seen = []
    for _ in range(79):
        seen += game.cards
        game.vote(0)
    assert sorted(seen[:40]) == list(range(40))
    assert sorted(seen[39:]) == list(range(40)), "the card on top was not a discard"
    assert seen[:39] != seen[40:]


def test_when_the_small_deck_runs_out_play_goes_on_and_penalties_refill_the_market():
    game = Game(players=6)
    for seat in range(6):
        last = game.take(seat, 9)
    assert (len(game.market), game.small_deck, game.phase) == (10, [], PLAYING)
    game.blunder(5)
    assert (len(game.market), last in game.market, game.small_deck) == (11, True, [])


@pytest.mark.parametrize(
    ("items", "variant", "players", "target"),
    [
        (64, OWN_CARD, 6, 10),
        (63, OWN_CARD, 6, 9),
        (24, OWN_CARD, 2, 8),
        (24, OWN_CARD, 6, 3),
        (24, TEAMS, 6, 8),
    ],
)
def test_a_smaller_deck_lowers_the_target(items, variant, players, target):
    game = Game(variant, players, deck=make_deck(items, 12))
    game.take(0, target - 1)
    assert game.phase == PLAYING
    game.take(0)
    assert game.phase == FINISHED


def nobody_can_find_anything(game):
    return not any(game.finds(seat) for seat in game.table.seats)


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD])
def test_at_a_dead_end_the_large_cards_change_after_twenty_seconds(variant):
    game = game_where(nobody_can_find_anything, variant)
    cards = game.cards
    game.wait(10)
    game.send(0, PAUSE, half=1)
    game.wait(60)
    game.send(0, PAUSE, half=0)
    game.wait(9.9)
    assert game.cards == cards
    game.wait(0.1)
    assert game.last_event[0] == DEAD_END
    assert not set(cards) & set(game.cards)


def test_it_is_no_dead_end_while_anybody_can_find_something():
    game = game_where(lambda game: game.finds(0) and not game.finds(1))
    cards = game.cards
    game.wait(100)
    assert game.cards == cards


def test_a_find_that_only_an_absent_player_has_is_a_dead_end():
    game = game_where(lambda game: game.finds(0) and not game.finds(1))
    game.rules.set_away(0, True)
    game.wait(20)
    assert game.last_event[0] == DEAD_END


def test_bots_never_hold_up_a_vote():
    game = Game(SHARED_CARD, 3, bots=[0, 1, 2])
    cards = game.cards
    game.vote(1), game.vote(2)
    assert game.cards == cards, "nor do they outvote a person"
    game.vote(1, agree=0)
    game.vote(0)
    assert game.last_event[0] == PASS


def test_guessing_with_no_cards_to_lose_holds_the_player_for_two_seconds():
    game = game_where(lambda game: game.finds(0) and game.finds(1) and game.finds(0)[0] != game.finds(1)[0])
    item = game.finds(0)[0]
    game.blunder(0)
    assert game.claim(1, game.finds(1)[0]) == TAKE
    game.wait(1.9)
    assert game.claim(0, item) == REFUSED
    game.wait(0.1)
    assert game.claim(0, item) == TAKE


def test_when_a_player_leaves_for_good_their_cards_go_under_the_small_deck():
    game = Game(players=3)
    game.take(1, 3)
    won, deck = game.won(1), game.small_deck
    game.send(1, LEAVE)
    assert (game.table.seats, game.won(1), game.last_event[:2]) == ([0, 2], [], (LEAVE, 1))
    assert (game.small_deck[:-3], sorted(game.small_deck[-3:])) == (deck, sorted(won))


def test_when_a_player_leaves_for_good_a_team_keeps_the_cards():
    game = Game(TEAMS, 4)
    game.take(0, 3)
    game.send(0, LEAVE)
    assert len(game.won(0)) == 3


def test_a_player_who_leaves_for_good_is_no_longer_needed_for_all_agree():
    game = Game(SHARED_CARD, 3)
    game.vote(0), game.vote(1)
    game.send(2, LEAVE)
    assert game.last_event[0] == PASS


def test_a_winner_who_leaves_has_still_won():
    game = Game()
    game.take(0, 10)
    game.send(0, LEAVE)
    assert (game.phase, game.table.winner, len(game.won(0))) == (FINISHED, 0, 10)


def test_in_classic_a_player_with_nothing_to_find_keeps_the_card():
    game = game_where(lambda game: not game.finds(0))
    cards = game.cards
    game.blunder(1)
    assert game.cards == cards


def test_the_last_player_may_leave():
    game = Game(players=1, turn=False)
    assert (game.send(0, LEAVE), game.table.seats) == (LEAVE, [])

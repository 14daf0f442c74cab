"""The rulebook, one test for each rule."""

import pytest

from halfseek.game.table import (
    CLAIM,
    DEALING,
    DONE,
    FINISHED,
    MISTAKE,
    NONE,
    OWN_CARD,
    PASS,
    PASS_AND_PLAY,
    PAUSE,
    PAUSED,
    PLAYING,
    READY,
    REFUSED,
    REPLACE,
    SHARED_CARD,
    TAKE,
    TEAMS,
    VOID,
    VOTE,
)
from tests.game.games import Game, game_where

VARIANTS = (OWN_CARD, SHARED_CARD, TEAMS)


@pytest.mark.parametrize("players", range(1, 7))
def test_twelve_small_cards_lie_face_up(players):
    game = Game(players=players)
    assert len(game.market) == 12
    assert sorted(game.market + game.small_deck) == list(range(64))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_first_to_hold_ten_small_cards_wins(variant):
    game = Game(variant, 3)
    game.take(1, 9)
    assert game.phase == PLAYING
    game.take(1)
    assert (game.phase, game.table.winner) == (FINISHED, 1)
    assert game.claim(0, game.find(0)) == REFUSED


def test_nobody_takes_turns():
    game = Game(players=3)
    for seat in (2, 2, 0, 2):
        game.take(seat)
    assert list(game.table.score[:3]) == [1, 0, 3]


def test_both_decks_are_shuffled():
    games = [Game(seed=seed) for seed in range(1000)]
    assert {game.market[0] for game in games} == {game.small_deck[-1] for game in games} == set(range(64))
    assert {game.cards[0] for game in games} == set(range(40))
    assert len({tuple(game.market) for game in games}) == 1000


def test_each_player_gets_one_large_card_face_down_and_all_turn_together():
    game = game_where(lambda game: game.finds(0), players=6, turn=False)
    assert len(set(game.cards)) == 6
    game.wait(1.4)
    assert game.phase == DEALING
    assert game.claim(0, game.finds(0)[0]) == REFUSED
    game.wait(0.1)
    assert game.claim(0, game.finds(0)[0]) == TAKE


def test_players_search_their_own_large_card():
    game = game_where(lambda game: game.finds(1))
    assert game.claim(0, game.finds(1)[0], card=game.cards[1]) == VOID
    assert game.won(0) == []


def test_a_finder_takes_the_small_card_and_the_gap_is_filled_at_once():
    game = Game()
    item = game.find(0)
    market, deck, cards = game.market, game.small_deck, game.cards
    assert game.claim(0, item) == TAKE
    market[market.index(item)] = deck[0]
    assert (game.won(0), game.market, game.small_deck, game.cards) == ([item], market, deck[1:], cards)


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD])
def test_a_wrong_claim_costs_one_won_card_which_goes_to_the_bottom_of_the_small_deck(variant):
    game = Game(variant)
    first, second = game.take(0), game.take(0)
    market, deck = game.market, game.small_deck
    assert game.blunder(0) == MISTAKE
    assert (game.won(0), game.small_deck, game.market) == ([first], [*deck, second], market)


def test_a_player_with_no_cards_loses_nothing():
    game = Game()
    kept = game.take(1)
    deck = game.small_deck
    assert game.blunder(0) == MISTAKE
    assert (game.won(0), game.won(1), game.small_deck) == ([], [kept], deck)


@pytest.mark.parametrize("side", range(1, 8))
def test_a_claim_is_wrong_unless_the_mirror_is_on_the_cut_edge(side):
    game = Game()
    assert game.claim(0, game.find(0), side) == MISTAKE


def test_a_claim_is_wrong_if_the_half_is_of_another_item():
    game = game_where(lambda game: len(game.finds(0)) > 1)
    one, other = game.finds(0)[:2]
    assert game.send(0, CLAIM, half=game.table.halves(game.cards[0]).index(one), item=other) == MISTAKE


def test_a_claim_for_no_item_is_wrong():
    assert Game().send(0, CLAIM, item=NONE) == MISTAKE


@pytest.mark.parametrize("claim", [{"card": 40}, {"card": 255}, {"half": 14}, {"side": 8}, {"item": 64}])
def test_a_claim_that_no_player_could_make_is_refused(claim):
    assert Game().send(0, CLAIM, **claim) == REFUSED


def test_replace_gives_everyone_a_new_large_card():
    game = Game(players=6)
    cards, market = game.cards, game.market
    assert game.replace(4) == REPLACE
    assert not set(cards) & set(game.cards)
    assert (game.market, game.last_event[:2]) == (market, (REPLACE, 4))


def test_each_player_may_call_replace_once_a_game():
    game = Game()
    assert [game.replace(seat) for seat in (0, 0, 1, 1)] == [REPLACE, REFUSED, REPLACE, REFUSED]
    game.rules.deal()
    game.wait(2)
    assert game.replace(0) == REPLACE


def test_of_two_who_call_replace_together_the_second_keeps_the_call():
    game = Game()
    seen = game.cards[1]
    game.replace(0)
    assert game.send(1, REPLACE, seen) == VOID
    assert game.replace(1) == REPLACE


def test_replace_belongs_to_variant_1_and_the_vote_to_the_others():
    assert Game(OWN_CARD).vote(0) == Game(SHARED_CARD).replace(0) == Game(TEAMS, 3).replace(0) == REFUSED


@pytest.mark.parametrize("variant", [SHARED_CARD, TEAMS])
def test_everyone_looks_at_the_top_large_card(variant):
    assert len(set(Game(variant, 6).cards)) == 1


@pytest.mark.parametrize("variant", [SHARED_CARD, TEAMS])
def test_when_a_take_leaves_nine_three_are_laid_out_and_the_large_card_is_discarded(variant):
    game = game_where(lambda game: len(game.finds(0)) >= 3, variant, 3)
    cards, deck, slots = game.cards, game.small_deck, list(game.table.market)
    game.take(0, 2)
    assert (len(game.market), game.cards, game.small_deck) == (10, cards, deck)
    game.take(1)
    assert (len(game.market), game.small_deck) == (12, deck[3:])
    assert [new for old, new in zip(slots, game.market, strict=True) if new != old] == deck[:3]
    assert game.cards != cards


def test_if_all_agree_that_it_holds_nothing_the_large_card_is_discarded():
    game = Game(SHARED_CARD, 3)
    cards, market = game.cards, game.market
    game.vote(0), game.vote(1), game.vote(0, agree=0), game.vote(2)
    assert game.cards == cards
    game.vote(0)
    assert (game.last_event[0], game.market) == (PASS, market)
    cards = game.cards
    game.vote(0)
    assert game.cards == cards, "votes do not carry over to the next card"


@pytest.mark.parametrize("players", range(3, 7))
@pytest.mark.parametrize("teams", [[0] * 6, [1] * 6, [0, 1, 1, 1, 1, 0]])
def test_team_sizes_differ_by_at_most_one(players, teams):
    sides = list(Game(TEAMS, players, teams=teams).table.side[:players])
    assert abs(sides.count(0) - sides.count(1)) <= 1


def test_teams_that_are_even_stay_as_they_were_picked():
    assert list(Game(TEAMS, 5, teams=[1, 1, 0, 0, 1]).table.side[:5]) == [1, 1, 0, 0, 1]


def test_teams_are_for_three_to_six_players():
    assert Game(TEAMS, 2).table.variant == SHARED_CARD


def test_a_team_pools_its_cards_and_the_first_with_ten_wins():
    game = Game(TEAMS, 4)
    game.take(1, 6)
    game.take(3, 4)
    assert (game.phase, game.table.winner, len(game.won(1))) == (FINISHED, 1, 10)


def test_a_pause_shows_who_paused_and_stops_claims_until_anyone_resumes():
    game = Game()
    item = game.find(0)
    assert game.send(1, PAUSE, half=1) == DONE
    assert (game.phase, game.table.paused_by, game.claim(0, item)) == (PAUSED, 1, REFUSED)
    game.send(0, PAUSE, half=0)
    assert game.claim(0, item) == TAKE


def test_another_round_starts_when_everyone_is_ready():
    game = Game(players=3, bots=[0, 0, 1])
    game.take(0, 10)
    game.send(0, READY)
    assert game.phase == FINISHED
    game.send(1, READY)
    assert (game.phase, game.table.round, len(game.small_deck)) == (DEALING, 2, 52)


def test_someone_who_walks_away_delays_the_next_round_by_fifteen_seconds():
    game = Game()
    game.take(0, 10)
    game.wait(60)
    game.send(0, READY)
    game.wait(14.9)
    assert game.phase == FINISHED
    game.wait(0.1)
    assert game.phase == DEALING


def test_a_command_out_of_its_phase_or_unknown_is_refused():
    dealing, playing = Game(turn=False), Game(SHARED_CARD)
    assert dealing.send(0, PAUSE, half=1) == dealing.send(0, PAUSE, half=0) == REFUSED
    assert playing.send(0, READY) == playing.send(0, 99) == REFUSED


def test_a_vote_on_a_card_that_has_gone_is_void():
    game = Game(SHARED_CARD, 1)
    seen = game.cards[0]
    game.vote(0)
    assert game.send(0, VOTE, seen, half=1) == VOID


def test_a_claim_for_no_item_names_no_slot_though_the_market_has_a_gap():
    game = Game(SHARED_CARD)
    game.take(0)
    game.send(1, CLAIM, item=NONE)
    assert game.table.event.slot == NONE


def test_in_variant_1_a_small_market_changes_nobodys_large_card():
    game = Game(players=6, rules=PASS_AND_PLAY)
    for turn in range(55):
        item, cards = game.find(turn % 6), game.cards
        game.claim(turn % 6, item)
    assert (len(game.market), game.cards) == (9, cards)


def test_a_vote_is_not_carried_during_a_pause():
    game = Game(SHARED_CARD)
    cards = game.cards
    game.vote(0)
    game.send(0, PAUSE, half=1)
    game.rules.set_away(1, True)
    assert game.cards == cards

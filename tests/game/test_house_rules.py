import random

import pytest

from halfseek.game.table import (
    FAIR_DEAL,
    FINISHED,
    HANDICAP,
    LEAVE,
    OWN_CARD,
    PASS_AND_PLAY,
    PAUSE,
    PLAYING,
    REFUSED,
    SHARED_CARD,
    TEAMS,
)
from host_tools.trials import figures, options
from host_tools.trials.world import Deck
from tests.game.games import DECK, Game, make_deck

SETTINGS = [(variant, players) for variant in (1, 2, 3) for players in range(3 if variant == TEAMS else 1, 7)]


@pytest.mark.parametrize(("variant", "players"), SETTINGS)
def test_with_fair_deal_no_player_is_ever_left_with_nothing_to_find(variant, players):
    """Sixteen settings of 65 games: over 1,000 in all, on the real deck."""
    deck = options.load_deck().index
    for seed in range(65):
        chance = random.Random(seed)
        game = Game(variant, players, FAIR_DEAL, seed=seed, deck=deck)
        while game.phase == PLAYING:
            assert all(game.finds(seat) for seat in range(players))
            seat, whim = chance.randrange(players), chance.random()
            if whim < 0.05:
                game.blunder(seat)
                game.wait(2)
            elif whim < 0.1:
                game.replace(seat), game.vote(seat)
            else:
                game.claim(seat, chance.choice(game.finds(seat)))


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD])
def test_fair_deal_holds_with_the_smallest_deck(variant):
    for seed in range(50):
        game = Game(variant, 6, FAIR_DEAL, seed=seed, deck=make_deck(64, 12, 12))
        for turn in range(54):
            game.claim(turn % 6, game.finds(turn % 6)[0])


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD])
def test_with_fair_deal_a_large_card_is_dealt_with_three_finds_or_more(variant):
    for seed in range(50):
        game = Game(variant, 6, FAIR_DEAL, seed=seed)
        assert min(len(game.finds(seat)) for seat in range(6)) >= 3


def test_fair_deal_refills_blindly():
    game = Game(OWN_CARD, 4, FAIR_DEAL)
    for turn in range(36):
        top = game.small_deck[0]
        game.take(turn % 4)
        assert game.table.market[game.table.event.slot] == top


@pytest.mark.parametrize("players", [2, 4])
def test_with_fair_deal_the_card_just_dealt_does_not_give_the_answer_away(players):
    a_find, the_only_find = figures.giveaways(options.load_deck(), players, FAIR_DEAL, 25)
    assert 0.1 < a_find <= 0.35
    assert the_only_find <= 0.15


def test_a_stranded_player_gets_a_new_large_card_that_holds_three_finds():
    changes = 0
    for seed in range(20):
        game = Game(OWN_CARD, 6, FAIR_DEAL, seed=seed)
        for turn in range(54):
            cards = game.cards
            game.claim(turn % 6, game.finds(turn % 6)[0])
            changed = [seat for seat in range(6) if game.cards[seat] != cards[seat]]
            assert game.last_event[-1] == sum(1 << seat for seat in changed)
            assert not any(game.table.finds(cards[seat]) for seat in changed)
            assert turn > 30 or all(len(game.finds(seat)) >= 3 for seat in changed), "while the market allows"
            changes += len(changed)
    assert changes


def test_the_handicap_gives_each_player_a_target():
    game = Game(rules=HANDICAP, targets=[10, 3])
    game.take(0, 9)
    game.take(1, 3)
    assert (game.phase, game.table.winner) == (FINISHED, 1)


def test_classic_has_no_handicap():
    assert list(Game(TEAMS, 3, targets=[2, 3, 4]).table.target[:2]) == [10, 10]


@pytest.mark.parametrize(
    ("targets", "expected"), [([10] * 3, [10, 5]), ([10] * 5, [10, 7]), ([10, 10, 4, 10], [7, 10])]
)
def test_with_the_handicap_a_teams_target_scales_with_its_size(targets, expected):
    assert list(Game(TEAMS, len(targets), HANDICAP, targets=targets).table.target[:2]) == expected


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD])
def test_with_the_handicap_a_bot_three_times_slower_wins_35_to_65_percent(variant):
    assert 0.35 <= figures.slow_bots_share(Deck(0, DECK), variant, (3, 9), 120) <= 0.65


def test_pass_and_play_gives_a_claim_or_twenty_seconds_each():
    game = Game(players=3, rules=PASS_AND_PLAY | FAIR_DEAL)
    assert game.claim(1, game.finds(1)[0]) == REFUSED
    game.take(0)
    assert game.table.turn == 1
    game.blunder(1)
    game.wait(19.9)
    assert game.table.turn == 2
    game.wait(0.1)
    assert game.table.turn == 0


def test_pass_and_play_finishes_the_round():
    game = Game(players=3, rules=PASS_AND_PLAY | FAIR_DEAL | HANDICAP, targets=[1, 2, 2])
    game.take(0), game.take(1)
    assert game.phase == PLAYING
    game.wait(20)
    assert (game.phase, game.table.winner, game.table.countdown) == (FINISHED, 0, 0)


def test_in_pass_and_play_players_level_at_the_target_play_another_round():
    game = Game(players=3, rules=PASS_AND_PLAY | FAIR_DEAL | HANDICAP, targets=[1, 2, 1])
    game.take(0), game.take(1), game.take(2)
    game.wait(20)
    assert (game.phase, game.table.turn) == (PLAYING, 2)
    game.take(2)
    assert (game.phase, game.table.winner) == (FINISHED, 2)


def test_in_pass_and_play_a_tie_ends_when_the_market_does():
    game = Game(rules=PASS_AND_PLAY)
    for turn in range(64):
        game.take(turn % 2)
    assert (game.phase, game.market) == (FINISHED, [])


def test_in_pass_and_play_a_vote_or_a_leave_passes_the_turn():
    game = Game(SHARED_CARD, 4, PASS_AND_PLAY | FAIR_DEAL)
    game.rules.set_away(2, True)
    game.vote(0)
    game.send(1, LEAVE)
    assert game.table.turn == 3


def test_in_pass_and_play_a_pause_a_vote_taken_back_and_anothers_leaving_keep_the_turn():
    game = Game(SHARED_CARD, 3, PASS_AND_PLAY)
    game.vote(0, agree=0)
    game.send(2, LEAVE)
    game.send(0, PAUSE, half=1)
    game.wait(30)
    assert (game.table.turn, game.table.countdown) == (0, 200)


def test_in_pass_and_play_the_first_turn_is_not_a_leavers():
    game = Game(players=3, rules=PASS_AND_PLAY, turn=False)
    game.send(0, LEAVE)
    assert (game.table.turn, game.table.countdown) == (1, 15)


@pytest.mark.parametrize(("away", "turn"), [([0], 1), ([0, 1], 0)])
def test_in_pass_and_play_a_new_round_skips_those_who_are_away_unless_all_are(away, turn):
    game = Game(rules=PASS_AND_PLAY)
    game.wait(20)
    for seat in away:
        game.rules.set_away(seat, True)
    game.wait(20)
    assert (game.table.turn, game.table.countdown) == (turn, 200)


def test_in_pass_and_play_nobody_wins_short_of_the_target():
    game = Game(rules=PASS_AND_PLAY)
    game.take(0)
    game.wait(20)
    assert (game.phase, game.table.turn) == (PLAYING, 0)

"""Fairness and speed, in simulated time, with six handhelds."""

import pytest

from host_tools.trials import figures
from tests.link.games import DECK

pytestmark = pytest.mark.parametrize("medium", figures.MEDIA)


def test_a_claim_shows_on_every_screen_within_250_ms(medium):
    assert max(figures.claim_to_last_screen_ms(medium, DECK, 0)) < 200, "the rest is for drawing it"


def test_of_two_presses_20_ms_apart_the_earlier_wins_whatever_the_seats(medium):
    assert all(won for seed in range(6) for won in figures.earlier_press_wins(medium, DECK, seed, 20))


def test_the_large_cards_turn_within_20_ms_of_each_other(medium):
    assert max(figures.turn_spread_ms(medium, DECK, seed) for seed in range(3)) < 20


@pytest.mark.parametrize("count", [2, 6])
def test_a_handheld_that_restarts_is_back_in_its_seat_with_its_cards_within_3_s(medium, count):
    assert max(figures.back_in_seat_ms(medium, DECK, seed, count) for seed in range(6)) < 2000

"""A dealt table and the moves that the rule tests make on it."""

import random

from halfseek.game import seating
from halfseek.game.dealer import Chance
from halfseek.game.rules import Rules
from halfseek.game.table import CLAIM, NONE, OWN_CARD, PLAYING, REPLACE, VOTE, Table


def make_deck(items=64, cards=40, halves=14):
    """A deck of the tests' own, so that no rule test depends on the art. Every item is on a card."""
    chance = random.Random(1)
    index = bytearray((items, cards))
    for card in range(cards):
        own = list(range(card, items, cards))
        others = [item for item in range(items) if item not in own]
        index += bytes(own + chance.sample(others, halves - len(own))).ljust(16, b"\xff")
    return bytes(index)


DECK = make_deck()


class Game:
    def __init__(self, variant=OWN_CARD, players=2, rules=0, *, seed=1, deck=DECK, turn=True, **seats):
        """`bots`, `teams` and `targets` each have a value for every seat."""
        self.table = table = Table(deck)
        seating.lay_table(table, variant, rules)
        for seat in range(players):
            seating.sit(table, seat, seats.get("bots", [0] * 6)[seat])
            team, target = seats.get("teams", [0, 1] * 3)[seat], seats.get("targets", [10] * 6)[seat]
            assert seating.choose(table, seat, seat, team, target, 0)
        self.rules = Rules(table, Chance(seed))
        self.rules.deal()
        while turn and self.phase != PLAYING:
            self.rules.beat()

    @property
    def phase(self):
        return self.table.phase

    @property
    def market(self):
        return [item for item in self.table.market if item != NONE]

    @property
    def small_deck(self):
        return self.won(6)

    @property
    def cards(self):
        return [self.table.card[seat] for seat in self.table.seats]

    @property
    def last_event(self):
        return tuple(self.table.events[-1])

    def won(self, side):
        score = self.table.score
        return list(self.table.pile[sum(score[:side]) : sum(score[: side + 1])])

    def finds(self, seat):
        return self.table.finds(self.table.card[seat])

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.rules.beat()

    def send(self, seat, command, card=None, half=0, side=0, item=0):
        return self.rules.apply(
            seat, command, self.table.card[seat] if card is None else card, half, side, item
        )

    def claim(self, seat, item, side=0, card=None):
        card = self.table.card[seat] if card is None else card
        return self.send(seat, CLAIM, card, self.table.halves(card).index(item), side, item)

    def find(self, seat):
        """An item that the seat can take, changing the large cards as often as it takes."""
        while not self.finds(seat):
            self.rules.dealer.new_large_cards(self.table.seats)
        return self.finds(seat)[0]

    def take(self, seat, count=1):
        for _ in range(count):
            item = self.find(seat)
            self.claim(seat, item)
        return item

    def blunder(self, seat):
        return self.send(seat, CLAIM, side=3, item=self.market[0])

    def replace(self, seat):
        return self.send(seat, REPLACE)

    def vote(self, seat, agree=1):
        return self.send(seat, VOTE, half=agree)


def game_where(condition, *arguments, **settings):
    """The first seed's game that meets a condition."""
    games = (Game(*arguments, seed=seed, **settings) for seed in range(20_000))
    return next(game for game in games if condition(game))

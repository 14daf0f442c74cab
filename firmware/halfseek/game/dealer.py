"""The dealer's hands: shuffling, the two decks, the market, and the house rule Fair deal.

A small card is only ever moved, from one heap of the pile to another or to the market, so it is
always in exactly one place. The large deck is a set of undrawn cards, drawn from at random.
"""

from binascii import crc32

from halfseek.game.table import FAIR_DEAL, NONE, OWN_CARD, SEATS, SLOTS, Table
from halfseek.portable import const

_SMALL_DECK = const(6)  # The heap that follows the six sides'.
_FAIR_FINDS = const(3)
_BLIND_DRAWS = const(6)


class Chance:
    """A multiply-with-carry generator that stays below 2**30, so it never touches the heap.

    32760 * 2**15 - 1 is a safe prime, which gives a period of about 2**29.
    """

    def __init__(self, seed: int) -> None:
        # Neighbouring seeds must not give related games.
        self._state = crc32(str(seed).encode()) % 0x3FF00000 + 1

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1, for a limit of up to 2**15."""
        state = self._state
        self._state = state = 32760 * (state & 0x7FFF) + (state >> 15)
        return (state & 0x7FFF) * limit >> 15


class Dealer:
    def __init__(self, table: Table, chance: Chance) -> None:
        self.table = table
        self.chance = chance

    def shuffle_both_decks(self) -> None:
        table = self.table
        pile = table.pile
        for item in range(table.deck[0]):
            place = self.chance.below(item + 1)
            pile[item] = pile[place]
            pile[place] = item
        table.score[:] = bytes(_SMALL_DECK) + table.deck[:1]
        table.market[:] = b"\xff" * SLOTS
        table.undrawn[:] = b"\xff" * 8

    def give(self, slot: int, side: int) -> None:
        market = self.table.market
        self._lay(side, market[slot])
        market[slot] = NONE

    def put_under_small_deck(self, side: int, count: int) -> None:
        """Return the cards that a side won last, as far as it has any."""
        score = self.table.score
        for _ in range(min(count, score[side])):
            self._lay(_SMALL_DECK, self._lift(side, score[side] - 1))

    def refill_market(self) -> None:
        """Fill the gaps from the top of the small deck: a chosen card would give the answer away.

        When the small deck runs out, the gaps stay until a penalty puts something back.
        """
        table = self.table
        for slot in range(SLOTS):
            if table.market[slot] == NONE and table.score[_SMALL_DECK]:
                table.market[slot] = self._lift(_SMALL_DECK, 0)

    def stranded(self) -> "list[int]":
        """The seats that Fair deal must help, having nothing to find."""
        table = self.table
        if not table.rules & FAIR_DEAL:
            return []
        return [seat for seat in table.seats if not table.has_find(seat)]

    def new_large_cards(self, seats: "list[int]") -> None:
        """Give these seats a card each, or everyone the next shared card."""
        table = self.table
        finds = _FAIR_FINDS if table.rules & FAIR_DEAL else 0
        if table.variant == OWN_CARD:
            for seat in seats:
                table.card[seat] = self._draw_large(finds)
        elif seats:
            table.card[:] = bytes((self._draw_large(finds),)) * SEATS

    def _draw_large(self, finds: int) -> int:
        """Draw a card with at least so many finds; settle for fewer only if no card has them."""
        table = self.table
        undrawn = table.undrawn
        cards = table.deck[1]
        card = 0
        for wanted in range(finds, -1, -1):
            for reshuffled in range(2):
                if reshuffled:
                    self._large_deck_runs_out()
                # Blind draws are even, and the walk after them is sure to end.
                for attempt in range(_BLIND_DRAWS + cards):
                    card = self.chance.below(cards) if attempt < _BLIND_DRAWS else (card + 1) % cards
                    bit = 1 << (card & 7)
                    if undrawn[card >> 3] & bit and not (wanted and len(table.finds(card)) < wanted):
                        undrawn[card >> 3] ^= bit
                        return card
        return card

    def _large_deck_runs_out(self) -> None:
        """Shuffle the discards, which is every card that nobody holds, into a new deck."""
        table = self.table
        table.undrawn[:] = b"\xff" * 8
        for seat in table.seats:
            card = table.card[seat]
            table.undrawn[card >> 3] &= ~(1 << (card & 7))

    def _lift(self, heap: int, depth: int) -> int:
        pile = self.table.pile
        score = self.table.score
        place = sum(score[:heap]) + depth
        item = pile[place]
        pile[place:-1] = bytes(pile[place + 1 :])
        score[heap] -= 1
        return item

    def _lay(self, heap: int, item: int) -> None:
        pile = self.table.pile
        score = self.table.score
        place = sum(score[: heap + 1])
        pile[place + 1 :] = bytes(pile[place:-1])
        pile[place] = item
        score[heap] += 1

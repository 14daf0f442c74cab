"""The rulebook. Each rule and ruling of `docs/rules.md` is found here by its name.

`Rules.deal` starts a round, `apply` judges one command and `beat` lets a tenth of a second pass.
Which of two presses came first is for `link.referee` to say; card handling is in `dealer`, and
Pass and play in `turns`.
"""

from halfseek.game import turns
from halfseek.game.dealer import Chance, Dealer
from halfseek.game.table import (
    AWAY,
    CLAIM,
    COUNTDOWN,
    DEAD_END,
    DEAL,
    DEALING,
    DONE,
    EVENT,
    FINISHED,
    HANDICAP,
    HELD,
    LEAVE,
    MISTAKE,
    MOVES,
    NONE,
    OVER,
    OWN_CARD,
    PASS,
    PASS_AND_PLAY,
    PAUSE,
    PAUSED,
    PAUSED_BY,
    PHASE,
    PLAYING,
    READY,
    READY_FOR_MORE,
    REFUSED,
    REPLACE,
    REPLACE_USED,
    REVISION,
    ROUND,
    RULES,
    SEATED,
    SEQUENCE,
    SHARED_CARD,
    SITTING_OUT,
    STUCK,
    TAKE,
    TEAMS,
    TOO_LATE,
    TURN,
    VARIANT,
    VOID,
    VOTE,
    VOTED,
    WINNER,
    Table,
)
from halfseek.portable import const

_TARGET = const(10)
_SMALLEST_MARKET = const(10)
_CUT_EDGE = const(0)
_FACE_DOWN_BEATS = const(15)
_HOLD_BEATS = const(20)
_DEAD_END_BEATS = const(200)
_WAIT_FOR_OTHERS_BEATS = const(150)


class Rules:
    def __init__(self, table: Table, chance: Chance) -> None:
        self.table = table
        self.dealer = Dealer(table, chance)

    def deal(self) -> None:
        """Shuffle both decks, lay out the market, and give out large cards face down."""
        table = self.table
        data = table.data
        self._form_sides()
        self._set_targets()
        self._clear(~(SEATED | AWAY))
        self.dealer.shuffle_both_decks()
        self.dealer.refill_market([])
        for seat in table.seats:
            table.hold[seat] = table.near[seat] = 0
            table.wish[seat] = NONE
            if table.bot[seat]:
                table.set_word(SEQUENCE + 2 * seat, 0)
        self._change_large_cards()
        table.set_word(ROUND, table.word(ROUND) + 1)
        table.set_word(MOVES, 0)
        data[OVER] = data[WINNER] = 0
        data[TURN] = table.seats[0]
        data[PHASE] = DEALING
        data[COUNTDOWN] = _FACE_DOWN_BEATS
        self._announce(DEAL)
        self._settle()

    def apply(self, seat: int, command: int, card: int, half: int, side: int, item: int) -> int:
        """Judge a command from a seat in use, and give its outcome. Any bytes are safe.

        CLAIM uses all four arguments. REPLACE and VOTE name the card that the player saw. For VOTE
        and PAUSE, `half` is 1 to set and 0 to take back.
        """
        table = self.table
        data = table.data
        phase = data[PHASE]
        outcome = REFUSED
        if command == LEAVE:
            outcome = self._leave_for_good(seat)
        elif command == PAUSE and phase == (PLAYING if half else PAUSED):
            data[PHASE] = PAUSED if half else PLAYING
            data[PAUSED_BY] = seat
            outcome = DONE
        elif command == READY and phase == FINISHED:
            table.flags[seat] |= READY_FOR_MORE
            data[COUNTDOWN] = data[COUNTDOWN] or _WAIT_FOR_OTHERS_BEATS
            outcome = DONE
        elif phase == PLAYING and turns.may_play(table, seat):
            if command == CLAIM:
                outcome = self._claim(seat, card, half, side, item)
            elif command == REPLACE:
                outcome = self._replace(seat, card)
            elif command == VOTE:
                outcome = self._vote_nothing_here(seat, card, half)
        table.outcome[seat] = outcome
        self._settle()
        return outcome

    def beat(self) -> None:
        """Count down whatever is running. A quiet beat allocates nothing."""
        table = self.table
        data = table.data
        if data[PHASE] == PLAYING:
            for seat in table.seats:
                if table.hold[seat]:
                    table.hold[seat] -= 1
                    if not table.hold[seat]:
                        table.flags[seat] &= ~HELD
                        table.changed()
            if data[STUCK]:
                data[STUCK] -= 1
                if not data[STUCK]:
                    self._dead_end()
        if data[COUNTDOWN] and data[PHASE] != PAUSED:
            data[COUNTDOWN] -= 1
            if not data[COUNTDOWN]:
                if data[PHASE] == FINISHED:
                    self.deal()
                elif data[PHASE] == DEALING:
                    data[PHASE] = PLAYING
                    turns.start_turn(table, data[TURN])
                else:
                    self._end_turn()
                self._settle()

    def set_away(self, seat: int, away: bool) -> None:
        flags = self.table.flags
        flags[seat] = flags[seat] & ~AWAY | (AWAY if away else 0)
        self._settle()

    def _claim(self, seat: int, card: int, half: int, side: int, item: int) -> int:
        table = self.table
        halves = table.halves(card)
        if half >= len(halves) or side > 7 or table.deck[0] <= item < NONE or table.flags[seat] & HELD:
            return REFUSED
        slot = table.slot_of(item)
        right = side == _CUT_EDGE and halves[half] == item
        stranded = 0
        if right and slot == NONE:
            # Two correct claims for one card: the later one costs nothing.
            outcome = TOO_LATE
        elif card != table.card[seat]:
            # A claim made on a large card that has just been replaced costs nothing.
            outcome = VOID
        else:
            outcome = TAKE if right else MISTAKE
            stranded = self._take(seat, slot) if right else self._wrong_claim(seat)
            self._end_turn()
        # Showing a find to the others: the event holds all that their screens need for the proof.
        self._announce(outcome, bytes((seat, item, slot, card, half, side, stranded)))
        return outcome

    def _take(self, seat: int, slot: int) -> int:
        """The finder takes the small card. A team pools its cards, for they are held by sides."""
        table = self.table
        side = table.side[seat]
        self.dealer.give(slot, side)
        if table.score[side] >= table.target[side] and not table.data[RULES] & PASS_AND_PLAY:
            self._win(side)
        if table.data[VARIANT] != OWN_CARD and sum(table.score) > table.deck[0] - _SMALLEST_MARKET:
            # A take leaves nine cards: three new ones, and the next shared card.
            self.dealer.refill_market([])
            self._change_large_cards()
        return self._fill_the_gap()

    def _wrong_claim(self, seat: int) -> int:
        """A wrong claim costs one won card. In a team game it comes out of the pool."""
        table = self.table
        self.dealer.put_under_small_deck(table.side[seat], 1)
        # Guessing with no cards to lose must cost something too.
        table.flags[seat] |= HELD
        table.hold[seat] = _HOLD_BEATS
        return self._fill_the_gap()

    def _fill_the_gap(self) -> int:
        """Refill at once in variant 1, and give a bit for each seat that Fair deal gave a new card."""
        dealer = self.dealer
        stranded = dealer.stranded()
        if self.table.data[VARIANT] == OWN_CARD:
            dealer.refill_market(stranded)
        if stranded:
            stranded = dealer.stranded()
            dealer.new_large_cards(stranded)
        return sum([1 << seat for seat in stranded])

    def _replace(self, seat: int, card: int) -> int:
        """Once a game, a player may have everyone take a new large card."""
        table = self.table
        if table.data[VARIANT] != OWN_CARD or table.flags[seat] & REPLACE_USED:
            return REFUSED
        if card != table.card[seat]:
            return VOID
        table.flags[seat] |= REPLACE_USED
        self._change_large_cards()
        return self._announce(REPLACE, seat=seat)

    def _vote_nothing_here(self, seat: int, card: int, agree: int) -> int:
        table = self.table
        if table.data[VARIANT] == OWN_CARD:
            return REFUSED
        if card != table.card[seat]:
            return VOID
        table.flags[seat] = table.flags[seat] & ~VOTED | (VOTED if agree else 0)
        if agree:
            self._end_turn()
        return DONE

    def _all_agree(self, flag: int) -> bool:
        """Bots never hold up a vote, and nor does anyone who is away. Bots alone decide for themselves."""
        table = self.table
        voters = self._active()
        voters = [seat for seat in voters if not table.bot[seat]] or voters
        return bool(voters) and all([table.flags[seat] & flag for seat in voters])

    def _dead_end(self) -> None:
        """Nobody can find anything, so the large cards change, whatever calls or votes remain."""
        self._change_large_cards()
        self._announce(DEAD_END)
        self._settle()

    def _leave_for_good(self, seat: int) -> int:
        """A leaver's cards go under the small deck, unless a team holds them or the game is over."""
        table = self.table
        data = table.data
        table.flags[seat] = 0
        table.seats.remove(seat)
        if data[PHASE] != FINISHED and table.seats:
            if data[VARIANT] != TEAMS:
                self.dealer.put_under_small_deck(seat, NONE)
            self._fill_the_gap()
            if data[PHASE] == DEALING:
                data[TURN] = table.seats[0]
            elif data[TURN] == seat:
                self._end_turn()
        return self._announce(LEAVE, seat=seat)

    def _end_turn(self) -> None:
        if self.table.data[RULES] & PASS_AND_PLAY:
            winner = turns.end_turn(self.table)
            if winner != NONE:
                self._win(winner)

    def _win(self, side: int) -> None:
        data = self.table.data
        data[PHASE] = FINISHED
        data[OVER] = 1
        data[WINNER] = side
        data[COUNTDOWN] = 0
        self._clear(HELD | VOTED | SITTING_OUT)

    def _form_sides(self) -> None:
        """Teams are for 3 to 6 players, and their sizes differ by at most one."""
        table = self.table
        seats = table.seats
        if table.data[VARIANT] == TEAMS and len(seats) < 3:
            table.data[VARIANT] = SHARED_CARD
        for seat in reversed(seats):
            if table.data[VARIANT] != TEAMS:
                table.side[seat] = seat
            elif 2 * len(self._members(table.side[seat])) > len(seats) + 1:
                table.side[seat] ^= 1

    def _set_targets(self) -> None:
        """Ten cards win, or fewer with the Handicap or a smaller deck."""
        table = self.table
        sides = [self._members(side) for side in range(6)]
        sizes = [len(members) for members in sides if members]
        most = (table.deck[0] - _SMALLEST_MARKET) // len(sizes) + 1
        for side, members in enumerate(sides):
            target = _TARGET
            if members and table.data[RULES] & HANDICAP:
                # A team's target scales with its size: the larger team plays to its members' mean.
                target = (sum([table.handicap[seat] for seat in members]) - 1) // max(sizes) + 1
            table.target[side] = max(1, min(target, most))

    def _members(self, side: int) -> "list[int]":
        return [seat for seat in self.table.seats if self.table.side[seat] == side]

    def _active(self) -> "list[int]":
        return [seat for seat in self.table.seats if not self.table.flags[seat] & (AWAY | SITTING_OUT)]

    def _clear(self, flags: int) -> None:
        for seat in self.table.seats:
            self.table.flags[seat] &= ~flags

    def _change_large_cards(self) -> None:
        self.dealer.new_large_cards(self.table.seats)
        self.table.data[STUCK] = 0
        self._clear(VOTED)

    def _announce(self, kind: int, claim: bytes = b"", seat: int = 0) -> int:
        table = self.table
        claim = claim or bytes((seat, NONE, NONE, 0, 0, 0, 0))
        table.view[EVENT : EVENT + 9] = bytes(((table.data[EVENT] + 1) & 255, kind)) + claim
        table.set_word(MOVES, table.word(MOVES) + 1)
        table.set_word(REVISION, 0)
        table.changed()
        return kind

    def _settle(self) -> None:
        """After any change: carry out what all now agree on, and look for a dead end."""
        table = self.table
        data = table.data
        if data[PHASE] == FINISHED and self._all_agree(READY_FOR_MORE):
            self.deal()
        if data[PHASE] == PLAYING and self._all_agree(VOTED):
            self._change_large_cards()
            self._announce(PASS)
        for seat in self._active():
            if table.has_find(seat):
                data[STUCK] = 0
                break
        else:
            data[STUCK] = data[STUCK] or _DEAD_END_BEATS
        table.changed()

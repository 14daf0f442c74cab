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
    CUT_EDGE,
    DEAD_END,
    DEAL,
    DEALING,
    DONE,
    FEWEST_IN_TEAMS,
    FINISHED,
    FULL_TARGET,
    HANDICAP,
    HELD,
    LEAVE,
    MISTAKE,
    NONE,
    OWN_CARD,
    PASS,
    PASS_AND_PLAY,
    PAUSE,
    PAUSED,
    PLAYING,
    READY,
    READY_FOR_MORE,
    REFUSED,
    REPLACE,
    REPLACE_USED,
    SEATED,
    SEATS,
    SHARED_CARD,
    SITTING_OUT,
    TAKE,
    TEAMS,
    TOO_LATE,
    VOID,
    VOTE,
    VOTED,
    Event,
    Table,
)
from halfseek.portable import const

_SMALLEST_MARKET = const(10)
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
        self._form_sides()
        self._set_targets()
        self._clear(~(SEATED | AWAY))
        self.dealer.shuffle_both_decks()
        self.dealer.refill_market()
        for seat in table.seats:
            table.hold[seat] = table.near[seat] = 0
            table.wish[seat] = NONE
            if table.bot[seat]:
                table.set_sequence(seat, 0)
        self._change_large_cards()
        table.round += 1
        table.moves = 0
        table.over = table.winner = 0
        table.turn = table.seats[0]
        table.phase = DEALING
        table.countdown = _FACE_DOWN_BEATS
        self._announce(DEAL)
        self._settle()

    def apply(self, seat: int, command: int, card: int, half: int, side: int, item: int) -> int:
        """Judge a command from a seat in use, and give its outcome. Any bytes are safe.

        CLAIM uses all four arguments. REPLACE and VOTE name the card that the player saw. For VOTE
        and PAUSE, `half` is 1 to set and 0 to take back.
        """
        table = self.table
        phase = table.phase
        outcome = REFUSED
        if command == LEAVE:
            outcome = self._leave_for_good(seat)
        elif command == PAUSE and phase == (PLAYING if half else PAUSED):
            table.phase = PAUSED if half else PLAYING
            table.paused_by = seat
            outcome = DONE
        elif command == READY and phase == FINISHED:
            table.flags[seat] |= READY_FOR_MORE
            table.countdown = table.countdown or _WAIT_FOR_OTHERS_BEATS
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
        phase = table.phase
        if phase == PLAYING:
            for seat in table.seats:
                if table.hold[seat]:
                    table.hold[seat] -= 1
                    if not table.hold[seat]:
                        table.flags[seat] &= ~HELD
                        table.changed()
            if table.stuck:
                table.stuck -= 1
                if not table.stuck:
                    self._dead_end()
        if phase != PAUSED and table.countdown:
            table.countdown -= 1
            if not table.countdown:
                if phase == FINISHED:
                    self.deal()
                elif phase == DEALING:
                    table.phase = PLAYING
                    turns.start_turn(table, table.turn)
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
        right = side == CUT_EDGE and halves[half] == item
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
        return self._record(Event(outcome, seat, item, slot, card, half, side, stranded))

    def _take(self, seat: int, slot: int) -> int:
        """The finder takes the small card. A team pools its cards, for they are held by sides."""
        table = self.table
        side = table.side[seat]
        self.dealer.give(slot, side)
        if table.score[side] >= table.target[side] and not table.rules & PASS_AND_PLAY:
            self._win(side)
        if table.variant != OWN_CARD and sum(table.score) > table.deck[0] - _SMALLEST_MARKET:
            # A take leaves nine cards: three new ones, and the next shared card.
            self.dealer.refill_market()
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
        if self.table.variant == OWN_CARD:
            dealer.refill_market()
        stranded = dealer.stranded()
        dealer.new_large_cards(stranded)
        return sum([1 << seat for seat in stranded])

    def _replace(self, seat: int, card: int) -> int:
        """Once a game, a player may have everyone take a new large card."""
        table = self.table
        if table.variant != OWN_CARD or table.flags[seat] & REPLACE_USED:
            return REFUSED
        if card != table.card[seat]:
            return VOID
        table.flags[seat] |= REPLACE_USED
        self._change_large_cards()
        return self._announce(REPLACE, seat)

    def _vote_nothing_here(self, seat: int, card: int, agree: int) -> int:
        table = self.table
        if table.variant == OWN_CARD:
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
        table.flags[seat] = 0
        table.changed()
        if table.phase != FINISHED and table.seats:
            if table.variant != TEAMS:
                self.dealer.put_under_small_deck(seat, table.score[seat])
            self._fill_the_gap()
            if table.phase == DEALING:
                table.turn = table.seats[0]
            elif table.turn == seat:
                self._end_turn()
        return self._announce(LEAVE, seat)

    def _end_turn(self) -> None:
        if self.table.rules & PASS_AND_PLAY:
            winner = turns.end_turn(self.table)
            if winner != NONE:
                self._win(winner)

    def _win(self, side: int) -> None:
        table = self.table
        table.phase = FINISHED
        table.over = 1
        table.winner = side
        table.countdown = 0
        self._clear(HELD | VOTED | SITTING_OUT)

    def _form_sides(self) -> None:
        """Teams are for 3 to 6 players, and their sizes differ by at most one."""
        table = self.table
        seats = table.seats
        if table.variant == TEAMS and len(seats) < FEWEST_IN_TEAMS:
            table.variant = SHARED_CARD
        for seat in reversed(seats):
            if table.variant != TEAMS:
                table.side[seat] = seat
            elif 2 * len(self._members(table.side[seat])) > len(seats) + 1:
                table.side[seat] ^= 1

    def _set_targets(self) -> None:
        """Ten cards win, or fewer with the Handicap or a smaller deck."""
        table = self.table
        sides = [self._members(side) for side in range(SEATS)]
        sizes = [len(members) for members in sides if members]
        most = (table.deck[0] - _SMALLEST_MARKET) // len(sizes) + 1
        for side, members in enumerate(sides):
            target = FULL_TARGET
            if members and table.rules & HANDICAP:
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
        self.table.stuck = 0
        self._clear(VOTED)

    def _announce(self, kind: int, seat: int = 0) -> int:
        return self._record(Event(kind, seat, NONE, NONE, 0, 0, 0, 0))

    def _record(self, event: Event) -> int:
        table = self.table
        table.set_event(event)
        table.event_number += 1
        table.moves += 1
        table.revision = 0
        table.changed()
        kind: int = event.kind
        return kind

    def _settle(self) -> None:
        """After any change: carry out what all now agree on, and look for a dead end."""
        table = self.table
        if table.phase == FINISHED and self._all_agree(READY_FOR_MORE):
            self.deal()
        if table.phase == PLAYING and table.variant != OWN_CARD and self._all_agree(VOTED):
            self._change_large_cards()
            self._announce(PASS)
        for seat in self._active():
            if table.has_find(seat):
                table.stuck = 0
                break
        else:
            table.stuck = table.stuck or _DEAD_END_BEATS
        table.changed()

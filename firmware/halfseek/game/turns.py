"""The house rule Pass and play: a claim or 20 seconds each, and the round is always finished."""

from halfseek.game.table import AWAY, NONE, PASS_AND_PLAY, SITTING_OUT, Table
from halfseek.portable import const

BOT_HASTE = const(5)  # Nobody wants to watch a bot for 20 s, so its turn runs this much faster.
TURN_BEATS = const(200)


def may_play(table: Table, seat: int) -> bool:
    return not table.rules & PASS_AND_PLAY or table.turn == seat


def start_turn(table: Table, seat: int) -> None:
    if table.rules & PASS_AND_PLAY:
        table.turn = seat
        table.countdown = TURN_BEATS // BOT_HASTE if table.bot[seat] else TURN_BEATS


def end_turn(table: Table) -> int:
    """Pass the turn on. Give the side that has won, or NONE."""
    winner = NONE
    if not _start_turn_from(table, table.turn + 1):
        winner = _finish_the_round(table)
        if not _start_turn_from(table, 0):
            start_turn(table, table.seats[0])
    return winner


def _start_turn_from(table: Table, first: int) -> bool:
    for seat in table.seats:
        if seat >= first and not table.flags[seat] & (AWAY | SITTING_OUT):
            start_turn(table, seat)
            return True
    return False


def _finish_the_round(table: Table) -> int:
    """The side furthest past its target wins. Players level at the target play another round."""
    margins = [table.score[side] - table.target[side] for side in table.side]
    lead = max([margins[seat] for seat in table.seats])
    leaders = []
    for seat in table.seats:
        table.flags[seat] &= ~SITTING_OUT
        if lead >= 0 and margins[seat] == lead:
            leaders.append(table.side[seat])
        elif lead >= 0:
            table.flags[seat] |= SITTING_OUT
    # A tie that outlasts the market goes to the first seat.
    if leaders and (min(leaders) == max(leaders) or min(table.market) == NONE):
        return leaders[0]
    return NONE

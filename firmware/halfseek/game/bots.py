"""Bots. They see the market and their own large card, and send the commands that a person sends.

A find takes a bot four steps, which the table shows as `near`. All its state is in the table, so
a bot carries on through a save or a change of referee. `think` is its clock and `decide` its choice.
"""

from halfseek.game.dealer import Chance
from halfseek.game.table import (
    CLAIM,
    CUT_EDGE,
    HELD,
    NONE,
    OWN_CARD,
    PASS_AND_PLAY,
    REPLACE,
    REPLACE_USED,
    VOTE,
    VOTED,
    Table,
)
from halfseek.game.turns import BOT_HASTE
from halfseek.portable import const

SLIPS_PER_THOUSAND = const(60)
_STEP_BEATS = b"\x00\x60\x20\x10"  # By speed. With slips, about 45 s, 15 s and 7 s a card.
_ABOUT_TO_CLAIM = const(3)
_STEPS_BEFORE_REPLACE = const(3)  # On average.


def think(table: Table, seat: int, chance: Chance, slips: int) -> "bytes | None":
    """Spend one beat, and perhaps give a command. Waiting allocates nothing."""
    in_turns = table.rules & PASS_AND_PLAY
    if table.flags[seat] & HELD or (in_turns and table.turn != seat):
        return None
    wait = table.sequence(seat)
    left = wait - (BOT_HASTE if in_turns else 1)
    if left > 0:
        table.set_sequence(seat, left)
        return None
    # Like a person's, most looks are short and a few are long.
    percent = 20 + chance.below(100) ** 3 // 3050  # 100 on average.
    table.set_sequence(seat, (_STEP_BEATS[table.bot[seat]] * percent + 50) // 100)
    # A wait of nothing is a new round, whose first step has only now begun.
    return _step(table, seat, chance, slips) if wait else None


def decide(table: Table, seat: int, item: int, chance: Chance, slips: int) -> "bytes | None":
    """The command for an item found, or for finding nothing (NONE): its number and four arguments."""
    card = table.card[seat]
    if item != NONE:
        halves = table.halves(card)
        half = halves.index(bytes((item,)))
        side = 1 + chance.below(7) if chance.below(1000) < slips else CUT_EDGE
        return bytes((CLAIM, card, half, side, item))
    if table.variant != OWN_CARD:
        return None if table.flags[seat] & VOTED else bytes((VOTE, card, 1, 0, 0))
    if table.flags[seat] & REPLACE_USED or chance.below(_STEPS_BEFORE_REPLACE):
        return None
    return bytes((REPLACE, card, 0, 0, 0))


def forget_lost_finds(table: Table) -> None:
    """Take a bot's eye off an item that has gone. It keeps its progress, or slow bots would never score."""
    market = bytes(table.market)
    for seat in table.seats:
        wish = table.wish[seat]
        if wish != NONE and (wish not in market or wish not in table.halves(table.card[seat])):
            table.wish[seat] = NONE


def _step(table: Table, seat: int, chance: Chance, slips: int) -> "bytes | None":
    finds = table.finds(table.card[seat])
    item = table.wish[seat]
    if item not in finds:
        item = finds[chance.below(len(finds))] if finds else NONE
    command = None
    if not finds:
        command = decide(table, seat, NONE, chance, slips)
    elif table.near[seat] < _ABOUT_TO_CLAIM:
        table.near[seat] += 1
    else:
        command = decide(table, seat, item, chance, slips)
        table.near[seat] = 0
        item = NONE
    table.wish[seat] = item
    table.changed()
    return command

"""Setting a table before the first deal. Play does not need this module."""

from halfseek.game.table import (
    DEAL,
    EVENT,
    LOBBY,
    NONE,
    PHASE,
    RULES,
    SEATED,
    SEATS,
    TABLE_BYTES,
    VARIANT,
    Table,
)
from halfseek.portable import const

_FULL_TARGET = const(10)


def lay_table(table: Table, variant: int, rules: int) -> None:
    """Start afresh, with no seats taken and every small card in the deck."""
    table.view[:] = bytes(TABLE_BYTES)
    table.data[PHASE] = LOBBY
    table.data[VARIANT] = variant
    table.data[RULES] = rules
    table.data[EVENT + 1] = DEAL
    table.handicap[:] = table.target[:] = bytes((_FULL_TARGET,)) * SEATS
    table.wish[:] = bytes((NONE,)) * SEATS
    table.market[:] = bytes((NONE,)) * len(table.market)
    table.score[SEATS] = table.deck[0]
    table.pile[: table.deck[0]] = bytes(range(table.deck[0]))
    table.last_event = 0
    table.events.clear()
    table.changed()


def sit(table: Table, seat: int, bot: int) -> None:
    """Take an empty seat, as the first free animal, in the smaller team."""
    animals = [table.animal[other] for other in table.seats]
    second_team = sum([table.side[other] for other in table.seats])
    table.animal[seat] = min([animal for animal in range(SEATS) if animal not in animals])
    table.side[seat] = 2 * second_team < len(animals)
    table.bot[seat] = bot
    table.handicap[seat] = _FULL_TARGET
    table.mirror[seat] = 0
    table.flags[seat] = SEATED
    table.changed()


def choose(table: Table, seat: int, animal: int, team: int, target: int, mirror: int) -> bool:
    """Set a seat's choices, unless one is out of range or another person has that animal.

    A bot gives its animal up, and takes the chooser's old one.
    """
    if not (animal < SEATS and team < 2 and 0 < target <= _FULL_TARGET and mirror < 3):
        return False
    for other in table.seats:
        if other != seat and table.animal[other] == animal:
            if not table.bot[other]:
                return False
            table.animal[other] = table.animal[seat]
    table.animal[seat] = animal
    table.side[seat] = team
    table.handicap[seat] = target
    table.mirror[seat] = mirror
    table.changed()
    return True

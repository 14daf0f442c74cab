"""Laying a table, and seating people and bots at it before a deal."""

from halfseek.game.table import (
    DEAL,
    FULL_TARGET,
    HELPED,
    HOP,
    LOBBY,
    NONE,
    SEATED,
    SEATS,
    SLIDE,
    SLOTS,
    TABLE_BYTES,
    Event,
    Table,
)


def lay_table(table: Table, variant: int, rules: int) -> None:
    """Start afresh, with no seats taken and every small card in the deck."""
    table.load(bytes(TABLE_BYTES))
    table.phase = LOBBY
    table.variant = variant
    table.rules = rules
    table.set_event(Event(DEAL, 0, 0, 0, 0, 0, 0, 0))
    table.handicap[:] = table.target[:] = bytes((FULL_TARGET,)) * SEATS
    table.wish[:] = bytes((NONE,)) * SEATS
    table.market[:] = bytes((NONE,)) * SLOTS
    table.score[SEATS] = table.deck[0]
    table.pile[: table.deck[0]] = bytes(range(table.deck[0]))
    table.changed()


def sit(table: Table, seat: int, bot: int) -> None:
    """Take an empty seat, as the first free animal, in the smaller team."""
    animals = [table.animal[other] for other in table.seats]
    second_team = sum([table.side[other] for other in table.seats])
    table.animal[seat] = min([animal for animal in range(SEATS) if animal not in animals])
    table.side[seat] = 2 * second_team < len(animals)
    table.bot[seat] = bot
    table.handicap[seat] = FULL_TARGET
    table.mirror[seat] = SLIDE
    table.flags[seat] = SEATED
    table.changed()


def free_seat(table: Table) -> int:
    return min([seat for seat in range(SEATS) if seat not in table.seats] + [NONE])


def admit(table: Table, device: "bytes | memoryview") -> int:
    """Give a newcomer's seat, or NONE. A bot gives way to a person who finds no other."""
    for seat in table.seats:
        if table.seats_device(seat, device):
            return NONE
    bots = [seat for seat in table.seats if table.bot[seat]]
    if bots and len(table.seats) == SEATS:
        vacate(table, bots[-1])
    seat = free_seat(table)
    if seat != NONE:
        table.device(seat)[:] = device
        sit(table, seat, 0)
    return seat


def choose(table: Table, seat: int, animal: int, team: int, target: int, mirror: int) -> bool:
    """Set a seat's choices, unless one is out of range or another person has that animal.

    A bot gives its animal up, and takes the chooser's old one.
    """
    if not (animal < SEATS and team < 2 and 0 < target <= FULL_TARGET and mirror in (SLIDE, HOP, HELPED)):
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


def vacate(table: Table, seat: int) -> None:
    table.flags[seat] = table.bot[seat] = table.side[seat] = 0
    table.changed()

"""The referee: who pressed first, who is still there, and the bots' turn to think.

Every device has one, and one at a time is at work. All that it must not forget is in the table,
so another can take over from any frame.
"""

from collections import namedtuple

from halfseek.game import bots, seating
from halfseek.game.dealer import Chance
from halfseek.game.rules import Rules
from halfseek.game.table import AWAY, DEALING, LEAVE, LOBBY, NONE, PLAYING, SEATED, SEATS, Table
from halfseek.link.frames import since
from halfseek.link.network import GONE_FOR_GOOD_BEATS, SILENCE_BEATS
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Rulebook(Protocol):
        """What carries a command out: the rules of the game, or before it a lobby's."""

        @property
        def apply(self) -> "Callable[[int, int, int, int, int, int], int]": ...


_LAST_CALL_BEATS = const(4)  # Any later, somebody might turn their card before hearing of the new deal.
_OLDEST_PRESS_MS = const(1000)
_BOT_HOLD_MS = const(1)  # Until the next poll: thinking and judging together overrun a frame.
HURRY_BEATS = const(6)

LEAVING = bytes((LEAVE, 0, 0, 0, 0))

Press = namedtuple("Press", ("at", "seat", "sequence", "command"))


class Referee:
    """Commands wait in `waiting` for a moment after their press, so that an earlier one can arrive."""

    def __init__(self, table: Table, chance: Chance) -> None:
        self.table = table
        self.chance = chance
        self.rules = Rules(table, chance)
        self.slips = bots.SLIPS_PER_THOUSAND
        self._hold_ms = 0
        self.waiting: list[Press] = []
        self._silence = [0] * SEATS

    def begin(self, hold_ms: int) -> None:
        """Take up the work. Whoever did it last has been silent for a while already."""
        self._hold_ms = hold_ms
        self.waiting.clear()
        self._silence = [0] * SEATS
        self._silence[self.table.referee] = SILENCE_BEATS - HURRY_BEATS

    def submit(self, seat: int, sequence: int, pressed: int, command: bytes, clock: int) -> None:
        """Queue a command by the time of its press, unless it is done or its seat has one waiting."""
        table = self.table
        if not table.bot[seat] and since(sequence, table.sequence(seat)) <= 0:
            return
        pressed = clock - max(0, min(since(clock, pressed), _OLDEST_PRESS_MS))
        place = 0
        for other in self.waiting:
            if other.seat == seat:
                return
            if since(pressed, other.at) >= 0:
                place += 1
        self.waiting.insert(place, Press(pressed, seat, sequence, command))

    def judge(self, clock: int, rulebook: "Rulebook") -> None:
        """Carry out the first command if it has waited long enough. The earlier press wins."""
        table = self.table
        first = self.waiting[0]
        hold_ms = max(self._hold_ms, _BOT_HOLD_MS) if table.bot[first.seat] else self._hold_ms
        if 0 <= since(clock, first.at) < hold_ms:
            return
        _, seat, sequence, command = self.waiting.pop(0)
        if table.flags[seat] & SEATED:
            if not table.bot[seat]:
                table.set_sequence(seat, sequence)
            rulebook.apply(seat, *command)
            bots.forget_lost_finds(table)

    def beat(self, clock: int) -> None:
        table = self.table
        changes = table.changes
        self.rules.beat()
        if table.changes != changes:
            bots.forget_lost_finds(table)
        for seat in table.seats if table.phase == PLAYING else ():
            if table.bot[seat]:
                command = bots.think(table, seat, self.chance, self.slips)
                if command:
                    self.submit(seat, 0, clock, command, clock)

    def admit(self, device: memoryview, animal: int, _team: int, target: int, mirror: int) -> bool:
        """Seat a newcomer in a lobby, or while the cards are still face down: then we deal again."""
        table = self.table
        late = table.phase == DEALING and table.countdown >= _LAST_CALL_BEATS
        seat = seating.admit(table, device) if late or table.phase == LOBBY else NONE
        if seat == NONE:
            return False
        self.heard(seat)
        if not seating.choose(table, seat, animal, table.side[seat], target, mirror):
            seating.choose(table, seat, table.animal[seat], table.side[seat], target, mirror)
        if late:
            self.rules.deal()
        return True

    def heard(self, seat: int) -> None:
        self._silence[seat] = 0
        if self.table.flags[seat] & AWAY:
            self.rules.set_away(seat, False)

    def call_the_roll(self, clock: int) -> None:
        """Count a beat of silence for everyone. Two seconds is away, and two minutes is gone."""
        table = self.table
        for seat in table.seats:
            if not table.bot[seat]:
                silence = self._silence[seat]
                if silence >= GONE_FOR_GOOD_BEATS:
                    sequence = table.sequence(seat) + 1
                    self.submit(seat, sequence, clock, LEAVING, clock)
                elif silence >= SILENCE_BEATS and not table.flags[seat] & AWAY:
                    self.rules.set_away(seat, True)
                else:
                    self._silence[seat] += 1

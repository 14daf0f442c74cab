"""The lobby: finding a game, joining it, and setting it up. Play does not need this module.

    lobby = Lobby(node)                   # starts listening; `offers` fills within 0.2 s
    lobby.host(variant, rules)            # or lobby.join(lobby.offers[0])
    lobby.choose(animal, team, target, mirror)
    lobby.set_game(...), add_bot(...), remove_bot(...), start()     # the host only
    lobby.close()                         # once the phase has left LOBBY, or to back out

While the phase is LOBBY, `node.table` shows who sits where, and the host is `table.referee`. If
the host goes, the phase falls back to IDLE. Every change here adds to `table.changes`.
"""

from halfseek.game import seating
from halfseek.game.table import (
    AWAY,
    DONE,
    LEAVE,
    LOBBY,
    NONE,
    OWN_CARD,
    REFUSED,
    SEATED,
    SEATS,
    SHARED_CARD,
    TABLE_BYTES,
    TEAMS,
    Table,
)
from halfseek.link import frames
from halfseek.link.node import GUEST, HOSTING, NO_GAME, Node
from halfseek.portable import const

# Offer.refusal
OPEN = const(0)
FULL = const(1)
OTHER_DECK = const(2)
OTHER_PROTOCOL = const(3)
STARTED = const(4)

# The lobby's own commands.
JOIN = const(16)
CHOOSE = const(17)

_MOST_OFFERS = const(6)
_OFFER_BEATS = const(15)


class Offer:
    """A game within reach. For OTHER_PROTOCOL nothing more is known, and the animal is NONE."""

    def __init__(self, key: bytes) -> None:
        self.key = key
        self.animal = NONE
        self.variant = self.players = self.refusal = self.beats_left = 0


class Lobby:
    """`offers` lists the games heard lately, oldest first. `joining` is the one asked for, if any."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.table = node.table
        self.offers: list[Offer] = []
        self.joining: Offer | None = None
        node.listen(self)

    def close(self) -> None:
        """Stop listening, and leave a game that has not started."""
        if self.node.state in (HOSTING, GUEST):
            self.node.leave()
        elif self.joining and not self.node.linked:
            # The host may have seated us already.
            self.node.shun(self.joining.key)
        self.node.listen(None)

    def host(self, variant: int, rules: int) -> None:
        node = self.node
        table = self.table
        node.leave()
        self.joining = None
        seating.lay_table(table, variant, rules)
        self._seat(0, node.network.device)
        node.host(0)

    def join(self, offer: Offer) -> int:
        """Ask for a seat, or give the reason not to.

        Asking ends with `joining` back at None, and either the phase LOBBY or a new `offer.refusal`.
        """
        if offer.refusal == OPEN:
            self.node.leave()
            self.node.welcome(offer.key)
            self.joining = offer
        return offer.refusal

    def choose(self, animal: int, team: int, target: int, mirror: int) -> bool:
        """Send my choices, as a command. The outcome is REFUSED if another person has the animal."""
        return self.node.command(CHOOSE, animal, team, target, mirror)

    def set_game(self, variant: int, rules: int) -> None:
        if self._hosting():
            self.table.variant = variant
            self.table.rules = rules
            self.table.changed()

    def add_bot(self, speed: int) -> int:
        """Give the new bot's seat, or NONE. A bot gives way to a person who finds no other seat."""
        seat = self._free_seat() if self._hosting() else NONE
        if seat != NONE:
            seating.sit(self.table, seat, speed)
        return seat

    def remove_bot(self, seat: int) -> None:
        if self._hosting() and self.table.bot[seat]:
            seating.vacate(self.table, seat)

    def start(self) -> bool:
        """Deal, unless there are too few for TEAMS. Uneven teams are evened out."""
        if not self._hosting() or (self.table.variant == TEAMS and len(self.table.seats) < 3):
            return False
        self.node.deal()
        return True

    def hear(self, frame: memoryview) -> None:
        """The node passes on every frame that it hears."""
        message = frames.read_message(frame)
        if frame[frames.VERSION] != frames.PROTOCOL:
            self._list(b"", NONE, 0, 0, OTHER_PROTOCOL)
        elif frames.is_a(frame, frames.TABLE, TABLE_BYTES):
            self._hear_table(self.node.heard)
        elif message and message.command[0] == JOIN and bytes(self.table.key).startswith(message.game):
            self._admit(bytes(frames.sender(frame)))

    def apply(self, seat: int, command: int, animal: int, team: int, target: int, mirror: int) -> int:
        """The host's referee brings commands here, and not to the rules."""
        done = command == CHOOSE and seating.choose(self.table, seat, animal, team, target, mirror)
        if command == LEAVE:
            seating.vacate(self.table, seat)
        self.table.outcome[seat] = outcome = DONE if done else REFUSED
        self.table.changed()
        return outcome

    def beat(self) -> None:
        table = self.table
        for offer in self.offers[:]:
            offer.beats_left -= 1
            if not offer.beats_left:
                self.offers.remove(offer)
                table.changed()
        if self.joining and self.joining not in self.offers:
            self.joining = None
        if self._hosting():
            for seat in table.seats:
                if table.flags[seat] & AWAY:
                    seating.vacate(self.table, seat)

    def _hear_table(self, heard: Table) -> None:
        if heard.referee >= SEATS or heard.variant not in (OWN_CARD, SHARED_CARD, TEAMS):
            return
        animal = heard.animal[heard.referee]
        if animal >= SEATS:
            return
        key = bytes(heard.key)
        players = len([flags for flags in heard.flags if flags & SEATED])
        refusal = OPEN
        if not key.endswith(self.node.identity):
            refusal = OTHER_DECK
        elif players == SEATS and not max(heard.bot):
            refusal = FULL
        elif heard.phase != LOBBY:
            refusal = STARTED
        self._list(key, animal, heard.variant, players, refusal)
        if self.joining and self.joining.key == key:
            if refusal != OPEN or self.node.state != NO_GAME:
                self.joining = None
            else:
                self.node.tell(heard, NONE, 0, bytes((JOIN, 0, 0, 0, 0)))

    def _list(self, key: bytes, animal: int, variant: int, players: int, refusal: int) -> None:
        for offer in self.offers:
            if offer.key == key:
                break
        else:
            if len(self.offers) == _MOST_OFFERS:
                # In a crowded room, a game that we can join takes the place of one that we cannot.
                closed = [offer for offer in self.offers if offer.refusal != OPEN]
                if refusal != OPEN or not closed:
                    return
                self.offers.remove(closed[-1])
            offer = Offer(key)
            self.offers.append(offer)
        seen = (animal, variant, players, refusal)
        if seen != (offer.animal, offer.variant, offer.players, offer.refusal):
            offer.animal, offer.variant, offer.players, offer.refusal = seen
            self.table.changed()
        offer.beats_left = _OFFER_BEATS

    def _admit(self, device: bytes) -> None:
        table = self.table
        if not self._hosting() or any([table.seats_device(seat, device) for seat in table.seats]):
            return
        bots = [seat for seat in table.seats if table.bot[seat]]
        if bots and self._free_seat() == NONE:
            seating.vacate(self.table, bots[-1])
        if self._free_seat() != NONE:
            self._seat(self._free_seat(), device)

    def _seat(self, seat: int, device: bytes) -> None:
        self.table.device(seat)[:] = device
        seating.sit(self.table, seat, 0)
        self.node.referee.heard(seat)

    def _free_seat(self) -> int:
        return min([seat for seat in range(SEATS) if seat not in self.table.seats] + [NONE])

    def _hosting(self) -> bool:
        return self.node.state == HOSTING

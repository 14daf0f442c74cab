"""The lobby: finding a game, joining it, and setting it up. Play does not need this module.

    lobby = Lobby(node)                   # starts listening; `offers` fills within 0.2 s
    lobby.host(variant, rules)            # or lobby.join(lobby.offers[0])
    lobby.choose(animal, team, target, mirror)
    lobby.set_game(...), add_bot(...), remove_bot(...), start()     # the host only
    lobby.close()                         # once the phase has left LOBBY, or to back out

While the phase is LOBBY, `node.table` shows who sits where, and the host is `table.referee`. If
the host goes, the phase falls back to IDLE. A game that has started is joined in the same way,
but the seat comes only at its next deal. Every change here adds to `table.changes`.
"""

from collections import namedtuple

from halfseek.game import seating
from halfseek.game.table import (
    AWAY,
    CHOOSE,
    DEALING,
    DONE,
    FEWEST_IN_TEAMS,
    FULL_TARGET,
    JOIN,
    LEAVE,
    LOBBY,
    NONE,
    PLAYING,
    REFUSED,
    SEATED,
    SEATS,
    SLIDE,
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

_MOST_OFFERS = const(16)  # A class of thirty, in pairs. The smallest deck has more looks than that.
_OFFER_BEATS = const(15)
_TAKEOVER_BEATS = const(35)  # A game outlives its referee, but is silent until the next takes over.
_TRIES_FOR_A_LOOK = const(40)

# What a lobby shows of a game. `animal` is its referee's. With another deck, `look` is NONE.
Game = namedtuple("Game", ("refusal", "look", "animal", "rules", "started"))
_UNKNOWN_GAME = Game(OTHER_PROTOCOL, NONE, NONE, 0, False)


class Offer:
    """A game within reach, for as long as it goes on being heard."""

    def __init__(self, key: bytes, game: Game) -> None:
        self.key = key
        self.game = game
        self.sender = b""
        self.beats_left = 0


class Lobby:
    """offers    the games heard lately, oldest first.
    joining   the one asked for, if any.
    refusal   why the last that was asked for would not have us, or OPEN.
    awaited   the asked-for table as last heard, to show to whoever waits for the next deal.
    """

    def __init__(self, node: Node) -> None:
        self.node = node
        self.table = node.table
        self.offers: list[Offer] = []
        self.joining: Offer | None = None
        self.refusal = OPEN
        self.awaited = Table(node.table.deck)
        self.wish(NONE, FULL_TARGET, SLIDE)
        self._asked_in_round = 0
        node.listen(self)

    def close(self) -> None:
        """Stop listening, and leave a game that has not started."""
        if self.node.state in (HOSTING, GUEST):
            self.node.leave()
        self.stop_asking()
        self.node.listen(None)

    def host(self, variant: int, rules: int) -> None:
        node = self.node
        table = self.table
        node.leave()
        self.joining = None
        seating.lay_table(table, variant, rules)
        seating.admit(table, node.network.device)
        self._take_a_free_look()

    def join(self, offer: Offer) -> int:
        """Ask for a seat, or give the reason not to.

        Asking ends with `joining` back at None, and a seat, a `refusal`, or neither if the game has gone.
        """
        self.refusal = offer.game.refusal
        if self.refusal == OPEN:
            self.node.leave()
            self.node.welcome(offer.key)
            self.joining = offer
            self.awaited.load(bytes(TABLE_BYTES))
        return self.refusal

    def wish(self, animal: int, target: int, mirror: int) -> None:
        """My choices, to go with my asking: a latecomer has no lobby in which to make them."""
        self._request = bytes((JOIN, animal, 0, target, mirror))

    def stop_asking(self) -> None:
        if self.joining and not self.node.linked:
            # The host may have seated us already.
            self.node.shun(self.joining.key)
        self.joining = None
        self.refusal = OPEN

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
        seat = seating.free_seat(self.table) if self._hosting() else NONE
        if seat != NONE:
            seating.sit(self.table, seat, speed)
        return seat

    def remove_bot(self, seat: int) -> None:
        if self._hosting() and self.table.bot[seat]:
            seating.vacate(self.table, seat)

    def start(self) -> bool:
        """Deal, unless there are too few for TEAMS. Uneven teams are evened out."""
        if not self._hosting() or (self.table.variant == TEAMS and len(self.table.seats) < FEWEST_IN_TEAMS):
            return False
        self.node.deal()
        return True

    def hear(self, frame: memoryview) -> None:
        """The node passes on every frame that it hears."""
        if frame[frames.VERSION] != frames.PROTOCOL:
            self._list(b"", b"", _UNKNOWN_GAME)
        elif frames.is_a(frame, frames.TABLE, TABLE_BYTES):
            self._hear_table(self.node.heard)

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
        if heard.referee >= SEATS or heard.animal[heard.referee] >= SEATS:
            return
        key = bytes(heard.key)
        players = len([flags for flags in heard.flags if flags & SEATED])
        look = heard.look
        refusal = OPEN
        if not key.endswith(self.node.identity):
            refusal = OTHER_DECK
            look = NONE
        elif players == SEATS and not max(heard.bot):
            refusal = FULL
        game = Game(refusal, look, heard.animal[heard.referee], heard.rules, heard.in_game)
        self._list(key, bytes(frames.sender(heard.view)), game)
        if self.joining and self.joining.key == key:
            self._ask(heard, refusal)
        if self._hosting() and look == self.table.look and len(self.table.people()) == 1:
            self._take_a_free_look()

    def _ask(self, heard: Table, refusal: int) -> None:
        """Answer a table of the game that we wish to join."""
        if self.node.state != NO_GAME:
            self.joining = None
            return
        awaited = self.awaited
        if not awaited.seats:
            self._asked_in_round = heard.round
        if refusal == OPEN and heard.phase == PLAYING and heard.round != self._asked_in_round:
            refusal = OTHER_PROTOCOL  # It dealt without us, as a referee does that predates late seating.
        if refusal != OPEN:
            self.refusal = refusal
            self.joining = None
            self.table.changed()
        elif heard.body != awaited.body and heard.is_sound():
            awaited.load(heard.view)
            self.table.changed()
        if self.joining and heard.phase in (LOBBY, DEALING):
            self.node.tell(heard, NONE, 0, self._request)

    def _list(self, key: bytes, sender: bytes, game: Game) -> None:
        offers = self.offers
        for offer in offers:
            if offer.sender == sender and offer.key != key and not offer.game.started:
                offer.beats_left = 1  # Its host has laid another table, or picked another look.
        for offer in offers:
            if offer.key == key:
                break
        else:
            if len(offers) == _MOST_OFFERS:
                # In a crowded room, a game that we can join now takes the place of one that we cannot.
                closed = [offer for offer in offers if not is_open(offer.game) and offer is not self.joining]
                if not (closed and is_open(game)):
                    return
                offers.remove(closed[-1])
            offer = Offer(key, game)
            offers.append(offer)
            self.table.changed()
        if game != offer.game:
            offer.game = game
            self.table.changed()
        offer.sender = sender
        offer.beats_left = _TAKEOVER_BEATS if game.started else _OFFER_BEATS

    def _take_a_free_look(self) -> None:
        """The look comes from the game's id, so we may pick again only while nobody else sits here."""
        taken = [offer.game.look for offer in self.offers]
        for _ in range(_TRIES_FOR_A_LOOK):
            self.node.host(0)
            if self.table.look not in taken:
                return

    def _hosting(self) -> bool:
        return self.node.state == HOSTING


def is_open(game: Game) -> bool:
    """Whether a seat can be had at once."""
    return game.refusal == OPEN and not game.started

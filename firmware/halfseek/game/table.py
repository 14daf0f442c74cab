"""The table: all that there is to know about a game, in 250 bytes.

The same bytes are the referee's state, the frame on the link and the save, so nothing is ever
encoded. `Table` is the one place that knows where each value lies, and `docs/protocol.md` draws
the same map. Screens read a table by name, and never write it.
"""

from collections import namedtuple

from halfseek.portable import const

SEATS = const(6)
SLOTS = const(12)
FULL_TARGET = const(10)
FEWEST_IN_TEAMS = const(3)
CUT_EDGE = const(0)  # The side of a half on which a mirror makes it whole.
NONE = const(255)
BEAT_MS = const(100)  # Every countdown in the table is in beats.
TABLE_BYTES = const(250)

# Table.phase. IDLE means that there is no game, and then nothing else in the table means anything.
IDLE = const(0)
LOBBY = const(1)
DEALING = const(2)
PLAYING = const(3)
PAUSED = const(4)
FINISHED = const(5)

# Table.variant
OWN_CARD = const(1)
SHARED_CARD = const(2)
TEAMS = const(3)

# Table.rules, as bits. Classic is none of them.
FAIR_DEAL = const(1)
HANDICAP = const(2)
PASS_AND_PLAY = const(4)

# A seat's mirror.
SLIDE = const(0)
HOP = const(1)
HELPED = const(2)

# A seat's flags.
SEATED = const(1)
AWAY = const(2)  # Its handheld is silent. The seat and its cards wait for it.
REPLACE_USED = const(4)
VOTED = const(8)
HELD = const(16)
READY_FOR_MORE = const(32)
SITTING_OUT = const(64)  # Others are level at the target, and play another round of turns.

# Commands, events and outcomes share one set of numbers, for some are all three.
DEAL = const(1)
TAKE = const(2)
MISTAKE = const(3)
TOO_LATE = const(4)
VOID = const(5)
PASS = const(6)
DEAD_END = const(7)
REPLACE = const(8)
LEAVE = const(9)
DONE = const(10)
REFUSED = const(11)
CLAIM = const(12)
VOTE = const(13)
PAUSE = const(14)
READY = const(15)
JOIN = const(16)
CHOOSE = const(17)

_EVENTS = const((DEAL, TAKE, MISTAKE, TOO_LATE, VOID, PASS, DEAD_END, REPLACE, LEAVE))
_EVENTS_KEPT = const(4)

# Item to side describe a claim, and item and slot may be NONE. Stranded has a bit for each seat
# that Fair deal gave a new large card.
Event = namedtuple("Event", ("kind", "seat", "item", "slot", "card", "half", "side", "stranded"))


class _Byte:
    """A number at a fixed place in a table. It keeps the bits that fit, so a count wraps."""

    def __init__(self, offset: int) -> None:
        self.offset = offset

    def __get__(self, table: "Table", _: object) -> int:
        return table.data[self.offset]

    def __set__(self, table: "Table", value: int) -> None:
        table.data[self.offset] = value & 255


class _Word(_Byte):
    def __get__(self, table: "Table", _: object) -> int:
        return table.data[self.offset] << 8 | table.data[self.offset + 1]

    def __set__(self, table: "Table", value: int) -> None:
        table.data[self.offset] = value >> 8 & 255
        table.data[self.offset + 1] = value & 255


class Table:
    """One game, as every device sees it.

    changes   goes up whenever there is something new to draw.
    seats     the numbers of the seats in use, in order. A seat never moves.
    events    the latest `Event`s, oldest first; pop what you animate. A lossy link can skip one,
              so draw from the table and only animate from these.
    """

    round = _Word(19)
    over = _Byte(21)  # 1 once the round is finished, so that it ranks above one that is not.
    moves = _Word(22)
    term = _Byte(24)
    referee = _Byte(25)
    revision = _Word(26)
    beat_at = _Word(28)
    countdown = _Byte(30)  # To the turn of the cards, the end of a turn, or the next round.
    stuck = _Byte(31)  # To a dead end, or 0 while somebody has a find.
    rules = _Byte(50)
    variant = _Byte(51)
    phase = _Byte(52)
    turn = _Byte(53)  # The seat that plays now, in Pass and play.
    paused_by = _Byte(54)
    winner = _Byte(55)  # A side, once the phase is FINISHED.
    event_number = _Byte(213)

    def __init__(self, deck: bytes) -> None:
        """`deck` is the pack's entry of that name: 24 to 64 items and 12 to 40 large cards."""
        self.deck = bytes(deck)
        self.data = bytearray(TABLE_BYTES)
        # The first twelve bytes and the last four are the envelope of the link's frame.
        self.view = view = memoryview(self.data)
        self.key = view[12:19]  # The game's id, then the deck's identity.
        self.rank = view[19:28]  # Round to revision. Of two rival tables, the greater one wins.
        self.body = view[50:246]  # These change only when there is something new to draw.
        # By seat, unless it says otherwise.
        self.hold = view[32:38]
        self._sequences = view[38:50]
        self.animal = view[56:62]
        self.side = view[62:68]  # The team, 0 or 1, in TEAMS and in a lobby. Else the seat's number.
        self.bot = view[68:74]  # 0 for a person, else 1 slow to 3 fast.
        self.near = view[74:80]  # How near a bot is to claiming, 0 to 3.
        self.mirror = view[80:86]
        self.handicap = view[86:92]  # The target asked for.
        self.target = view[92:98]  # By side.
        self.card = view[98:104]
        self.flags = view[104:110]
        self.outcome = view[110:116]
        self.wish = view[116:122]  # The item that a bot is after, or NONE.
        self.market = view[122:134]  # By slot: an item, or NONE. Search it with `slot_of`.
        self.pile = view[134:198]  # Each side's won cards in turn, then the small deck.
        self.score = view[198:205]  # By side. The seventh is the size of the small deck.
        self.undrawn = view[205:213]  # A bit for each large card.
        self._event = view[214:222]
        self._devices = view[222:246]
        self.seats: list[int] = []
        self.events: list[Event] = []
        self.changes = self._events_seen = 0

    @property
    def in_game(self) -> bool:
        """Whether cards have been dealt."""
        return self.phase not in (IDLE, LOBBY)

    @property
    def look(self) -> int:
        """The item by which a child tells this table from others in the room."""
        return self.key[2] % self.deck[0]

    @property
    def event(self) -> Event:
        """The latest one."""
        return Event(*self._event)

    def set_event(self, event: Event) -> None:
        self._event[:] = bytes(event)

    def sequence(self, seat: int) -> int:
        """The number of a person's last command. A bot has none, and keeps its wait here."""
        return self._sequences[2 * seat] << 8 | self._sequences[2 * seat + 1]

    def set_sequence(self, seat: int, value: int) -> None:
        self._sequences[2 * seat] = value >> 8 & 255
        self._sequences[2 * seat + 1] = value & 255

    def device(self, seat: int) -> memoryview:
        """The sender id of a person's handheld."""
        return self._devices[4 * seat : 4 * seat + 4]

    def people(self) -> "list[int]":
        return [seat for seat in self.seats if not self.bot[seat]]

    def seats_device(self, seat: int, device: "bytes | memoryview") -> bool:
        return bool(self.flags[seat] & SEATED) and not self.bot[seat] and self.device(seat) == device

    def halves(self, card: int) -> bytes:
        """The item of each half on a large card."""
        start = 2 + 16 * card
        end = self.deck.find(b"\xff", start, start + 16)
        return self.deck[start : start + 16 if end < 0 else end]

    def finds(self, card: int) -> "list[int]":
        """The items of the market that have a half on a large card."""
        halves = self.halves(card)
        return [item for item in self.market if item in halves]

    def has_find(self, seat: int) -> bool:
        """Whether a seat's large card holds anything from the market. Quicker than `finds`."""
        halves = self.halves(self.card[seat])
        for item in self.market:  # noqa: SIM110 (a generator costs more than the search)
            if item in halves:
                return True
        return False

    def won(self, side: int) -> bytes:
        """The items that a side holds."""
        first = sum(self.score[:side])
        return bytes(self.pile[first : first + self.score[side]])

    def slot_of(self, item: int) -> int:
        """Where an item lies in the market, or NONE."""
        market = bytes(self.market)
        return market.index(bytes((item,))) if item != NONE and item in market else NONE

    def changed(self) -> None:
        """Whoever writes the bytes, or has other news for the screens, calls this afterwards."""
        self.changes += 1
        flags = self.flags
        self.seats = [seat for seat in range(SEATS) if flags[seat] & SEATED]
        if self.event_number != self._events_seen:
            self._events_seen = self.event_number
            self.events.append(self.event)
            if len(self.events) > _EVENTS_KEPT:
                self.events.pop(0)

    def load(self, data: "bytes | memoryview") -> None:
        """Become another game, with nothing left to animate."""
        self.view[:] = data
        self._events_seen = self.event_number
        self.events.clear()
        self.changed()

    def outranks(self, other: "Table") -> bool:
        """The later round wins; then a finished game, more moves, a newer referee, the later frame."""
        return bytes(self.rank) > bytes(other.rank)

    def is_sound(self) -> bool:
        """Whether bytes from a link or a save are safe for the rules and screens to index with."""
        items = self.deck[0]
        cards = self.deck[1]
        event = self.event
        market = bytes(self.market).replace(b"\xff", b"")
        wishes = bytes(self.wish).replace(b"\xff", b"")
        targets = bytes(self.handicap) + bytes(self.target)
        return (
            self.variant in (OWN_CARD, SHARED_CARD, TEAMS)
            and self.phase in (LOBBY, DEALING, PLAYING, PAUSED, FINISHED)
            and max(self.referee, self.turn, self.paused_by, event.seat, max(self.animal)) < SEATS
            and max(self.winner, max(self.side)) < (2 if self.variant == TEAMS else SEATS)
            and max(max(self.bot), max(self.near)) < 4
            and max(self.mirror) in (SLIDE, HOP, HELPED)
            and 0 < min(targets) <= max(targets) <= FULL_TARGET
            and max(event.card, max(self.card)) < cards
            and max(self.outcome) <= REFUSED
            and max(market + wishes + bytes(self.pile)) < items
            and sum(self.score) + len(market) == items
            and event.kind in _EVENTS
            and (event.item < items or (event.item == NONE and event.kind != TAKE))
            and (event.slot < SLOTS or (event.slot == NONE and event.kind != TAKE))
            and event.half < len(self.halves(event.card))
            and event.side < 8
        )

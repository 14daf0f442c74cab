"""The table: all that there is to know about a game, in 250 bytes.

The same bytes are the referee's state, the frame on the link and the save, so nothing is ever
encoded. Screens read a `Table` and never write it: `data[PHASE]` and the other single values,
one view for each column of the seats, and `events` for what to animate. `docs/protocol.md` has
the map of the bytes.
"""

from halfseek.portable import const

SEATS = const(6)
NONE = const(255)
BEAT_MS = const(100)  # Every countdown in the table is in beats.

# Offsets into `data`. The first twelve bytes and the last four belong to the link's frame.
GAME = const(12)
DECK = const(15)
ROUND = const(19)  # From here to BEAT_AT, the bytes rank rival tables: the greater one wins.
OVER = const(21)
MOVES = const(22)
TERM = const(24)
REFEREE = const(25)
REVISION = const(26)
BEAT_AT = const(28)
COUNTDOWN = const(30)  # To the turn of the cards, the end of a turn, or the next round.
STUCK = const(31)
SEQUENCE = const(38)  # A word for each seat: a person's last command, or a bot's wait.
RULES = const(50)  # From here on, bytes change only when there is something new to draw.
VARIANT = const(51)
PHASE = const(52)
TURN = const(53)  # The seat that plays now, in Pass and play.
PAUSED_BY = const(54)
WINNER = const(55)  # A side, once the phase is FINISHED.
EVENT = const(213)
DEVICES = const(222)
TABLE_BYTES = const(250)

# PHASE. IDLE means that there is no game, and then nothing else in the table means anything.
IDLE = const(0)
LOBBY = const(1)
DEALING = const(2)
PLAYING = const(3)
PAUSED = const(4)
FINISHED = const(5)

# VARIANT
OWN_CARD = const(1)
SHARED_CARD = const(2)
TEAMS = const(3)

# RULES, as bits. Classic is none of them.
FAIR_DEAL = const(1)
HANDICAP = const(2)
PASS_AND_PLAY = const(4)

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


class Table:
    """One game, as every device sees it.

    changes   goes up whenever there is something new to draw.
    seats     the numbers of the seats in use, in order. A seat never moves.
    events    the latest events, oldest first; pop what you animate. Each is eight bytes:
              `kind, seat, item, slot, card, half, side, stranded = event`. The kind is one of DEAL
              to LEAVE. Item to side describe a claim, and item and slot may be NONE. Stranded has
              a bit for each seat that Fair deal gave a new large card. A lossy link can skip an
              event, so draw from the table and only animate from these.
    market    the item in each of the twelve slots, or NONE. Search it with `slot_of`: `in` does
              not work on MicroPython's views.

    By seat: `animal` (0-5), `side`, `bot` (0 for a person, else 1 slow to 3 fast), `mirror`
    (0 Slide, 1 Hop, 2 Helped), `handicap` (the target asked for), `card`, `flags`, and for a bot
    `near` (0 to 3: about to claim) and `wish` (the item, or NONE). By side: `score` and `target`.
    Outside TEAMS a seat's side is its own number; in a lobby it is the team, 0 or 1.
    """

    def __init__(self, deck: bytes) -> None:
        """`deck` is the pack's entry of that name: 24 to 64 items and 12 to 40 large cards."""
        self.deck = bytes(deck)
        self.data = bytearray(TABLE_BYTES)
        self.view = view = memoryview(self.data)
        self.rank = view[ROUND:BEAT_AT]
        self.body = view[RULES:-4]
        self.hold = view[32:38]
        self.animal = view[56:62]
        self.side = view[62:68]
        self.bot = view[68:74]
        self.near = view[74:80]
        self.mirror = view[80:86]
        self.handicap = view[86:92]
        self.target = view[92:98]
        self.card = view[98:104]
        self.flags = view[104:110]
        self.outcome = view[110:116]
        self.wish = view[116:122]
        self.market = view[122:134]
        # The pile holds each side's won cards in turn, then the small deck. The seventh score is
        # the size of the deck.
        self.pile = view[134:198]
        self.score = view[198:205]
        self.undrawn = view[205:213]
        self.seats: list[int] = []
        self.events: list[bytes] = []
        self.changes = 0
        self.last_event = 0

    def word(self, offset: int) -> int:
        data = self.data
        return data[offset] << 8 | data[offset + 1]

    def set_word(self, offset: int, value: int) -> None:
        data = self.data
        data[offset] = value >> 8 & 255
        data[offset + 1] = value & 255

    def halves(self, card: int) -> bytes:
        """The item of each half on a large card."""
        start = 2 + 16 * card
        return self.deck[start : start + 16].rstrip(b"\xff")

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

    def slot_of(self, item: int) -> int:
        """Where an item lies in the market, or NONE."""
        market = bytes(self.market)
        return market.index(bytes((item,))) if item != NONE and item in market else NONE

    def changed(self) -> None:
        """Whoever writes the bytes calls this afterwards."""
        self.changes += 1
        flags = self.flags
        self.seats = [seat for seat in range(SEATS) if flags[seat] & SEATED]
        if self.data[EVENT] != self.last_event:
            self.last_event = self.data[EVENT]
            self.events.append(bytes(self.view[EVENT + 1 : DEVICES]))
            if len(self.events) > 4:
                self.events.pop(0)

    def accepts(self, other: memoryview) -> bool:
        """Whether bytes from a link or a save are safe for the rules and screens to index with."""
        items = self.deck[0]
        cards = self.deck[1]
        kind, seat, item, slot, card, half, side, _ = other[EVENT + 1 : DEVICES]
        targets = other[86:98]
        market = bytes(other[122:134]).replace(b"\xff", b"")
        return (
            OWN_CARD <= other[VARIANT] <= TEAMS
            and other[PHASE] != IDLE
            and max(other[PHASE:68]) < SEATS
            and (other[VARIANT] != TEAMS or max(other[WINNER], max(other[62:68])) < 2)
            and max(other[68:80]) < 4
            and max(other[80:86]) < 3
            and min(targets) > 0
            and max(targets) <= 10
            and max(other[98:104]) < cards
            and max(other[110:116]) <= REFUSED
            and max(market + bytes(other[134:198]) + bytes(other[116:122]).replace(b"\xff", b"")) < items
            and sum(other[198:205]) + len(market) == items
            and DEAL <= kind <= LEAVE
            and seat < SEATS
            and (item < items or (item == NONE and kind != TAKE))
            and (slot < 12 or (slot == NONE and kind != TAKE))
            and card < cards
            and half < len(self.halves(card))
            and side < 8
        )


def seats_device(table: memoryview, seat: int, device: "bytes | memoryview") -> bool:
    """Whether a table's bytes have this handheld in this seat."""
    start = DEVICES + 4 * seat
    return bool(table[104 + seat] & SEATED) and not table[68 + seat] and table[start : start + 4] == device

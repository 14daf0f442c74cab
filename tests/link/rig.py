"""One node, with the test as everybody else on the link: it writes each frame by hand."""

from halfseek.game.table import FAIR_DEAL, OWN_CARD, TABLE_BYTES, Table
from halfseek.link import frames
from halfseek.link.node import Node
from tests.game.games import Game
from tests.link.games import DECK

GAME_ID = b"abc"


def device(seat):
    return b"id%02d" % seat


def dealt(players=3, variant=OWN_CARD, rules=FAIR_DEAL, **settings):
    """A game in play, refereed by seat 0."""
    game = Game(variant, players, rules, **settings)
    game.table.key[:] = GAME_ID + DECK.identity.to_bytes(4)
    for seat in range(players):
        game.table.device(seat)[:] = device(seat)
    return game


def altered(table, **values):
    """A copy with some values changed. For a view, give `(index, value)`."""
    copy = Table(table.deck)
    copy.load(table.view)
    for name, value in values.items():
        if isinstance(value, tuple):
            getattr(copy, name)[value[0]] = value[1]
        else:
            setattr(copy, name, value)
    return copy


class Rig:
    """The node's only port. Frames come by air, or with `wired` round a ring."""

    bytes_per_ms = 1000

    def __init__(self, seat=1, wired=False):
        self.wired = wired
        self.coming = []
        self.sent = []
        self.node = Node(device(seat), 0, DECK.identity, DECK.index, 1, [self])
        self.node.poll(0)

    def receive(self, now_ms):
        return self.coming.pop(0) if self.coming else None

    def send(self, frame, now_ms):
        self.sent.append(memoryview(bytes(frame)))

    def frame(self, kind, length, sender):
        frame = frames.blank(kind, length, device(sender))
        frame[frames.HOPS] = 0 if self.wired else frames.BY_AIR
        return frame

    def hear(self, frame):
        self.coming.append(frame)
        self.node.poll(self.node.now_ms)

    def hear_table(self, table, stamp=0, sender=9, **values):
        """Each is later than the last, as a referee's are."""
        table.revision += 1
        frame = self.frame(frames.TABLE, TABLE_BYTES, sender)
        frame[frames.MESSAGE :] = altered(table, **values).view[frames.MESSAGE :]
        self.hear(frames.seal(frame, stamp))

    def hear_player(self, seat, command=(), sender=None, **values):
        table = self.node.table
        message = frames.Message(bytes(table.key[:3]), table.round, seat, 1, self.clock, bytes(command))
        frame = self.frame(frames.PLAYER, frames.PLAYER_BYTES, seat if sender is None else sender)
        self.hear(frames.write_message(frame, message._replace(**values)))

    def hear_hello(self, sender):
        self.hear(self.frame(frames.HELLO, frames.SHORTEST, sender))

    @property
    def clock(self):
        return self.node.network.clock(self.node.now_ms)

    def wait(self, duration_ms, alive=()):
        """Let time pass, with signs of life from some seats."""
        for _ in range(duration_ms // 10):
            self.node.poll(self.node.now_ms + 10)
            for seat in alive if self.node.now_ms % 200 == 0 else ():
                self.hear_player(seat)

    def count_sent(self, kind):
        return sum(frame[frames.KIND] == kind for frame in self.sent)


def following(game, seat=1, wired=False):
    rig = Rig(seat, wired)
    rig.hear_table(game.table)
    rig.sent.clear()
    return rig


def leading(game, settle_ms=500):
    """Seat 0, which has restarted and taken over again, and hears all the others."""
    rig = following(game, 0)
    others = [seat for seat in game.table.seats[1:] if not game.table.bot[seat]]
    rig.wait(2000 + settle_ms, others)
    assert rig.node.leading
    rig.sent.clear()
    return rig

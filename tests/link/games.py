"""What the link's tests share."""

from halfseek.game.table import TAKE
from halfseek.link import frames
from host_tools.trials.figures import claim_a_find
from host_tools.trials.world import Deck
from tests.game.games import DECK as INDEX

DECK = Deck(0x1234ABCD, INDEX)


def nodes_of(world):
    return [handheld.node for handheld in world.handhelds if handheld.on]


def agree(nodes):
    return len({bytes(node.table.body) for node in nodes}) == 1


def take(world, seat, count=1):
    for _ in range(count):
        claim_a_find(world.handhelds[seat])
        world.run(300)
        assert world.handhelds[seat].node.outcome == TAKE


def sealed(data):
    frame = memoryview(bytearray(data))
    return bytes(frames.seal(frame, frames.word(frame, frames.STAMP)))


class Wire:
    """A UART whose far end is the test."""

    def __init__(self):
        self.coming = bytearray()
        self.written = []

    def any(self):
        return len(self.coming)

    def readinto(self, buffer, count):
        assert 0 < count <= len(self.coming), "a real UART would wait"
        buffer[:count] = self.coming[:count]
        del self.coming[:count]
        return count

    def write(self, data):
        self.written.append(bytes(data))

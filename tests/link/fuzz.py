"""Feeds a node hostile frames with good checksums. It runs under CPython and the unix port.

micropython fuzz.py FIRMWARE FIRST_SEED SEEDS  <  the deck and a table, in hex, a line each
"""

import gc
import sys

if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])

from halfseek.game.dealer import Chance
from halfseek.game.table import IDLE, NONE, TAKE
from halfseek.link import frames
from halfseek.link.cable import Cable
from halfseek.link.lobby import Lobby
from halfseek.link.node import Node

# Offsets in a TABLE frame, as docs/protocol.md gives them.
TERM, REVISION, DEVICES = 24, 26, 222


class Wire:
    coming = b""

    def any(self):
        return len(self.coming)

    def readinto(self, buffer, count):
        buffer[:count] = self.coming[:count]
        self.coming = self.coming[count:]
        return count

    def write(self, data):
        assert frames.is_intact(data)


def hostile_frame(node, table, chance):
    """A likely frame with a few unlikely bytes, since pure noise never gets past the first check."""
    below = chance.below
    frame = bytearray(node.table.data if node.linked and below(8) else table)
    frame[:10] = table[:10]
    seat = below(6)
    if below(3):
        field = (TERM, REVISION)[below(2)]
        frame[field] = (frame[field] + 1) & 255
    else:
        frame[6:10] = (
            frame[DEVICES + 4 * seat : DEVICES + 4 * seat + 4] if below(4) else bytes([below(256)]) * 4
        )
        command = [8 + below(10), node.table.card[seat], below(4), below(2), node.table.market[below(12)]]
        fields = bytes([frame[20], seat, below(256), below(256), below(256), 0])
        frame = frame[:15] + fields + bytes(command) + bytes(4)
        frame[frames.KIND] = frames.PLAYER
    if not below(20):
        frame = (frame + bytes(250))[: 16 + below(235)]
    for _ in range(below(4)):
        frame[below(len(frame))] = (0, 1, 255, below(8), below(70), below(256))[below(6)]
    frame[:3] = b"HS" + bytes([len(frame)])
    return bytes(frames.seal(memoryview(frame), below(32768) * 2))


def look(node):
    """Index with the table's values as the screens do."""
    table = node.table
    items, cards = table.deck[:2]
    if table.phase != IDLE:
        assert node.seat in table.seats and table.winner < 6
        assert all([item < items or item == NONE for item in list(table.market) + list(table.wish)])
        for seat in table.seats:
            assert table.animal[seat] < 6 and table.card[seat] < cards and table.mirror[seat] < 3
            assert 0 < table.target[table.side[seat]] <= 10 and table.near[seat] < 4
    while table.events:
        kind, seat, item, slot, card, half, side, _ = table.events.pop()
        assert seat < 6 and side < 8 and half < len(table.halves(card))
        assert kind != TAKE or (item < items and slot < 12)


def fuzz(deck, table, seed):
    """Give how many polls the node spent following, and how many as the referee."""
    chance, wire = Chance(seed), Wire()
    identity = int.from_bytes(table[15:19], "big")
    node = Node(table[DEVICES + 4 : DEVICES + 8], 0, identity, deck, seed, [Cable(wire)])
    if seed % 2:
        Lobby(node)
    if seed % 4 == 1:
        node.lobby.host(1 + chance.below(3), chance.below(8))
    following = leading = 0
    for _ in range(300):
        wire.coming += hostile_frame(node, table, chance)
        whim = chance.below(40)
        for _ in range(1 if whim else 5):
            node.poll(node.now_ms + 1 + chance.below(100 if whim else 1000))
        if whim < 5:
            (node.ready, node.replace, node.vote, node.pause, node.lobby.start if node.lobby else node.vote)[
                whim
            ]()
        look(node)
        following += node.linked and not node.leading
        leading += node.leading
        assert len(node.referee.waiting) <= 6 and len(node.lobby.offers if node.lobby else ()) <= 16
    return following, leading


def main():
    deck, table = [bytes.fromhex(line) for line in sys.stdin.read().split()]
    first, seeds = int(sys.argv[2]), int(sys.argv[3])
    for seed in range(first, first + seeds):
        fuzz(deck, table, seed)
    wire, chance = Wire(), Chance(1)
    node = Node(
        table[DEVICES + 4 : DEVICES + 8], 0, int.from_bytes(table[15:19], "big"), deck, 1, [Cable(wire)]
    )
    Lobby(node)
    used = [0] * 10
    for batch in range(10):
        for _ in range(2000):
            wire.coming += hostile_frame(node, table, chance)
            node.poll(node.now_ms + 20)
        gc.collect()
        used[batch] = gc.mem_alloc()
    print(max(used) - min(used))


if __name__ == "__main__":
    main()

"""Plays seeded bot games and prints their tables, for comparing runtimes.

On MicroPython it also locks the heap round polls in which nothing happens, so an allocation is fatal.

python solo.py FIRMWARE  <  the deck in hex
"""

import sys

sys.path.insert(0, sys.argv[1])

from halfseek.game.table import FINISHED
from halfseek.link import local
from halfseek.link.cable import Cable
from halfseek.link.local import Player
from halfseek.link.node import Node
from halfseek.portable import micropython


class Unplugged:
    def any(self):
        return 0

    def write(self, frame):
        pass


def quiet_polls(node):
    micropython.heap_lock()
    for _ in range(60):
        node.poll(node.now_ms + 16)
    micropython.heap_unlock()


def main():
    deck = bytes.fromhex(sys.stdin.read())
    for seed in range(24):
        node = Node(b"solo", 0, 0xFEDCBA98, deck, seed, [Cable(Unplugged())])
        local.start(
            node, 1 + seed % 3, seed % 8, [Player(3, seat, seat % 2, 4, 0) for seat in range(1 + seed % 6)]
        )
        while node.table.phase != FINISHED:
            node.poll(node.now_ms + 100)
            if seed % 5 == 0 and node.now_ms == 5000:
                assert local.resume(node, node.unfinished_game())
        print(node.now_ms, bytes(node.table.body).hex())
    if sys.implementation.name == "micropython":
        node.leave()
        node.poll(node.now_ms + 100)
        quiet_polls(node)
        local.start(node, 1, 1, [Player(0, 0, 0, 10, 0), Player(1, 1, 0, 10, 0)])
        for _ in range(17):
            node.poll(node.now_ms + 100)
        quiet_polls(node)


main()

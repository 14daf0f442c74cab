"""A `main.py` with no screens: it finds the others, plays one short game, and prints the result.

The test puts CHIP, UART, HOSTING, PLAYERS and DECK in front of it.
"""

# ruff: noqa: F821
import time

from halfseek.game.table import FAIR_DEAL, FINISHED, HANDICAP, LOBBY, PLAYING
from halfseek.hw import link
from halfseek.link.lobby import Lobby
from halfseek.link.node import Node

TARGET = 2


def step(node, lobby):
    table = node.table
    if not node.linked and lobby.offers:
        lobby.join(lobby.offers[0])
    elif table.phase == LOBBY:
        if table.handicap[node.seat] != TARGET:
            lobby.choose(table.animal[node.seat], 0, TARGET, 0)
        elif len(table.seats) == PLAYERS and max(table.handicap[:PLAYERS]) == TARGET:
            lobby.start()
    elif table.phase == PLAYING:
        card = table.card[node.seat]
        item = table.finds(card)[0]
        node.claim(card, table.halves(card).index(bytes([item])), 0, item, node.now_ms)


def play():
    node = Node(link.device_id(), link.boot_nonce(), 1, DECK, 1, link.open_ports(CHIP, UART))
    lobby = Lobby(node)
    if HOSTING:
        lobby.host(1, FAIR_DEAL | HANDICAP)
    table, told, polls = node.table, False, 0
    while True:
        time.sleep_ms(5 + polls % 7)
        node.poll(time.ticks_ms())
        polls += 1
        if polls % 10 == 0:
            step(node, lobby)
        if table.phase == FINISHED and not told:
            told = True
            print("cable", node.network.cable)
            print("result", table.winner, list(table.score), list(table.market), "end")


play()

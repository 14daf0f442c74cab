"""`halfseek selfplay`: bots play, and each change of the table is one line of JSON."""

import argparse
import json
import random
from collections.abc import Callable
from typing import Any

from halfseek.game import table as tables
from halfseek.game.table import (
    BEAT_MS,
    FINISHED,
    FULL_TARGET,
    NONE,
    SLIDE,
    TEAMS,
    Event,
    Table,
)
from halfseek.link import local
from halfseek.link.node import Node
from halfseek.on_cpython import ticks_add
from host_tools.errors import UserError
from host_tools.trials import options, players
from host_tools.trials.world import Deck, World

Line = dict[str, Any]

_EVENT_NAMES = {
    tables.DEAL: "deal",
    tables.TAKE: "take",
    tables.MISTAKE: "mistake",
    tables.REPLACE: "replace",
    tables.PASS: "pass",
    tables.DEAD_END: "dead_end",
    tables.LEAVE: "leave",
}
_FASTEST_BOT = 3
_LINKED_PACE_MS = 3000
_LONGEST_GAME_MS = 100 * 3_600_000
_MOST_MISTAKES = 0.7
_MOST_LINKED_MISTAKES = 0.6
_MOST_LOSS = {"uart": 0.5, "espnow": 0.8}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--variant", type=int, choices=(1, 2, 3), default=1, help="own card, shared card or teams")
    add("--players", type=int, default=2, metavar="N", help="1 to 6")
    add("--seed", type=int, default=0, metavar="S")
    add("--games", type=int, default=1, metavar="G")
    add("--mistakes", type=float, default=0.06, metavar="P", help="the share of wrong claims (default 0.06)")
    add("--fair", action="store_true", help="play with the house rule Fair deal, not Classic")
    add("--link", choices=tuple(_MOST_LOSS), help="give each player a handheld; by radio, half use a bridge")
    add("--loss", type=float, default=0.0, metavar="P", help="frames lost on each cable, or at each radio")
    options.add_deck_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    options.require("--players", arguments.players, 1, 6)
    if arguments.variant == TEAMS:
        options.require("--players", arguments.players, 3, 6, "Variant 3 is played in two teams.")
    options.require("--games", arguments.games, 1, 1_000_000)
    most = _MOST_LINKED_MISTAKES if arguments.link else _MOST_MISTAKES
    options.require("--mistakes", arguments.mistakes, 0, most, "With more, a game would take days.")
    if arguments.link:
        options.require("--loss", arguments.loss, 0, _MOST_LOSS[arguments.link], "More is a dead link.")
    elif arguments.loss:
        raise UserError("--loss needs a link to lose frames on. Add --link uart or --link espnow.")
    deck = options.load_deck(arguments.deck, arguments.board)
    slips = round(arguments.mistakes * 1000)
    rules = tables.FAIR_DEAL if arguments.fair else 0
    seeds = random.Random(str(arguments.seed))
    for game in range(arguments.games):
        setting = (deck, arguments.variant, arguments.players, seeds.getrandbits(30), slips)
        if arguments.link:
            lines = play_linked(*setting, arguments.link, arguments.loss, rules)
        else:
            lines = play(*setting, rules)
        for line in lines:
            print(json.dumps({"game": game, **line}))


def play(deck: Deck, variant: int, count: int, seed: int, slips: int, rules: int = 0) -> list[Line]:
    node = Node(bytes(4), 0, deck.identity, deck.index, seed)
    node.referee.slips = slips
    lines: list[Line] = []
    watch_events(node.table, lambda event: lines.extend(_lines(node.table, event, count)))
    bots = [local.Player(_FASTEST_BOT, seat, seat % 2, FULL_TARGET, SLIDE) for seat in range(count)]
    local.start(node, variant, rules, bots)
    now_ms = 0
    while node.table.phase != FINISHED:
        now_ms = ticks_add(now_ms, BEAT_MS)
        node.poll(now_ms)
    return lines


def play_linked(
    deck: Deck, variant: int, count: int, seed: int, slips: int, link: str, loss: float, rules: int = 0
) -> list[Line]:
    """The lines are those of the history that all agreed on in the end, whoever refereed."""
    world = World(seed)
    if link == "uart":
        world.ring(count, deck)
    else:
        world.radio(count, deck, bridged=range(1, count, 2))
    nodes = [handheld.node for handheld in world.handhelds]
    histories: dict[bytes, list[Line]] = {}

    def record(node: Node) -> Callable[[Event], None]:
        history: list[Line] = []

        def on_event(event: Event) -> None:
            nonlocal history
            if node.leading:
                history = histories[_moment(node.table)] = history + _lines(node.table, event, count)
            else:
                history = histories.get(_moment(node.table), history)

        return on_event

    for node in nodes:
        watch_events(node.table, record(node))
    players.start(world.handhelds, players.gather(world.handhelds, variant, rules))
    world.faults.loss = loss
    for handheld in world.handhelds:
        players.Player(handheld, _LINKED_PACE_MS, slips)

    def over() -> bool:
        return all(
            node.table.phase == FINISHED and _moment(node.table) == _moment(nodes[0].table) for node in nodes
        )

    if not world.run_until(lambda: over() or not all(node.linked for node in nodes), _LONGEST_GAME_MS, 500):
        raise UserError("The game did not end. Try a lower --loss or --mistakes.")
    if not over():
        raise UserError("So much was lost that a handheld dropped out of the game. Try a lower --loss.")
    views = [
        {"market": _market(table), "scores": list(map(len, _won(table, count))), "winner": _winner(table)}
        for table in (node.table for node in nodes)
    ]
    return [*histories[_moment(nodes[0].table)], {"event": "end", "views": views}]


def watch_events(table: Table, on_event: Callable[[Event], None]) -> None:
    """Hear of each event at the moment that it happens, while the table still shows just that."""

    class Tap(list[Event]):
        def append(self, event: Event) -> None:
            on_event(event)

    table.events = Tap()


def _moment(table: Table) -> bytes:
    return table.moves.to_bytes(2) + bytes([*table.market, *table.pile, *table.score, *table.card])


def _lines(table: Table, event: Event, count: int) -> list[Line]:
    kind, seat, item = event.kind, event.seat, event.item
    if kind not in _EVENT_NAMES:
        return []
    won = _won(table, count)
    held = sum(map(len, won))
    line = {
        "event": _EVENT_NAMES[kind],
        "player": None if kind in (tables.DEAL, tables.PASS, tables.DEAD_END) else seat,
        "item": None if item == NONE else item,
        "market": _market(table),
        "small_deck": list(table.pile[held : sum(table.score)]),
        "large": list(table.card[:count]),
        "side": list(table.side[:count]),
        "won": won,
        "winner": _winner(table),
    }
    return [line]


def _market(table: Table) -> list[int]:
    return [item for item in table.market if item != NONE]


def _won(table: Table, count: int) -> list[list[int]]:
    sides = range(2 if table.variant == TEAMS else count)
    return [list(table.won(side)) for side in sides]


def _winner(table: Table) -> int | None:
    return table.winner if table.phase == FINISHED else None

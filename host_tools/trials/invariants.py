"""The soak's invariants. A `Witness` sees every command judged and every table sent, on all devices.

A table's history is the list of commands that led to it, through however many referees. The
firmware keeps no such thing, so the witness files it under the bytes of each table that is sent.
"""

from dataclasses import dataclass
from typing import Any

from halfseek.game import table as tables
from halfseek.game.table import (
    FINISHED,
    LOBBY,
    NONE,
    OWN_CARD,
    Table,
)
from halfseek.link import frames
from halfseek.link.node import Node
from host_tools.trials.world import Handheld, World


class BrokenInvariantError(Exception):
    """Its message says which."""


def demand(holds: object, otherwise: str) -> None:
    if not holds:
        raise BrokenInvariantError(otherwise)


def check_table(table: Table) -> None:
    """What must hold of any table that has been dealt."""
    small = [item for item in table.market if item != NONE] + list(table.pile[: sum(table.score)])
    demand(sorted(small) == list(range(table.deck[0])), "a small card is not in exactly one place")
    large = {table.card[seat] for seat in table.seats}
    expected = len(table.seats) if table.variant == OWN_CARD else min(1, len(table.seats))
    in_deck = any(table.undrawn[card >> 3] >> (card & 7) & 1 for card in large)
    demand(len(large) == expected and not in_deck, "a large card is not in exactly one place")
    if not table.rules & tables.PASS_AND_PLAY:
        winners = [side for side in range(6) if table.score[side] >= table.target[side]]
        declared = [table.winner] if table.phase == FINISHED else []
        demand(winners == declared, "the winner is not the one side that has reached its target")


@dataclass(frozen=True, eq=False)
class Move:
    press: object
    at_ms: float
    took: bool


@dataclass(frozen=True)
class Sent:
    history: tuple[Move, ...]
    at_ms: float
    body: bytes


def _key(table: Table) -> tuple[object, ...]:
    """What tells one broadcast from every other."""
    return bytes(frames.sender(table.view)), bytes(table.rank), table.beat_at


def _body(table: Table) -> bytes:
    # A follower turns the cards by its own clock, so its phase may be a step ahead.
    if table.phase != tables.DEALING:
        return bytes(table.body)
    turned = Table(table.deck)
    turned.load(table.view)
    turned.phase = tables.PLAYING
    return bytes(turned.body)


class Witness:
    world: World

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self._sent: dict[tuple[object, ...], Sent] = {}
        self._presses: dict[tuple[int, int, bytes], object] = {}
        self._progress: dict[Node, tuple[int, int]] = {}
        self._checked: set[bytes] = set()

    def make_node(self, *arguments: Any) -> Node:  # noqa: ANN401
        """A node as the firmware makes it, with listeners laid over four of its methods."""
        node = Node(*arguments)
        table, referee = node.table, node.referee
        command, judge, send, begin = node.command, referee.judge, node.network.send, referee.begin
        history: tuple[Move, ...] = ()
        press = object()

        def on_command(*arguments: int) -> bool:
            nonlocal press
            last, press = press, object()
            if not command(*arguments):
                press = last
                return False
            return True

        def on_judge(clock: int, rulebook: Any) -> None:  # noqa: ANN401
            nonlocal history
            waiting = referee.waiting[0]
            _, seat, sequence, asked = waiting
            judged = table.flags[seat] & tables.SEATED
            judge(clock, rulebook)
            if judged and not (referee.waiting and referee.waiting[0] is waiting):
                cause = press if seat == node.seat else self._presses.get((seat, sequence, asked), object())
                demand(all(move.press is not cause for move in history), "a command was applied twice")
                took = asked[0] == tables.CLAIM and table.outcome[seat] == tables.TAKE
                self.moves.append(Move(cause, self.world.now_ms, took))
                history += (self.moves[-1],)

        def on_send(frame: memoryview, now_ms: int) -> None:
            message = frames.read_message(frame)
            if frame[frames.KIND] == frames.TABLE:
                self._sent[_key(table)] = Sent(history, self.world.now_ms, _body(table))
            elif message and message.command[0] and node.linked:
                self._presses[node.seat, message.sequence, message.command] = press
            send(frame, now_ms)

        def on_begin(hold_ms: int) -> None:
            nonlocal history
            if table.phase != LOBBY:
                history = self.sent(node).history
            begin(hold_ms)

        for owner, name, listener in (
            (node, "command", on_command),
            (referee, "begin", on_begin),
            (referee, "judge", on_judge),
            (node.network, "send", on_send),
        ):
            setattr(owner, name, listener)
        return node

    def sent(self, node: Node) -> Sent:
        """The broadcast that a follower's table is a copy of."""
        sent = self._sent.get(_key(node.table))
        if sent is None or sent.body != _body(node.table):
            raise BrokenInvariantError("a handheld holds a table that no referee sent")
        return sent

    def on_change(self, handheld: Handheld) -> None:
        node = handheld.node
        table = node.table
        if not table.in_game:
            return
        body = bytes(table.body)
        if body not in self._checked:
            self._checked.add(body)
            if not node.leading:
                self.sent(node)
            check_table(table)
        progress = (table.round, table.phase == FINISHED)
        demand(progress >= self._progress.get(node, progress), "a finished round was resumed")
        demand(progress[1] == table.over, "a table is ranked as finished when it is not, or the reverse")
        self._progress[node] = progress

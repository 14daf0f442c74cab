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
    OVER,
    OWN_CARD,
    PHASE,
    ROUND,
    RULES,
    VARIANT,
    WINNER,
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
    expected = len(table.seats) if table.data[VARIANT] == OWN_CARD else min(1, len(table.seats))
    in_deck = any(table.undrawn[card >> 3] >> (card & 7) & 1 for card in large)
    demand(len(large) == expected and not in_deck, "a large card is not in exactly one place")
    if not table.data[RULES] & tables.PASS_AND_PLAY:
        winners = [side for side in range(6) if table.score[side] >= table.target[side]]
        declared = [table.data[WINNER]] if table.data[PHASE] == FINISHED else []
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


def _key(table: bytearray | memoryview) -> bytes:
    return bytes(table[frames.SENDER : frames.STAMP]) + bytes(table[ROUND:RULES])


def _body(table: bytearray | memoryview) -> bytes:
    # A follower turns the cards by its own clock, so its phase may be a step ahead.
    phase = tables.PLAYING if table[PHASE] == tables.DEALING else table[PHASE]
    return bytes([*table[RULES:PHASE], phase]) + bytes(table[PHASE + 1 : -4])


class Witness:
    world: World

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self._sent: dict[bytes, Sent] = {}
        self._presses: dict[tuple[int, int, bytes], object] = {}
        self._progress: dict[Node, tuple[int, int]] = {}
        self._checked: set[bytes] = set()

    def make_node(self, *arguments: Any) -> Node:  # noqa: ANN401
        """A node as the firmware makes it, with listeners laid over four of its methods."""
        node = Node(*arguments)
        table, referee = node.table, node.referee
        command, judge, send, take_over = node.command, referee.judge, node.network.send, node.take_over
        history: tuple[Move, ...] = ()
        press = object()

        def on_command(*arguments: int) -> bool:
            nonlocal press
            last, press = press, object()
            if not command(*arguments):
                press = last
                return False
            return True

        def on_judge(clock: int) -> None:
            nonlocal history
            waiting = referee.waiting[0]
            _, seat, sequence, asked = waiting
            judged = table.flags[seat] & tables.SEATED
            judge(clock)
            if judged and not (referee.waiting and referee.waiting[0] is waiting):
                cause = press if seat == node.seat else self._presses.get((seat, sequence, asked), object())
                demand(all(move.press is not cause for move in history), "a command was applied twice")
                took = asked[0] == tables.CLAIM and table.outcome[seat] == tables.TAKE
                self.moves.append(Move(cause, self.world.now_ms, took))
                history += (self.moves[-1],)

        def on_send(frame: memoryview, now_ms: int) -> None:
            if frame[frames.KIND] == frames.TABLE:
                self._sent[_key(frame)] = Sent(history, self.world.now_ms, _body(frame))
            elif frame[frames.KIND] == frames.PLAYER and frame[frames.PLAYER_COMMAND] and node.linked:
                asked = bytes(frame[frames.PLAYER_COMMAND : -4])
                self._presses[node.seat, frames.word(frame, frames.PLAYER_SEQUENCE), asked] = press
            send(frame, now_ms)

        def on_take_over() -> None:
            nonlocal history
            if table.data[PHASE] != LOBBY:
                history = self.sent(node).history
            take_over()

        for owner, name, listener in (
            (node, "command", on_command),
            (node, "take_over", on_take_over),
            (referee, "judge", on_judge),
            (node.network, "send", on_send),
        ):
            setattr(owner, name, listener)
        return node

    def sent(self, node: Node) -> Sent:
        """The broadcast that a follower's table is a copy of."""
        sent = self._sent.get(_key(node.table.data))
        if sent is None or sent.body != _body(node.table.data):
            raise BrokenInvariantError("a handheld holds a table that no referee sent")
        return sent

    def on_change(self, handheld: Handheld) -> None:
        node = handheld.node
        table = node.table
        if table.data[PHASE] <= LOBBY:
            return
        body = bytes(table.data[RULES:-4])
        if body not in self._checked:
            self._checked.add(body)
            if not node.leading:
                self.sent(node)
            check_table(table)
        progress = (table.word(ROUND), table.data[PHASE] == FINISHED)
        demand(progress >= self._progress.get(node, progress), "a finished round was resumed")
        demand(
            progress[1] == table.data[OVER], "a table is ranked as finished when it is not, or the reverse"
        )
        self._progress[node] = progress

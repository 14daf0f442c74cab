"""Games on one device: `start` one, `save` it and `resume` it. A linked game does not need this module."""

from halfseek.game import seating
from halfseek.game.table import (
    DEALING,
    DECK,
    FINISHED,
    LOBBY,
    NONE,
    PHASE,
    REFEREE,
    ROUND,
    SEATS,
    TABLE_BYTES,
    TURN,
)
from halfseek.link import frames
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from halfseek.link.node import Node


def start(node: "Node", variant: int, rules: int, players: "Sequence[Sequence[int]]") -> None:
    """Deal for one to six players, each `(bot, animal, team, target, mirror)`, seated in that order.

    `bot` is 0 for a person. The team counts only in TEAMS, where uneven teams are evened out, and
    the target only with the HANDICAP rule. An animal taken twice, or any value out of range, is
    a ValueError.
    """
    table = node.table
    node.leave()
    seating.lay_table(table, variant, rules)
    sound = 0 < len(players) == len({player[1] for player in players}) <= SEATS
    for seat, player in enumerate(players if sound else ()):
        seating.sit(table, seat, player[0])
        sound = sound and player[0] < 4 and seating.choose(table, seat, *player[1:])
    if not sound:
        node.leave()
        raise ValueError("players")
    _referee(node)
    node.referee.rules.deal()


def save(node: "Node") -> "bytes | None":
    """The unfinished local game as a sealed TABLE frame, or None if there is no such game."""
    table = node.table
    if node.linked or not DEALING <= table.data[PHASE] < FINISHED:
        return None
    return bytes(frames.seal(table.view))


def resume(node: "Node", saved: bytes) -> bool:
    """Carry on from a save. One that is damaged, or from another deck or version, changes nothing."""
    frame = memoryview(saved)
    table = node.table
    if not (
        len(frame) == TABLE_BYTES
        and frames.is_intact(frame)
        and frame[frames.VERSION] == frames.PROTOCOL
        and frame[DECK:ROUND] == node.identity
        and frame[REFEREE] < SEATS
        and frame[PHASE] != LOBBY
        and table.accepts(frame)
    ):
        return False
    node.leave()
    table.view[:] = frame
    table.changed()
    table.events.clear()
    if not table.seats:
        node.leave()
        return False
    _referee(node)
    return True


def _referee(node: "Node") -> None:
    table = node.table
    people = [seat for seat in table.seats if not table.bot[seat]]
    turn = table.data[TURN]  # Pass and play resumes with whoever held the handheld
    node.enter(turn if turn in people else people[0] if people else NONE, False)
    table.view[DECK:ROUND] = node.identity
    node.take_over()

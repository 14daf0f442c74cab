"""Games on one device: `start` one, or `resume` it. A linked game does not need this module."""

from collections import namedtuple

from halfseek.game import seating
from halfseek.game.table import NONE, SEATS, TABLE_BYTES, Table
from halfseek.link import frames
from halfseek.link.node import Node
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

# `bot` is 0 for a person, else 1 slow to 3 fast. The team counts only in TEAMS, where uneven teams
# are evened out, and the target only with the HANDICAP rule.
Player = namedtuple("Player", ("bot", "animal", "team", "target", "mirror"))


def start(node: Node, variant: int, rules: int, players: "Sequence[Player]") -> None:
    """Deal for one to six players, seated in this order.

    An animal taken twice, or any value out of range, is a ValueError.
    """
    table = node.table
    node.leave()
    seating.lay_table(table, variant, rules)
    sound = 0 < len(players) == len({player.animal for player in players}) <= SEATS
    for seat, (bot, animal, team, target, mirror) in enumerate(players if sound else ()):
        seating.sit(table, seat, bot)
        sound = sound and bot < 4 and seating.choose(table, seat, animal, team, target, mirror)
    if not sound:
        node.leave()
        raise ValueError("players")
    node.play_locally(_holder(table))
    node.deal()


def resume(node: Node, saved: bytes) -> bool:
    """Carry on from a save. One that is damaged, or from another deck or version, changes nothing."""
    frame = memoryview(saved)
    if not (frames.is_intact(frame) and frames.is_a(frame, frames.TABLE, TABLE_BYTES)):
        return False
    table = Table(node.table.deck)
    table.load(frame)
    if not (bytes(table.key).endswith(node.identity) and table.is_sound() and table.in_game and table.seats):
        return False
    node.leave()
    node.table.load(frame)
    node.play_locally(_holder(table))
    return True


def _holder(table: Table) -> int:
    """The seat of whoever holds the handheld: in Pass and play, the person whose turn it is."""
    people = table.people()
    return table.turn if table.turn in people else people[0] if people else NONE

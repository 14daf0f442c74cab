"""What a node makes of a frame from another handheld. The frame is intact; its contents may be anything."""

from halfseek.game.table import (
    BEAT_AT,
    DEVICES,
    IDLE,
    LEAVE,
    LOBBY,
    NONE,
    PHASE,
    REFEREE,
    ROUND,
    RULES,
    SEATS,
    SEQUENCE,
    TABLE_BYTES,
    TERM,
    seats_device,
)
from halfseek.link import frames
from halfseek.link.frames import KIND, PLAYER_COMMAND, SENDER, STAMP
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Table
    from halfseek.link.node import Node

_RESTART_LEAP = const(16)


def hear(node: "Node", frame: memoryview, game: bytes) -> None:
    kind = frame[KIND] if frame[frames.VERSION] == frames.PROTOCOL else NONE
    if kind == frames.TABLE and len(frame) == TABLE_BYTES:
        if game == node.game:
            _hear_our_table(node, frame)
        else:
            _hear_other_table(node, frame, game)
    elif node.linked:
        if kind == frames.PLAYER and len(frame) == frames.PLAYER_BYTES and game[:3] == node.game[:3]:
            _hear_player(node, frame)
        else:
            # A referee sends only tables. So if this is ours, it has restarted or left.
            start = DEVICES + 4 * node.table.data[REFEREE]
            node.hurry |= frame[SENDER:STAMP] == node.table.view[start : start + 4]
    if node.lobby:
        node.lobby.hear(frame)


def _outranks(frame: memoryview, table: "Table") -> bool:
    """The later round wins; then a finished game, more moves, a newer referee, the later frame."""
    return bytes(frame[ROUND:BEAT_AT]) > bytes(table.rank)


def _hear_our_table(node: "Node", frame: memoryview) -> None:
    """Follow the best table that we know of, whoever sent it."""
    table = node.table
    data = table.data
    node.network.heard_tablemate(frame)
    if not _outranks(frame, table):
        # If this is a rival referee, it knows less than we do. Should ours be silent, we must speak up.
        node.hurry |= frame[TERM] != data[TERM] or frame[REFEREE] != data[REFEREE]
        return
    changed = frame[RULES:-4] != table.body
    if frame[REFEREE] >= SEATS:
        return
    if changed:
        if frame[PHASE] == LOBBY < data[PHASE] or not table.accepts(frame):
            return
        if not seats_device(frame, node.seat, node.network.device):
            node.stand_up()
            return
    round_over = frame[ROUND + 1] != data[ROUND + 1]
    table.view[:] = frame
    node.leading = node.hurry = False
    node.referee_silence = 0
    node.network.following = node.game
    if changed:
        node.referee.lobby = None
        table.changed()
    node.look_for_outcome(round_over)


def _hear_other_table(node: "Node", frame: memoryview, game: bytes) -> None:
    """If it seats us, we have just joined it, or have restarted, or have left without its knowing."""
    table = node.table
    left = game == node.left
    if not left and (table.data[PHASE] != IDLE or (frame[PHASE] == LOBBY and not node.lobby)):
        return
    for seat in range(SEATS):
        if seats_device(frame, seat, node.network.device):
            # Commands from before a restart may still be on their way, so leap over their numbers.
            sequence = (frames.word(frame, SEQUENCE + 2 * seat) + _RESTART_LEAP) & 0xFFFF
            if left:
                node.tell(frame, seat, sequence, bytes((LEAVE, 0, 0, 0, 0)))
            elif game[3:] == node.identity and frame[REFEREE] < SEATS and table.accepts(frame):
                table.view[:] = frame
                node.sequence = sequence
                node.network.clock = node.network.stamp & 0xFFFF
                node.enter(seat, True)
                node.network.heard_tablemate(frame)
                table.events.clear()
                node.speak()
            return


def _hear_player(node: "Node", frame: memoryview) -> None:
    table = node.table
    seat = frame[frames.PLAYER_SEAT]
    if not node.leading:
        # Our referee may have stepped down for one that we cannot hear.
        node.hurry |= seat == table.data[REFEREE]
        if seat < SEATS:
            node.network.heard_tablemate(frame)
    elif seat < SEATS and seats_device(table.view, seat, frame[SENDER:STAMP]):
        node.network.heard_tablemate(frame)
        node.referee.heard(seat)
        if frame[PLAYER_COMMAND] and frame[frames.PLAYER_ROUND] == table.data[ROUND + 1]:
            node.referee.submit(
                seat,
                frames.word(frame, frames.PLAYER_SEQUENCE),
                frames.word(frame, frames.PLAYER_PRESSED),
                bytes(frame[PLAYER_COMMAND:-4]),
                node.network.clock,
            )

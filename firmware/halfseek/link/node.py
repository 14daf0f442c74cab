"""A handheld's part in a game, alone or linked. This is all that the app talks to.

    node = Node(device, nonce, identity, deck, seed, ports)     # hw.link.open_link(board)
    local.start(node, ...)   or   Lobby(node).host(...)         # link.local, link.lobby
    node.poll(now_ms)                                           # always, in menus too
    node.table                                                  # game.table.Table: draw it
    node.claim(...), replace(), vote(), pause(), ready(), leave()

A game on one device is a linked game with nobody else on the link. One node referees and sends
the whole table; the others repeat each command until the table shows it done. A node is always in
one of the six states below, and only `_become` changes which.
"""

from binascii import crc32
from struct import pack

from halfseek.game.dealer import Chance
from halfseek.game.table import (
    AWAY,
    BEAT_MS,
    CLAIM,
    DEALING,
    FINISHED,
    IDLE,
    JOIN,
    NONE,
    PASS_AND_PLAY,
    PAUSE,
    PAUSED,
    PLAYING,
    READY,
    READY_FOR_MORE,
    REPLACE,
    SEATS,
    TABLE_BYTES,
    VOID,
    VOTE,
    Table,
)
from halfseek.link import frames
from halfseek.link.frames import since
from halfseek.link.network import GONE_FOR_GOOD_BEATS, RING, SILENCE_BEATS, Network
from halfseek.link.referee import HURRY_BEATS, LEAVING, Referee
from halfseek.portable import const, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from halfseek.link.frames import Port
    from halfseek.link.referee import Rulebook

    class Listener(Rulebook, Protocol):
        """A lobby: it hears every frame and every beat, and while we host, it judges the commands."""

        def hear(self, frame: memoryview) -> None: ...
        def beat(self) -> None: ...


# Node.state
NO_GAME = const(0)
LOCAL = const(1)  # Refereeing a game that is not on the link.
HOSTING = const(2)  # Refereeing a lobby.
GUEST = const(3)  # Seated in another's lobby.
LEADING = const(4)  # Refereeing a linked game.
FOLLOWING = const(5)  # Seated in a game that another referees.

# Where each state may lead. Any may also lead to NO_GAME: we leave, or a table no longer seats us.
_TRANSITIONS = {
    NO_GAME: (LOCAL, HOSTING, GUEST, FOLLOWING),  # We lay a table, or hear one that seats us.
    LOCAL: (),
    HOSTING: (LEADING, GUEST, FOLLOWING),  # We deal, or hear a better table.
    GUEST: (FOLLOWING,),  # The host deals. If it falls silent, the lobby ends.
    LEADING: (FOLLOWING,),  # We hear a better table.
    FOLLOWING: (LEADING,),  # The referee falls silent, or we play on without it.
}

# Node.status
FINE = const(0)
SEARCHING = const(1)
BROKEN_RING = const(2)

PENDING = const(0)  # Node.outcome, until the table gives it.

_HOLD_MS = const(80)
_TABLE_GAP_MS = const(8)  # A table is 5.4 ms of cable, so a run of them never queues.
_LONGEST_STEP_MS = const(1000)
_PROOF_BEATS = const(6)
_SETTLING_BEATS = const(4)
_FRAMES_PER_POLL = const(5)
_RESTART_LEAP = const(16)
_GAME_ID_BYTES = const(3)


class Node:
    """Read these, and write none.

    table     the game, or phase IDLE. `table.changes` also counts changes of status and outcome.
    seat      mine, or NONE. In local Pass and play it follows the turn from person to person.
    linked    whether the game is on the link. After a restart, an idle node that hears its old
              game takes its seat again: the phase just leaves IDLE.
    leading   whether we are the referee.
    status    FINE, SEARCHING or BROKEN_RING. In a linked game the last two mean that play has
              stopped until the link is back; with no game, they say what a lobby would find.
    company   whether anybody else is on the link. While nobody is, one poll a tick is enough.
    outcome   of my last command: PENDING, TAKE, MISTAKE, TOO_LATE, VOID, REPLACE, DONE or REFUSED.
    heard     the last table that came by the link, of any game. Its values may be anything.
    """

    def __init__(
        self, device: bytes, nonce: int, identity: int, deck: bytes, seed: int, ports: "Sequence[Port]" = ()
    ) -> None:
        """`device` is four bytes that no other handheld has, and `nonce` any number new at each boot."""
        self.identity = pack(">I", identity)
        self.table = Table(deck)
        self.heard = Table(deck)
        self.network = Network(device, ports)
        self.referee = Referee(self.table, Chance(seed))
        self.lobby: Listener | None = None
        self.state = NO_GAME
        self.seat = NONE
        self.linked = self.leading = self.company = False
        self.status = SEARCHING
        self.outcome = VOID
        self.now_ms = 0
        self._nonce = nonce
        self._hello = frames.blank(frames.HELLO, frames.SHORTEST, device)
        self._message = frames.blank(frames.PLAYER, frames.PLAYER_BYTES, device)
        self._key = self._game_id = self._left = self._command = b""
        self._started = self._hurry = self._face_down = False
        self._sent: int | None = None  # `table.changes` when it was last sent, or None if it is due anyway.
        self._sequence = self._pressed = self._sent_at = self._beats = self._frames = self._quiet_beats = 0
        self._beat_ms = BEAT_MS

    @property
    def busy(self) -> bool:
        """Whether a command waits to be judged here, so that a poll may be a long one."""
        return self.leading and bool(self.referee.waiting)

    @property
    def news(self) -> int:
        """A count that changes whenever a frame is heard or the table changes."""
        return self._frames + self.table.changes

    @property
    def patience_beats(self) -> int:
        """While play has stopped: how much longer the others' seats wait for them."""
        return GONE_FOR_GOOD_BEATS - self.network.unproven

    def poll(self, now_ms: int) -> None:
        """Serve the link and let time pass. With no frame and no change, this allocates nothing.

        Only differences of `now_ms` matter, and it should not jump. In company, call it about four
        times a frame at uneven intervals: the clocks are set by the frames that waited least.
        """
        elapsed = ticks_diff(now_ms, self.now_ms)
        self.now_ms = now_ms
        if not self._started:
            self._started = True
        elif elapsed > 0:
            self._beat_ms += min(elapsed, _LONGEST_STEP_MS)
        for port in self.network.ports:
            frame = port.receive(now_ms)
            if frame:
                self._serve(port, frame)
        while self._beat_ms >= BEAT_MS:
            self._beat_ms -= BEAT_MS
            self._beat()
        if self.leading:
            if self.referee.waiting or self._sent != self.table.changes:
                self._lead()
        elif self._face_down and not self.left_ms():
            # All cards turn at the announced time, without waiting for the referee's word to come.
            self._face_down = False
            self.table.phase = PLAYING
            self.table.changed()

    def left_ms(self) -> int:
        """As of the last poll: the time until the cards turn, a turn ends, or the next round is dealt."""
        table = self.table
        spent = 0 if table.phase == PAUSED else since(self.network.clock(self.now_ms), table.beat_at)
        return max(0, table.countdown * BEAT_MS - spent)

    def unfinished_game(self) -> bytes:
        """A local game as a sealed TABLE frame, for `local.resume`. With no such game, nothing."""
        if self.state != LOCAL or self.table.phase == FINISHED:
            return b""
        return bytes(frames.seal(self.table.view))

    # The player's commands.

    def claim(self, card: int, half: int, side: int, item: int, pressed_ms: int) -> bool:
        """Claim an item, with the mirror on a side of a half of the card on screen.

        The item NONE is always a mistake, for a Helped mirror on a half that is not in the market.
        Like the other commands, this gives False while the last is PENDING or play has stopped.
        """
        return self.command(CLAIM, card, half, side, item, ticks_diff(self.now_ms, pressed_ms))

    def replace(self) -> bool:
        return self.seat != NONE and self.command(REPLACE, self.table.card[self.seat])

    def vote(self, nothing_here: bool = True) -> bool:
        return self.seat != NONE and self.command(VOTE, self.table.card[self.seat], nothing_here)

    def pause(self, paused: bool = True) -> bool:
        """Pause every device, or resume: anyone may."""
        return self.command(PAUSE, 0, paused)

    def ready(self) -> bool:
        """Ask for another round. It starts when all have asked, or 15 s after the first."""
        if self.state == LOCAL:
            for seat in self.table.seats:
                self.table.flags[seat] |= READY_FOR_MORE
        return self.command(READY)

    def play_on(self) -> bool:
        """Once patience has run out, go on without the others. By radio this happens unasked.

        The game takes a new id: if they have played on too, neither game may swallow the other.
        """
        table = self.table
        if not (self.linked and table.in_game and self._friends(count_away=True)) or self.patience_beats:
            return False
        for seat in table.people():
            if seat != self.seat:
                self.referee.rules.apply(seat, *LEAVING)
        self._lead_under_a_new_id(self.seat, LEADING)
        self.network.trust()
        return True

    def leave(self) -> None:
        """Leave the game or the lobby at once. The others are told for as long as they still seat us."""
        if self.linked:
            self.shun(self._key)
        self._stand_up()

    def command(
        self, kind: int, card: int = 0, half: int = 0, side: int = 0, item: int = 0, ago_ms: int = 0
    ) -> bool:
        if self.seat == NONE or self._command or (self.status != FINE and self.table.in_game):
            return False
        done = self.table.sequence(self.seat)
        self._sequence = (done + max(0, since(self._sequence, done)) + 1) & 0xFFFF
        self._command = bytes((kind, card, half, side, item))
        self._pressed = (self.network.clock(self.now_ms) - ago_ms) & 0xFFFF
        self.outcome = PENDING
        self._speak()
        if self.leading:
            self._lead()
        return True

    # What `local` and `lobby` ask for.

    def play_locally(self, seat: int) -> None:
        """Referee the table as it stands, off the link."""
        self.table.key[_GAME_ID_BYTES:] = self.identity
        self._sit(seat, LOCAL)
        self._take_over()

    def host(self, seat: int) -> None:
        """Put the table on the link as a lobby, under a new game id."""
        self._lead_under_a_new_id(seat, HOSTING)

    def deal(self) -> None:
        if self.state == HOSTING:
            self._become(LEADING)
        self.referee.rules.deal()

    def listen(self, lobby: "Listener | None") -> None:
        self.lobby = lobby

    def shun(self, key: bytes) -> None:
        """Answer this game with LEAVE whenever it seats us."""
        self._left = key

    def welcome(self, key: bytes) -> None:
        if self._left == key:
            self._left = b""

    def tell(self, table: Table, seat: int, sequence: int, command: bytes) -> None:
        """Send a PLAYER message to the referee of a table."""
        game = bytes(table.key[:_GAME_ID_BYTES])
        message = frames.Message(game, table.round & 255, seat, sequence, self._pressed, command)
        self.network.send(frames.write_message(self._message, message), self.now_ms)

    # Changes of state.

    def _become(self, state: int) -> None:
        assert state in (self.state, NO_GAME) or state in _TRANSITIONS[self.state]
        self.state = state
        self.linked = state not in (NO_GAME, LOCAL)
        self.leading = state in (LOCAL, HOSTING, LEADING)
        self._key = bytes(self.table.key) if self.linked else b""
        self._game_id = self._key[:_GAME_ID_BYTES]
        self.network.follow(b"" if self.leading else self._key)

    def _sit(self, seat: int, state: int) -> None:
        self._become(state)
        self.seat = seat
        self.status = FINE
        self.outcome = VOID
        self._command = b""
        self._hurry = self._face_down = False
        self._quiet_beats = self._beat_ms = 0
        self.table.changed()

    def _stand_up(self) -> None:
        self.table.phase = IDLE
        self._sit(NONE, NO_GAME)

    def _lead_under_a_new_id(self, seat: int, state: int) -> None:
        self._nonce = crc32(self.network.device + str(self._nonce).encode()) & 0xFFFFFF
        self.table.key[:] = self._nonce.to_bytes(_GAME_ID_BYTES, "big") + self.identity
        self._sit(seat, state)
        self._take_over()

    def _take_over(self) -> None:
        table = self.table
        self._quiet_beats = 0
        self._sent = None
        self.referee.begin(_HOLD_MS if self.linked else 0)
        envelope = frames.blank(frames.TABLE, TABLE_BYTES, self.network.device)
        table.view[: frames.MESSAGE] = envelope[: frames.MESSAGE]
        if self.seat != NONE:
            table.referee = self.seat
        table.term += 1
        table.beat_at = self.network.clock(self.now_ms) - self._beat_ms

    # Frames from other handhelds. Each is intact, but its contents may be anything.

    def _serve(self, port: "Port", frame: "memoryview | None") -> None:
        """Forward first, and only then read. A flood gets no more than its share of a poll."""
        budget = _FRAMES_PER_POLL
        while frame:
            self._frames += 1
            if self.network.pass_on(port, frame, self.now_ms):
                self._hear(frame)
            budget -= 1
            frame = port.receive(self.now_ms) if budget else None

    def _hear(self, frame: memoryview) -> None:
        if frames.is_a(frame, frames.TABLE, TABLE_BYTES):
            self.heard.view[:] = frame
            if self.heard.key == self._key:
                self._hear_our_table(frame)
            else:
                self._hear_other_table(frame)
        elif self.linked:
            is_player = frames.is_a(frame, frames.PLAYER, frames.PLAYER_BYTES)
            if is_player and frames.holds(frame, frames.MESSAGE, self._game_id):
                self._hear_player(frame)
            else:
                # A referee sends only tables. So if this is ours, it has restarted or left.
                self._hurry |= frames.sender(frame) == self.table.device(self.table.referee)
        if self.lobby:
            self.lobby.hear(frame)

    def _hear_our_table(self, frame: memoryview) -> None:
        """Follow the best table that we know of, whoever sent it."""
        table = self.table
        heard = self.heard
        self.network.heard_tablemate(frame)
        if not heard.outranks(table):
            # If this is a rival referee, it knows less than we do. Should ours be silent, we must speak up.
            self._hurry |= heard.term != table.term or heard.referee != table.referee
            return
        changed = heard.body != table.body
        if heard.referee >= SEATS:
            return
        if changed:
            if (table.in_game and not heard.in_game) or not heard.is_sound():
                return
            if not heard.seats_device(self.seat, self.network.device):
                self._stand_up()
                return
        round_over = heard.round != table.round
        table.view[:] = frame
        self._hurry = False
        self._quiet_beats = 0
        if changed or self.leading:
            self._become(FOLLOWING if table.in_game else GUEST)
            self._face_down = table.phase == DEALING
        if changed:
            table.changed()
        self._look_for_outcome(round_over)

    def _hear_other_table(self, frame: memoryview) -> None:
        """If it seats us, we have just joined it, or have restarted, or have left without its knowing."""
        heard = self.heard
        left = heard.key == self._left
        if not left and (self.state != NO_GAME or not (heard.in_game or self.lobby)):
            return
        for seat in range(SEATS):
            if heard.seats_device(seat, self.network.device):
                # Commands from before a restart may still be on their way, so leap over their numbers.
                sequence = (heard.sequence(seat) + _RESTART_LEAP) & 0xFFFF
                if left:
                    self.tell(heard, seat, sequence, LEAVING)
                elif heard.key[_GAME_ID_BYTES:] == self.identity and heard.is_sound():
                    self.table.load(frame)
                    self._sequence = sequence
                    self._sit(seat, FOLLOWING if heard.in_game else GUEST)
                    self._face_down = heard.phase == DEALING
                    self.network.set_clock_by_last_frame(self.now_ms)
                    self.network.heard_tablemate(frame)
                    if heard.in_game:
                        self.network.trust()
                    self._speak()
                return

    def _hear_player(self, frame: memoryview) -> None:
        table = self.table
        seat = frame[frames.PLAYER_SEAT]
        message = frames.read_message(frame) if self.leading and frame[frames.PLAYER_COMMAND] else None
        if seat >= SEATS:
            if (
                message
                and message.command[0] == JOIN
                and self.referee.admit(frames.sender(frame), *message.command[1:])
            ):
                self.network.heard_tablemate(frame)
        elif not self.leading:
            # Our referee may have stepped down for one that we cannot hear.
            self._hurry |= seat == table.referee
            self.network.heard_tablemate(frame)
        elif table.seats_device(seat, frames.sender(frame)):
            self.network.heard_tablemate(frame)
            self.referee.heard(seat)
            if message and message.round == table.round & 255:
                clock = self.network.clock(self.now_ms)
                self.referee.submit(seat, message.sequence, message.pressed, message.command, clock)

    # Our own command, from the press to its outcome.

    def _speak(self) -> None:
        if not self.leading:
            self.tell(self.table, self.seat, self._sequence, self._command)
        elif self._command:
            clock = self.network.clock(self.now_ms)
            self.referee.submit(self.seat, self._sequence, self._pressed, self._command, clock)

    def _look_for_outcome(self, round_over: bool) -> None:
        if self._command:
            table = self.table
            ahead = since(table.sequence(self.seat), self._sequence)
            if ahead >= 0 or round_over:
                outcome = table.outcome[self.seat]
                self.outcome = outcome if ahead == 0 and outcome != PENDING else VOID
                self._command = b""
                table.changed()

    # Time.

    def _lead(self) -> None:
        """Judge one command at a time, and send each change before making the next."""
        table = self.table
        referee = self.referee
        clock = self.network.clock(self.now_ms)
        if referee.waiting and self._may_judge():
            referee.judge(clock, self.lobby if self.lobby and self.state == HOSTING else referee.rules)
            self._look_for_outcome(False)
        if self._sent == table.changes:
            return
        if self.state == LOCAL:
            self._sent = table.changes
            if table.rules & PASS_AND_PLAY and not table.bot[table.turn]:
                self.seat = table.turn
        elif not 0 <= since(clock, self._sent_at) < _TABLE_GAP_MS:
            self._sent = table.changes
            self._sent_at = clock
            table.revision += 1
            self.network.send(frames.seal(table.view, clock), self.now_ms)

    def _may_judge(self) -> bool:
        # Two may take over at once. A new referee waits until the weaker one has had time to yield.
        settled = self._quiet_beats >= _SETTLING_BEATS and self.status == FINE
        return self.state == LOCAL or (
            self._sent == self.table.changes and (settled or self.state == HOSTING)
        )

    def _beat(self) -> None:
        network = self.network
        network.beat()
        self._quiet_beats += 1
        self._beats += 1
        self.company = self.linked or network.solitude < SILENCE_BEATS
        status = self._link_status()
        if status != self.status:
            self.status = status
            self.table.changed()
        if not self.linked and self._beats % 3 == 1:
            network.send(self._hello, self.now_ms)
        if self.leading:
            self._beat_as_referee()
        elif self.linked and self._quiet_beats >= (
            HURRY_BEATS + self.seat if self._hurry else SILENCE_BEATS + 2 * self.seat
        ):
            if self.state == GUEST:
                self._stand_up()
            else:
                self._become(LEADING)
                self._take_over()
        if self._command or (self.linked and self._beats % 2):
            self._speak()
        if self.lobby:
            self.lobby.beat()

    def _beat_as_referee(self) -> None:
        clock = self.network.clock(self.now_ms)
        self.table.beat_at = clock - self._beat_ms
        if self.status == FINE:
            self.referee.beat(clock)
        if self.linked:
            self._sent = None
            if self.network.unproven == GONE_FOR_GOOD_BEATS and not self.network.on_ring:
                self.play_on()
            self.referee.heard(self.seat)
            # Silence only counts against a seat while we are sure that it is not our own deafness.
            if self.network.unproven < _PROOF_BEATS or self.state == HOSTING or self._one_friend_by_air():
                self.referee.call_the_roll(clock)

    def _link_status(self) -> int:
        network = self.network
        proven = network.unproven < SILENCE_BEATS
        if self.state == LOCAL:
            return FINE
        if self.state != LEADING and self.state != FOLLOWING:
            if network.solitude >= SILENCE_BEATS:
                return SEARCHING
            return BROKEN_RING if network.cable == RING and not proven else FINE
        if proven or not self._friends() or self._one_friend_by_air():
            return FINE
        return BROKEN_RING if network.on_ring else SEARCHING

    def _friends(self, count_away: bool = False) -> int:
        table = self.table
        friends = 0
        for seat in table.seats:
            if seat != self.seat and not table.bot[seat] and (count_away or not table.flags[seat] & AWAY):
                friends += 1
        return friends

    def _one_friend_by_air(self) -> bool:
        """One silent friend has probably switched off. If several fall silent, we have walked away."""
        return not self.network.on_ring and self._friends() < 2

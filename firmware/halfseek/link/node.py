"""A handheld's part in a game, alone or linked. This is all that the app talks to.

    node = Node(device, nonce, identity, deck, seed, ports)     # hw.link.open_ports(board)
    local.start(node, ...)   or   Lobby(node).host(...)         # link.local, link.lobby
    node.poll(now_ms)                                           # always, in menus too
    node.table                                                  # game.table.Table: draw it
    node.claim(...), replace(), vote(), pause(), ready(), leave()

A game on one device is a linked game with nobody else on the link. One node referees and sends
the whole table; the others repeat each command until the table shows it done.
"""

from struct import pack, pack_into

from halfseek.game.dealer import Chance
from halfseek.game.table import (
    AWAY,
    BEAT_AT,
    BEAT_MS,
    CLAIM,
    COUNTDOWN,
    DEALING,
    DECK,
    GAME,
    IDLE,
    LOBBY,
    NONE,
    PASS_AND_PLAY,
    PAUSE,
    PAUSED,
    PHASE,
    PLAYING,
    READY,
    READY_FOR_MORE,
    REFEREE,
    REPLACE,
    REVISION,
    ROUND,
    RULES,
    SEATS,
    SEQUENCE,
    TABLE_BYTES,
    TERM,
    TURN,
    VOID,
    VOTE,
    Table,
)
from halfseek.link import frames
from halfseek.link.frames import since
from halfseek.link.hearing import hear
from halfseek.link.network import RING, SILENCE_BEATS, Network
from halfseek.link.referee import Referee
from halfseek.portable import const, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from halfseek.link.frames import Port
    from halfseek.link.lobby import Lobby

# Node.status
FINE = const(0)
SEARCHING = const(1)
BROKEN_RING = const(2)

PENDING = const(0)  # Node.outcome, until the table gives it.

_HOLD_MS = const(80)
_TABLE_GAP_MS = const(8)  # A table is 5.4 ms of cable, so a run of them never queues.
_LONGEST_STEP_MS = const(1000)
_HURRY_BEATS = const(6)
_PROOF_BEATS = const(6)
_SETTLING_BEATS = const(4)
_FRAMES_PER_POLL = const(5)


class Node:
    """Read these; only `seat` may be written, and only in a local game.

    table     the game, or phase IDLE. `table.changes` also counts changes of status and outcome.
    seat      mine, or NONE. In local Pass and play it follows the turn from person to person.
    linked    whether the game is on the link. After a restart, an idle node that hears its old
              game takes its seat again: the phase just leaves IDLE.
    status    FINE, SEARCHING or BROKEN_RING. In a linked game the last two mean that play has
              stopped until the link is back; with no game, they say what a lobby would find.
    company   whether anybody else is on the link. While nobody is, one poll a tick is enough.
    outcome   of my last command: PENDING, TAKE, MISTAKE, TOO_LATE, VOID, REPLACE, DONE or REFUSED.
    """

    def __init__(
        self, device: bytes, nonce: int, identity: int, deck: bytes, seed: int, ports: "Sequence[Port]" = ()
    ) -> None:
        """`device` is four bytes that no other handheld has, and `nonce` any number new at each boot."""
        self.nonce = nonce
        self.identity = pack(">I", identity)
        self.table = Table(deck)
        self.network = Network(device, ports)
        self.referee = Referee(self.table, Chance(seed))
        self.lobby: Lobby | None = None
        self.seat = NONE
        self.linked = self.leading = self.company = False
        self.status = SEARCHING
        self.outcome = VOID
        self.game = self.left = b""
        self.now_ms = -1
        self._hello = frames.blank(frames.HELLO, frames.SHORTEST, device)
        self._message = frames.blank(frames.PLAYER, frames.PLAYER_BYTES, device)
        self._command = b""
        self.hurry = False
        self.sequence = self._pressed = self._beats = self.referee_silence = self._sent = self._sent_at = 0
        self._beat_ms = BEAT_MS

    def poll(self, now_ms: int) -> None:
        """Serve the link and let time pass. With no frame and no change, this allocates nothing.

        Only differences of `now_ms` matter, and it should not jump. In company, call it about four
        times a frame at uneven intervals: the clocks are set by the frames that waited least.
        """
        network = self.network
        elapsed = ticks_diff(now_ms, self.now_ms) if self.now_ms >= 0 else 0
        self.now_ms = now_ms
        if elapsed > 0:
            elapsed = min(elapsed, _LONGEST_STEP_MS)
            network.clock = (network.clock + elapsed) & 0xFFFF
            self._beat_ms += elapsed
        for port in network.ports:
            frame = port.receive(now_ms)
            if frame:
                self._serve(port, frame)
        while self._beat_ms >= BEAT_MS:
            self._beat_ms -= BEAT_MS
            self._beat()
        if self.leading:
            self._lead()
        elif self.table.data[PHASE] == DEALING and not self.left_ms():
            # All cards turn at the announced time, without waiting for the referee's word to come.
            self.table.data[PHASE] = PLAYING
            self.table.changed()

    def left_ms(self) -> int:
        """As of the last poll: the time until the cards turn, a turn ends, or the next round is dealt."""
        table = self.table
        spent = 0 if table.data[PHASE] == PAUSED else since(self.network.clock, table.word(BEAT_AT))
        return max(0, table.data[COUNTDOWN] * BEAT_MS - spent)

    def claim(self, card: int, half: int, side: int, item: int, pressed_ms: int) -> bool:
        """Claim an item, with the mirror on a half of the card on screen: side 0 is its cut edge.

        The item NONE is always a mistake, for a Helped mirror on a half that is not in the market.
        Like the other commands, this gives False while the last is PENDING or play has stopped.
        """
        return self.command(CLAIM, card, half, side, item, ticks_diff(self.now_ms, pressed_ms))

    def replace(self) -> bool:
        return self.command(REPLACE, self.table.card[self.seat % SEATS])

    def vote(self, nothing_here: bool = True) -> bool:
        return self.command(VOTE, self.table.card[self.seat % SEATS], nothing_here)

    def pause(self, paused: bool = True) -> bool:
        """Pause every device, or resume: anyone may."""
        return self.command(PAUSE, 0, paused)

    def ready(self) -> bool:
        """Ask for another round. It starts when all have asked, or 15 s after the first."""
        if not self.linked:
            for seat in self.table.seats:
                self.table.flags[seat] |= READY_FOR_MORE
        return self.command(READY)

    def leave(self) -> None:
        """Leave the game or the lobby at once. The others are told for as long as they still seat us."""
        if self.linked:
            self.left = self.game
        self.stand_up()

    def command(
        self, kind: int, card: int = 0, half: int = 0, side: int = 0, item: int = 0, ago_ms: int = 0
    ) -> bool:
        if self.seat == NONE or self._command or (self.status and self.table.data[PHASE] != LOBBY):
            return False
        done = self.table.word(SEQUENCE + 2 * self.seat)
        self.sequence = (done + max(0, since(self.sequence, done)) + 1) & 0xFFFF
        self._command = bytes((kind, card, half, side, item))
        self._pressed = (self.network.clock - ago_ms) & 0xFFFF
        self.outcome = PENDING
        self.speak()
        if self.leading:
            self._lead()
        return True

    # The rest is for the link's own modules.

    def enter(self, seat: int, linked: bool) -> None:
        """Take a seat at the table as it now stands."""
        self.seat = seat
        self.linked = linked
        self.leading = self.hurry = False
        self.status = FINE
        self.outcome = VOID
        self._command = b""
        self.referee_silence = self._beat_ms = 0
        self.game = self.network.following = bytes(self.table.view[GAME:ROUND]) if linked else b""
        self.referee.lobby = None
        if linked and self.table.data[PHASE] != LOBBY:
            self.network.unproven = 0
        self.table.changed()

    def take_over(self) -> None:
        table = self.table
        self.leading = True
        self.referee_silence = 0
        self.network.following = b""
        self.referee.begin(_HOLD_MS if self.linked else 0)
        self.referee.silence[table.data[REFEREE]] = SILENCE_BEATS - _HURRY_BEATS
        table.view[:GAME] = frames.blank(frames.TABLE, TABLE_BYTES, self.network.device)[:GAME]
        table.data[REFEREE] = self.seat % SEATS
        table.data[TERM] = (table.data[TERM] + 1) & 255
        table.set_word(BEAT_AT, self.network.clock - self._beat_ms)
        self._sent = -1

    def tell(self, game: memoryview, seat: int, sequence: int, command: bytes) -> None:
        """Send a PLAYER message to the referee of a table."""
        message = self._message
        message[GAME:DECK] = game[GAME:DECK]
        pack_into(">BBHH5s", message, DECK, game[ROUND + 1], seat, sequence, self._pressed, command)
        self.network.send(frames.seal(message), self.now_ms)

    def stand_up(self) -> None:
        self.table.data[PHASE] = IDLE
        self.enter(NONE, False)

    def look_for_outcome(self, round_over: bool) -> None:
        if self._command:
            table = self.table
            ahead = since(table.word(SEQUENCE + 2 * self.seat), self.sequence)
            if ahead >= 0 or round_over:
                self.outcome = (ahead == 0 and table.outcome[self.seat]) or VOID
                self._command = b""
                table.changes += 1

    def speak(self) -> None:
        if not self.leading:
            self.tell(self.table.view, self.seat, self.sequence, self._command)
        elif self._command:
            self.referee.submit(self.seat, self.sequence, self._pressed, self._command, self.network.clock)

    def _serve(self, port: "Port", frame: "memoryview | None") -> None:
        """Forward first, and only then read. A flood gets no more than its share of a poll."""
        budget = _FRAMES_PER_POLL
        while frame:
            game = self.network.pass_on(port, frame, self.now_ms)
            if game:
                hear(self, frame, game)
            budget -= 1
            frame = port.receive(self.now_ms) if budget else None

    def _lead(self) -> None:
        """Judge one command at a time, and send each change before making the next."""
        table = self.table
        clock = self.network.clock
        if self.referee.waiting and (not self.linked or self._may_judge()):
            self.referee.judge(clock)
            self.look_for_outcome(False)
        if self._sent == table.changes:
            return
        if not self.linked:
            self._sent = table.changes
            if table.data[RULES] & PASS_AND_PLAY and not table.bot[table.data[TURN]]:
                self.seat = table.data[TURN]
        elif not 0 <= since(clock, self._sent_at) < _TABLE_GAP_MS:
            self._sent = table.changes
            self._sent_at = clock
            table.set_word(REVISION, table.word(REVISION) + 1)
            self.network.send(frames.seal(table.view, clock), self.now_ms)

    def _may_judge(self) -> bool:
        # Two may take over at once. A new referee waits until the weaker one has had time to yield.
        settled = self.referee_silence >= _SETTLING_BEATS and not self.status
        return self._sent == self.table.changes and (settled or self.table.data[PHASE] == LOBBY)

    def _beat(self) -> None:
        network = self.network
        table = self.table
        network.beat()
        self.referee_silence = min(self.referee_silence + 1, NONE)
        self._beats = (self._beats + 1) % 6
        self.company = self.linked or network.solitude < SILENCE_BEATS
        status = self._link_status()
        if status != self.status:
            self.status = status
            table.changes += 1
        if not self.linked and self._beats % 3 == 1:
            network.send(self._hello, self.now_ms)
        if self.leading:
            table.set_word(BEAT_AT, network.clock - self._beat_ms)
            if not status:
                self.referee.beat(network.clock)
            if self.linked:
                self._sent = -1
                self.referee.heard(self.seat)
                # Silence only counts against a seat while we are sure that it is not our own deafness.
                if network.unproven < _PROOF_BEATS or table.data[PHASE] == LOBBY or self._one_friend_by_air():
                    self.referee.call_the_roll(network.clock)
        elif self.linked:
            patience = _HURRY_BEATS + self.seat if self.hurry else SILENCE_BEATS + 2 * self.seat
            if self.referee_silence >= patience:
                if table.data[PHASE] == LOBBY:
                    self.stand_up()
                else:
                    self.take_over()
        if self._command or (self.linked and self._beats & 1):
            self.speak()
        if self.lobby:
            self.lobby.beat()

    def _link_status(self) -> int:
        network = self.network
        proven = network.unproven < SILENCE_BEATS
        if self.table.data[PHASE] <= LOBBY:
            if network.solitude >= SILENCE_BEATS:
                return SEARCHING
            return BROKEN_RING if network.cable == RING and not proven else FINE
        if proven or not self.linked or not self._friends() or self._one_friend_by_air():
            return FINE
        return BROKEN_RING if self.network.on_ring else SEARCHING

    def _friends(self) -> int:
        table = self.table
        friends = 0
        for seat in table.seats:
            if seat != self.seat and not table.bot[seat] and not table.flags[seat] & AWAY:
                friends += 1
        return friends

    def _one_friend_by_air(self) -> bool:
        """One silent friend has probably switched off. If several fall silent, we have walked away."""
        return not self.network.on_ring and self._friends() < 2

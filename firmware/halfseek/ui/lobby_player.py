"""One player's business in the lobby, with no keys and no drawing: its screen has those.

It keeps the table in step with the player's choices, and makes sure that children who
only press A end up in one game. "Go" is a last call and not a start: it waits for whoever is
still on their feet, and fills up with bots if nobody comes. It also brings together two hosts who
laid their tables at one moment, each unable to see the other's. Any other table was meant.
"""

from halfseek.game.table import FEWEST_IN_TEAMS, LOBBY, PASS_AND_PLAY, SEATS, TEAMS
from halfseek.link import frames
from halfseek.link.lobby import Lobby, is_open
from halfseek.link.node import PENDING
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.table import Table
    from halfseek.link.lobby import Offer
    from halfseek.link.node import Node
    from halfseek.settings import Settings

CALL_TICKS = const(600)

_HASTE = const(8)  # how much faster the call runs once nobody is missing
_HELLO_TICKS = const(45)  # a handheld that is at no table says hello every 18 ticks
_HOLD_OUT_TICKS = const(90)
_LATECOMER_TICKS = const(300)
_ONE_MOMENT_TICKS = const(24)


class LobbyPlayer(Lobby):
    """Call `tick` every tick, and `look` after a change of the table or of `settings`.

    seated    whether we are at a table, ours or a friend's.
    people    how many sit there, bots apart.
    called    how far the last call has run, up to CALL_TICKS, or 0 if there is none.
    """

    def __init__(self, node: "Node", settings: "Settings") -> None:
        super().__init__(node)
        self._settings = settings
        self._fellow_hosts: "list[bytes]" = []  # of the tables that were laid at one moment with ours
        self.seated = False
        self.people = self.called = self._hello_ticks = self._moment_ticks = 0

    @property
    def waiting(self) -> bool:
        """Whether we are to be dealt into the next round of a game that has started."""
        return bool(self.joining) and self.awaited.in_game

    @property
    def shown(self) -> "Table":
        """The table that we sit at, or wait for."""
        return self.awaited if self.waiting else self.table

    def tables(self) -> "list[Offer]":
        """The open ones, those in play, then those that cannot have us. Each kind is oldest first."""
        offers = self.offers
        return sorted(offers, key=lambda each: (each.game.refusal, each.game.started, offers.index(each)))

    def host(self, variant: int, rules: int) -> None:
        self._fellow_hosts = []
        self._moment_ticks = 0 if self._open_tables() else _ONE_MOMENT_TICKS
        super().host(variant, rules)

    def hear(self, frame: memoryview) -> None:
        if frame[frames.KIND] == frames.HELLO:
            self._hello_ticks = _HELLO_TICKS
        super().hear(frame)

    def tick(self) -> None:
        self._hello_ticks = max(0, self._hello_ticks - 1)
        if self._moment_ticks:
            self._moment_ticks -= 1
            self._fellow_hosts = [offer.sender for offer in self._open_tables()]
        if not self.called:
            return
        self.called += 1 if self._hello_ticks or self.people == 1 else _HASTE
        if self.people == 1 and not self._hello_ticks:  # whoever is on their feet may be our friend
            self._join_a_fellow_host()
        if self.called >= CALL_TICKS and self.table.phase == LOBBY:
            while len(self.table.seats) < (FEWEST_IN_TEAMS if self.table.variant == TEAMS else 2):
                self.add_bot(self._settings["speed"])
            self.start()

    def look(self) -> None:
        table = self.table
        seated = table.phase == LOBBY
        if seated and not self.seated:
            self._settings["team"] = table.side[self.node.seat]
        self.seated = seated
        people = len(table.people()) if seated else 0
        if people != self.people:
            self.called = min(self.called, _LATECOMER_TICKS) if seated else 0
            self.people = people
        if seated:
            if self.node.leading:
                self._set_the_game()
            self._send_my_choices()
        else:
            while self.waiting and self.animal_is_taken():  # a table with room for us has an animal too
                self._settings.turn("animal", 1)
            rules = self.joining.game.rules if self.joining else 0
            self.wish(self._settings["animal"], *self._settings.handicap(rules))

    def animal_is_taken(self) -> bool:
        table = self.shown
        others = [seat for seat in table.people() if seat != self.node.seat]
        return self._settings["animal"] in [table.animal[seat] for seat in others]

    def _open_tables(self) -> "list[Offer]":
        return [offer for offer in self.offers if is_open(offer.game)]

    def _join_a_fellow_host(self) -> None:
        """If both have called they must not swap tables, so the lower key holds out for a while."""
        for offer in self._open_tables():
            our_turn = self.called > _HOLD_OUT_TICKS or offer.key < bytes(self.table.key)
            if our_turn and offer.sender in self._fellow_hosts:
                self.join(offer)
                return

    def _set_the_game(self) -> None:
        table = self.table
        settings = self._settings
        variant = settings["variant"]
        rules = settings.house_rules()
        if rules and settings["turns"]:
            rules |= PASS_AND_PLAY
        if (variant, rules) != (table.variant, table.rules):
            self.set_game(variant, rules)
        bots = [seat for seat in table.seats if table.bot[seat]]
        speeds = [settings["speed"]] * min(settings["bots"], SEATS - self.people)
        if [table.bot[seat] for seat in bots] != speeds:
            for seat in bots:
                self.remove_bot(seat)
            for speed in speeds:
                self.add_bot(speed)

    def _send_my_choices(self) -> None:
        """Whatever the table does not show yet is sent, or sent again."""
        table = self.table
        settings = self._settings
        seat = self.node.seat
        if self.animal_is_taken():
            settings["animal"] = table.animal[seat]
        target, mirror = settings.handicap(table.rules)
        wanted = (settings["animal"], settings["team"], target, mirror)
        shown = (table.animal[seat], table.side[seat], table.handicap[seat], table.mirror[seat])
        if self.node.outcome != PENDING and wanted != shown:
            self.choose(*wanted)

"""One player's business in the lobby, with no keys and no drawing: its screen has those.

It keeps the table in step with the player's choices, and makes sure that children who
only press A end up in one game. "Go" is a last call and not a start: it waits for whoever is
still on their feet, brings two lone hosts to one table, and fills up with bots if nobody comes.
"""

from halfseek.game.table import LOBBY, PASS_AND_PLAY, SEATS, TEAMS
from halfseek.link import frames
from halfseek.link.lobby import OPEN, STARTED, Lobby
from halfseek.link.node import PENDING
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.link.lobby import Offer
    from halfseek.link.node import Node
    from halfseek.settings import Settings

CALL_TICKS = const(600)

_HASTE = const(8)  # how much faster the call runs once nobody is missing
_HELLO_TICKS = const(45)  # a handheld that is at no table says hello every 18 ticks
_HOLD_OUT_TICKS = const(90)
_LATECOMER_TICKS = const(300)
_MOST_OFFERS = const(4)


class LobbyPlayer(Lobby):
    """Call `tick` every tick, and `look` after a change of the table or of `settings`.

    seated    whether we are at a table, ours or a friend's.
    people    how many sit there, bots apart.
    refusal   why the last table that we asked would not have us, or OPEN. Set it back once seen.
    called    how far the last call has run, up to CALL_TICKS, or 0 if there is none.
    """

    def __init__(self, node: "Node", settings: "Settings") -> None:
        super().__init__(node)
        self._settings = settings
        self._asked: "Offer | None" = None
        self.seated = False
        self.refusal = OPEN
        self.people = self.called = self._hello_ticks = 0

    def tables(self) -> "list[Offer]":
        """Other people's tables that have not started, the open ones first."""
        offers = [offer for offer in self.offers if offer.refusal != STARTED]
        return sorted(offers, key=lambda offer: (offer.refusal, offer.key))[:_MOST_OFFERS]

    def ask(self, offer: "Offer") -> None:
        self.refusal = self.join(offer)
        self._asked = self.joining

    def hear(self, frame: memoryview) -> None:
        if frame[frames.KIND] == frames.HELLO:
            self._hello_ticks = _HELLO_TICKS
        super().hear(frame)

    def tick(self) -> None:
        self._hello_ticks = max(0, self._hello_ticks - 1)
        if not self.called:
            return
        self.called += 1 if self._hello_ticks or self.people == 1 else _HASTE
        if self.people == 1:
            self._join_another_host()
        if self.called >= CALL_TICKS and self.table.phase == LOBBY:
            while len(self.table.seats) < (3 if self.table.variant == TEAMS else 2):
                self.add_bot(self._settings["speed"])
            self.start()

    def look(self) -> None:
        table = self.table
        seated = table.phase == LOBBY
        if seated and not self.seated:
            self._settings["team"] = table.side[self.node.seat]
        self.seated = seated
        if self._asked and not self.joining:
            # A game that started just too soon is simply gone from the list.
            if not seated and self._asked.refusal != STARTED:
                self.refusal = self._asked.refusal
            self._asked = None
        people = len([seat for seat in table.seats if not table.bot[seat]]) if seated else 0
        if people != self.people:
            self.called = min(self.called, _LATECOMER_TICKS) if seated else 0
            self.people = people
        if seated:
            if self.node.leading:
                self._set_the_game()
            self._send_my_choices()

    def animal_is_taken(self) -> bool:
        table = self.table
        others = [seat for seat in table.seats if seat != self.node.seat and not table.bot[seat]]
        return self._settings["animal"] in [table.animal[seat] for seat in others]

    def _join_another_host(self) -> None:
        """If both have called they must not swap tables, so the lower key holds out for a while."""
        for offer in self.offers:
            if not offer.refusal and (self.called > _HOLD_OUT_TICKS or offer.key < bytes(self.table.key)):
                self.ask(offer)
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

"""The lobby, without words: pick a friend's table or lay a new one, take an animal, and go."""

from halfseek.game.table import (
    GAME,
    HANDICAP,
    LOBBY,
    NONE,
    PASS_AND_PLAY,
    PHASE,
    ROUND,
    RULES,
    SEATS,
    TEAMS,
    VARIANT,
)
from halfseek.link.lobby import STARTED, Lobby
from halfseek.link.node import BROKEN_RING, PENDING
from halfseek.portable import const
from halfseek.ui.choices import Choices, chosen, handicap, house_rules
from halfseek.ui.colours import CREAM, DUSK, PLUM, SUN
from halfseek.ui.menu import tile
from halfseek.ui.screen import SHRUG

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.link.lobby import Offer
    from halfseek.ui.menu import Tile

_REFUSALS = ("", "full", "other-deck", "other-version")
_LISTEN_TICKS = const(18)  # a table is announced ten times a second
_MOST_OFFERS = const(4)
_JOINED = const(b"C2G3")


class Together(Choices):
    """Three pages: the tables within reach, our table, and behind that the host's choice of game."""

    middle_y = 136

    def __init__(self, app: "App") -> None:
        self._node = app.node
        self._table = app.node.table
        self._lobby = Lobby(app.node)
        self.settings = app.saves.settings
        self._choosing_game = self._seated = self._unsent = False
        self._refusal = ""
        self._asked: "Offer | None" = None
        self._seen = self._company = self._ticks = 0
        super().__init__(app)

    def close(self) -> None:
        self._lobby.close()
        self.app.save_soon()

    def tiles(self) -> "list[Tile]":
        if self._refusal or self._ticks < _LISTEN_TICKS:
            return [tile("back")]
        if not self._seated:
            return [self._offer_tile(offer) for offer in self._offers()] + [tile("host"), tile("back")]
        data = self._table.data
        if self._choosing_game:
            names = ["variant", "bots", "speed", "classic"]
            if house_rules(self.settings):
                names.append("turns")
            return [self.choice(name) for name in names] + [tile("back")]
        tiles = [self.choice("animal")]
        if data[RULES] & HANDICAP:
            tiles += [self.choice("mirror"), self.choice("target")]
        if data[VARIANT] == TEAMS:
            tiles.append(self.choice("team"))
        variant = ("own", "shared", "teams")[data[VARIANT] - 1]
        if self._node.leading:
            return (
                [tile("go", "go", "go" if self._can_start() else "search")] + tiles + [tile("game", variant)]
            )
        return [tile("wait", variant, "waiting")] + tiles

    def update(self, keys: "Keys") -> None:
        table = self._table
        self._ticks += 1
        if table.data[PHASE] > LOBBY:
            return
        if table.changes != self._seen or self._ticks == _LISTEN_TICKS:
            self._seen = table.changes
            self._look()
        if self._unsent and self._seated:
            settings = self.settings
            target, mirror = handicap(settings, table.data[RULES])
            self._unsent = not self._lobby.choose(
                chosen(settings, "animal"), chosen(settings, "team"), target, mirror
            )
        if self._ticks >= _LISTEN_TICKS:
            super().update(keys)

    def choose(self, name: str, step: int) -> None:
        lobby = self._lobby
        if name == "host":
            lobby.host(1, 0)
            self._set_game()
        elif name == "go":
            self._go()
        elif name == "game":
            self._choosing_game = True
        elif self.has_values(name):
            self.turn(name, step)
            while name == "animal" and self._animal_is_taken():
                self.turn(name, step)
            self._unsent = True
            self._set_game()
        for offer in self._offers():
            if name == repr(offer.key):
                self._join(offer)

    def back(self) -> None:
        if self._refusal or self._choosing_game:
            self._refusal = ""
            self._choosing_game = False
            self.refresh("go")
        else:
            self.app.show("home", "together")

    def describe(self, scene: "Scene") -> None:
        middle = scene.width // 2
        if self._refusal:
            self.places[0] = (middle, 190)
        super().describe(scene)
        if self._refusal:
            scene.picture(self._refusal + "/96", middle, 62)
            self.caption(self._refusal, middle, 130)
        elif self._seated:
            self._describe_seats(scene)
        elif len(self.places) < 4:
            scene.picture("cable/96" if self._node.status == BROKEN_RING else "search/96", middle, 50)

    def _describe_seats(self, scene: "Scene") -> None:
        table = self._table
        for seat in range(SEATS):
            x = scene.width // 2 + (2 * seat - 5) * scene.width // 12
            if seat not in table.seats:
                scene.box(x, 31, 30, 44, DUSK, 10)
                continue
            scene.box(x, 31, 40, 56, SUN if seat == self._node.seat else PLUM, 13)
            scene.box(x, 31, 34, 48, CREAM, 10)
            scene.picture("animal%d-cheer/22" % table.animal[seat], x, 22)
            marks = ["bot/16"] if table.bot[seat] else []
            if table.data[VARIANT] == TEAMS:
                marks.append("team%d/16" % table.side[seat])
            for index, mark in enumerate(marks or ["tick/16"]):
                scene.picture(mark, x + (16 * index - 8 if len(marks) > 1 else 0), 44)

    def _look(self) -> None:
        table = self._table
        node = self._node
        seated = table.data[PHASE] == LOBBY
        arrived = seated and not self._seated
        self._seated = seated
        self._choosing_game &= seated
        if self._asked and not self._lobby.joining:
            self._refusal = "" if seated else _REFUSALS[self._asked.refusal % STARTED]
            self._asked = None
        if seated:
            settings = self.settings
            if arrived or not (self._unsent or node.outcome == PENDING):
                settings["team"] = table.side[node.seat]
            if self._animal_is_taken():
                settings["animal"] = table.animal[node.seat]
            # Whatever the table does not show yet is sent, or sent again.
            shown = (table.handicap[node.seat], table.mirror[node.seat])
            if node.outcome != PENDING:
                self._unsent |= shown != handicap(settings, table.data[RULES])
                self._unsent |= table.animal[node.seat] != chosen(settings, "animal")
            if len(table.seats) > self._company:
                self.app.sound(_JOINED)
            self._company = len(table.seats)
        # A friend's table that has just come into view is the first tile, and takes the cursor.
        self.refresh(
            "" if seated or (self._ticks > _LISTEN_TICKS and not self._offers()) else self._first_choice()
        )

    def _first_choice(self) -> str:
        tiles = [each[0] for each in self.tiles()]
        return self.chosen_name() if self.chosen_name() in tiles[:-2] else tiles[0]

    def _offers(self) -> "list[Offer]":
        mine = bytes(self._table.view[GAME:ROUND]) if self._seated else None
        offers = [offer for offer in self._lobby.offers if offer.refusal != STARTED and offer.key != mine]
        return sorted(offers, key=lambda offer: (offer.refusal, offer.key))[:_MOST_OFFERS]

    def _offer_tile(self, offer: "Offer") -> "Tile":
        picture = (
            "together"
            if offer.animal == NONE
            else "animal%d-%s" % (offer.animal, "sulk" if offer.refusal else "cheer")
        )
        return tile(repr(offer.key), picture, _REFUSALS[offer.refusal] or "together", offer.players or -1)

    def _join(self, offer: "Offer") -> None:
        self._refusal = _REFUSALS[self._lobby.join(offer)]
        self._asked = self._lobby.joining

    def _can_start(self) -> bool:
        return len(self._table.seats) >= (3 if self._table.data[VARIANT] == TEAMS else 2)

    def _go(self) -> None:
        if self._can_start():
            self._lobby.start()
            return
        # Friends who pressed at the same moment each sit alone. The lower key keeps its table.
        mine = bytes(self._table.view[GAME:ROUND])
        for offer in self._offers():
            if len(self._table.seats) == 1 and not offer.refusal and (offer.players > 1 or offer.key < mine):
                self._join(offer)
                return
        self.app.sound(SHRUG)

    def _set_game(self) -> None:
        """Only a host's choices take effect."""
        lobby = self._lobby
        table = self._table
        settings = self.settings
        rules = house_rules(settings)
        lobby.set_game(
            chosen(settings, "variant") + 1,
            rules | (PASS_AND_PLAY if rules and chosen(settings, "turns") else 0),
        )
        bots = [seat for seat in table.seats if table.bot[seat]]
        speed = chosen(settings, "speed") + 1
        if [table.bot[seat] for seat in bots] != [speed] * chosen(settings, "bots"):
            for seat in bots:
                lobby.remove_bot(seat)
            for _ in range(chosen(settings, "bots")):
                lobby.add_bot(speed)

    def _animal_is_taken(self) -> bool:
        table = self._table
        others = [seat for seat in table.seats if seat != self._node.seat and not table.bot[seat]]
        return chosen(self.settings, "animal") in [table.animal[seat] for seat in others]


SCREEN = Together

"""The lobby, without words: pick a friend's table or lay a new one, take an animal, and go."""

from binascii import hexlify

from halfseek.game.table import HANDICAP, NONE, OWN_CARD, SEATS, TEAMS
from halfseek.link.lobby import FULL, OPEN, OTHER_DECK, OTHER_PROTOCOL
from halfseek.link.node import BROKEN_RING
from halfseek.portable import const
from halfseek.ui.choices import Choices, picture_of
from halfseek.ui.colours import DUSK, LEAF
from halfseek.ui.lobby_player import CALL_TICKS, LobbyPlayer
from halfseek.ui.menu import Tile
from halfseek.ui.seat_row import Seat, describe_seats

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.link.lobby import Offer

# The pages.
_TABLES = const(0)
_REFUSED = const(1)
_SEATS = const(2)
_GAME = const(3)  # the host's choices, behind the last tile of _SEATS

_REFUSALS = {FULL: "full", OTHER_DECK: "other-deck", OTHER_PROTOCOL: "other-version"}
_LISTEN_TICKS = const(15)  # a table is announced every six ticks
_MOST_TILES = const(6)
_ONE_ROW = const(3)
_BAR_PX = const(200)
_JOINED = const(b"C2G3")


class LobbyScreen(Choices):
    def __init__(self, app: "App") -> None:
        self.settings = app.settings
        self._node = app.node
        self._table = app.node.table
        self._player = LobbyPlayer(app.node, self.settings)
        self._page = _TABLES
        self._seen = self._ticks = 0
        self._first_table = ""
        super().__init__(app)

    def close(self) -> None:
        self._player.close()
        self.app.save_soon()

    def tiles(self) -> "list[Tile]":
        if self._page == _TABLES:
            tiles = [_table_tile(offer) for offer in self._player.tables()] + [Tile("host")]
        elif self._page == _SEATS:
            tiles = self._seat_tiles()
        elif self._page == _GAME:
            names = ["variant", "bots", "speed", "classic"]
            if self.settings.house_rules():
                names.append("turns")
            tiles = [self.choice(name) for name in names]
        else:
            tiles = []
        return (tiles + [Tile("back")])[:_MOST_TILES]

    def middle_y(self, rows: int) -> int:
        if self._page in (_SEATS, _GAME):
            return 139
        return 172 if rows == 1 else super().middle_y(rows)

    def update(self, keys: "Keys") -> None:
        self._ticks += 1
        if self._table.in_game:
            return  # the app is about to show the game
        if self._table.changes != self._seen:
            self._look()
        # Listen first, or a quick thumb would lay a new table beside a friend's.
        if self._ticks > _LISTEN_TICKS:
            super().update(keys)
        self._player.tick()
        if self._player.called:
            self.moved = True

    def choose(self, name: str, step: int) -> None:
        player = self._player
        if name == "host":
            # A table is known by its host's animal, so two in one room must not share one.
            while self.settings["animal"] in [offer.animal for offer in player.tables()]:
                self.settings.turn("animal", 1)
            player.host(OWN_CARD, 0)
        elif name == "go":
            player.called = player.called or 1
        elif name == "game":
            player.called = 0
            self._page = _GAME
        elif self.chosen.values:
            self.settings.turn(name, step)
            while name == "animal" and player.animal_is_taken():
                self.settings.turn(name, step)
        for offer in player.tables():
            if name == _table_name(offer):
                player.ask(offer)
        self._look()

    def back(self) -> None:
        player = self._player
        if player.called:
            player.called = 0
            self.refresh()
        elif self._page == _GAME:
            self._page = _SEATS
            self.refresh("go")
        elif self._page == _REFUSED:
            player.refusal = OPEN
            self._page = _TABLES
            self.refresh("host")
        else:
            self.app.show("home", "together")

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        if self._page in (_SEATS, _GAME):
            describe_seats(scene, [self._seat(seat) for seat in range(SEATS)], self._node.seat)
        elif len(self.places) <= _ONE_ROW:
            self._describe_news(scene)

    def animate(self, scene: "Scene") -> None:
        if called := self._player.called:
            left = (scene.width - _BAR_PX) // 2
            scene.fill(left, 59, _BAR_PX, 6, DUSK)
            scene.fill(left, 59, 1 + _BAR_PX * called // CALL_TICKS, 6, LEAF)
        if self.chosen.name != ("go" if called else "wait"):
            super().animate(scene)

    def _describe_news(self, scene: "Scene") -> None:
        """Above a single row of tiles: the friend who was found, or why there is none."""
        middle = scene.width // 2
        player = self._player
        tables = player.tables()
        refusal = player.refusal or (tables[0].refusal if tables else OPEN)
        if tables and not refusal:
            scene.box(middle, 66, 116, 116, DUSK, 58)
            scene.picture("animal%d-cheer/96" % tables[0].animal, middle, 64)
            return
        news = _REFUSALS.get(refusal) or ("cable" if self._node.status == BROKEN_RING else "search")
        scene.picture(news + "/96", middle, 54)
        self.caption(news, middle, 117)

    def _look(self) -> None:
        """Turn to the page that the player's news calls for."""
        player = self._player
        people = player.people
        self._seen = self._table.changes
        player.look()
        if player.people > people:
            self.app.sound(_JOINED)
        if player.seated:
            page = _GAME if self._page == _GAME else _SEATS
        else:
            page = _REFUSED if player.refusal else _TABLES
        turned = page != self._page
        self._page = page
        first = self.tiles()[0].name
        # A table that comes into view takes the cursor from "New table", though not from another.
        newcomer = page == _TABLES and first != self._first_table and self.chosen.name == "host"
        if page == _TABLES:
            self._first_table = first
        self.refresh(first if turned or newcomer else "")

    def _seat_tiles(self) -> "list[Tile]":
        table = self._table
        names = ["animal"]
        if table.rules & HANDICAP:
            names += ["mirror", "target"]
        if table.variant == TEAMS:
            names.append("team")
        mine = [self.choice(name) for name in names]
        variant = picture_of("variant", table.variant)
        if not self._node.leading:
            return [Tile("wait", variant, "waiting")] + mine
        return (
            [Tile("go", caption="search" if self._player.called else "go")] + mine + [Tile("game", variant)]
        )

    def _seat(self, seat: int) -> "Seat | None":
        table = self._table
        if seat not in table.seats:
            return None
        marks = ["bot"] if table.bot[seat] else []
        if table.variant == TEAMS:
            marks.append("team%d" % table.side[seat])
        return Seat(table.animal[seat], marks)


def _table_name(offer: "Offer") -> str:
    return "table-" + hexlify(offer.key).decode()


def _table_tile(offer: "Offer") -> "Tile":
    """The host's animal, sulking if it cannot have us, and how many sit with it."""
    mood = "sulk" if offer.refusal else "cheer"
    picture = "together" if offer.animal == NONE else "animal%d-%s" % (offer.animal, mood)
    return Tile(
        _table_name(offer), picture, "cannot-join" if offer.refusal else "join", offer.players or None
    )


SCREEN = LobbyScreen

"""The lobby, without words: pick a friend's table or lay a new one, take an animal, and go."""

from binascii import hexlify

from halfseek.game.table import FINISHED, HANDICAP, NONE, OWN_CARD, SEATS, TEAMS
from halfseek.link.lobby import FULL, OPEN, OTHER_DECK, OTHER_PROTOCOL, is_open
from halfseek.link.node import BROKEN_RING
from halfseek.portable import const
from halfseek.ui.choices import Choices, picture_of
from halfseek.ui.colours import CREAM, DUSK, LEAF, PLUM
from halfseek.ui.lobby_player import CALL_TICKS, LobbyPlayer
from halfseek.ui.menu import Tile
from halfseek.ui.seat_row import Seat, describe_table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.link.lobby import Offer

# The pages.
_TABLES = const(0)
_REFUSED = const(1)
_SEATS = const(2)
_GAME = const(3)  # the host's choices, behind the last tile of _SEATS
_WAITING = const(4)  # for the next round of a game that has started
_AT_A_TABLE = const((_SEATS, _GAME, _WAITING))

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
        self._suggested = ""
        super().__init__(app)

    def close(self) -> None:
        if self._table.in_game:
            self.app.power.wake()  # a latecomer may have waited until the screen went dark
        self._player.close()
        self.app.save_soon()

    def tiles(self) -> "list[Tile]":
        if self._page == _TABLES:
            return [_table_tile(offer) for offer in self._player.tables()] + [Tile("host"), Tile("back")]
        if self._page in (_SEATS, _WAITING):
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
        if self._page in _AT_A_TABLE:
            return 143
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
                player.join(offer)
        self._look()

    def back(self) -> None:
        player = self._player
        if player.called:
            player.called = 0
            self.refresh()
        elif self._page == _GAME:
            self._page = _SEATS
            self.refresh("go")
        elif self._page in (_REFUSED, _WAITING):
            player.stop_asking()
            self._page = _TABLES
            self.refresh("host")
        else:
            self.app.show("home", "together")

    def observe(self) -> "dict[str, Any]":
        seen = super().observe()
        if self._page in _AT_A_TABLE:
            table = self._player.shown
            seen["look"] = table.look
            seen["animals"] = [table.animal[seat] for seat in table.seats]
            seen["waiting"] = self._page == _WAITING
        else:
            seen["looks"] = {_table_name(offer): offer.game.look for offer in self._player.offers}
        return seen

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        if self._page in _AT_A_TABLE:
            seats = [self._seat(seat) for seat in range(SEATS)]
            describe_table(scene, self._player.shown.look, seats, self._node.seat)
            return
        self._describe_hosts(scene)
        if len(self.places) <= _ONE_ROW:
            self._describe_news(scene)

    def animate(self, scene: "Scene") -> None:
        if called := self._player.called:
            left = (scene.width - _BAR_PX) // 2
            scene.fill(left, 66, _BAR_PX, 4, DUSK)
            scene.fill(left, 66, 1 + _BAR_PX * called // CALL_TICKS, 4, LEAF)
        if self.chosen.name != ("go" if called else "wait"):
            super().animate(scene)

    def _describe_hosts(self, scene: "Scene") -> None:
        """In each table's corner: its host, or an hourglass if it is in play, or a cross."""
        games = {_table_name(offer): offer.game for offer in self._player.offers}
        corners = [
            (x + 22, y + 20, games[tile.name]) for (x, y), tile in self.in_view() if tile.name in games
        ]
        for size, colour in ((28, PLUM), (24, CREAM)):
            for x, y, _ in corners:
                scene.box(x, y, size, size, colour, size // 2 - 2)
        for x, y, game in corners:
            sign = "late" if game.started else "animal%d-cheer" % game.animal
            scene.picture((sign if game.refusal == OPEN else "cross") + "/22", x, y)

    def _describe_news(self, scene: "Scene") -> None:
        """Above a single row of tiles: the friend who was found, or why there is none."""
        middle = scene.width // 2
        player = self._player
        refusal = player.refusal
        if self._page == _TABLES and player.offers:
            game = player.offers[0].game
            refusal = game.refusal
            if refusal == OPEN:
                scene.box(middle, 66, 116, 116, DUSK, 58)
                scene.picture("animal%d-cheer/96" % game.animal, middle, 64)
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
        elif player.waiting:
            page = _WAITING
        else:
            page = _TABLES if player.refusal == OPEN else _REFUSED
        turned = page != self._page
        self._page = page
        if page != _TABLES:
            self.refresh(self.tiles()[0].name if turned else "")
            return
        # A table that comes into view takes the cursor, unless the player has put it on another.
        suggested = self._suggestion()
        follows = suggested != self._suggested and self.chosen.name in (self._suggested, "host")
        self._suggested = suggested
        self.refresh(suggested if turned or follows else "")

    def _suggestion(self) -> str:
        """An open table, or the only one in the room, or else a new one."""
        tables = self._player.tables()
        return _table_name(tables[0]) if len(tables) == 1 or (tables and is_open(tables[0].game)) else "host"

    def _seat_tiles(self) -> "list[Tile]":
        table = self._player.shown
        names = ["animal"]
        if table.rules & HANDICAP:
            names += ["mirror", "target"]
        if table.variant == TEAMS and self._page == _SEATS:
            names.append("team")
        mine = [self.choice(name) for name in names]
        variant = picture_of("variant", table.variant)
        if self._page == _WAITING:
            return [Tile("wait", "late", "next-round")] + mine
        if not self._node.leading:
            return [Tile("wait", variant, "waiting")] + mine
        return (
            [Tile("go", caption="search" if self._player.called else "go")] + mine + [Tile("game", variant)]
        )

    def _seat(self, seat: int) -> "Seat | None":
        table = self._player.shown
        if seat not in table.seats:
            return None
        marks = ["bot"] if table.bot[seat] else []
        if table.variant == TEAMS:
            marks.append("team%d" % table.side[seat])
        if self._page == _WAITING:
            won = table.phase == FINISHED and table.side[seat] == table.winner
            marks = marks[-1:] + ["star" if won else "digit%d" % min(table.score[table.side[seat]], 9)]
        return Seat(table.animal[seat], marks)


def _table_name(offer: "Offer") -> str:
    return "table-" + hexlify(offer.key).decode()


def _table_tile(offer: "Offer") -> "Tile":
    game = offer.game
    picture = "together" if game.look == NONE else "item/58/%d" % game.look
    caption = "cannot-join" if game.refusal != OPEN else "in-play" if game.started else "join"
    return Tile(_table_name(offer), picture, caption)


SCREEN = LobbyScreen

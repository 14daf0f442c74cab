"""The end of a round: the player is cheered among what they found, and one press deals again.

The winner wears the crown. Whoever has lost still gets the stage, so that losing is gentle.
"""

from halfseek.game.table import FINISHED, READY_FOR_MORE, SEATS
from halfseek.gfx.angles import sine
from halfseek.gfx.scene import rgb
from halfseek.hw.keys import A, B
from halfseek.link.node import BROKEN_RING, FINE
from halfseek.portable import const
from halfseek.ui.colours import BERRY, CREAM, DUSK, LEAF, SUN, WHITE
from halfseek.ui.screen import CLICK, Screen, face_of, side_scores
from halfseek.ui.signposts import describe_key

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_DEAF_TICKS = const(45)  # a child is often still pressing A as the round ends
_CONFETTI_TICKS = const(420)
_PIECES = const(12)
_TICKS_A_FIND = const(8)
_MOST_FINDS = const(10)
_CONFETTI = (SUN, BERRY, LEAF, WHITE, rgb(0x4DB5F0))
_PLACES = const(((62, 0), (26, 0), (98, 0), (44, 1), (80, 1)))  # on each side: a find's y, and its column
_FANFARE = const(b"g2C2E2G5E2G9-3A2G2A2B2-1B9")
_WELL_PLAYED = const(b"e3g3C3E5D3C8")


class Result(Screen):
    in_game = may_save = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._table = app.node.table
        self._ticks = 0
        self._look()
        app.sound(_FANFARE if self._won else _WELL_PLAYED)
        app.save_soon()

    def update(self, keys: "Keys") -> None:
        app = self.app
        table = self._table
        self._ticks += 1
        self.bob()
        if self._ticks <= _CONFETTI_TICKS and self._ticks & 1 == 0:
            self.moved = True
        if table.changes != self._seen or (app.node.status != FINE and self._ticks % 60 == 0):
            self._look()
        if table.phase != FINISHED:
            app.show("play" if table.in_game else "home")
        elif keys.pressed & B or (app.after_game and self._ticks > _DEAF_TICKS and keys.pressed & A):
            app.leave_game(self._won)
        elif self._ticks > _DEAF_TICKS and keys.pressed & A:
            app.node.play_on()
            app.node.ready()
            app.sound(CLICK)

    def observe(self) -> "dict[str, Any]":
        table = self._table
        return {
            "winner": table.side[self._winner],
            "won": self._won,
            "found": self._found,
            "scores": side_scores(table),
        }

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        table = self._table
        middle = scene.width // 2
        scene.box(middle, 66, 108, 108, DUSK, 54)
        pitch = min((scene.width - 4) // len(self._ranks), 52)
        sides = [table.side[seat] for seat in self._ranks]
        for index, seat in enumerate(self._ranks):
            x = middle + (2 * index + 1 - len(self._ranks)) * pitch // 2
            side = table.side[seat]
            if side in sides[index + 1 :]:
                scene.fill(x, 152, pitch, 44, CREAM)  # team-mates share one long card
            if seat == self.app.node.seat:
                scene.box(x, 174, 42, 52, SUN, 13)
            scene.box(x, 174, 34, 44, CREAM, 9)
            scene.picture(face_of(table, seat, "cheer") + "/22", x, 165)
            if side == table.winner and not self._won:
                scene.picture("crown/24", x - 14, 152)
            if table.flags[seat] & READY_FOR_MORE:
                scene.picture("tick/16", x, 186)
            elif side in sides[:index]:
                scene.picture("team%d/16" % side, x, 186)
            else:
                self.number(table.score[side], x, 186)
        describe_key(scene, "b", "leave", 47, 221)
        waiting = self.app.node.seat in table.seats and table.flags[self.app.node.seat] & READY_FOR_MORE
        caption = "waiting" if waiting else "winner" if self._won else "good-game"
        node = self.app.node
        if node.status != FINE and node.patience_beats:
            caption = "cable" if node.status == BROKEN_RING else "search"
        elif not waiting or node.status != FINE:
            describe_key(scene, "a", "go" if self.app.after_game else "again", scene.width - 22, 221)
        self.caption(caption, middle, 135)

    def animate(self, scene: "Scene") -> None:
        middle = scene.width // 2
        bob = self.bob()
        ticks = _CONFETTI_TICKS if self.app.calm else self._ticks
        scene.picture(self._face, middle, 72 - bob)
        if self._won:
            scene.picture("crown/40", middle, 23 - bob)
        # The finds come one by one, to the left and the right by turns, and then a wave runs through them.
        for place in range(min(len(self._finds), ticks // _TICKS_A_FIND)):
            row, column = _PLACES[place // 2]
            x = middle + (middle * 3 // 10 + 30 + 35 * column) * (place % 2 * 2 - 1)
            lift = max(0, sine(6 * ticks - x) - 12000) >> 10 if ticks < _CONFETTI_TICKS else 0
            scene.box(x, row - lift, 34, 34, WHITE, 5)
            scene.picture(self._finds[place], x, row - lift)
        if ticks < _CONFETTI_TICKS and self._won:
            for piece in range(_PIECES):
                # Each falls at its own speed, down its own lane on either side of the winner.
                lane = 60 + piece * (middle - 68) // _PIECES
                x = middle + (lane if piece & 1 else -lane) + abs((ticks // 4 + piece) % 8 - 4)
                y = (piece * 53 + ticks * (2 + piece % 3) // 4) % 118
                scene.fill(x, y, 5 + piece % 3, 7 - piece % 3, _CONFETTI[piece % len(_CONFETTI)])

    def _look(self) -> None:
        """Read the result afresh at each change: after a split, another table may take this one's place."""
        node = self.app.node
        table = self._table
        self._seen = table.changes
        self.changed = True
        # A winner who has left has still won.
        winners = [seat for seat in range(SEATS) if table.side[seat] == table.winner] or [table.winner]
        winners = [seat for seat in winners if seat in table.seats] or winners[:1]
        others = [seat for seat in table.seats if seat not in winners]
        self._ranks = winners + sorted(others, key=lambda seat: (-table.score[table.side[seat]], seat))
        # In Pass and play the winner is whoever holds the handheld.
        self._won = node.seat in winners or not (node.linked or table.bot[winners[0]])
        self._winner = node.seat if node.seat in winners else winners[0]
        star = self._winner if self._won or node.seat not in table.seats else node.seat
        self._face = face_of(table, star, "cheer") + "/96"
        self._found = list(table.won(table.side[star])[:_MOST_FINDS])
        self._finds = ["item/32/%d" % item for item in self._found]


SCREEN = Result

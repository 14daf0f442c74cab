"""The table page, behind B: the market large, everyone's score, and the calls."""

from halfseek.game.table import AWAY, NONE, OWN_CARD, REPLACE_USED, TEAMS, VARIANT, VOTED
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, LEAF, PLUM, SUN, WHITE
from halfseek.ui.screen import CLICK, SHRUG

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.play import Play

_CALL = const(1)
_HOLD_TICKS = const(60)
_BUTTONS_Y = const(221)
_SEATS_Y = const(188)


class TablePage:
    def __init__(self, play: "Play") -> None:
        self._play = play
        self._table = table = play.app.node.table
        self._buttons = (
            "back",
            "replace" if table.data[VARIANT] == OWN_CARD else "nothing",
            "pause",
            "leave",
        )
        self._cursor = self._held_ticks = 0

    def update(self, keys: "Keys") -> str:
        """Give the name of the button that was chosen, if any."""
        play = self._play
        button = self._buttons[self._cursor]
        if keys.pressed & B:
            return "back"
        if step := bool(keys.stepped & (RIGHT | DOWN)) - bool(keys.stepped & (LEFT | UP)):
            self._cursor = self._cursor + step & 3
            self._held_ticks = 0
            play.changed = True
            play.app.sound(CLICK)
        elif keys.pressed & A and self._is_spent(button):
            play.app.sound(SHRUG)
        elif button not in ("replace", "leave"):
            return button if keys.pressed & A else ""
        elif keys.pressed & A or self._held_ticks:
            # These two cannot be taken back, so a stray press must not do them.
            self._held_ticks = self._held_ticks + 1 if keys.held & A else 0
            play.moved = True
        return button if self._held_ticks == _HOLD_TICKS else ""

    def describe(self, scene: "Scene") -> None:
        table = self._table
        play = self._play
        middle = scene.width // 2
        pitch = scene.width // 4 if middle == 120 else 68
        scene.fill(0, 0, scene.width, 240, PLUM)
        cells = [(middle + (2 * (slot & 3) - 3) * pitch // 2, 29 + 58 * (slot >> 2)) for slot in range(12)]
        for slot in range(12):
            scene.box(*cells[slot], pitch - 2, 57, DUSK if table.market[slot] == NONE else WHITE, 6)
        for slot in range(12):
            if table.market[slot] != NONE:
                scene.picture("item/58/%d" % table.market[slot], *cells[slot])
        teams = table.data[VARIANT] == TEAMS
        seats = sorted(table.seats, key=lambda seat: 8 * table.side[seat] + seat)
        pitch = min(scene.width // len(seats), 64)
        for index, seat in enumerate(seats):
            x = middle + (2 * index + 1 - len(seats)) * pitch // 2
            flags = table.flags[seat]
            scene.box(x, _SEATS_Y, pitch - 2, 26, CREAM)
            scene.picture(
                "animal%d-%s/22" % (table.animal[seat], "sulk" if flags & AWAY else "calm"), x - 8, _SEATS_Y
            )
            play.number(table.score[table.side[seat]], x + 11, _SEATS_Y)
            if teams:
                self._mark(scene, "team%d/16" % table.side[seat], x - 10)
            if flags & (VOTED | REPLACE_USED):
                self._mark(scene, "nothing/16" if flags & VOTED else "replace/16", x + 10)
        scene.box(self._button_x(self._cursor), _BUTTONS_Y, 58, 38, SUN, 12)
        for index, button in enumerate(self._buttons):
            scene.box(self._button_x(index), _BUTTONS_Y, 48, 30, DUSK if self._is_spent(button) else CREAM)
            scene.picture(button + "/28", self._button_x(index), _BUTTONS_Y)

    def animate(self, scene: "Scene") -> None:
        play = self._play
        middle = scene.width // 2
        button = self._buttons[self._cursor]
        if not self._cursor:
            if play.tip:
                scene.picture("hand/40", self._button_x(_CALL) + 14, _BUTTONS_Y + 10)
            return
        must_hold = button in ("replace", "leave") and not self._is_spent(button)
        scene.box(middle, 132, 200, 60 if must_hold else 34, PLUM, 14)
        play.caption(button, middle, 117 if must_hold else 132)
        if must_hold:
            scene.picture("key-a/28", middle - 70, 144)
            scene.fill(middle - 48, 138, 2 * _HOLD_TICKS + 8, 12, DUSK)
            scene.fill(middle - 48, 138, 2 * self._held_ticks + 8, 12, LEAF)

    def _mark(self, scene: "Scene", picture: str, x: int) -> None:
        scene.box(x, _SEATS_Y - 20, 18, 18, CREAM, 6)
        scene.picture(picture, x, _SEATS_Y - 20)

    def _button_x(self, index: int) -> int:
        return self._play.app.scene.width // 2 - 90 + 60 * index

    def _is_spent(self, button: str) -> bool:
        return button == "replace" and bool(self._table.flags[self._play.seat] & REPLACE_USED)

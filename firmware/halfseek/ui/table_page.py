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
        # A pill for each side: its flag if it is a team, its players, and its score.
        teams = table.data[VARIANT] == TEAMS
        sides = [side for side in range(6) if side in [table.side[seat] for seat in table.seats]]
        pitch = min(scene.width // len(sides), 120 if teams else 64)
        for index, side in enumerate(sides):
            x = middle + (2 * index + 1 - len(sides)) * pitch // 2
            scene.box(x, _SEATS_Y, pitch - 2, 26, CREAM)
            seats = [seat for seat in table.seats if table.side[seat] == side]
            x -= 11 * len(seats) - 3 - 5 * teams
            if teams:
                scene.picture("team%d/16" % side, x - 21, _SEATS_Y)
            for seat in seats:
                mood = "sulk" if table.flags[seat] & AWAY else "calm"
                scene.picture("animal%d-%s/22" % (table.animal[seat], mood), x, _SEATS_Y)
                x += 22
            play.number(min(table.score[side], 9 if pitch < 48 else 99), x - 3 + pitch // 60 * 2, _SEATS_Y)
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
        table = self._table
        voters = [seat for seat in table.seats if table.flags[seat] & VOTED and button == "nothing"]
        tall = must_hold or voters
        scene.box(middle, 128, 204, 72 if tall else 40, SUN, 16)
        scene.box(middle, 128, 198, 66 if tall else 34, PLUM, 13)
        play.caption(button, middle, 110 if tall else 128)
        for index, seat in enumerate(voters):
            play.face(table.animal[seat], "calm", middle + 15 * (2 * index + 1 - len(voters)), 140)
        if must_hold:
            scene.fill(middle - 40, 134, 2 * _HOLD_TICKS, 12, DUSK)
            scene.fill(middle - 40, 134, 2 * self._held_ticks, 12, LEAF)
            scene.picture("key-a/28", middle - 70, 138)
            scene.picture("hand/40", middle - 54, 160 if self._held_ticks else 166)

    def _button_x(self, index: int) -> int:
        return self._play.app.scene.width // 2 - 90 + 60 * index

    def _is_spent(self, button: str) -> bool:
        return button == "replace" and bool(self._table.flags[self._play.seat] & REPLACE_USED)

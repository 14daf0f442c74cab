"""The table page, behind B: the market large, everyone's score, and the calls."""

from halfseek.game.table import AWAY, NONE, REPLACE_USED, SEATS, SLOTS, TEAMS, VOTED
from halfseek.gfx.scene import HEIGHT
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, LEAF, PLUM, SUN, WHITE
from halfseek.ui.screen import CLICK, SHRUG, direction, face_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.screen import Screen

_CALL = const(1)  # its place among the buttons
_MUST_BE_HELD = ("replace", "leave")  # they cannot be taken back, so a stray press must not do them
_HOLD_TICKS = const(60)
_BUTTONS_Y = const(221)
_SEATS_Y = const(188)


class TablePage:
    def __init__(self, screen: "Screen", seat: int, call: str) -> None:
        self._screen = screen
        self._table = screen.app.node.table
        self._seat = seat
        self._buttons = ("back", call, "pause", "leave")
        self._cursor = self._held_ticks = 0

    def update(self, keys: "Keys") -> str:
        """Give the name of the button that was chosen, if any."""
        screen = self._screen
        button = self._buttons[self._cursor]
        if keys.pressed & B:
            return "back"
        if step := direction(keys.stepped, RIGHT | DOWN, LEFT | UP):
            self._cursor = (self._cursor + step) % len(self._buttons)
            self._held_ticks = 0
            screen.changed = True
            screen.app.sound(CLICK)
        elif keys.pressed & A and self._is_spent(button):
            screen.app.sound(SHRUG)
        elif button not in _MUST_BE_HELD:
            return button if keys.pressed & A else ""
        elif keys.pressed & A or self._held_ticks:
            self._held_ticks = self._held_ticks + 1 if keys.held & A else 0
            screen.moved = True
        return button if self._held_ticks == _HOLD_TICKS else ""

    def observe(self) -> "dict[str, Any]":
        button = self._buttons[self._cursor]
        return {
            "tiles": list(self._buttons),
            "chosen": button,
            "places": [(self._button_x(index), _BUTTONS_Y) for index in range(len(self._buttons))],
            "must_hold": button in _MUST_BE_HELD and not self._is_spent(button),
        }

    def describe(self, scene: "Scene") -> None:
        table = self._table
        screen = self._screen
        middle = scene.width // 2
        pitch = scene.width // 4 if scene.width < 320 else 68
        scene.fill(0, 0, scene.width, HEIGHT, PLUM)
        cells = [(middle + (2 * (slot % 4) - 3) * pitch // 2, 29 + 58 * (slot // 4)) for slot in range(SLOTS)]
        for slot in range(SLOTS):
            scene.box(*cells[slot], pitch - 2, 57, DUSK if table.market[slot] == NONE else WHITE, 6)
        for slot in range(SLOTS):
            if table.market[slot] != NONE:
                scene.picture("item/58/%d" % table.market[slot], *cells[slot])
        # A pill for each side: its flag if it is a team, its players, and its score.
        teams = table.variant == TEAMS
        sides = [side for side in range(SEATS) if side in [table.side[seat] for seat in table.seats]]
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
                scene.picture(face_of(table, seat, mood) + "/22", x, _SEATS_Y)
                x += 22
            screen.number(min(table.score[side], 9 if pitch < 48 else 99), x - 3 + pitch // 60 * 2, _SEATS_Y)
        scene.box(self._button_x(self._cursor), _BUTTONS_Y, 58, 38, SUN, 12)
        for index, button in enumerate(self._buttons):
            scene.box(self._button_x(index), _BUTTONS_Y, 48, 30, DUSK if self._is_spent(button) else CREAM)
            scene.picture(button + "/28", self._button_x(index), _BUTTONS_Y)

    def animate(self, scene: "Scene", tip: bool) -> None:
        screen = self._screen
        middle = scene.width // 2
        button = self._buttons[self._cursor]
        if not self._cursor:
            if tip:
                scene.picture("hand/40", self._button_x(_CALL) + 14, _BUTTONS_Y + 10)
            return
        must_hold = button in _MUST_BE_HELD and not self._is_spent(button)
        table = self._table
        voters = [seat for seat in table.seats if table.flags[seat] & VOTED and button == "nothing"]
        tall = must_hold or voters
        scene.box(middle, 128, 204, 72 if tall else 40, SUN, 16)
        scene.box(middle, 128, 198, 66 if tall else 34, PLUM, 13)
        screen.caption(button, middle, 110 if tall else 128)
        for index, seat in enumerate(voters):
            screen.face(face_of(table, seat), middle + 15 * (2 * index + 1 - len(voters)), 140)
        if must_hold:
            scene.fill(middle - 40, 134, 2 * _HOLD_TICKS, 12, DUSK)
            scene.fill(middle - 40, 134, 2 * self._held_ticks, 12, LEAF)
            scene.picture("key-a/28", middle - 70, 138)
            scene.picture("hand/40", middle - 54, 160 if self._held_ticks else 166)

    def _button_x(self, index: int) -> int:
        return self._screen.app.scene.width // 2 - 90 + 60 * index

    def _is_spent(self, button: str) -> bool:
        return button == "replace" and bool(self._table.flags[self._seat] & REPLACE_USED)

"""The lesson without words: move the mirror, turn it, see the half become whole, claim it.

It is the real desk, with a hand that shows the next key. Only that key works, and A does a step
for a child who presses nothing else. B skips it all.
"""

from halfseek.game.table import CUT_EDGE, SLOTS
from halfseek.gfx.angles import sine
from halfseek.hw.keys import A, B, X, Y
from halfseek.portable import const
from halfseek.ui.colours import PLUM, STEEL, WHITE
from halfseek.ui.play.desk import Desk
from halfseek.ui.play.market import HOME
from halfseek.ui.play.mirror import Mirror, turn_between
from halfseek.ui.play.race import Side, describe_race
from halfseek.ui.screen import CLICK, direction

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_MOVE = const(0)
_TURN = const(1)
_FOUND = const(2)
_MATCH = const(3)
_WELL_DONE = const(4)

_START_PX = const(32)
_START_DEGREES = const(45)
_NEAR_PX = const(12)
_CHEER_TICKS = const(90)
_SLOT = const(8)  # a few pushes from the animal's cell, on both screens


class Lesson(Desk):
    def __init__(self, app: "App", first_time: bool = False) -> None:
        super().__init__(app)
        self._first_time = first_time
        self._step = _MOVE
        self._ticks = 0
        self.lay_card(0)
        mirror = self._held()
        self._item = mirror.halves[0].item  # a deck puts its plainest example first
        items = app.node.table.deck[0]
        self.lay_market(
            bytes((self._item + (slot - _SLOT) * (items // SLOTS)) % items for slot in range(SLOTS))
        )
        mirror.rest_on(0, CUT_EDGE)
        self._goal = mirror.halves[0]
        self._goal_reach = mirror.reach
        # In a whole picture, a newcomer cannot tell the reflection from the rest. So the half is alone.
        app.scene.store.repaint_card("card/%d/lesson" % self.size)
        # It starts behind the cut, so that its glass does not hide the half.
        start_x = mirror.x - (_START_PX if sine(mirror.angle + 90) > 0 else -_START_PX)
        mirror.set_free(start_x, mirror.y, mirror.angle - _START_DEGREES)

    def update(self, keys: "Keys") -> None:
        self.bob()
        step = self._step
        if keys.pressed & B:
            self._finish(False)
        elif step == _MOVE:
            self._move(keys)
        elif step == _TURN:
            self._turn(keys)
        elif step == _WELL_DONE:
            self._ticks += 1
            self.moved = True
            if self._ticks == _CHEER_TICKS or keys.pressed & A:
                self._finish(True)
        elif step == _FOUND:
            if keys.pressed & A:
                self.market.cursor = HOME
                self._step = _MATCH
        elif keys.pressed & A and self.market.cursor != _SLOT:
            self.market.cursor = _SLOT
            self.moved = True
        else:
            self.search(keys)
        self.lay_card(0)
        if self._step != step:
            self.changed = True
            self.app.sound(b"E2A3")

    def close(self) -> None:
        """Have the card fetched again, whole."""
        self.app.scene.store.drop_card()
        self.app.scene.renderer.soil_all()

    def invites(self, item: int) -> bool:
        return item == self._item

    def claim(self, item: int) -> None:
        self._step = _WELL_DONE
        self.close()  # and the picture that the half belongs to appears round it
        self.market.items = self.market.items.replace(bytes((item,)), b"\xff")
        self.app.saves.add_to_album(item)
        self.celebrate(0)

    def describe(self, scene: "Scene") -> None:
        done = self._step == _WELL_DONE
        self.describe_card(scene)
        self.market.describe(scene)
        face = "animal%d-%s" % (self.app.settings["animal"], "cheer" if done else "calm")
        describe_race(self, [Side([face], int(done), 1, "", ())])

    def animate(self, scene: "Scene") -> None:
        super().animate(scene)
        x, y, angle = self._goal.x, self._goal.y, self._goal.angle
        step = self._step
        if step == _WELL_DONE:
            return
        if step in (_MOVE, _TURN):
            # Where the mirror belongs: the two places for its knobs.
            for way in (-self._goal_reach, self._goal_reach):
                knob_x = x - (way * sine(angle) >> 14)
                knob_y = y + (way * sine(angle + 90) >> 14)
                scene.box(knob_x, knob_y, 16 + self.bob(), 16 + self.bob(), STEEL, 8)
                scene.box(knob_x, knob_y, 10, 10, WHITE, 5)
        if step != _MATCH:
            self._show_key(scene, self.size // 2, 30 if 2 * y > self.size - 30 else self.size - 34)
        elif self.market.cursor == _SLOT:
            x, y = self._held().beside(36)
            scene.picture("hand/40", x + 40, y + 48 + self.bob())
        else:
            # A hand on the stick, and an arrow on the same thing in the market.
            if self.market.cursor == HOME:
                x, y = self._held().beside(36)
                scene.picture("hand/40", x + 16, y + 14 + self.bob())
            x, y = self.market.cells[_SLOT]
            if y > self.size:
                scene.picture("arrow-down/20", x, y - 30 + self.bob())
            else:
                scene.picture("arrow-right/20", x - 30 + self.bob(), y)

    def _show_key(self, scene: "Scene", x: int, y: int) -> None:
        scene.box(x, y, 124 if self._step == _TURN else 104, 52, PLUM, 14)
        key_x = x - 24
        if self._step == _MOVE:
            scene.picture("stick/40", key_x, y)
            scene.picture("arrow-%s/20" % self._way(), x + 28, y - 2)
        elif self._step == _TURN:
            # Each key stands at its own end of the arrow.
            scene.picture("key-x/28", x - 38, y)
            scene.picture("turn/28", x, y - 2)
            scene.picture("key-y/28", x + 38, y)
            key_x = x + (38 if self._degrees_left() > 0 else -38)
        else:
            scene.picture("key-a/28", key_x, y)
            scene.box(x + 24, y, 38, 38, WHITE, 6)
            scene.picture("item/32/%d" % self._item, x + 24, y)
        scene.picture("hand/40", key_x + 16, y + 22 + self.bob())

    def _way(self) -> str:
        """The push that leads towards the goal."""
        right = self._goal.x - self._held().x
        down = self._goal.y - self._held().y
        if abs(right) > abs(down):
            return "right" if right > 0 else "left"
        return "down" if down > 0 else "up"

    def _move(self, keys: "Keys") -> None:
        mirror = self._held()
        x, y = self._goal.x, self._goal.y
        if keys.push_x or keys.push_y:
            new_x = max(0, min(self.size, mirror.x + keys.push_x // 8))
            new_y = max(0, min(self.size, mirror.y + keys.push_y // 8))
            mirror.set_free(new_x, new_y, mirror.angle)
            self.moved = True
        if keys.pressed & A or max(abs(x - mirror.x), abs(y - mirror.y)) < _NEAR_PX:
            mirror.set_free(x, y, mirror.angle)
            self._step = _TURN

    def _turn(self, keys: "Keys") -> None:
        mirror = self._held()
        if turn := direction(keys.stepped, Y, X):
            mirror.set_free(mirror.x, mirror.y, mirror.angle + 15 * turn)
            self.moved = True
            self.app.sound(CLICK)
        if keys.pressed & A or not self._degrees_left():
            mirror.rest_on(0, CUT_EDGE)
            self._step = _FOUND

    def _degrees_left(self) -> int:
        return turn_between(self._held().angle, self._goal.angle)

    def _held(self) -> Mirror:
        assert self.mirror
        return self.mirror

    def _finish(self, learnt: bool) -> None:
        app = self.app
        app.settings["taught"] = True
        app.save_soon()
        if learnt and self._first_time and not app.node.company:
            app.show("solo", True)
        else:
            app.show("home", "" if self._first_time else "lesson")


SCREEN = Lesson

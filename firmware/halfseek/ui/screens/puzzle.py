"""One mirror puzzle: place the mirror so that the drawing becomes the target.

The pack lists the poses that do it, so nothing is compared here. Where a set has targets that cannot
be made, A says so. A wrong answer costs nothing, and only brings the hint forward.
"""

from halfseek.gfx.angles import sine
from halfseek.gfx.part import Part
from halfseek.gfx.scene import HEIGHT, SILVER, VEILED
from halfseek.hw.device import DATA
from halfseek.hw.keys import A, B
from halfseek.portable import const
from halfseek.ui.colours import CREAM, DUSK, GLASS, LEAF, PLUM, STEEL, SUN, WHITE
from halfseek.ui.play.glass import describe_frame
from halfseek.ui.puzzles.book import IN_A_SET, SHEET_PX, TARGET_HEIGHT, TARGET_WIDTH, Book
from halfseek.ui.puzzles.mirror import PuzzleMirror
from halfseek.ui.screen import CLICK, SHRUG, Screen
from halfseek.ui.signposts import describe_key

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_SOLVED = const(b"C2E2G2-1G5")
_SET_SOLVED = const(b"C2E2G2E2G2-1A3G6")
_HINT_TICKS = const(20 * 60)
_TAUGHT_HINT_TICKS = const(90)  # time to look first
_TAUGHT_DOUBT_TICKS = const(6 * 60)  # time to try first
_DEAF_TICKS = const(30)  # so that one press too many neither answers a puzzle nor skips its cheer
_SPARKLE_TICKS = const(48)
_HINT_DOTS = const(7)
_ARROWS = ("arrow-left/20", "arrow-right/20", "arrow-up/20", "arrow-down/20")
_HINTS = ("hand/40", "stick/40", "key-a/28", "key-x/28", "key-y/28", "turn/28", "cannot/40")
_CHEERS = ("tick/40", "sparkle/16", "cannot/40")


class Puzzle(Screen):
    def __init__(self, app: "App", number: int) -> None:
        super().__init__(app)
        self._book = Book(app, DATA + "puzzles.pack")
        scene = app.scene
        self._size = scene.store.card_size
        # Where the keys' signposts stand: round the corner of the sheet, or in a column beside it.
        if scene.width < 320:
            self._pips, self._back, self._turn, self._answer = (222, 36), (46, 222), (222, 116), (108, 222)
        else:
            x = (self._size + scene.width) // 2
            self._pips, self._back, self._turn, self._answer = (x, 12), (x + 14, 42), (x, 88), (x + 14, 138)
        self._target_x = scene.width - TARGET_WIDTH // 2
        self._target_y = HEIGHT - TARGET_HEIGHT // 2
        self._glass = Part()
        self._target_card = Part()
        self._start(number)

    def close(self) -> None:
        self._book.close()

    def observe(self) -> "dict[str, Any]":
        mirror = self.mirror
        return {
            "puzzle": self._number,
            "mirror": (mirror.x, mirror.y, mirror.angle),
            "distance": mirror.distance,
            "turn": self._rules.turn,
            "doubtful": bool(self._rules.doubtful),
            "hint": self._hinting,
            "done": self._done,
        }

    def update(self, keys: "Keys") -> None:
        self._ticks += 1
        answered = keys.pressed & A and self._ticks > _DEAF_TICKS
        if keys.pressed & B:
            self.app.sound(CLICK)
            self.app.show("puzzles", self._number)
        elif not self._done:
            self._try(keys, answered)
        elif answered:
            self._go_on()
        elif self._ticks <= _SPARKLE_TICKS:
            self.moved = True
        if self._hinting or self._done:
            self.bob()

    def describe(self, scene: "Scene") -> None:
        size = self._size
        scene.card()
        scene.fill(size, 0, scene.width - size, HEIGHT, PLUM)
        scene.fill(0, size, size, HEIGHT - size, PLUM)
        self._describe_pips(scene)
        describe_key(scene, "b", "back", *self._back)
        if self._done or self._rules.doubtful:
            describe_key(scene, "a", "go" if self._done else "cannot", *self._answer)
        if self._rules.turn and not self._done:
            x, y = self._turn
            for step, name in ((-26, "key-x/28"), (0, "turn/28"), (26, "key-y/28")):
                scene.picture(name, *((x, y + step) if scene.width < 320 else (x + step, y)))
        # What is drawn in front of the glass is fetched here, so that no turn of the mirror displaces it.
        self._target = self._book.sprite("target", self._number)
        names = _CHEERS if self._done else _ARROWS + _HINTS if self._hinting else _ARROWS
        self._stickers = {name: scene.store.sprite(name) for name in names}

    def animate(self, scene: "Scene") -> None:
        if not self._done:
            self._describe_mirror(scene)
        elif self._rules.solutions:
            mirror = self.mirror  # with no frame, so that no line runs through what has been made
            scene.slab(SILVER, mirror.x, mirror.y, mirror.angle, mirror.reach, -mirror.depth, 0, WHITE)
        if self._hinting and self._rules.solutions:
            self._describe_goal(scene)
        x = self._target_x
        y = self._target_y
        if self._target_card.begin(scene, self._done):
            scene.box(x, y, TARGET_WIDTH, TARGET_HEIGHT, LEAF if self._done else SUN, 12)
            scene.box(x, y, TARGET_WIDTH - 10, TARGET_HEIGHT - 10, WHITE, 7)
            self._target_card.end(scene)
        scene.sprite(self._target, x, y)
        if self._done:
            self._describe_cheer(scene)
        elif self._hinting:
            self._describe_hand(scene)

    def _start(self, number: int) -> None:
        self._number = number
        self._rules = rules = self._book.rules(number)
        margin = (self._size - SHEET_PX) // 2
        middle = rules.x + margin, rules.y + margin
        self._book.lay_sheet(number, *middle)
        self.mirror = PuzzleMirror(middle, rules.angle, rules.turn, rules.solutions)
        self._goal = PuzzleMirror(middle, 0, 0, ())
        self._hint_tick = _HINT_TICKS
        if rules.solutions:
            self._goal.place(*rules.solutions[0][:2])
        if rules.taught and not self._book.is_solved(number):
            self._hint_tick = _TAUGHT_HINT_TICKS if rules.solutions else _TAUGHT_DOUBT_TICKS
        self._ticks = 0
        self._done = self._hinting = self._ends_set = False
        self.changed = True

    def _try(self, keys: "Keys", answered: int) -> None:
        mirror = self.mirror
        angle = mirror.angle
        if mirror.steer(keys):
            self.moved = True
        if mirror.angle != angle:
            self.app.sound(CLICK)
        if mirror.solved or (answered and not self._rules.solutions):
            self._finish()
        elif answered or self._ticks == self._hint_tick:
            self._hinting = self.changed = True
            if answered:
                self.app.sound(SHRUG)

    def _finish(self) -> None:
        book = self._book
        self._ends_set = book.unsolved(self._number // IN_A_SET) == [self._number]
        book.mark_solved(self._number)
        self.app.sound(_SET_SOLVED if self._ends_set else _SOLVED)
        self._done = self.changed = True
        self._hinting = False
        self._ticks = 0

    def _go_on(self) -> None:
        """To the set's next unsolved puzzle. A set that was finished before is played in its order."""
        self.app.sound(CLICK)
        number = self._number
        unsolved = self._book.unsolved(number // IN_A_SET)
        if unsolved:
            self._start(([later for later in unsolved if later > number] or unsolved)[0])
        elif (number + 1) % IN_A_SET and not self._ends_set:
            self._start(number + 1)
        else:
            self.app.show("puzzles", None, number // IN_A_SET + 1)

    def _describe_pips(self, scene: "Scene") -> None:
        """The set's six: a large pip is solved and a dot is not, and this one has a ring."""
        x, y = self._pips
        first = self._number - self._number % IN_A_SET
        for index in range(IN_A_SET):
            along = 11 * index - 28
            place = (x, y + along) if scene.width < 320 else (x + along, y)
            if first + index == self._number:
                scene.box(*place, 12, 12, CREAM, 6)
            solved = self._book.is_solved(first + index)
            size = 8 if solved else 4
            scene.box(*place, size, size, LEAF if solved else DUSK, size // 2)

    def _describe_mirror(self, scene: "Scene") -> None:
        mirror = self.mirror
        x = mirror.x
        y = mirror.y
        angle = mirror.angle
        reach = mirror.reach
        if self._glass.begin(scene, angle, x, y):
            scene.slab(SILVER | VEILED, x, y, angle, reach, -mirror.depth, 0, GLASS)
            describe_frame(scene, mirror)
            self._glass.end(scene)
        # The line ends in a pair of arrows, which say how the stick moves it.
        level = angle % 180 == 90
        along_x = (reach + 2) * sine(angle) >> 14
        along_y = -(reach + 2) * sine(angle + 90) >> 14
        if along_y > 0 or (level and along_x > 0):
            along_x = -along_x
            along_y = -along_y
        x = max(18, min(self._size - 18, x + along_x))
        y = max(18 if level else 10, y + along_y)
        if level:
            scene.sprite(self._stickers["arrow-up/20"], x, y - 9)
            scene.sprite(self._stickers["arrow-down/20"], x, y + 9)
        else:
            scene.sprite(self._stickers["arrow-left/20"], x - 9, y)
            scene.sprite(self._stickers["arrow-right/20"], x + 9, y)

    def _describe_goal(self, scene: "Scene") -> None:
        """A dotted line, where the mirror belongs."""
        goal = self._goal
        for dot in range(_HINT_DOTS):
            along = (2 * dot + 1 - _HINT_DOTS) * goal.reach // (_HINT_DOTS - 1)
            x = goal.x - (along * sine(goal.angle) >> 14)
            scene.fill(x - 2, goal.y + (along * sine(goal.angle + 90) >> 14) - 2, 5, 5, STEEL)

    def _describe_hand(self, scene: "Scene") -> None:
        """A hand on the key to press next, beside what that key does."""
        stickers = self._stickers
        mirror = self.mirror
        goal = self._goal
        turn = (goal.angle - mirror.angle) % 360
        if not self._rules.solutions:
            key, deed = stickers["key-a/28"], stickers["cannot/40"]
        elif turn:
            key, deed = stickers["key-y/28" if turn <= 180 else "key-x/28"], stickers["turn/28"]
        elif mirror.angle % 180 == 90:
            key, deed = (
                stickers["stick/40"],
                stickers["arrow-down/20" if goal.y > mirror.y else "arrow-up/20"],
            )
        else:
            key, deed = (
                stickers["stick/40"],
                stickers["arrow-right/20" if goal.x > mirror.x else "arrow-left/20"],
            )
        y = self._size - 36
        scene.box(60, y, 104, 48, PLUM, 14)
        scene.sprite(key, 34, y - 2)
        scene.sprite(deed, 86, y - 2)
        scene.sprite(stickers["hand/40"], 52, y + 16 + self.bob())

    def _describe_cheer(self, scene: "Scene") -> None:
        stickers = self._stickers
        scene.sprite(stickers["tick/40"], self._target_x + 38, self._target_y + 20 - self.bob())
        if not self._rules.solutions:
            scene.sprite(stickers["cannot/40"], self._target_x - 40, self._target_y - 34)
        elif self._ticks < _SPARKLE_TICKS and not self.app.calm:
            spread = 40 + self._ticks
            for angle in range(15, 360, 45):
                x = self.mirror.x + (spread * sine(angle + 90) >> 14)
                scene.sprite(stickers["sparkle/16"], x, self.mirror.y + (spread * sine(angle) >> 14))


SCREEN = Puzzle

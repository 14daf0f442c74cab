"""Works the screens with a finger, by pressing the keys that a player would.

So a screen needs no code for it, and its rules hold for fingers too. The pointer reads what
`observe` shows, steers to the tile that is touched, and presses A as the finger lifts.
"""

from halfseek.game.table import NONE
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from halfseek.portable import const
from halfseek.touch.contact import Contact
from halfseek.touch.grip import grip_for
from halfseek.touch.signs import ARROWS, Signs

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.touch.contact import Gesture
    from halfseek.touch.grip import Grip

_FINGER = const(256)  # among the keys, it tells the app that the player is busy
_STILL_HELD = const(512)  # in a gesture's step: these keys are down, but were not pressed just now
_MOST_CONTACTS = const(3)
_TILE_REACH_PX = const((58, 38))
_CELL_REACH_PX = const((22, 24))
_NEW_AIM_PX = const(16)
_LOOK_TICKS = const(4)
_SWIPE_PX = const(40)
_WAYS = ((UP, 0, -1), (DOWN, 0, 1), (LEFT, -1, 0), (RIGHT, 1, 0))


class Pointer:
    """`touch`, `drag`, `twist` and `lift` may be called at any time, and are acted on in the next ticks.

    It joins in at three places: after the keys are scanned, as a picture is described (see `Signs`),
    and before the panel is drawn. `can_turn` says whether a mirror that turns is on show.
    """

    def __init__(self, app: "App", fingers: bool = True) -> None:
        self.can_turn = False
        self._app = app
        self._signs = Signs(app.scene, fingers)
        self._scan_keys = app.device.keys.scan
        self._draw_panel = app.scene.renderer.draw
        app.device.keys.scan = self._scan  # type: ignore[method-assign]
        app.scene.renderer.draw = self._draw  # type: ignore[method-assign]
        self._contacts: "list[Contact]" = []  # the first is being acted on
        self._gesture: "Gesture | None" = None
        self._grip: "Grip | None" = None
        self._screens_shown = app.screens_shown
        self._described = self._guiding = False

    def touch(self, x: int, y: int) -> None:
        self.lift()
        self.show_fingers(True)
        power = self._app.power
        if not power.asleep and len(self._contacts) < _MOST_CONTACTS:
            self._contacts.append(Contact(x, y))
        power.wake()

    def drag(self, x: int, y: int) -> None:
        if contact := self._finger():
            contact.move(x, y)
            self._app.power.idle_ticks = 0

    def twist(self, degrees: int) -> None:
        """A second finger has gone so far clockwise round the first."""
        if contact := self._finger():
            contact.twist += (degrees + 180) % 360 - 180
            contact.dragged = True

    def lift(self) -> None:
        if contact := self._finger():
            contact.down = False

    def show_fingers(self, fingers: bool) -> None:
        """Whether hints show a finger or the keys. A touch brings the finger back."""
        if fingers != self._signs.fingers:
            self._signs.fingers = fingers
            self._described = False

    def _finger(self) -> "Contact | None":
        return self._contacts[-1] if self._contacts and self._contacts[-1].down else None

    def _scan(self) -> None:
        self._scan_keys()
        app = self._app
        if not self._described:
            self._described = app.screen.changed = True
        elif self._screens_shown != app.screens_shown:
            self._contacts.clear()  # they were meant for the last screen
            self._gesture = None
        elif self._contacts and not getattr(app.screen, "wait_ticks", 0):
            step = self._next_step()
            keys = app.device.keys
            keys.held |= step & ~_STILL_HELD | _FINGER
            if not step & _STILL_HELD:
                keys.pressed |= step
                keys.stepped |= step
        self._screens_shown = app.screens_shown
        app.fingers = self._signs.fingers
        app.screen.moved |= app.fingers and self._guiding

    def _next_step(self) -> int:
        self._gesture = self._gesture or self._act_on(self._contacts[0])
        for step in self._gesture:
            return step
        self._gesture = None
        self._contacts.pop(0)
        return 0

    def _draw(self) -> None:
        screen = self._app.screen
        grip = self._grip
        # Observing takes time, so it is done less often while the mirror is being moved.
        is_held = grip and self._contacts and grip.mirror is getattr(screen, "mirror", None)
        if not (is_held and self._contacts[0].dragged and self._app.ticks % _LOOK_TICKS):
            seen = screen.observe()
            self._grip = grip = grip_for(screen, seen, grip)
            self.can_turn = bool(grip and grip.step)
            self._guiding = bool(seen.get("hand"))
        if grip and self._signs.fingers:
            grip.describe(self._app.scene, self._signs, self._guiding)
        self._draw_panel()

    def _act_on(self, contact: Contact) -> "Gesture":
        seen = self._app.observe()
        grip = self._grip
        sign = self._signs.key_at(*contact.start)
        on_tile = contact.nearest(seen["places"] if seen["tiles"] else [], *_TILE_REACH_PX) is not None
        on_card = max(contact.start) < self._app.scene.store.card_size
        if grip and not on_card and self._cell_at(contact) is not None:
            yield from self._claim(contact)
        elif sign and not (sign & (A | ARROWS) and on_tile) and not (sign & ARROWS and grip and on_card):
            yield from self._press(sign, contact, grip if on_card else None)
        elif on_tile:
            yield from self._choose(contact)
        elif grip and on_card:
            yield from self._hold(grip, contact)
        elif not grip:
            yield from self._tap_or_swipe(contact, seen)

    def _press(self, key: int, contact: Contact, grip: "Grip | None") -> "Gesture":
        """A sign that lies on the card waits, in case the finger has come to move the mirror."""
        while grip and contact.down and not contact.dragged:
            yield 0
        if grip and contact.dragged:
            yield from self._hold(grip, contact)
            return
        yield key
        while contact.down:
            yield key | _STILL_HELD

    def _hold(self, grip: "Grip", contact: Contact) -> "Gesture":
        yield _FINGER
        for step in grip.hold(contact) if self._grip is grip else ():
            yield step
            if self._grip is not grip:
                return  # the card has been covered or changed

    def _choose(self, contact: Contact) -> "Gesture":
        """The cursor follows the finger, which may scroll a list. Only a finger that stayed near chooses."""
        tried: "set[tuple[str, int]]" = set()
        aimed_from = goal = None
        holding = False
        while (seen := self._app.observe())["tiles"]:
            if not aimed_from or contact.distance_to(aimed_from) > _NEW_AIM_PX:
                aimed_from = contact.x, contact.y
                under = contact.nearest(seen["places"], *_TILE_REACH_PX)
                goal = None if under is None else seen["tiles"][under]
                tried.clear()
            arrived = goal == seen["chosen"]
            if not arrived and goal in seen["tiles"] and (way := _way_to(seen, goal, tried)):
                holding = False
                yield way
            elif not contact.down:
                if arrived and not holding and contact.distance_to(contact.start) <= _SWIPE_PX:
                    yield A
                return
            elif arrived and seen.get("must_hold"):
                yield A | _STILL_HELD * holding
                holding = True
            else:
                yield 0

    def _cell_at(self, contact: Contact) -> "int | None":
        """A small card of the market, or the player's own cell after them."""
        market = getattr(self._app.screen, "market", None)
        cell = contact.nearest(market.cells if market else [], *_CELL_REACH_PX)
        if not market or cell is None:
            return None
        usable = market.items[cell] != NONE if cell < len(market.items) else self._app.screen.in_game
        return cell if usable else None

    def _claim(self, contact: Contact) -> "Gesture":
        desk = self._app.screen
        market = desk.market
        cell = self._cell_at(contact)
        items = market.items
        while contact.down:
            yield 0
        # A rival may have taken the card meanwhile, and the one dealt there was not meant.
        if cell is None or cell != self._cell_at(contact) or not self._grip:
            return
        if cell == len(items):
            yield B
        elif not desk.must_match() and desk.mirror.whole() != items[cell]:
            desk.refuse()
        else:
            if market.cursor is None:
                yield A
            if market.cursor is not None and market.items[cell] == items[cell]:
                market.cursor = cell
                yield A

    def _tap_or_swipe(self, contact: Contact, seen: "dict[str, Any]") -> "Gesture":
        """On nothing in particular. A swipe turns a page, and a tap is A if that is on show."""
        while contact.down:
            yield 0
        across = contact.x - contact.start[0]
        if abs(across) > _SWIPE_PX:
            yield LEFT if across > 0 else RIGHT
        elif not seen["tiles"] and self._signs.keys() & A:
            yield A


def _way_to(seen: "dict[str, Any]", goal: "Any", tried: "set[tuple[str, int]]") -> int:
    """The push that points most nearly at a tile, of those not yet tried from here. It may not get there."""
    chosen = seen["chosen"]
    from_x, from_y = seen["places"][seen["tiles"].index(chosen)]
    x, y = seen["places"][seen["tiles"].index(goal)]
    ways = [((x - from_x) * right + (y - from_y) * down, key) for key, right, down in _WAYS]
    _, key = max([way for way in ways if (chosen, way[1]) not in tried] or [(0, 0)])
    tried.add((chosen, key))
    return key

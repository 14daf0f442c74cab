"""A finger on a mirror: carrying it, and turning it by its knob or with a second finger."""

from math import atan2, degrees

from halfseek.game.table import HELPED, HOP, SLIDE
from halfseek.gfx.angles import sine
from halfseek.hw.keys import A, X, Y
from halfseek.portable import const
from halfseek.touch.guide import describe_guide
from halfseek.touch.signs import add_sticker

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.gfx.scene import Scene
    from halfseek.touch.contact import Contact, Gesture
    from halfseek.touch.signs import Signs

_KNOB = "turn-knob/28"
_QUERY = "query/28"
_KNOB_PX = const(14)  # its radius
_KNOB_REACH_PX = const(21)
_KNOB_GAP_PX = const(17)
# Where the knob may stand, best first, in degrees from the mirror's front: like a hand mirror's handle.
_BEARINGS = const((180, 90, 270, 0))
_FRAME_PX = const(8)
_TOO_NEAR_TO_AIM_PX = const(10)
_DEGREES_A_PRESS = {SLIDE: 15, HOP: 90, HELPED: 0}
_NEAR_LINE_PX = const(24)


class Grip:
    """Made anew whenever the screen has another mirror. `step` is the degrees of a press of X or Y."""

    def __init__(self, screen: "Any", step: int) -> None:
        self.mirror = screen.mirror
        self.step = step
        self._screen = screen
        self._pressed_degrees = 0

    def hold(self, contact: "Contact") -> "Gesture":
        raise NotImplementedError

    def describe(self, scene: "Scene", signs: "Signs", guiding: bool) -> None:
        """What a finger needs to see, in front of the screen."""

    def _press_to_follow(self, turned: int) -> int:
        """For a mirror that turns in steps: the key that brings it nearer to being turned so far."""
        behind = turned - self._pressed_degrees
        if not self.step or 3 * abs(behind) < 2 * self.step:
            return 0
        self._pressed_degrees += self.step if behind > 0 else -self.step
        return Y if behind > 0 else X

    def _measure(self, x: int, y: int) -> "tuple[int, int]":
        """How far a point is in front of the mirror's line, and along it."""
        across = sine(self.mirror.angle + 90)
        down = sine(self.mirror.angle)
        x -= self.mirror.x
        y -= self.mirror.y
        return x * across + y * down >> 14, y * across - x * down >> 14


class DeskGrip(Grip):
    """On a card's mirror. Wherever the card is touched, the mirror comes; a tap on it is "found it"."""

    def __init__(self, screen: "Any", claims: bool) -> None:
        super().__init__(screen, _DEGREES_A_PRESS[screen.mirror.mode])
        self._claims = claims
        self._bearing = _BEARINGS[0]
        self._turning = False

    def hold(self, contact: "Contact") -> "Gesture":
        self._pressed_degrees = 0
        gaps = [abs(knob - finger) for knob, finger in zip(self._knob(), contact.start)]
        on_knob = self._has_knob() and max(gaps) <= _KNOB_REACH_PX
        ahead, along = self._measure(*contact.start)
        mirror = self.mirror
        front = mirror.depth if mirror.whole() is not None else 0
        on_glass = -mirror.depth <= ahead <= front + _FRAME_PX and abs(along) <= mirror.reach + _FRAME_PX
        while (on_knob or on_glass) and contact.down and not contact.dragged:
            yield 0
        if on_knob:
            yield from self._turn(contact) if contact.dragged else (Y,)
        elif on_glass and not contact.dragged:
            yield Y if mirror.mode == HOP and mirror.whole() is None else A if self._claims else 0
        else:
            yield from self._carry(contact, contact.start if on_glass else (mirror.x, mirror.y))

    def describe(self, scene: "Scene", signs: "Signs", guiding: bool) -> None:
        bearings = (self._bearing,) if self._turning else _BEARINGS
        for self._bearing in bearings:
            knob = self._knob()
            if min(knob) >= _KNOB_PX and max(knob) <= scene.store.card_size - _KNOB_PX:
                break
        market = self._screen.market
        if self._has_knob():
            signs.clear_round(*knob)
            add_sticker(scene, _KNOB, *knob)
        elif market.cursor == len(market.items):
            add_sticker(scene, _QUERY, *self.mirror.beside(36))  # on the empty card that the desk holds up
        if guiding:
            describe_guide(scene, self._screen, knob)

    def _has_knob(self) -> bool:
        desk = self._screen
        return bool(self.step) and desk.market.cursor is None and not (desk.proving or desk.alive)

    def _knob(self) -> "tuple[int, int]":
        mirror = self.mirror
        away = (mirror.reach if self._bearing % 180 else mirror.depth) + _KNOB_GAP_PX
        angle = mirror.angle + self._bearing
        return mirror.x + (away * sine(angle + 90) >> 14), mirror.y + (away * sine(angle) >> 14)

    def _carry(self, contact: "Contact", held_at: "tuple[int, int]") -> "Gesture":
        mirror = self.mirror
        x = mirror.x - held_at[0]
        y = mirror.y - held_at[1]
        angle = mirror.angle
        while True:
            self._place(x + contact.x, y + contact.y, angle + (contact.twist if self.step else 0))
            if not contact.down:
                break
            yield 0
        self._let_go()

    def _turn(self, contact: "Contact") -> "Gesture":
        mirror = self.mirror
        x, y, angle = mirror.x, mirror.y, mirror.angle
        aim = degrees(atan2(contact.start[1] - y, contact.start[0] - x))
        turned = 0.0
        self._turning = True
        while True:
            if abs(contact.x - x) + abs(contact.y - y) > _TOO_NEAR_TO_AIM_PX:
                turned += (degrees(atan2(contact.y - y, contact.x - x)) - aim - turned + 180) % 360 - 180
            key = 0
            if mirror.mode == SLIDE:
                self._place(x, y, angle + round(turned))
            else:
                key = self._press_to_follow(round(turned))
            if not (contact.down or key):
                break
            yield key
        self._turning = False
        if mirror.mode == SLIDE:
            self._let_go()

    def _place(self, x: int, y: int, angle: int) -> None:
        mirror = self.mirror
        before = mirror.x, mirror.y, mirror.angle, mirror.half
        mirror.set_free(x, y, angle)
        if (mirror.x, mirror.y, mirror.angle, mirror.half) != before:
            self._screen.market.cursor = None
            self._screen.mirror_moved()

    def _let_go(self) -> None:
        self.mirror.settle()
        self._screen.mirror_moved()


class LineGrip(Grip):
    """On a mirror that crosses the whole picture, so that all a finger says is where its line passes."""

    def hold(self, contact: "Contact") -> "Gesture":
        mirror = self.mirror
        self._pressed_degrees = 0
        ahead, _ = self._measure(*contact.start)
        # Taken by its glass or near its line, it moves with the finger. From further off, it comes.
        ahead = ahead if ahead < _NEAR_LINE_PX else 0
        angle = mirror.angle
        last = contact.start if ahead else None
        while True:
            if (contact.x, contact.y) != last:
                last = contact.x, contact.y
                ahead = ahead if mirror.angle == angle else 0
                mirror.drag_to(
                    last[0] - (ahead * sine(angle + 90) >> 14), last[1] - (ahead * sine(angle) >> 14)
                )
                self._screen.moved = True
            key = self._press_to_follow(contact.twist)
            if not (contact.down or key):
                break
            yield key


def grip_for(screen: "Any", seen: "dict[str, Any]", old: "Grip | None") -> "Grip | None":
    """The grip on the mirror that is on show and free to move, if there is one."""
    if not seen.get("mirror") or seen.get("tiles") or seen.get("done") or seen.get("step") == "leafing":
        return None
    if "level" in seen and not seen.get("can_search"):
        return None  # before and after a stop, the card is only a stage
    if old and old.mirror is screen.mirror:
        return old
    return LineGrip(screen, seen["turn"]) if "turn" in seen else DeskGrip(screen, claims="step" not in seen)

"""The keyboard, the mouse and gamepads, turned into keys held on the handhelds and a finger on a screen."""

from collections.abc import Hashable

import pygame

from host_tools.sim.handheld import Handheld
from host_tools.sim.simulator import Simulator
from host_tools.sim.window.gamepads import Gamepads
from host_tools.sim.window.speaker import Speaker
from host_tools.sim.window.table import Table

# Scancodes name a key's place, so these are the same keys in every layout.
_KEYBOARD = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_RIGHT: "right",
    **dict.fromkeys((pygame.KSCAN_SPACE, pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_A), "a"),
    **dict.fromkeys((pygame.KSCAN_ESCAPE, pygame.KSCAN_BACKSPACE, pygame.KSCAN_B), "b"),
    pygame.KSCAN_X: "x",
    **dict.fromkeys((pygame.KSCAN_C, pygame.KSCAN_Y), "y"),
}
_GAMEPAD = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    **dict.fromkeys((pygame.CONTROLLER_BUTTON_X, pygame.CONTROLLER_BUTTON_LEFTSHOULDER), "x"),
    **dict.fromkeys((pygame.CONTROLLER_BUTTON_Y, pygame.CONTROLLER_BUTTON_RIGHTSHOULDER), "y"),
}
_AXES = {pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"), pygame.CONTROLLER_AXIS_LEFTY: ("up", "down")}
_FULL_PUSH = 32767
_SHORTEST_PRESS_US = 35_000  # two ticks; a tap can begin and end between two of the window's frames


class Controls:
    def __init__(self, simulator: Simulator, table: Table, speaker: Speaker) -> None:
        self._simulator = simulator
        self._table = table
        self._speaker = speaker
        self._fingers: dict[tuple[Hashable, Hashable], tuple[Handheld, str]] = {}
        """What each (input device, button) is holding down."""
        self._pressed_at_us: dict[tuple[Handheld, str], int] = {}
        self._touched: Handheld | None = None
        self._gamepads = Gamepads()

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._key_down(event.scancode)
            case pygame.KEYUP:
                self._fingers.pop(("keyboard", event.scancode), None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click(event.pos)
            case pygame.MOUSEMOTION if self._touched:
                self._touched.feel("drag", *self._table.on_panel(self._touched, event.pos))
            case pygame.MOUSEBUTTONUP if self._touched and event.button == pygame.BUTTON_LEFT:
                self._touched.feel("lift", 0, 0)
                self._touched = None
            case pygame.MOUSEBUTTONUP:
                self._fingers.pop(("mouse", event.button), None)
            case pygame.CONTROLLERDEVICEADDED:
                self._gamepads.open_new()
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self._gamepads:
                if (handheld := self._handheld_of(event.instance_id)).board.stick:
                    handheld.tilt(0, 0)
                self._gamepads.remove(event.instance_id)
                self._fingers = {f: held for f, held in self._fingers.items() if f[0] != event.instance_id}
            case pygame.CONTROLLERBUTTONDOWN if event.button in _GAMEPAD:
                handheld = self._handheld_of(event.instance_id)
                self._press((event.instance_id, event.button), handheld, _GAMEPAD[event.button])
            case pygame.CONTROLLERBUTTONUP:
                self._fingers.pop((event.instance_id, event.button), None)
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                self._lean(event.instance_id, event.axis, max(event.value / _FULL_PUSH, -1))

    def release_keys(self) -> None:
        """Let go of each key that no finger is on, once the firmware has had time to see it."""
        for place, since_us in list(self._pressed_at_us.items()):
            if (
                place not in self._fingers.values()
                and self._simulator.now_us - since_us >= _SHORTEST_PRESS_US
            ):
                del self._pressed_at_us[place]
                place[0].release(place[1])

    def _press(self, finger: tuple[Hashable, Hashable], handheld: Handheld, key: str) -> None:
        self._fingers[finger] = (handheld, key)
        self._pressed_at_us.setdefault((handheld, key), self._simulator.now_us)
        handheld.hold(key)

    def _key_down(self, scancode: int) -> None:
        devices, table = self._simulator.devices, self._table
        if scancode in _KEYBOARD:
            self._press(("keyboard", scancode), table.held, _KEYBOARD[scancode])
        elif 0 <= scancode - pygame.KSCAN_1 < len(devices):
            table.held = devices[scancode - pygame.KSCAN_1]
        elif scancode == pygame.KSCAN_TAB:
            table.held = devices[table.held.number % len(devices)]
        elif scancode == pygame.KSCAN_P:
            _flip_switch(table.held)
        elif scancode == pygame.KSCAN_L:
            table.held.plug(not table.held.plugged)
        elif scancode == pygame.KSCAN_M:
            self._speaker.muted = not self._speaker.muted

    def _click(self, position: tuple[int, int]) -> None:
        match self._table.part_at(position):
            case (handheld, "power"):
                _flip_switch(handheld)
            case (handheld, "plug"):
                handheld.plug(not handheld.plugged)
            case (handheld, "screen") if handheld.can_be_touched:
                self._table.held = self._touched = handheld
                handheld.feel("touch", *self._table.on_panel(handheld, position))
            case (handheld, part):
                self._table.held = handheld
                if part not in ("body", "screen"):
                    self._press(("mouse", pygame.BUTTON_LEFT), handheld, part)

    def _lean(self, gamepad: int, axis: int, push: float) -> None:
        handheld, keys = self._handheld_of(gamepad), _AXES[axis]
        if handheld.board.stick:
            right, down = handheld.stick
            handheld.tilt(*((push, down) if axis == pygame.CONTROLLER_AXIS_LEFTX else (right, push)))
        elif abs(push) > 0.5:
            self._press((gamepad, keys), handheld, keys[push > 0])
        elif abs(push) < 0.35:  # lower, so that a thumb resting on the threshold does not chatter
            self._fingers.pop((gamepad, keys), None)

    def _handheld_of(self, gamepad: int) -> Handheld:
        devices = self._simulator.devices
        return devices[self._gamepads.place_of(gamepad) % len(devices)]


def _flip_switch(handheld: Handheld) -> None:
    if handheld.powered:
        handheld.power_off()
    else:
        handheld.power_on()

"""Which gamepad has which place at the table, as plugs come and go. A gamepad is SDL's instance id."""

import contextlib
import itertools

import pygame
from pygame._sdl2 import controller


class Gamepads:
    def __init__(self) -> None:
        controller.init()
        self._open: dict[int, controller.Controller] = {}
        self._places: dict[int, int] = {}
        self._last_models: dict[int, str] = {}
        """The kind of gamepad that each place had last. A gamepad that comes back has a new id."""

    def __contains__(self, gamepad: int) -> bool:
        return gamepad in self._places or gamepad in self._open

    def open_new(self) -> None:
        """It looks at them all: by now, the index in SDL's event may be another gamepad's, or nobody's."""
        for index in range(controller.get_count()):
            with contextlib.suppress(pygame.error):
                # Not `as_joystick`, which goes by the index that a gamepad had when it was opened.
                if (gamepad := pygame.joystick.Joystick(index).get_instance_id()) not in self._open:
                    self._open[gamepad] = controller.Controller(index)
        # One that has gone keeps its place until its own event, and a newcomer must wait for that place.
        if all(opened.attached() for opened in self._open.values()):
            for gamepad in self._open:
                self.place_of(gamepad)

    def remove(self, gamepad: int) -> None:
        """Its place stays empty, so that nobody else's changes."""
        self._open.pop(gamepad, None)
        self._places.pop(gamepad, None)

    def place_of(self, gamepad: int) -> int:
        """Counted from 0. A newcomer gets an empty place that its model had, or else the first empty one."""
        if gamepad not in self._places:
            model = self._open[gamepad].name if gamepad in self._open else ""
            its_own = sorted(place for place, last in self._last_models.items() if last == model)
            places = itertools.chain(its_own, itertools.count())
            self._places[gamepad] = place = next(p for p in places if p not in self._places.values())
            self._last_models[place] = model
        return self._places[gamepad]

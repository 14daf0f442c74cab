"""Every setting: its name, its values and its default. Callers deal in the values alone.

A save holds each value's position in its row, so a row may grow at its end, and never be reordered.
"""

import json

from halfseek.game.table import (
    FAIR_DEAL,
    FULL_TARGET,
    HANDICAP,
    HELPED,
    HOP,
    OWN_CARD,
    SHARED_CARD,
    SLIDE,
    TEAMS,
)

_SWITCH = (False, (False, True))
# Each default is the gentle choice, which a child who only presses A will get.
SETTINGS: "dict[str, tuple[int, tuple[int, ...]]]" = {
    "volume": (2, (0, 1, 2, 3)),
    "variant": (OWN_CARD, (OWN_CARD, SHARED_CARD, TEAMS)),
    "classic": _SWITCH,  # no house rules
    "turns": _SWITCH,  # Pass and play, in a linked game
    "players": (2, (2, 3, 4, 5, 6)),  # in Pass and play
    "rivals": (1, (1, 2, 3, 4, 5, 0)),  # bots, in a game alone
    "bots": (0, (0, 1, 2, 3, 4, 5)),  # in a linked game
    "speed": (1, (1, 2, 3)),  # of the bots
    "animal": (0, (0, 1, 2, 3, 4, 5)),
    "team": (0, (0, 1)),
    "mirror": (SLIDE, (SLIDE, HOP, HELPED)),
    "target": (FULL_TARGET, (FULL_TARGET, 1, 2, 3, 4, 5, 6, 7, 8, 9)),
    # What the player has been shown: the first stop, and the two calls.
    "taught": _SWITCH,
    "replace": _SWITCH,
    "nothing": _SWITCH,
}


def values_of(name: str) -> "tuple[int, ...]":
    _, values = SETTINGS[name]
    return values


class Settings:
    """`settings["target"]` reads and writes. The values of `language` are the interface pack's."""

    def __init__(self, saved: bytes = b"{}") -> None:
        """Whatever is damaged, or is from another release, is left at its default."""
        self.language = ""
        self._positions: "dict[str, int]" = {}
        try:
            pairs = json.loads(saved).items()
        except (ValueError, AttributeError):
            return
        for name, value in pairs:
            if name == "language" and type(value) is str:
                self.language = value
            elif name in SETTINGS and type(value) is int and 0 <= value < len(values_of(name)):
                self._positions[name] = value

    def __getitem__(self, name: str) -> int:
        default, values = SETTINGS[name]
        return values[self._positions[name]] if name in self._positions else default

    def __setitem__(self, name: str, value: int) -> None:
        self._positions[name] = values_of(name).index(value)

    def position(self, name: str) -> int:
        return values_of(name).index(self[name])

    def turn(self, name: str, step: int) -> None:
        """Go on to the next value or back to the last, and round at the ends."""
        self._positions[name] = (self.position(name) + step) % len(values_of(name))

    def house_rules(self) -> int:
        return 0 if self["classic"] else FAIR_DEAL | HANDICAP

    def handicap(self, rules: int) -> "tuple[int, int]":
        """A player's target and mirror. Without the house rule, everyone slides to ten."""
        return (self["target"], self["mirror"]) if rules & HANDICAP else (FULL_TARGET, SLIDE)

    def to_bytes(self) -> bytes:
        saved: "dict[str, object]" = {"language": self.language} if self.language else {}
        saved.update(self._positions)
        return json.dumps(saved).encode()

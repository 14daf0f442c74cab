"""B leaves a stop or the map, but not when it is one of a flurry: mashing keeps a child on the road."""

from halfseek.hw.keys import B
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.hw.keys import Keys

_QUIET_TICKS = const(24)


class BackKey:
    def __init__(self, at_once: bool) -> None:
        """Unless `at_once`, the press that led to this screen may be part of the flurry."""
        self._wait_ticks = 0 if at_once else _QUIET_TICKS

    def is_meant(self, keys: "Keys") -> bool:
        """Ask every tick."""
        self._wait_ticks = _QUIET_TICKS if keys.pressed & ~B else max(0, self._wait_ticks - 1)
        return bool(keys.pressed & B) and not self._wait_ticks

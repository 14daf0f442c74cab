"""How far each animal has come, and how hard its next stop is. `docs/formats.md` gives the save."""

from halfseek.portable import const
from halfseek.ui.journey.levels import FIRST, HOPPING, LEVELS, stars_for

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.saves import Saves
    from halfseek.ui.journey.levels import Visit
    from halfseek.ui.journey.worlds import World

ANIMALS = const(6)

_VERSION = const(1)
_MOST_CARDS = const(40)
# An animal's bytes: its level, its clean stops there, and then one for each card.
_LEVEL = const(0)
_CLEAN = const(1)
_CARDS = const(2)
_ANIMAL_BYTES = const(_CARDS + _MOST_CARDS)
# The bits of a card's byte. A race is kept with the card before it.
_STARS = const(3)
_RACED = const(4)
_WON = const(8)
_STICKER_SHIFT = const(4)
STICKER_HALVES = const(16)  # what the four bits above can name

_CLEAN_TO_MOVE_ON = const(2)  # one stop to meet an idea, and one to use it alone
_BRISK_FIND_TICKS = const(20 * 60)


class Progress:
    """One animal's journey. Each change is handed to the saves at once."""

    def __init__(self, saves: "Saves", animal: int) -> None:
        """A save of another size is an empty one. A later release's is neither read nor written over."""
        self._saves = saves
        self._all = bytearray(saves.read(saves.journey_name))
        self._may_save = not self._all or self._all[0] <= _VERSION
        if len(self._all) != 1 + ANIMALS * _ANIMAL_BYTES or self._all[0] != _VERSION:
            self._all = bytearray(1 + ANIMALS * _ANIMAL_BYTES)
            self._all[0] = _VERSION
        start = 1 + animal * _ANIMAL_BYTES
        self._mine = memoryview(self._all)[start : start + _ANIMAL_BYTES]

    @property
    def level(self) -> int:
        return min(self._mine[_LEVEL], len(LEVELS) - 1)

    @property
    def level_is_new(self) -> bool:
        """Until a stop has been done without hints, the hand shows the way to its first find."""
        return not self._mine[_CLEAN]

    def stars(self, card: int) -> int:
        return self._mine[_CARDS + card] & _STARS

    def sticker(self, card: int) -> int:
        """A half that was found at the stop."""
        return self._mine[_CARDS + card] >> _STICKER_SHIFT

    def all_stars(self) -> int:
        return sum(self.stars(card) for card in range(_MOST_CARDS))

    def has_won(self, world: "World") -> bool:
        return bool(self._mine[_CARDS + world.cards[-1]] & _WON)

    def steps_done(self, world: "World") -> int:
        """How many of a map's stops lie behind, with its race as one more."""
        for step, card in enumerate(world.cards):
            if not self.stars(card):
                return step
        return len(world.cards) + bool(self._mine[_CARDS + world.cards[-1]] & _RACED)

    def has_finished(self, world: "World") -> bool:
        return self.steps_done(world) >= len(world.cards) + world.ends_in_race

    def note_visit(self, visit: "Visit") -> None:
        """Keep the stop's best stars. Ease off after many hints, and move on after none."""
        mine = self._mine
        stars = stars_for(visit)
        mine[_CARDS + visit.card] += max(0, stars - self.stars(visit.card))
        level = self.level
        clean = min(mine[_CLEAN] + (stars == 3), _CLEAN_TO_MOVE_ON)
        if stars == 1:
            level = max(level - 1, FIRST)
            clean = 0
        elif stars == 3 and self._is_ready(visit, clean):
            level += 1
            clean = 0
        mine[_LEVEL] = level
        mine[_CLEAN] = clean
        self._keep()

    def note_sticker(self, card: int, half: int) -> None:
        self._mine[_CARDS + card] = self._mine[_CARDS + card] % (1 << _STICKER_SHIFT) | half << _STICKER_SHIFT
        self._keep()

    def note_race(self, world: "World", won: bool) -> None:
        self._mine[_CARDS + world.cards[-1]] |= _RACED | (_WON if won else 0)
        self._keep()

    def _is_ready(self, visit: "Visit", clean: int) -> bool:
        level = self.level
        if level == HOPPING and visit.ticks > len(visit.found) * _BRISK_FIND_TICKS:
            return False  # Slide is all thumbs, and no fun for a child who finds hopping slow work
        return level < len(LEVELS) - 1 and (level == FIRST or clean == _CLEAN_TO_MOVE_ON)

    def _keep(self) -> None:
        if self._may_save:
            self._saves.keep(self._saves.journey_name, bytes(self._all))

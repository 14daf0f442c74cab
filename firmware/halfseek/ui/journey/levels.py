"""What a stop asks of a child. Each level adds one idea to the one before it."""

from collections import namedtuple

from halfseek.game.table import HELPED, HOP, NONE, SLIDE, SLOTS
from halfseek.portable import const
from halfseek.ui.screen import step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.game.dealer import Chance
    from halfseek.gfx.halves import Half

FIRST = const(0)
UNWANTED = const(1)  # some wholes are not wanted
MATCHING = const(2)  # the child picks the small card
TURNING = const(3)  # the mirror lands one turn from the cut
HOPPING = const(4)
SLIDING = const(5)

# `things` are wanted, out of the `biggest` halves. The rest of the `market` is not in the picture.
# A mirror that is `led` visits only what is wanted.
Level = namedtuple("Level", ("mirror", "led", "things", "biggest", "market"))
LEVELS = (
    Level(HELPED, led=True, things=3, biggest=3, market=3),
    Level(HELPED, led=False, things=3, biggest=4, market=3),
    Level(HELPED, led=False, things=3, biggest=5, market=3),
    Level(HOP, led=True, things=3, biggest=5, market=3),
    Level(HOP, led=False, things=3, biggest=6, market=3),
    Level(SLIDE, led=False, things=3, biggest=6, market=3),
    Level(SLIDE, led=False, things=5, biggest=10, market=5),
    Level(SLIDE, led=False, things=5, biggest=12, market=8),
    Level(SLIDE, led=False, things=6, biggest=16, market=12),
)

ONE_FIND = Level(HELPED, led=True, things=1, biggest=1, market=1)  # for a newcomer whose friends are waiting

# On a wide panel, and on a narrow one.
_NEAREST_SLOTS = const(((10, 8, 6, 4, 2, 11, 9, 7, 5, 3, 1, 0), (6, 7, 8, 9, 10, 11, 5, 4, 3, 2, 1, 0)))

# How a stop went: of the `things` found, how many were `hinted`, and the ticks spent searching.
Visit = namedtuple("Visit", ("card", "things", "hinted", "ticks"))


def stars_for(visit: Visit) -> int:
    """Three with no hint, and two if most things were found without one. Time does not count."""
    return 3 if not visit.hinted else 2 if 2 * visit.hinted < visit.things else 1


def wanted_halves(level: Level, halves: "list[Half]", chance: "Chance") -> "list[int]":
    by_size = sorted(range(len(halves)), key=lambda half: (-halves[half].length * halves[half].depth, half))
    return _draw(by_size[: level.biggest], level.things, chance)


def deal_market(
    level: Level, halves: "list[Half]", wanted: "list[int]", item_count: int, narrow: bool, chance: "Chance"
) -> bytes:
    """The item in each slot. A short market lies next to the animal's cell."""
    on_card = [half.item for half in halves]
    absent = [item for item in range(item_count) if item not in on_card]
    items = [on_card[half] for half in wanted] + _draw(absent, level.market - len(wanted), chance)
    market = bytearray((NONE,) * SLOTS)
    for slot, item in zip(_NEAREST_SLOTS[narrow], _draw(items, SLOTS, chance)):
        market[slot] = item
    return bytes(market)


def step_among_cards(cells: "list[tuple[int, int]]", items: bytes, cursor: int, stepped: int) -> int:
    """The cell that a push leads to. Most are empty, and those are passed over."""
    slots = [cursor] + [slot for slot in range(SLOTS) if items[slot] != NONE and slot != cursor]
    return slots[step_cursor([cells[slot] for slot in slots], 0, stepped)]


def _draw(things: "list[int]", count: int, chance: "Chance") -> "list[int]":
    """Take so many out of a list, in a chance order."""
    return [things.pop(chance.below(len(things))) for _ in range(min(count, len(things)))]

"""What a stop asks of a child. Each level adds one idea to the one before it."""

from collections import namedtuple

from halfseek.game.dealer import Chance
from halfseek.game.table import HELPED, HOP, NONE, SLIDE, SLOTS
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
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

_ONE_FIND = Level(HELPED, led=True, things=1, biggest=1, market=1)  # for a newcomer whose friends are waiting

# On a wide panel, and on a narrow one.
_NEAREST_SLOTS = const(((10, 8, 6, 4, 2, 11, 9, 7, 5, 3, 1, 0), (6, 7, 8, 9, 10, 11, 5, 4, 3, 2, 1, 0)))

# A stop as it was dealt. `wanted` are halves, and `market` has an item for each slot. The hand leads the
# way to the first `shown_finds`, at no cost in stars.
Task = namedtuple(
    "Task",
    ("card", "level", "asks", "wanted", "market", "shown_finds", "matching", "half_is_alone", "on_journey"),
)

# How a stop went: the halves `found`, how many were `hinted`, and the ticks spent searching.
Visit = namedtuple("Visit", ("card", "found", "hinted", "ticks"))


def stars_for(visit: Visit) -> int:
    """Three with no hint, and two if most things were found without one. Time does not count."""
    return 3 if not visit.hinted else 2 if 2 * visit.hinted < len(visit.found) else 1


def set_task(app: "App", card: "int | None", level: int, is_new: bool) -> Task:
    """Deal a stop. Without a card it is the lesson."""
    on_journey = card is not None
    card = card or 0
    friends_wait = app.node.company and not app.settings["taught"]
    asks = _ONE_FIND if friends_wait else LEVELS[level]
    app.scene.store.load_card(card)
    halves = app.scene.store.halves
    chance = Chance(app.ticks)
    by_size = sorted(range(len(halves)), key=lambda half: (-halves[half].length * halves[half].depth, half))
    wanted = _draw(by_size[: asks.biggest], asks.things, chance)
    # In a whole picture, a newcomer cannot tell the reflection from the rest. So one half starts alone.
    half_is_alone = card == 0 and level == FIRST
    if half_is_alone:
        wanted = [0] + [half for half in by_size if half][: asks.things - 1]
    market = _deal_market(asks, halves, wanted, app.node.table.deck[0], app.scene.width < 320, chance)
    shown_finds = 0 if not is_new or level > SLIDING else 2 if level in (FIRST, SLIDING) else 1
    return Task(card, level, asks, wanted, market, shown_finds, level >= MATCHING, half_is_alone, on_journey)


def _deal_market(
    level: Level, halves: "list[Half]", wanted: "list[int]", item_count: int, narrow: bool, chance: Chance
) -> bytes:
    """The item in each slot. A short market lies next to the animal's cell."""
    on_card = [half.item for half in halves]
    absent = [item for item in range(item_count) if item not in on_card]
    items = [on_card[half] for half in wanted] + _draw(absent, level.market - len(wanted), chance)
    market = bytearray((NONE,) * SLOTS)
    for slot, item in zip(_NEAREST_SLOTS[narrow], _draw(items, SLOTS, chance)):
        market[slot] = item
    return bytes(market)


def _draw(things: "list[int]", count: int, chance: Chance) -> "list[int]":
    """Take so many out of a list, in a chance order."""
    return [things.pop(chance.below(len(things))) for _ in range(min(count, len(things)))]

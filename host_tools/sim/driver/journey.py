"""The moves of a traveller who knows every large card by heart."""

from halfseek.game.table import NONE
from halfseek.ui.journey.steering import step_among_cards

from .menus import first_push

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menus import Move, Seen
    from .play import Driver

ON_THE_ROAD = ("world_map", "wanted", "stop", "party")


def step_along_the_road(driver: "Driver") -> "Move":
    """One small move onwards: on the map, at a stop, or in a world's race."""
    seen = driver.look()
    screen = seen["screen"]
    if screen == "stop":
        yield from step_at_a_stop(driver)
    elif screen == "play":
        yield from driver.step_towards_win()
    elif screen == "home":
        yield from driver.choose("journey")
    elif screen == "world_map" and seen["walking"]:
        yield ()
    else:
        yield from driver.pause()
        yield from driver.tap("a")


def step_at_a_stop(driver: "Driver") -> "Move":
    seen = driver.look()
    if not seen["can_search"]:
        yield from driver.pause()
        yield from driver.tap("a")
    elif seen["cursor"] is not None:
        yield from _match(driver, seen)
    elif seen["led"] and seen["half"] not in driver.finds(seen):
        yield from driver.tap("right")
    else:
        yield from driver.claim_one_of(driver.finds(seen), seen)


def _match(driver: "Driver", seen: "Seen") -> "Move":
    market = seen["market"]
    if seen["whole"] not in market:
        yield from driver.tap("b")
    elif seen["cursor"] == market.index(seen["whole"]):
        yield from driver.tap("a")
    else:
        items = bytes(NONE if item is None else item for item in market)

        def neighbours(cell: int) -> "list[int]":
            return [step_among_cards(seen["cells"], items, cell, 1 << way) for way in range(4)]

        yield from driver.tap(first_push(seen["cursor"], market.index(seen["whole"]), neighbours))

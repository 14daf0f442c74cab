"""A traveller's moves, and a journey that is under way."""

from halfseek.hw import keys
from host_tools.device.boards import KEY_NAMES
from host_tools.sim.driver.journey import step_along_the_road

_KEY_NAMES = {getattr(keys, name.upper()): name for name in KEY_NAMES}
_MOST_STEPS = 1000


def set_out(player, stops=0, level=0, clean=0, animal=0):
    """From the title to the map, as if so many stops and the races among them had been done.

    The save is made from docs/formats.md, for a deck that has `worlds`.
    """
    player.go_home(animal=animal)
    entry, cards = player.app.scene.store.deck.read("worlds"), []
    rest = entry[2:]
    while rest:
        count = rest[0]
        cards += rest[1 : 1 + count]
        rest = rest[2 + count + rest[1 + count] :]
    mine = bytearray([level, clean, *[0] * 40])
    for number, card in enumerate(cards[:stops]):
        mine[2 + card] = (3, 2, 3, 1)[number % 4] | (4 if number < stops - 1 else 0)
    player.app.saves.keep(
        player.app.saves.journey_name, b"\1" + bytes(42 * animal) + mine + bytes(42 * (5 - animal))
    )
    player.choose("journey")
    player.press("a")


def enter_stop(player):
    player.press("a")
    player.wait_for(player.can_search)
    player.wait(200)


def hand(player):
    """The key that the hand shows, if any."""
    return _KEY_NAMES.get(player.look()["hand"])


def travel_until(player, done):
    for _ in range(_MOST_STEPS):
        if done(player.look()):
            return
        player.handheld.perform(step_along_the_road(player.driver))
    raise AssertionError(f"The road does not lead there from {player.look()}.")

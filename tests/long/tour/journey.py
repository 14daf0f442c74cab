"""The trips along the journey."""

from halfseek.ui.journey.levels import LEVELS, MATCHING, SLIDING, TURNING, UNWANTED
from tests.support.journey import enter_stop, hand, set_out, travel_until
from tests.support.stage import Stage


def first_stop(stage: Stage) -> None:
    player = stage.alone()
    player.press("a")
    stage.shoot("travellers", player)
    player.press("a")
    stage.shoot("map-first", player)
    enter_stop(player)
    stage.shoot("first-half", player)
    player.press(hand(player))
    stage.shoot("first-whole", player, 200)
    player.press("a")
    stage.shoot("first-find", player, 400)
    travel_until(player, lambda seen: seen["screen"] == "party")
    stage.shoot("party", player, 1400)
    player.press("a")
    stage.shoot("map-second", player, 1000)
    player.press("b", "a")
    stage.shoot("travellers-with-stars", player)


def new_ideas(stage: Stage) -> None:
    for name, level in (
        ("unwanted", UNWANTED),
        ("matching", MATCHING),
        ("turning", TURNING),
        ("sliding", SLIDING),
    ):
        player = stage.alone()
        set_out(player, stops=level, level=level, animal=level)
        if level == UNWANTED:
            player.press("a")
            stage.shoot("wanted", player, 700)
        enter_stop(player)
        if level == MATCHING:
            player.press(hand(player), "a")
        stage.shoot(f"idea-{name}", player, 600)
    player = stage.alone()
    set_out(player, stops=7, level=len(LEVELS) - 1)
    enter_stop(player)
    stage.shoot("full-market", player)


def five_worlds(stage: Stage) -> None:
    player = stage.alone()
    set_out(player, stops=40, animal=1)
    stage.shoot("map-dream", player, 300)
    travel_until(player, lambda seen: seen["screen"] == "result")
    stage.shoot("race-won", player, 1000)
    player.press("a")
    stage.shoot("map-crowned", player, 1000)
    player = stage.alone()
    set_out(player, stops=26, animal=4)
    for scenery in ("safari", "town", "sea"):
        stage.shoot(f"map-{scenery}", player, 2500)
        player.choose("previous")

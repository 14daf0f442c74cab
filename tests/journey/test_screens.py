"""The journey through its keys. Whole worlds are travelled in tests/long/test_journey.py."""

import random
from pathlib import Path

import pytest

from halfseek.game.table import FAIR_DEAL, HANDICAP, HELPED, HOP, SLIDE
from halfseek.ui.journey.levels import HOPPING, LEVELS, MATCHING, SLIDING, UNWANTED
from host_tools.device import install
from host_tools.device.fitting import OPTIONAL_MODES, _without
from host_tools.sim.driver.journey import step_along_the_road
from tests.support.journey import enter_stop, hand, set_out, travel_until

SAMPLES = Path(__file__).parent / "samples"


def finish_stop(player):
    travel_until(player, lambda seen: seen["screen"] == "party")
    stars = player.look()["stars"]
    travel_until(player, lambda seen: seen["screen"] != "party" and not seen.get("walking"))
    return stars


@pytest.mark.parametrize(("down_ms", "up_ms"), [(17, 50), (83, 550), (700, 300)])
def test_a_alone_leads_from_the_first_power_on_through_the_first_stop(switch_on, down_ms, up_ms):
    player = switch_on()
    for _ in range(40):
        if player.look().get("all_stars"):
            break
        player.handheld.press("a", down_ms)
        player.wait(up_ms)
    assert (player.screen, player.look()["all_stars"]) == ("world_map", 1)
    assert len(player.app.saves.album()) == 3


def test_someone_who_knows_the_game_is_racing_two_presses_later(switch_on):
    player = switch_on()
    player.press("a")
    assert player.screen == "journey"
    player.press("up", "a")
    assert player.screen == "play"
    assert player.app.settings["taught"]


def test_the_first_stop_is_on_the_first_card_and_wants_its_biggest_halves(switch_on):
    player = switch_on()
    player.press("a", "a")
    enter_stop(player)
    travel_until(player, lambda seen: seen["won"])
    seen = player.look()
    biggest = sorted(player.driver.halves_of(0), key=lambda half: -half.length * half.depth)[:3]
    assert (seen["card"], seen["mode"]) == (0, HELPED)
    assert {*seen["market"], *seen["won"]} == {None, *(half.item for half in biggest)}


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
@pytest.mark.parametrize("level", range(SLIDING + 1))
def test_doing_as_the_hand_does_makes_a_find_and_costs_no_star(switch_on, board, level):
    player = switch_on(board)
    set_out(player, stops=level, level=level)
    enter_stop(player)
    for _ in range(12):
        if player.look()["scores"] == [1]:
            break
        key = hand(player)
        player.handheld.hold(key)
        player.wait_for(lambda key=key: level < SLIDING or player.look()["whole"] or hand(player) != key)
        player.wait(33)
        player.handheld.release()
        player.wait(150)
    assert player.look()["scores"] == [1]
    assert finish_stop(player) == 3


@pytest.mark.parametrize("level", range(len(LEVELS)))
def test_nobody_is_stuck_for_a_does_the_next_step_in_the_end(switch_on, level):
    player = switch_on()
    set_out(player, stops=1, level=level, clean=1)
    enter_stop(player)
    for _ in range(15 * LEVELS[level].things):
        if player.screen == "stop":
            player.press("a", ms=17)
    assert finish_stop(player) == 1
    enter_stop(player)
    assert player.look()["level"] == max(level - 1, 0)


def test_a_mistake_takes_nothing_away(switch_on):
    player = switch_on()
    set_out(player, stops=2, level=MATCHING, clean=1)
    enter_stop(player)
    travel_until(player, lambda seen: seen["scores"] == [1] and seen["cursor"] is not None)
    player.press("left")
    while (seen := player.look())["market"][seen["cursor"]] == seen["whole"]:
        player.press("left")
    player.press("a")
    assert player.look() == seen
    assert finish_stop(player) == 3


def test_a_child_who_is_lost_gets_each_hint_and_then_the_hand(switch_on):
    player = switch_on()
    set_out(player, stops=1, level=UNWANTED, clean=1)
    enter_stop(player)
    help_given = []
    for _ in range(30):
        help_given.append((player.look()["hint"], bool(hand(player))))
        player.wait(1000)
    assert list(dict.fromkeys(help_given)) == [(0, False), (1, False), (2, True), (3, True)]
    assert finish_stop(player) == 2


def test_b_in_a_flurry_stays_and_b_alone_goes_back(switch_on):
    player = switch_on()
    set_out(player)
    enter_stop(player)
    player.press("x", "b", "y", "b")
    assert player.screen == "stop"
    for screen in ("world_map", "home"):
        player.wait(500)
        player.press("b")
        assert player.screen == screen


@pytest.mark.parametrize("key", ["a", "b"])
def test_a_lost_race_leads_back_to_the_map_and_opens_the_next_world(switch_on, key):
    player = switch_on()
    set_out(player, stops=8, level=HOPPING, animal=5)
    assert (player.look()["chosen"], "next" in player.tiles()) == ("race", False)
    player.press("a")
    table = player.table
    assert (table.rules, table.mirror[0], table.animal[0]) == (FAIR_DEAL | HANDICAP, HOP, 5)
    assert [table.bot[seat] for seat in table.seats] == [0, 1]
    table.target[1] = 1  # the robot would take two minutes over its three
    table.bot[1] = 3
    player.wait_for(lambda: player.screen == "result", 60_000)
    player.wait(1000)
    player.press(key)
    player.wait(1000)
    assert (player.screen, player.look()["chosen"], player.look()["crown"]) == ("world_map", "next", False)
    player.press("a")
    assert (player.look()["scenery"], player.look()["chosen"]) == ("sea", "stop1")
    player.wait(500)
    player.press("b")
    player.choose("solo", "go")
    player.wait_for_card()
    player.use_table_page("leave")
    assert player.screen == "home"


def test_a_power_cut_keeps_each_animals_stars_and_mirror(switch_on):
    player = switch_on()
    set_out(player, stops=3, level=SLIDING, animal=2)
    enter_stop(player)
    finish_stop(player)
    stars = player.look()["stars"]
    player.wait(6000)
    player.cut_power()
    player.press("a")
    assert player.look()["chosen"] == "journey"
    for animal, mirror, its_stars in (("pig", HELPED, [0] * 8), ("bear", SLIDE, stars)):
        player.choose("journey", animal)
        assert (player.look()["stars"], player.app.settings["mirror"]) == (its_stars, mirror)
        player.wait(500)
        player.press("b")
    assert stars[3]


def test_the_save_of_version_1_opens(switch_on):
    player = switch_on()
    name = f"{install.SAVES_FOLDER}/{player.app.saves.journey_name}"
    player.cut_power({name + path.suffix: path.read_bytes() for path in (SAMPLES / "v1").iterdir()})
    player.go_home()
    player.choose("journey", "rabbit")
    assert (player.look()["world"], player.look()["all_stars"]) == (1, 30)
    assert player.app.settings["mirror"] == SLIDE


def test_a_board_without_the_journey_gives_the_first_stop_and_then_a_gentle_race(switch_on):
    everything = switch_on().handheld.files()
    kept = _without(OPTIONAL_MODES, everything)
    player = switch_on(files={path: kept.get(path) for path in everything})
    player.press("a")
    finish_stop(player)
    assert (player.screen, player.table.mirror[0]) == ("play", HELPED)
    player.wait_for_card()
    player.use_table_page("leave")
    assert "journey" not in player.tiles()
    player.choose("lesson")
    finish_stop(player)
    assert (player.screen, player.look()["chosen"]) == ("home", "lesson")


def test_thinking_before_every_press_costs_no_star(switch_on):
    player = switch_on()
    set_out(player, stops=5, level=HOPPING, clean=1)
    enter_stop(player)
    started_us = player.simulator.now_us
    while player.screen == "stop":
        player.handheld.perform(step_along_the_road(player.driver))
        player.wait(3500)
    assert player.simulator.now_us - started_us > 45e6
    assert player.look()["stars"] == 3


def pictures_shown(player):
    """The names that the whole screen is described with."""
    scene, names = player.app.scene, []
    picture = scene.picture
    scene.picture = lambda name, *place: (names.append(name), picture(name, *place))
    player.app.screen.changed = True
    player.simulator.run_ticks(1)
    del scene.picture
    return names


@pytest.mark.parametrize("seed", range(4))
def test_while_a_half_stands_alone_no_key_leads_to_another(switch_on, seed):
    player = switch_on()
    set_out(player)
    enter_stop(player)
    item = player.driver.halves_of(0)[0].item
    for key in random.Random(seed).choices(["up", "down", "left", "right", "x", "y"], k=25):
        player.press(key)
        seen = player.look()
        assert seen["half"] in (None, 0)
        assert (player.app.screen.hints.half, set(seen["market"])) == (0, {None, item})
    player.press("a")
    assert player.look()["won"] == [item]
    assert finish_stop(player) == 3


@pytest.mark.parametrize("with_the_hand", [False, True])
def test_b_has_one_sign_at_a_time(switch_on, with_the_hand):
    player = switch_on()
    set_out(player, stops=2, level=MATCHING, clean=not with_the_hand)
    enter_stop(player)
    travel_until(player, lambda seen: seen["cursor"] is not None)
    names = pictures_shown(player)
    assert "back/28" not in names
    assert (names.count("key-b/28"), names.count("hand/40")) == (not with_the_hand, with_the_hand)
    player.press("b")
    assert "back/28" in pictures_shown(player)


def test_the_last_card_needs_no_choosing(switch_on):
    player = switch_on()
    set_out(player, stops=2, level=MATCHING, clean=1)
    enter_stop(player)
    travel_until(player, lambda seen: seen["scores"] == [2] and seen["whole"] in set(seen["market"]) - {None})
    player.press("a")
    assert player.look()["scores"] == [3]


@pytest.mark.parametrize("level", [HOPPING, SLIDING])
def test_the_map_counts_out_the_cards_that_win_its_race(switch_on, level):
    player = switch_on()
    set_out(player, stops=8, level=level)
    numbers = []
    player.app.screen.number = lambda number, *place: numbers.append(number)
    player.wait(100)
    player.press("a")
    assert set(numbers) == set(range(1, player.table.target[0] + 1))


def test_each_sticker_was_found_at_its_stop(switch_on):
    player = switch_on()
    set_out(player, level=HOPPING)
    finds = []
    for _ in range(4):
        enter_stop(player)
        travel_until(player, lambda seen: seen["scores"] == [3])
        finds.append(player.look()["won"])
        finish_stop(player)
    stickers = [int(name.split("/")[2]) for name in pictures_shown(player) if name.startswith("item/")]
    assert all(sticker in found for sticker, found in zip(stickers, finds, strict=True))

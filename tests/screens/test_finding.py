"""The ten seconds from a whole to a won card, with the real keys and the real referee."""

import random

import pytest

from halfseek.game.table import HELPED, HOP, MISTAKE, OWN_CARD, SHARED_CARD, SLIDE, TAKE, TEAMS
from halfseek.gfx.renderer import ENTRY_BYTES
from halfseek.ui.play.hints import GHOST, REGION, SMALL_CARD
from halfseek.ui.play.market import HOME
from host_tools.paths import ROOT
from tests.support.stage import Stage
from tests.toy.test_senses import MOST_SWINGS_A_SECOND, most_swings_a_second, quarters

A_RIVALS_CARD_ENTRIES = 3
RELEASED_DECK = ROOT / "tests/packing/samples/release-1/deck-204.pack"


@pytest.fixture
def game():
    with Stage("waveshare-1.3", "en") as stage:

        def start(deck=None, **settings):
            player = stage.alone(seed=3, deck=deck)
            player.play_solo(**{"rivals": 0} | settings)
            return player

        yield start


def pictures_on_show(player):
    """The names on the shelf, which holds only what the last frame asked for."""
    store = player.app.scene.store
    return [key for key in store._keys[: store.things] if isinstance(key, str)]


def test_a_on_the_wrong_side_sends_no_claim_and_shows_the_keys_that_turn(game):
    player = game(mirror=HOP)
    half = player.halves()[0]
    player.find(half)
    player.app.screen.mirror.rest_on(half, 2)
    moves = player.table.moves
    player.press("a", "a")
    assert (player.table.moves, player.look()["cursor"], player.look()["whole"]) == (moves, None, None)
    assert {"key-x/28", "key-y/28", "mirror/24"} <= set(pictures_on_show(player))
    player.press("x")
    assert "mirror-whole/24" in pictures_on_show(player)


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD, TEAMS])
@pytest.mark.parametrize("curtains", [0, 6])
def test_the_fullest_desk_fits_the_renderer_and_the_store(game, variant, curtains):
    """Six players, nine won halves, the last hint, the battery's sign, and a card that is being turned."""
    player = game(rivals=5, variant=variant, classic=True)
    desk, scene = player.app.screen, player.app.scene
    items = [half.item for half in scene.store.halves]
    desk.won = bytes(items[:9])
    desk.hints.want(next(half for half, item in enumerate(items) if item in desk.market.items))
    desk.hints.stage, desk._curtains, desk._timer = GHOST, curtains, 100
    player.app.power.battery_low = desk.changed = True
    scene.renderer.draw = lambda: None
    desk.draw(scene)
    assert 70 < scene.renderer.count <= len(scene.renderer.entries) // ENTRY_BYTES - A_RIVALS_CARD_ENTRIES
    assert scene.store.top <= scene.store.card_at


def test_a_won_half_is_marked_and_leads_to_no_market(game):
    player = game(classic=True)
    half = player.halves()[0]
    item = player.take()
    player.wait(2000)
    assert player.look()["won"] == [item]
    player.find(half)
    player.press("a")
    assert player.look()["cursor"] is None
    assert "won/20" in pictures_on_show(player)
    assert not {"key-a/28", "mirror-whole/24"} & set(pictures_on_show(player))


def test_after_a_take_one_press_turns_to_the_half_behind_and_none_turns_back(game):
    player = game(classic=True)
    half = player.halves()[0]
    player.take()
    player.wait(2000)
    halves = player.app.scene.store.halves
    behind = player.halves(in_market=False)[0]
    halves[behind] = halves[half]._replace(item=halves[behind].item, angle=(halves[half].angle + 180) % 360)
    player.press("x")
    assert player.look()["half"] not in (half, None)
    player.press("y")
    assert player.look()["half"] != half


def test_a_mirror_that_stops_on_nothing_shows_the_keys_that_turn_it_until_they_are_used(game):
    player = game(classic=True)
    del player.app.scene.store.halves[:]
    for shown in (True, False):
        player.press("left")
        player.wait(900)
        assert ("key-x/28" in pictures_on_show(player)) == shown
        player.press("x")


def test_the_way_out_of_the_market_is_on_show_and_costs_nothing(game):
    player = game()
    player.find(player.halves(in_market=False)[0])
    player.press("a")
    assert player.look()["cursor"] == HOME
    player.press("up")
    assert "key-b/28" in pictures_on_show(player)
    player.press("b")
    assert (player.look()["cursor"], player.tiles()) == (None, [])
    assert player.table.event.kind != MISTAKE


def test_a_helped_claim_that_is_not_on_the_list_costs_a_wait_that_grows(game):
    player = game(mirror=HELPED)
    player.find(player.halves(in_market=False)[0])
    waits = []
    for _ in range(2):
        player.press("a")
        before, half = player.handheld.ticks, player.look()["half"]
        player.press("up", "left", "down", "right")
        assert player.look()["half"] == half
        assert "nothing/40" in pictures_on_show(player)
        player.wait_for(player.can_search)
        waits.append((player.handheld.ticks - before) / 60)
    assert waits == pytest.approx([2, 3], abs=0.1)
    assert player.table.event.kind != MISTAKE


@pytest.mark.parametrize("mode", [SLIDE, HOP, HELPED])
def test_hints_grow_with_the_handicap_and_end_with_a_find(game, mode):
    player = game(mirror=mode)
    hints = player.app.screen.hints
    stages = [player.look()["hint"]]
    for ticks in (hints.first_ticks, hints.step_ticks, hints.step_ticks):
        hints.search_ticks += ticks
        player.wait(100)
        stages.append(player.look()["hint"])
    assert stages == [0, SMALL_CARD, REGION, GHOST]
    assert hints.half in player.halves()
    player.take()
    player.wait(100)
    assert player.look()["hint"] == 0


def test_classic_has_no_hints(game):
    player = game(classic=True)
    player.app.screen.hints.search_ticks += 120 * 60
    player.wait(100)
    assert player.look()["hint"] == 0


@pytest.mark.parametrize(("deck", "picture"), [(None, "half/96/%d"), (RELEASED_DECK, "item/58/%d")])
def test_a_find_comes_alive_and_the_press_that_cuts_it_short_moves_the_mirror(game, deck, picture):
    player = game(deck, classic=True)
    item = player.take()
    player.wait(500)
    assert picture % item in pictures_on_show(player)
    x, *_ = player.look()["mirror"]
    player.handheld.hold("left" if x > 100 else "right")
    player.simulator.run_ticks(2)
    assert picture % item not in pictures_on_show(player)
    assert player.look()["mirror"][0] != x


def test_the_race_shows_each_side_and_a_rivals_score_describes_nothing_else_again(game):
    player = game(rivals=5, speed=3, classic=True)
    screen = player.app.screen
    screen.describe = None  # calling this would fail
    player.wait_for(lambda: player.table.event.kind == TAKE)
    player.wait(100)
    shown = pictures_on_show(player)
    assert {"animal0-calm/14", *(f"robot{animal}/14" for animal in range(1, 6))} <= set(shown)
    assert (shown.count("digit0/12"), shown.count("digit1/12")) == (5, 1)


def test_a_team_is_shown_under_its_flag_with_the_player_first(game):
    player = game(variant=TEAMS, rivals=3)
    table = player.table
    sides = [[seat for seat in table.seats if table.side[seat] == side] for side in (0, 1)]
    names = [
        [f"robot{table.animal[seat]}/14" if seat else "animal0-calm/14" for seat in side] for side in sides
    ]
    race = [name for name in pictures_on_show(player) if name.endswith("/14")]
    assert race == ["team0/14", *names[0], "team1/14", *names[1]]


def test_a_rivals_proof_stays_for_two_seconds(game):
    player = game(variant=SHARED_CARD, rivals=5, speed=3)
    player.wait_for(lambda: player.table.event.kind == TAKE)
    player.wait(1900)
    assert "mirror-whole/24" in pictures_on_show(player)


@pytest.mark.parametrize("rivals", [0, 5])
def test_the_result_shows_the_players_own_finds_win_or_lose(game, rivals):
    player = game(mirror=HELPED, rivals=rivals, speed=3, target=2)
    found = [player.take()]
    if rivals:
        player.table.target[1:] = bytes([1] * 5)
    else:
        found.append(player.take())
    player.wait_for(lambda: player.screen == "result", 60_000)
    player.wait(500)
    assert (player.look()["won"], sorted(player.look()["found"])) == (not rivals, sorted(found))
    assert {"animal0-cheer/96", *(f"item/32/{item}" for item in found)} <= set(pictures_on_show(player))


@pytest.mark.parametrize(("mode", "keys"), [(SLIDE, ["a"]), (HOP, ["a", "b", "x", "y"])])
def test_mashing_cannot_make_the_spotlight_flash(game, mode, keys):
    player = game(mirror=mode)
    player.find(player.halves()[0])
    chance = random.Random(2)
    film = []
    for _ in range(30):
        # B is left out while searching, where it would turn to the table page.
        player.handheld.hold(chance.choice([key for key in keys if key != "b" or player.look()["cursor"]]))
        for tick in range(8):
            player.simulator.run_ticks(1)
            film.append(quarters(player.handheld.pixels()))
            if tick == 2:
                player.handheld.release()
    assert 0 < max(most_swings_a_second(area) for area in zip(*film, strict=True)) <= MOST_SWINGS_A_SECOND


@pytest.mark.parametrize("variant", [OWN_CARD, SHARED_CARD])
def test_the_fullest_desk_fits_the_shelf_and_the_list(variant):
    """Six sides, a low battery, every hint, nine marks and a rival's take, round the largest whole."""
    with Stage("picopad", "en") as stage:
        player = stage.alone(seed=3)
        player.play_solo(variant=variant, rivals=5, speed=3, mirror=HOP)
        player.wait_for(lambda: player.table.event.kind == TAKE)
        player.wait(200)
        desk, scene = player.app.screen, player.app.scene
        scene.renderer.draw = lambda: None  # the panel can be reached only from within a tick
        halves = scene.store.halves
        halves[0] = halves[0]._replace(length=120, depth=60, angle=45)
        player.app.power.battery_low = True
        desk.won = bytes(half.item for half in halves[1:10])
        desk.hints.want(player.halves()[-1])
        desk.hints.stage = GHOST
        desk.mirror.rest_on(0, 0)
        desk.mirror_moved()
        desk._veiled = desk._effect.disturbed = True
        desk._whole_ticks = 20
        for cursor in (None, 0, "not on the list"):
            if isinstance(cursor, str):
                desk.wait_ticks, cursor = 1, None
                desk.notice_ticks = 1
            desk.market.cursor = cursor
            desk.changed = True
            desk.draw(scene)
            assert scene.store.top <= scene.store.card_at, cursor

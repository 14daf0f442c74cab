"""One handheld, through its keys. Each variant and board is won in tests/sim."""

import pytest

from halfseek.game.table import (
    FINISHED,
    PAUSED,
    TEAMS,
)


@pytest.mark.parametrize("mode", range(3), ids=["slide", "hop", "helped"])
def test_each_mirror_wins_and_one_press_deals_another_round(stage, mode):
    player = stage.alone()
    player.go_home()
    player.choose("solo", *["mirror"] * mode, "target", "target", "go")
    for round_number in (1, 2):
        player.wait_for_card()
        assert (player.app.screen.mirror.mode, player.table.round) == (mode, round_number)
        assert player.score == 0
        player.take()
        player.take()
        player.wait_for(lambda: player.screen == "result")
        assert player.table.winner == player.app.node.seat
        player.simulator.wait(1000)
        player.press("a")
    assert len(player.app.saves.album()) in range(2, 5)


def test_a_press_left_over_from_the_last_claim_does_not_skip_the_cheering(stage):
    player = stage.alone()
    player.play_solo(target=1, mirror=2)
    player.take()
    player.wait_for(lambda: player.screen == "result")
    player.press("a", "a", "a")
    assert player.phase == FINISHED


def test_pass_and_play_gives_each_player_their_own_choices_and_finishes_the_round(stage):
    player = stage.alone()
    player.go_home()
    player.choose("pass", "go", "mirror", "mirror", "target", "go", "mirror", "target", "target", "go")
    for seat, mode in ((0, 2), (1, 1)):
        player.wait_for(lambda: player.phase == PAUSED)
        player.simulator.wait(30_000)  # the clock waits while the handheld changes hands
        assert (player.phase, player.table.turn) == (PAUSED, seat)
        player.press("a")
        player.wait_for_card()
        assert player.app.screen.mirror.mode == mode
        player.take()
    player.wait_for(lambda: player.screen == "result")
    assert (list(player.table.score[:2]), player.table.winner) == ([1, 1], 0)


@pytest.mark.parametrize(("menu", "presses"), [("solo", 1), ("pass", 4)])
def test_teams_chosen_in_another_menu_get_enough_players(stage, menu, presses):
    player = stage.alone()
    player.go_home(variant=TEAMS)
    player.choose(menu, *["go"] * presses)
    assert (player.table.variant, len(player.table.seats)) == (TEAMS, 3)


@pytest.mark.parametrize(
    "tile", ["solo", "together", "pass", "free", "album", "lesson", "journey", "rules", "settings"]
)
def test_b_leads_home_to_the_tile_that_was_chosen(stage, tile):
    player = stage.alone()
    player.go_home()
    player.choose(tile)
    player.simulator.wait(300)
    assert player.screen != "home"
    player.press("b")
    assert (player.screen, player.look()["chosen"]) == ("home", tile)


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
def test_homes_tiles_keep_their_places_when_carry_on_appears(stage, board):
    (player,) = stage.together([board])
    player.play_solo()
    player.wait(1500)
    player.cut_power()
    player.press("a")
    with_game = player.look()
    player.choose("resume")
    player.wait_for_card()
    player.use_table_page("leave")
    without = player.look()
    assert with_game["tiles"] == [*without["tiles"], "resume"]
    assert with_game["places"][:-1] == without["places"]

"""The trips round a find: what refuses one, what helps with one, and the race."""

from halfseek.game.table import HELPED, HOP, PASS_AND_PLAY, SHARED_CARD, TAKE
from tests.support.stage import Stage


def refusals_and_hints(stage: Stage) -> None:
    player = stage.alone()
    player.play_solo(mirror=HOP)
    player.app.screen.mirror.rest_on(player.halves()[0], 2)
    player.press("a")
    stage.shoot("turn-the-mirror", player, 300)
    hints = player.app.screen.hints
    hints.search_ticks = hints.first_ticks + 2 * hints.step_ticks
    player.press("y")
    stage.shoot("every-hint", player, 200)
    player.take()
    stage.shoot("alive", player, 500)
    stage.shoot("won-half", player, 1200)
    player.use_table_page("leave")
    player.preset(mirror=HELPED)
    player.choose("solo", "go")
    player.wait_for_card()
    player.find(player.halves(in_market=False)[0])
    player.press("a")
    stage.shoot("not-on-the-list", player, 300)


def six_on_a_shared_card(stage: Stage) -> None:
    player = stage.alone()
    player.play_solo(variant=SHARED_CARD, rivals=5, mirror=HOP)
    player.aim(player.halves(in_market=False)[0], slot=3)
    player.press("a")
    stage.shoot("held-among-six", player, 300)
    player.wait_for(lambda: player.table.event.kind == TAKE, 60_000)
    stage.shoot("rivals-proof", player, 800)
    player.table.rules |= PASS_AND_PLAY  # which a linked table alone can have with robots
    player.table.turn = 1
    player.table.changed()
    player.wait_for(lambda: player.look()["cover"] == "waiting")
    stage.shoot("robots-turn", player, 100)

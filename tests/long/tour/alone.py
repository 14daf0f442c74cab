"""The trips that take one handheld."""

from halfseek.game.table import HELPED, HOP, OWN_CARD, PAUSED, SHARED_CARD, TAKE, TEAMS
from host_tools.device import install
from tests.support.hands import Hands
from tests.support.stage import Stage

_MOST_VALUES = 6


def browse(player: Hands) -> None:
    """Rest on every tile of a menu, and turn each through its pictures and back."""
    for tile in player.tiles():
        player.point_at(tile)
        if tile in player.look()["values"]:
            turns = _MOST_VALUES if tile == "animal" else 4
            player.press(*["y"] * turns, *["x"] * turns)
    player.point_at(player.tiles()[0])


def first_power_on(stage: Stage) -> None:
    """Someone who knows the game goes straight to a race."""
    player = stage.alone()
    stage.shoot("title", player)
    player.press("a", "up", "a")
    stage.shoot("dealing", player, 500)
    player.wait_for_card()
    stage.shoot("first-game", player)
    player.simulator.wait(6000)
    player.handheld.power_off()
    player.handheld.power_on()
    player.simulator.run_ticks(2)
    stage.listen_to(player.handheld)
    player.press("a")
    stage.shoot("home-resume", player)


def menus(stage: Stage) -> None:
    player = stage.alone()
    player.go_home()
    stage.shoot("home", player)
    browse(player)
    player.choose("solo")
    stage.shoot("solo", player)
    player.choose("classic", "variant", "variant")
    stage.shoot("solo-classic-teams", player)
    player.choose("classic")
    browse(player)
    player.choose("back", "settings")
    stage.shoot("settings", player)
    browse(player)
    player.choose("back", "rules")
    for page in range(1, 7):
        stage.shoot(f"rules-{page}", player)
        player.press("a")
    player.press("b")


def quiet_modes(stage: Stage) -> None:
    player = stage.alone()
    player.go_home()
    player.choose("album")
    stage.shoot("album-empty", player)
    player.press("b")
    for item in (1, 2, 4, 5, 7, 8, 10, 11, 12, 14, 16, 17, 24, 28, 31, 43, 46, 57):
        player.app.saves.add_to_album(item)
    player.choose("album")
    stage.shoot("album", player)
    player.press("x")
    stage.shoot("album-last-page", player)
    player.press("b")
    player.choose("free")
    player.press("right", "right")
    stage.shoot("free-leafing", player, 200)
    player.press("a")
    stage.shoot("free-searching", player)
    player.press("b", "b")
    player.preset(mirror=HELPED)
    player.choose("free")
    player.press("a")
    stage.shoot("free-whole", player, 200)


def slide_to_a_win(stage: Stage) -> None:
    player = stage.alone()
    player.play_solo(target=3)
    half = player.halves()[0]
    player.handheld.press("left", 300)
    player.press("y", "y")
    stage.shoot("slide", player)
    player.find(half)
    stage.shoot("slide-settled", player, 50)
    player.simulator.wait(300)
    player.press("a")
    stage.shoot("matching-start", player)
    player.press("b")
    player.aim(half)
    stage.shoot("matching", player)
    player.press("a")
    stage.shoot("right-claim", player, 150)
    player.wait_for_card()
    player.aim(player.halves(in_market=False)[0], slot=3)
    player.press("a")
    stage.shoot("wrong-claim", player, 300)
    player.take()
    player.simulator.wait(1000)
    player.press("b")
    stage.shoot("table-page", player)
    player.press("right")
    player.handheld.hold("a")
    stage.shoot("table-page-replace", player, 600)
    player.wait_for(lambda: not player.tiles())
    player.handheld.release()
    stage.shoot("replace", player, 200)
    player.wait_for_card()
    player.press("b", "left")
    stage.shoot("table-page-leave", player)
    player.press("b")
    player.use_table_page("pause")
    stage.shoot("paused", player, 100)
    player.press("a")
    while player.score < 3:
        player.take()
    player.wait_for(lambda: player.screen == "result")
    stage.shoot("win", player, 1000)


def hop_and_helped(stage: Stage) -> None:
    player = stage.alone()
    player.play_solo(mirror=HOP, animal=2)
    player.find(player.halves()[0])
    player.press("y")
    stage.shoot("hop", player)
    player.use_table_page("leave")
    player.preset(mirror=HELPED)
    player.choose("solo", "go")
    player.wait_for_card()
    player.find(player.halves(in_market=False)[0])
    stage.shoot("helped", player)
    stage.shoot("helped-hint", player, 15_000)


def lose_to_five_bots(stage: Stage) -> None:
    player = stage.alone()
    player.play_solo(rivals=5, speed=3, animal=4)
    table = player.table
    player.wait_for(lambda: max(table.near) == 3)
    stage.shoot("bot-closing-in", player, 50)
    player.wait_for(lambda: table.event.kind == TAKE)
    stage.shoot("rival-takes", player, 200)
    player.wait_for(lambda: max(table.score[:6]) == 2, 60_000)
    player.press("b")
    stage.shoot("table-page-six", player)
    player.press("b")
    # Ten cards would take the bots another minute.
    table.target[1:] = bytes([3] * 5)
    player.wait_for(lambda: player.screen == "result", 60_000)
    stage.shoot("loss", player, 1000)


def teams(stage: Stage) -> None:
    player = stage.alone()
    player.play_solo(variant=TEAMS, rivals=3, target=1, mirror=HOP, animal=1)
    player.find(player.halves()[0])
    stage.shoot("shared-searching", player)
    player.take()
    stage.shoot("shared-proof", player, 500)
    player.press("b", "right")
    stage.shoot("table-page-teams", player)
    player.press("a")
    stage.shoot("nothing-here", player, 200)
    player.table.target[0] = 2
    player.take()
    player.wait_for(lambda: player.screen == "result")
    stage.shoot("team-win", player, 1000)


def dead_ends(stage: Stage) -> None:
    """Classic rules and no rival: the finds run out."""
    for variant, call in ((OWN_CARD, "replace"), (SHARED_CARD, "nothing")):
        player = stage.alone()
        player.play_solo(variant=variant, classic=True, rivals=0)
        while (
            variant == SHARED_CARD and len(player.halves()) > 2
        ):  # a third find would change the shared card
            player.use_table_page("call")
            player.wait_for_card()
        player.preset(nothing=False)
        while player.halves():
            player.take()
        stage.shoot(f"tip-{call}", player, 9000)
    player.press("b")
    stage.shoot("tip-on-table-page", player)
    player.press("b")
    player.wait_for(lambda: not player.can_search(), 20_000)
    stage.shoot("dead-end", player, 200)


def pass_and_play(stage: Stage) -> None:
    player = stage.alone()
    player.go_home(variant=TEAMS, players=3)
    player.choose("pass")
    stage.shoot("pass-game", player)
    browse(player)
    player.choose("go", "go")
    browse(player)
    stage.shoot("pass-player", player)
    player.choose("go", "go")
    player.wait_for(lambda: player.phase == PAUSED)
    player.press("a")
    stage.shoot("pass-turn", player, 4000)
    player.take()
    player.wait_for(lambda: player.table.turn == 1 and player.look()["cover"])
    stage.shoot("pass-hand-over", player, 1200)


def trouble(stage: Stage) -> None:
    player = stage.alone(crashes_allowed=True)
    if player.handheld.board.battery:
        player.handheld.set_battery(3300)
        player.wait_for(lambda: player.app.power.battery_low, 11_000)
        stage.shoot("battery-title", player, 50)
        player.play_solo()
        stage.shoot("battery-in-play", player)
    player.app.screen.update = None  # calling this fails, as a bug would
    stage.shoot("crash", player, 500)
    stage.shoot("pack-missing", stage.alone(files={install.DECK_PACK: None}, crashes_allowed=True))
    stage.shoot("pack-damaged", stage.alone(files={install.UI_PACK: b"HSPK"}, crashes_allowed=True))

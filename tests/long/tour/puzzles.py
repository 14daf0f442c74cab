"""The trips through the mirror puzzles and the toys."""

from halfseek.game.table import HELPED
from tests.support.puzzles import go_on, open_puzzle, solve
from tests.support.stage import Stage


def mirror_puzzles(stage: Stage) -> None:
    player = stage.alone()
    player.go_home()
    player.choose("puzzles")
    stage.shoot("puzzle-sets-new", player)
    player.press("a", "a")
    stage.shoot("puzzle-first", player, 1600)
    player.handheld.press("right", 600)
    stage.shoot("puzzle-sliding", player)
    solve(player)
    stage.shoot("puzzle-solved", player, 300)
    for _ in range(5):
        go_on(player)
        solve(player)
    go_on(player)
    player.press("a", "a")
    solve(player)
    player.press("b")
    stage.shoot("puzzle-targets", player)
    player.press("b", "down")
    stage.shoot("puzzle-sets", player)
    open_puzzle(player, 24)
    stage.shoot("puzzle-turning", player, 1600)
    open_puzzle(player, 42)
    player.press("y")
    player.handheld.press("left", 1200)
    stage.shoot("puzzle-slanted", player)
    open_puzzle(player, 56)
    stage.shoot("puzzle-impossible", player, 6100)
    solve(player)
    stage.shoot("puzzle-said-so", player)


def toys(stage: Stage) -> None:
    player = stage.alone()
    player.go_home(mirror=HELPED)
    player.choose("free")
    player.press("right", "right")
    player.press("a", "a")
    player.handheld.press("right", 100)
    stage.shoot("big-mirror", player)
    player.press("a")
    stage.shoot("monster-kept", player)
    for _ in range(12):
        player.press("y", "a")
    stage.shoot("monsters-full", player)
    player.press("b", "b", "b")
    player.choose("album", "more")
    stage.shoot("album-next-page", player)
    player.choose("monsters")
    player.press("down")
    stage.shoot("monster", player)
    player.press("b")
    stage.shoot("album-monsters", player)
    player.choose("item3")
    stage.shoot("shadow", player, 17_000)
    player.find(player.app.screen.hints.half)
    player.press("a")
    player.wait_for(lambda: player.screen == "album")
    stage.shoot("album-alive", player, 700)

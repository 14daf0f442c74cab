"""The trips through a room with several groups, and children who come and go."""

from halfseek.game.table import HELPED, TEAMS
from tests.support.hands import deal, gather
from tests.support.stage import RADIO_BOARD, Stage, fill_the_flash


def many_tables(stage: Stage) -> None:
    guest, *hosts = stage.together([stage.board, *[RADIO_BOARD] * 10], link="espnow")
    guest.go_home()
    guest.open_lobby()
    for number, host in enumerate(hosts):
        host.go_home(animal=number % 6)
        host.choose("together")
    guest.wait(300)
    for host in hosts:
        host.choose("host")
    stage.shoot("ten-tables", guest, 300)
    guest.point_at("host")
    stage.shoot("ten-tables-scrolled", guest)


def latecomer(stage: Stage) -> None:
    late, host, friend = stage.together([stage.board, stage.board, RADIO_BOARD], link="espnow")
    gather([host, friend], mirror=HELPED, target=2, variant=TEAMS, bots=1)
    deal([host, friend])
    host.take()
    host.wait(1500)
    host.use_table_page("pause")
    stage.shoot("paused-with-the-look", host, 300)
    late.go_home()
    late.open_lobby()
    stage.shoot("game-in-play", late)
    late.join()
    stage.shoot("waiting-for-the-round", late, 300)
    host.press("a")
    friend.take()
    stage.shoot("waiting-at-the-result", late, 300)


def left_alone(stage: Stage) -> None:
    child, friend = players = stage.together([stage.board] * 2, link="uart")
    gather(players)
    deal(players)
    friend.handheld.power_off()
    child.wait(60_000)
    child.press("x")  # to keep the screen lit
    stage.shoot("half-the-wait", child)
    child.wait(61_000)
    child.press("x")
    stage.shoot("play-on-alone", child)


def full_flash(stage: Stage) -> None:
    child = stage.alone()
    fill_the_flash(child.handheld)
    child.go_home()
    child.choose("settings", "volume", "back")
    stage.shoot("no-room", child, 1500)

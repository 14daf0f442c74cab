"""The trips that take several handhelds. The pictures are all of the stage's own board."""

from halfseek.game.table import HELPED, TEAMS, TOO_LATE
from tests.long.tour.alone import browse
from tests.support.hands import deal, gather
from tests.support.stage import RADIO_BOARD, Stage, give_another_deck, give_another_protocol


def two_on_a_cable(stage: Stage) -> None:
    host, guest = stage.together([stage.board] * 2, link="uart")
    host.go_home(mirror=HELPED, target=2)
    host.open_lobby()
    stage.shoot("lobby-empty", host)
    host.choose("host", "go")
    stage.shoot("lobby-calling", host, 1500)
    host.choose("game")
    browse(host)
    host.choose("variant")
    stage.shoot("lobby-game", host)
    host.press("b")
    guest.go_home(mirror=HELPED, target=2)
    guest.open_lobby()
    stage.shoot("lobby-offer", guest)
    guest.join()
    stage.shoot("lobby-guest", guest, 300)
    stage.shoot("lobby-host", host)
    deal([host, guest])

    guest.use_table_page("call")
    stage.shoot("vote", host, 300)
    half = host.halves()[0]
    host.aim(half)
    guest.aim(half)
    host.handheld.hold("a")
    host.simulator.run_ticks(2)
    guest.press("a")
    host.handheld.release()
    guest.wait_for(lambda: guest.table.event.kind == TOO_LATE)
    stage.shoot("too-late", guest, 200)
    host.simulator.wait(1000)
    guest.take()
    stage.shoot("rival-proof", host, 700)

    host.simulator.cables[0].cut()
    stage.shoot("broken-ring", guest, 2500)
    host.simulator.cables[0].mend()
    guest.wait_for_card()
    host.take()
    guest.wait_for(lambda: guest.screen == "result")
    host.simulator.wait(1000)
    host.press("a")
    stage.shoot("result-friend-ready", guest, 300)
    stage.shoot("result-waiting", host)


def teams_by_radio(stage: Stage) -> None:
    players = stage.together([stage.board, RADIO_BOARD, RADIO_BOARD], link="espnow")
    host, _, leaver = players
    gather(players, variant=TEAMS, bots=1)
    stage.shoot("lobby-teams", host, 300)
    deal(players)
    host.handheld.plug(False)
    stage.shoot("lost-radio", host, 2500)
    host.handheld.plug(True)
    leaver.wait_for_card()
    host.wait_for_card()
    leaver.use_table_page("leave")
    stage.shoot("friend-leaves", host, 300)


def two_tables(stage: Stage) -> None:
    guest, fox, bear = stage.together([stage.board] * 3, link="uart")
    guest.go_home()
    guest.open_lobby()
    guest.simulator.cables[0].cut()
    stage.shoot("lobby-broken-ring", guest, 2500)
    guest.simulator.cables[0].mend()
    gather([fox])
    gather([bear], animal=2)
    stage.shoot("lobby-two-tables", guest, 300)


def refusals(stage: Stage) -> None:
    for reason, spoil in (("other-deck", give_another_deck), ("other-version", give_another_protocol)):
        guest, host = stage.together([stage.board, RADIO_BOARD], link="espnow")
        spoil(host.handheld)
        gather([host])
        guest.go_home()
        guest.open_lobby()
        stage.shoot(f"{reason}-offer", guest)
        guest.press("a")
        stage.shoot(reason, guest)


def seventh_player(stage: Stage) -> None:
    seventh, *six = stage.together([stage.board, *[RADIO_BOARD] * 6], link="espnow")
    gather(six)
    seventh.go_home()
    seventh.open_lobby()
    seventh.press("a")
    stage.shoot("table-full", seventh)

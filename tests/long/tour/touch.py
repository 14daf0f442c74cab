"""The trip of a player who has only a finger."""

from halfseek.game.table import HOP
from tests.support.fingers import Fingers
from tests.support.stage import Stage


def by_finger(stage: Stage) -> None:
    player = stage.alone()
    fingers = Fingers(player.handheld, player.simulator.run_ticks)
    fingers.tap(120, 120)
    stage.shoot("travellers", player)
    fingers.choose("fox", "stop1")
    stage.shoot("guide", player, 700)
    player.preset(taught=True, mirror=HOP)
    player.app.show("free_play")
    player.simulator.run_ticks(2)
    fingers.tap(120, 120)
    stage.shoot("knob", player, 200)

"""The games that the bench plays on the emulated chip, and the time that each of their frames takes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from halfseek.game.table import OWN_CARD, SEATS, SHARED_CARD
from host_tools.bench.chip_table import ChipTable

_RACE_TICKS = 600
_QUIET_GAME_TICKS = 180
_CLAIM_GAP_TICKS = 150  # six players who each find something every 15 seconds
_FIND_TICKS = 100
_CYCLES_A_US = 125
_SAME_PICTURE = 0.5  # as a correlation, so that a dimmed card is still the same card


@dataclass
class Frames:
    """The length of each turn of the loop that drew: its tick, and the link's work before the next."""

    mirror_ms: list[float] = field(default_factory=list)
    card_change_ms: list[float] = field(default_factory=list)


def card_each(table: ChipTable) -> Frames:
    table.seat_six(OWN_CARD)
    frames = _race(table, lambda tick: _friends_claim(table, tick))
    table.check(sum(table.table.score[1:SEATS]) == _RACE_TICKS // _CLAIM_GAP_TICKS and table.table.score[0])
    return frames


def shared_card(table: ChipTable) -> Frames:
    def claim_and_vote(tick: int) -> None:
        _friends_claim(table, tick)
        if tick % _CLAIM_GAP_TICKS == 10:
            table.friends[-1 - tick // _CLAIM_GAP_TICKS].app.node.vote()

    table.seat_six(SHARED_CARD)
    frames = _race(table, claim_and_vote)
    table.check(sum(table.table.score[:SEATS]) > _RACE_TICKS // _CLAIM_GAP_TICKS)
    return frames


def five_robots(table: ChipTable) -> Frames:
    table.set_scene("race_five_robots()")
    table.switch_friends_off()
    table.simulator.wait(2500)
    return _race(table, lambda tick: None)


def puzzle(table: ChipTable) -> Frames:
    table.set_scene("show_puzzle()")
    return _watch(table, _QUIET_GAME_TICKS, lambda tick: _steer(table, tick))


def large_mirror(table: ChipTable) -> Frames:
    table.set_scene("show_large_mirror()")
    return _watch(table, _QUIET_GAME_TICKS, lambda tick: _steer(table, tick))


def key_to_panel_ms(table: ChipTable) -> float:
    """The worst of twelve presses. Each comes just after the keys were read, which is the worst moment."""
    chip, simulator = table.chip, table.simulator
    table.set_scene("rest_on_a_find(False)")
    simulator.wait(600)
    worst = 0.0
    for key in ("a", "up", "up", "left", "down", "b", "x", "right", "y", "up", "x", "left"):
        simulator.run_ticks(4)
        simulator.run_for(0.5)
        pressed_us = simulator.now_us
        chip.hold(key)
        simulator.run_ticks(2)
        chip.release()
        table.check(chip.tick_log[-1].last_byte_us > chip.tick_log[-1].start_us)
        worst = max(worst, (chip.tick_log[-1].last_byte_us - pressed_us) / 1000)
    return worst


def _race(table: ChipTable, others: Callable[[int], None]) -> Frames:
    """The chip's player makes a find, watches it come alive, and then never lets the mirror rest."""

    def play(tick: int) -> None:
        if tick < _FIND_TICKS:
            (table.chip.hold if tick < 3 else table.chip.release)("a")
        else:
            _steer(table, tick - _FIND_TICKS)
        others(tick)

    table.set_scene("rest_on_a_find(True)")
    return _watch(table, _RACE_TICKS, play)


def _friends_claim(table: ChipTable, tick: int) -> None:
    if tick % _CLAIM_GAP_TICKS == _CLAIM_GAP_TICKS // 2:
        table.friend_claims(tick // _CLAIM_GAP_TICKS)


def _steer(table: ChipTable, tick: int) -> None:
    """To and fro, turning three steps a second, and so through every angle."""
    chip = table.chip
    if tick % 30 == 0:
        chip.release()
        chip.hold("right" if tick % 60 else "left")
    if tick % 20 in (5, 8):
        (chip.hold if tick % 20 == 5 else chip.release)("y")


def _watch(table: ChipTable, ticks: int, before_tick: Callable[[int], None]) -> Frames:
    chip = table.chip
    frames = Frames()
    runtime: Any = chip.runtime
    edges: list[int] = []
    stop_listening = runtime.mcu.gpio[chip.probe_pin].add_listener(
        lambda *_: edges.append(runtime.mcu.core.cycles)
    )
    picture = _card_on_show(table)
    for number in range(ticks):
        before_tick(number)
        table.simulator.run_ticks(1)
        tick = chip.tick_log[-1]
        between_us = (edges[-1] - edges[-2]) / _CYCLES_A_US  # the core counts no cycles while it sleeps
        before, picture = picture, _card_on_show(table)
        if tick.last_byte_us > tick.start_us:
            same_card = np.corrcoef(before, picture)[0, 1] > _SAME_PICTURE
            kind = frames.mirror_ms if same_card else frames.card_change_ms
            kind.append((tick.end_us - tick.start_us + between_us) / 1000)
    stop_listening()
    chip.release()
    table.check(len(frames.mirror_ms) > ticks // 5)  # a puzzle draws in about a third of them
    return frames


def _card_on_show(table: ChipTable) -> np.ndarray:
    size = table.chip.board.card_size
    return table.chip.pixels()[:size:4, :size:4].ravel()

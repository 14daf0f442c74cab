"""Whole games of the real firmware, played through the keys alone."""

import ast
import random

import numpy as np
import pytest

from halfseek.game import table as tables
from host_tools.device.boards import BOARD_NAMES
from host_tools.sim.autoplayer import MIRRORS, Wishes, autoplay
from host_tools.sim.runtimes.unix import UnixRuntime
from host_tools.sim.script import Step, parse_script, run_script
from host_tools.sim.simulator import Simulator
from tests.support.chip import fitted_deck

INTO_A_LINKED_GAME = """
    wait 500
    press a     # past the title
    2: press a
    wait 300
    press a     # together
    2: press a
    wait 700
    press a     # host
    wait 700
    2: press a  # join
    wait 900
    press a     # go
    wait 2500
"""


def table_from(data):
    table = tables.Table(bytes(2))
    table.data[:] = data
    return table


def table_of(handheld):
    if isinstance(handheld.runtime, UnixRuntime):
        return table_from(handheld.runtime.evaluate("bytes(modules['halfseek.app'].current.node.table.data)"))
    return table_from(handheld.app.node.table.data)


def outcome(table):
    assert table.phase == tables.FINISHED
    return table.variant, table.winner, bytes(table.score[: tables.SEATS])


@pytest.mark.parametrize("board", ["waveshare-1.3", "picopad"])
@pytest.mark.parametrize("variant", [1, 2, 3])
def test_each_variant_is_won_on_both_sizes_of_screen(board, variant):
    with Simulator([board], seed=variant) as simulator:
        autoplay(simulator, Wishes(variant, classic=True))
        played, winner, scores = outcome(table_of(simulator.devices[0]))
    assert (played, winner, scores[0]) == (variant, 0, 10)


@pytest.mark.parametrize(("index", "board"), list(enumerate(BOARD_NAMES)))
def test_every_board_plays_to_a_win_with_bouncing_keys(index, board):
    with Simulator([board], seed=index, bounce=True) as simulator:
        autoplay(simulator, Wishes(target=2, mirror=list(MIRRORS)[index % 3]))
        _, winner, scores = outcome(table_of(simulator.devices[0]))
    assert (winner, scores[0]) == (0, 2)


def test_another_round_follows_a_win():
    with Simulator() as simulator:
        rounds = []
        for _ in range(2):
            autoplay(simulator, Wishes(target=1))
            rounds.append(table_of(simulator.devices[0]))
    assert outcome(rounds[0]) == outcome(rounds[1])
    assert rounds[0].round < rounds[1].round


@pytest.mark.parametrize("board", ["waveshare-1.3", "breadboard"])
@pytest.mark.parametrize("other", ["micropython", pytest.param("chip", marks=pytest.mark.chip)])
def test_a_script_and_a_seed_give_the_same_pixels_from_boot_to_a_win(request, other, board):
    if other == "micropython":
        request.getfixturevalue("unix_port")
    deck = fitted_deck(board) if other == "chip" else {}
    with Simulator([board], seed=7, files=deck) as simulator:
        steps = []
        for step in autoplay(simulator, Wishes(target=2)):
            steps += [step, Step("shot", str(len(steps)))] if step.verb == "wait" else [step]
        assert outcome(table_of(simulator.devices[0]))[1] == 0
        winning_picture = simulator.devices[0].pixels().tobytes()
    steps = parse_script("\n".join(map(str, steps)))
    shots = []
    for runtime in ("cpython", other):
        with Simulator([board], seed=7, runtime=runtime, files=deck) as simulator:
            shots.append(run_script(simulator, steps))
    assert [name for name in shots[0] if shots[0][name] != shots[1][name]] == []
    assert len(set(shots[1].values())) > 20
    assert list(shots[1].values())[-1] == winning_picture


def test_a_cpython_handheld_and_a_unix_port_one_finish_a_linked_game(unix_port):
    with Simulator(["picopad", "waveshare-1.3"], link="uart", runtime=["cpython", unix_port]) as simulator:
        autoplay(simulator, Wishes(target=3))
        first, second = (outcome(table_of(handheld)) for handheld in simulator.devices)
    assert first == second
    assert max(first[2]) == 3


@pytest.mark.parametrize(
    ("link", "boards", "loss"),
    [("uart", ["picopad"] * 6, 0.02), ("espnow", ["esp32s3-1.3", "picopad", "waveshare-1.3"], 0.3)],
)
def test_handhelds_agree_after_a_team_game_on_a_lossy_link(link, boards, loss):
    with Simulator(boards, link=link, loss=loss, drift_ppm=100) as simulator:
        autoplay(simulator, Wishes(tables.TEAMS, target=2, mirror="helped"))
        outcomes = {outcome(table_of(handheld)) for handheld in simulator.devices}
        assert all(handheld.bridge.boots == 1 for handheld in simulator.devices if handheld.bridge)
    assert len(outcomes) == 1


@pytest.mark.chip
def test_two_chips_wired_together_finish_a_game(tmp_path):
    """The chips are played blind: a rehearsal saves the settings, and shows what a result looks like."""
    options = {"boards": ["picopad"] * 2, "link": "uart", "storage": tmp_path}
    corner = np.s_[205:235, 280:310]
    with Simulator(**options) as rehearsal:
        autoplay(rehearsal, Wishes(target=1, mirror="helped"))
        rehearsal.wait(7000)
        result = rehearsal.devices[0].pixels()[corner]

    with Simulator(**options, runtime="chip") as simulator:
        run_script(simulator, parse_script(INTO_A_LINKED_GAME, 2))
        chance = random.Random(1)
        for _ in range(150):
            if all(np.array_equal(handheld.pixels()[corner], result) for handheld in simulator.devices):
                break
            for key in (chance.choice(["up", "down", "left", "right"]), "a"):
                for handheld in simulator.devices:
                    handheld.press(key, 34)
        for keystrokes in (b"\x03", b"import halfseek.app as app; bytes(app.current.node.table.data)\r"):
            for handheld in simulator.devices:
                handheld.type(keystrokes)
            simulator.run_for(100)
        first, second = (
            outcome(table_from(ast.literal_eval(d.console.splitlines()[-2]))) for d in simulator.devices
        )
    assert first == second
    assert max(first[2]) == 1

"""Short runs of `make mash` and `make endurance`, and proof that their checks can fail."""

import os
import re

import pytest

from host_tools.device.boards import BOARD_NAMES
from host_tools.sim.autoplayer import Wishes, autoplay
from host_tools.sim.faults import FirmwareCrash
from host_tools.sim.script import run_script
from host_tools.sim.simulator import Simulator
from tests.long import endurance, mash, on_board
from tests.support.chip import fitted_deck

SCREENS = {"title", "stop", "home", "solo", "pass_and_play", "lobby", "free_play", "album", "rulebook"}
SCREENS |= {"settings", "play", "result", "puzzles", "puzzle", "shadow", "monsters", "journey", "world_map"}
SCREENS |= {"wanted", "party"}

WEIGHS_EACH_RESULT = """
import gc
from halfseek import app
load = app.Loader.load
def load_and_weigh(loader, name):
    module = load(loader, name)
    if name.endswith("result"):
        gc.collect()
        print("live", gc.mem_alloc(), "free", gc.mem_free())
    return module
app.Loader.load = load_and_weigh
app.run()
"""


@pytest.fixture
def sabotage(monkeypatch):
    """Has a line run on the handheld before the player starts the firmware."""

    def sabotage(line):
        def with_player(*arguments, **options):
            player = on_board.with_player(*arguments, **options)
            player["files"]["main.py"] = f"from halfseek import app\n{line}\n{player['files']['main.py']}"
            return player

        monkeypatch.setattr(mash, "with_player", with_player)
        monkeypatch.setattr(endurance, "with_player", with_player)

    return sabotage


def test_mashing_every_board_reaches_every_screen_and_breaks_nothing(micropython_program):
    findings = mash.Findings()
    mash.sitting(1, findings, ["picopad", "esp32s3-1.3"], 400, redraw_gap_ticks=50)
    # Any change to the game sends the masher another way, so it goes on until it has been everywhere.
    for seed, board in enumerate(BOARD_NAMES * 10):
        mash.sitting(seed, findings, [board], 800, redraw_gap_ticks=50)
        unseen = SCREENS - {re.split("[/ ]", state)[0] for state in findings.reached}
        if not unseen and seed + 1 >= len(BOARD_NAMES):
            break
    assert not unseen
    assert min(findings.counts[check] for check in ("redraws", "escapes", "power_cuts")) > 0


def test_mashing_under_cpython_which_checks_every_index_that_the_kernels_use():
    findings = mash.Findings()
    mash.sitting(1, findings, ["waveshare-1.3"], 120, runtime="cpython", boots=2)
    assert findings.counts["presses"] >= 120


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("app.Saves.write = lambda saves: saves.__init__(1)", "lost an item"),
        (
            "show = app.App.show\napp.App.show = lambda a, *to: a.ticks and to == ('title',) or show(a, *to)",
            "B does",
        ),
        (
            "from halfseek.ui.screen import Screen\nScreen.bob = lambda screen: screen.app.ticks >> 3 & 3",
            "full redraw",
        ),
        ("keep = app.Scene.keep\napp.Scene.keep = lambda s: s.store.reserve(0, 9000) or keep(s)", "ran over"),
    ],
    ids=["album", "way out", "stale pixels", "shelf"],
)
def test_the_masher_notices(sabotage, micropython_program, line, complaint):
    sabotage(line)
    with pytest.raises(FirmwareCrash, match=complaint):
        mash.sitting(1, mash.Findings(), ["picopad"], 20_000, redraw_gap_ticks=5)


def test_the_masher_notices_a_hang(sabotage, micropython_program, monkeypatch):
    monkeypatch.setattr(mash, "_HANG_S", 1)
    sabotage("import select\napp.App.sound = lambda *_: select.poll().poll()")
    with pytest.raises(on_board.Hang):
        mash.sitting(1, mash.Findings(), ["picopad"], 100)


def test_a_few_games_fit_the_capped_heap(micropython_program):
    peak_bytes = endurance.play_games("picopad", 2, 1, None, short=True)[-1].peak_bytes
    ends = endurance.play_games("picopad", 6, 1, endurance.cap_for(peak_bytes), short=True)
    assert ends[-1].heap_bytes - peak_bytes < endurance.SPARE_BYTES + 1024


def test_a_slow_leak_counts_as_growth():
    ends = [endurance.GameEnd(200_000 + 16 * game, 0, 0, 0) for game in range(200)]
    assert endurance.growth_bytes(ends) > endurance.NOISE_BYTES


@pytest.mark.chip
def test_two_games_in_a_row_on_the_chip():
    with Simulator(["picopad"], files=fitted_deck("picopad")) as rehearsal:
        steps = autoplay(rehearsal, Wishes(target=1)) + autoplay(rehearsal, Wishes(target=1))
        last_picture = rehearsal.devices[0].pixels()
    with Simulator(["picopad"], runtime="chip", files={"main.py": WEIGHS_EACH_RESULT}) as simulator:
        run_script(simulator, steps)
        handheld = simulator.devices[0]
        assert (handheld.pixels() == last_picture).all()
    print(os.path.basename(os.environ["MICROPYTHON_UF2"]), handheld.console)
    first, second = map(int, re.findall(r"live (\d+)", handheld.console))
    assert second - first <= 256

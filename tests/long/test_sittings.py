"""A few of `make sittings`, and proof that its checks can fail."""

import pytest

from host_tools.paths import FIRMWARE
from host_tools.sim.faults import SimulationError
from tests.long.sittings import Sitting, unpainted

RESULT = "halfseek/ui/screens/result.py"
KEEPS_ITS_OWN_WINNER = """
shown = SCREEN.observe
SCREEN.observe = lambda screen: shown(screen) | {"winner": screen.app.node.seat}
"""
HAS_NO_WAY_OUT = "\nSCREEN.update = lambda screen, keys: None\n"


@pytest.mark.parametrize(("seed", "painted"), [(2, True), (1, False), (16, False)])
def test_a_sitting_ends_with_every_screen_agreeing_and_a_way_out_for_everyone(seed, painted):
    Sitting(seed, None if painted else unpainted()).run()


@pytest.mark.parametrize(
    ("fault", "finding"),
    [(KEEPS_ITS_OWN_WINNER, "shows"), (HAS_NO_WAY_OUT, "no way out")],
    ids=["two crowns", "no way out"],
)
def test_a_sitting_catches_a_fault_put_in_on_purpose(fault, finding):
    with pytest.raises(SimulationError, match=finding):
        for seed in (14, 19, 2, *range(20)):  # the quickest first, until one ends on a result
            Sitting(seed, files=unpainted() | {RESULT: (FIRMWARE / RESULT).read_text() + fault}).run()

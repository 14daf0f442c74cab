"""`make journey`: scripted children travel from the first power-on, by the keys alone, on both panels."""

import argparse
import sys
from pathlib import Path
from typing import Any

from halfseek.game.table import SLIDE
from host_tools.errors import UserError
from host_tools.sim.faults import SimulationError
from host_tools.sim.simulator import TICKS_A_SECOND, Simulator
from tests.long.on_board import Hang, take_reports, watchdog, with_player

CHILDREN = ("quick", "steady", "slow", "masher", "only_a")
BOARDS = ("waveshare-1.3", "picopad")

_STEP_MS = 5000
_HANG_S = 60

Report = dict[str, Any]


def travel(
    child: str, board: str, worlds: int, seed: int = 1, deck: Path | None = None, **options: Any
) -> list[Report]:
    """Every stop and race, up to the race that ends so many worlds."""
    player = with_player("Child", seed=seed, child=child)
    reports: list[Report] = []
    with Simulator([board], runtime="micropython", seed=seed, deck=deck, **player, **options) as simulator:
        while True:
            with watchdog(_HANG_S):
                simulator.run_for(_STEP_MS)
            for report in take_reports(simulator.devices[0]):
                reports.append(report)
                if len({race["world"] for race in races(reports)}) == worlds:
                    return reports


def stops(reports: list[Report]) -> list[Report]:
    return [report for report in reports if "card" in report]


def races(reports: list[Report]) -> list[Report]:
    return [report for report in reports if "won" in report]


def first_slide(reports: list[Report]) -> int | None:
    """The world, counted from 1, in which the child first met the sliding mirror."""
    return next((stop["world"] + 1 for stop in stops(reports) if stop["mode"] == SLIDE), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deck", type=Path, metavar="PACK")
    parser.add_argument("--worlds", type=int, default=5, metavar="N", help="as many as the deck has")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    arguments = parser.parse_args()
    print(
        "child   board          cards  visits  stars a visit  top level  Slide in world  races won  minutes"
    )
    for child in CHILDREN:
        for board in BOARDS:
            reports = travel(child, board, arguments.worlds, arguments.seed, arguments.deck)
            visits = stops(reports)
            print(
                f"{child:8}{board:15}{len({stop['card'] for stop in visits}):5}{len(visits):8}"
                f"{sum(stop['stars'] for stop in visits) / len(visits):15.1f}"
                f"{max(stop['level'] for stop in visits):11}{first_slide(reports) or 'never':>16}"
                f"{sum(race['won'] for race in races(reports)):11}"
                f"{reports[-1]['ticks'] / TICKS_A_SECOND / 60:9.0f}",
                flush=True,
            )
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (UserError, SimulationError, Hang) as error:
        sys.exit(str(error))

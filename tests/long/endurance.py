"""`make endurance`: game after game through the real screens, in a heap with little to spare.

Objects on a 64-bit host are up to twice their size on a chip, and the stand-ins and the player share
the heap, so a chip's figure cannot be the cap. A first run measures the largest live heap,
and the cap leaves `SPARE_BYTES` above that.
"""

import argparse
import sys
from typing import NamedTuple

from tqdm import tqdm

from host_tools.device.boards import DEFAULT_BOARD
from host_tools.errors import UserError
from host_tools.sim.faults import SimulationError
from host_tools.sim.simulator import TICKS_A_SECOND, Simulator
from host_tools.trials import options
from tests.long.on_board import Hang, take_reports, watchdog, with_player

SPARE_BYTES = 32 * 1024
"""The heap is handed out in blocks of 32 bytes here and 16 on a chip, so this is like 16 KiB there."""
NOISE_BYTES = 1024
"""What the heap holds at a game's end varies this much with the number of players and the like."""

_SIZING_GAMES = 60  # enough to open every screen, each of which leaves its names in the heap
_STEP_MS = 5000
_HANG_S = 60
_HEAP_PER_THOUSAND_USABLE = 1012  # the collector's own tables take the rest


class GameEnd(NamedTuple):
    live_bytes: int
    peak_bytes: int
    heap_bytes: int
    ticks: int


def play_games(
    board: str, games: int, seed: int, cap_bytes: int | None, short: bool = False
) -> list[GameEnd]:
    """Without a cap, the heap is sampled all through play. A `short` game is won with one card."""
    player = with_player("Marathon", seed=seed, sizing=cap_bytes is None, short=short)
    ends: list[GameEnd] = []
    with (
        Simulator([board], runtime="micropython", seed=seed, heap_bytes=cap_bytes, **player) as simulator,
        tqdm(total=games, unit="game", disable=None, leave=False) as progress,
    ):
        while len(ends) < games:
            with watchdog(_HANG_S):
                simulator.run_for(_STEP_MS)
            ends += [GameEnd(*report) for report in take_reports(simulator.devices[0])]
            progress.update(len(ends) - progress.n)
    return ends[:games]


def cap_for(peak_bytes: int) -> int:
    return (peak_bytes + SPARE_BYTES) * _HEAP_PER_THOUSAND_USABLE // 1000


def growth_bytes(ends: list[GameEnd]) -> int:
    """From the second quarter of the games to the last.

    The first is left out: each screen leaves its names behind on its first visit, and never again.
    """
    quarter = len(ends) // 4
    return max(ends[-quarter:]).live_bytes - max(ends[quarter : 2 * quarter]).live_bytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, metavar="N")
    parser.add_argument("--board", default=DEFAULT_BOARD, metavar="NAME")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    arguments = parser.parse_args()
    options.require("--games", arguments.games, 40, 100_000, "Fewer cannot tell growth from settling in.")
    options.require("--seed", arguments.seed, 0, 10**9)
    peak_bytes = play_games(arguments.board, _SIZING_GAMES, arguments.seed, None)[-1].peak_bytes
    ends = play_games(arguments.board, arguments.games, arguments.seed, cap_for(peak_bytes))
    hours = sum(end.ticks for end in ends) / TICKS_A_SECOND / 3600
    print(f"{len(ends)} games on the unix port, {hours:.1f} hours of play, with no MemoryError.")
    print(f"The heap was {ends[0].heap_bytes:,} bytes, for a live peak of {peak_bytes:,}.")
    tenth = len(ends) // 10
    for first in range(0, len(ends), tenth):
        live = [end.live_bytes for end in ends[first : first + tenth]]
        print(f"  games {first + 1:4} to {first + len(live):4}: {min(live):,} to {max(live):,} bytes live")
    print(f"Growth from the second quarter to the last: {growth_bytes(ends):,} bytes.")
    return 1 if growth_bytes(ends) > NOISE_BYTES else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (UserError, SimulationError, Hang) as error:
        sys.exit(str(error))

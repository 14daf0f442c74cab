"""`make mash`: seeded key-mashing on every board. A seed replays its sitting exactly.

A sitting is one handheld, or a linked pair, with the power cut a few times. `aboard/masher.py`
presses the keys and makes the checks that need the live firmware. This side watches for crashes
and hangs, and sees that the album in flash never loses an item.
"""

import argparse
import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tqdm import tqdm

from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.install import SAVES_FOLDER
from host_tools.errors import UserError
from host_tools.sim.faults import SimulationError
from host_tools.sim.handheld import Handheld
from host_tools.sim.simulator import Simulator
from host_tools.trials import options
from tests.long.on_board import Hang, take_reports, watchdog, with_player

_SOLO_PRESSES = 8000
_PAIR_PRESSES = 4000
_PAIR_EVERY = 11  # shares no factor with the number of boards, so each gets its turn
_STEP_MS = 1500
_SILENCE_MS = 3_600_000
_HANG_S = 60
_MOST_FAULTS = 10
_ALBUM = slice(6, 14)  # in a deck's save: docs/formats.md


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    reached: Counter[str] = field(default_factory=Counter)
    peaks: Counter[str] = field(default_factory=Counter)
    presses_by_board: Counter[str] = field(default_factory=Counter)

    def add(self, board: str, report: dict[str, Any]) -> None:
        self.counts.update(report["counts"])
        self.reached.update(report["reached"])
        self.peaks |= Counter(report["peaks"])
        self.presses_by_board[board] += report["counts"]["presses"]


def sitting(
    seed: int,
    findings: Findings,
    boards: list[str],
    presses: int,
    boots: int = 1,
    runtime: str = "micropython",
    redraw_gap_ticks: int = 300,
) -> None:
    """Mash, and add to the findings. A fault raises `SimulationError` or `Hang`."""
    chance = random.Random(seed)
    linked = len(boards) > 1
    player = with_player(
        "Masher",
        seed=seed,
        presses=presses // (boots * len(boards)),
        redraw_gap_ticks=redraw_gap_ticks,
        longest_rest_ticks=1500 if linked else 12_000,
    )
    by_cable = all(load_board(board).chip == "rp2040" for board in boards) and chance.random() < 0.6
    link = ("uart" if by_cable else "espnow") if linked else None
    with Simulator(boards, link=link, runtime=runtime, seed=seed, **player) as simulator:
        albums = dict.fromkeys(simulator.devices, 0)
        boots_left = boots * len(boards)
        while boots_left > 0:
            with watchdog(_HANG_S):
                simulator.run_for(_STEP_MS)
            for handheld in simulator.devices:
                _upset(handheld, chance, linked)
                if simulator.now_us - handheld.boot_us > _SILENCE_MS * 1000 or not handheld.running:
                    raise Hang(f"{handheld.name} has stopped taking keys.")
                for report in take_reports(handheld):
                    report["counts"] |= {
                        "power_cuts": 1,
                        "linked_presses": linked * report["counts"]["presses"],
                    }
                    findings.add(handheld.board.name, report)
                    handheld.power_off()
                    albums[handheld] = _check_album(handheld, albums[handheld])
                    handheld.power_on()
                    boots_left -= 1


def plan(seed: int) -> tuple[list[str], int, int]:
    """The boards of a seed's sitting, its presses, and how often each handheld boots."""
    if seed % _PAIR_EVERY != _PAIR_EVERY - 1:
        return [BOARD_NAMES[seed % len(BOARD_NAMES)]], _SOLO_PRESSES, 4
    linkable = [name for name in BOARD_NAMES if load_board(name).uart]
    return random.Random(seed).choices(linkable, k=2), _PAIR_PRESSES, 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=1_000_000, metavar="N", help="at least so many")
    parser.add_argument("--first", type=int, default=0, metavar="S", help="the first seed (default 0)")
    parser.add_argument("--runtime", choices=("micropython", "cpython"), default="micropython")
    arguments = parser.parse_args()
    options.require("--presses", arguments.presses, 1, 10**9)
    options.require("--first", arguments.first, 0, 10**9)
    findings = Findings()
    seed = arguments.first
    faults = 0
    # Ctrl-C ends the run early, and still gives its figures.
    with suppress(KeyboardInterrupt), tqdm(total=arguments.presses, unit="press", disable=None) as progress:
        while findings.counts["presses"] < arguments.presses and faults < _MOST_FAULTS:
            try:
                sitting(seed, findings, *plan(seed), runtime=arguments.runtime)
            except (SimulationError, Hang) as fault:
                tqdm.write(f"{fault}\nReplay it with: make mash FIRST={seed} PRESSES=1", file=sys.stderr)
                faults += 1
            progress.update(findings.counts["presses"] - progress.n)
            seed += 1
            if arguments.presses == 1:  # a replay, which may have failed before its first report
                break
    print(f"{faults} faults in seeds {arguments.first} to {seed - 1}, on the {arguments.runtime} runtime.")
    for title, figures in vars(findings).items():
        print(f"\n{title.replace('_', ' ').capitalize()}")
        for name, figure in sorted(figures.items()):
            print(f"  {name.replace('_', ' '):34}{figure:>12,}")
    return 1 if faults else 0


def _upset(handheld: Handheld, chance: random.Random, linked: bool) -> None:
    """Now and then the battery runs down or is charged, and the link is broken or mended."""
    if handheld.board.battery and chance.random() < 0.05:
        handheld.set_battery(handheld.board.battery[3] + chance.choice((-50, 200, 900, 900)))
    if linked and chance.random() < (0.02 if handheld.plugged else 0.4):
        handheld.plug(not handheld.plugged)


def _check_album(handheld: Handheld, before: int) -> int:
    """The newer copy must hold all that either copy has ever held."""
    copies = [
        data for path, data in sorted(handheld.files().items()) if path.startswith(f"{SAVES_FOLDER}/deck-")
    ]
    if len(copies) == 2 and (copies[0][5] - copies[1][5]) % 256 == 1:
        copies.reverse()
    albums = [before, *(int.from_bytes(data[_ALBUM]) for data in copies)]
    if any(album & ~albums[-1] for album in albums) or (before and not copies):
        raise SimulationError(f"The album in the flash of {handheld.name} has lost an item.")
    return albums[-1]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(str(error))

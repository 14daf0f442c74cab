"""`halfseek soak`: linked games through seeded faults. A failure is replayed exactly by its seed."""

import argparse
import sys
import traceback

from tqdm import tqdm

from host_tools.trials import options
from host_tools.trials.invariants import BrokenInvariantError
from host_tools.trials.soak_seed import Trial
from host_tools.trials.world import Deck

_MOST_REPORTS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--first", type=int, default=0, metavar="S", help="the first seed (default 0)")
    parser.add_argument("--seeds", type=int, default=300, metavar="N", help="how many (default 300)")
    options.add_deck_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    options.require("--first", arguments.first, 0, 2**63)
    options.require("--seeds", arguments.seeds, 1, 10_000_000)
    deck = options.load_deck(arguments.deck, arguments.board)
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    failed = 0
    for seed in tqdm(seeds, unit="seed", disable=None, leave=False):
        report = failure(seed, deck)
        failed += bool(report)
        if report and failed <= _MOST_REPORTS:
            tqdm.write(f"{report}\n  Replay it with: halfseek soak --first {seed} --seeds 1", file=sys.stderr)
    print(f"{len(seeds) - failed} of {len(seeds)} seeds passed ({seeds[0]} to {seeds[-1]}).")
    return 1 if failed else 0


def failure(seed: int, deck: Deck) -> str | None:
    """What went wrong with a seed and what led to it, or None."""
    trial = Trial(seed, deck)
    try:
        trial.run()
    except BrokenInvariantError as error:
        problem = str(error)
    except Exception as error:
        # A crash in the firmware is a finding like any other, and must come with its seed.
        place = traceback.extract_tb(error.__traceback__)[-1]
        problem = f"{error!r} at {place.filename}:{place.lineno}"
    else:
        return None
    return "\n  ".join([f"Seed {seed} failed at {trial.world.now_ms:.0f} ms: {problem}", *trial.story])

"""`python -m host_tools.bench.toys [BOARD]`: the puzzles and the toys, on the emulated chip."""

import json
import sys

from host_tools.device import install
from host_tools.device.boards import DEFAULT_BOARD
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE
from host_tools.sim.simulator import Simulator

_PATIENCE_MS = 60_000


def measure(board: str = DEFAULT_BOARD) -> dict[str, object]:
    files: dict[str, bytes | str] = {"main.py": "import bench_toys\nbench_toys.measure()\n"}
    for name in ("alone", "toys"):
        source = install.read_source(FIRMWARE / "bench" / f"{name}.py")
        files[f"bench_{name}.mpy"] = install.compile_module(f"bench_{name}.py", source, "rp2040")
    with Simulator([board], runtime="chip", files=files) as simulator:
        chip = simulator.devices[0]
        simulator.run_until(lambda: "\n" in chip.console.partition("figures ")[2], _PATIENCE_MS)
        figures: dict[str, object] = json.loads(chip.console.partition("figures ")[2].splitlines()[0])
    return figures


if __name__ == "__main__":
    try:
        print(json.dumps(measure(*sys.argv[1:2]), indent=2, sort_keys=True))
    except UserError as error:
        sys.exit(str(error))

"""`make puzzles`: a driver finishes every mirror puzzle with the keys, on both screens."""

from collections.abc import Iterable

from halfseek.ui.puzzles.book import IN_A_SET
from host_tools.sim.simulator import Simulator
from tests.support import puzzles
from tests.support.hands import Hands

BOARDS = ("waveshare-1.3", "picopad")


def finish_sets(board: str, sets: Iterable[int], runtime: str = "micropython") -> list[int]:
    """Play these sets through, cut the power, and give the puzzles that are then shown as solved."""
    with Simulator([board], runtime=runtime) as simulator:
        player = Hands(simulator, simulator.devices[0])
        _reach_home(player)
        for number in sets:
            puzzles.open_puzzle(player, number * IN_A_SET)
            while player.screen == "puzzle":
                puzzles.solve(player)
                puzzles.go_on(player)
        player.wait(6000)
        player.cut_power()
        _reach_home(player)
        player.choose("puzzles")
        return player.look()["solved"]


def _reach_home(player: Hands) -> None:
    while (screen := player.look()["screen"]) != "home":
        player.press("a" if screen == "title" else "b")


def main() -> None:
    every = list(puzzles.all_numbers())
    for board in BOARDS:
        solved = finish_sets(board, range(len(every) // IN_A_SET))
        print(f"{board}: {len(solved)} of {len(every)} puzzles were finished, and kept through a power cut.")
        assert solved == every


if __name__ == "__main__":
    main()

"""A player's hands in the mirror puzzles."""

import functools

from halfseek.ui.puzzles.book import IN_A_SET, read_rules
from host_tools.packing import container
from host_tools.paths import PACKED
from host_tools.sim.driver import puzzles


@functools.cache
def entries():
    return container.read(PACKED / "puzzles.pack").entries


def rules(number):
    return read_rules(entries()[f"puzzle/rules/{number}"])


def all_numbers():
    return range(entries()["puzzle/sets"][0] * IN_A_SET)


def open_puzzle(player, number):
    """From home, or from anywhere in the puzzles."""
    while player.screen != "home" and "set0" not in player.tiles():
        player.press("b")
    if player.screen == "home":
        player.choose("puzzles")
    player.choose(f"set{number // IN_A_SET}", f"puzzle{number}")


def solve(player):
    solutions = rules(player.look()["puzzle"]).solutions
    player.handheld.perform(puzzles.solve(player.driver, solutions[0] if solutions else None))


def go_on(player):
    player.wait(550)
    player.press("a")

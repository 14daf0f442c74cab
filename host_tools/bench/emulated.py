"""The bench on the emulated chip. Each race has a boot to itself; the quiet games share a fourth."""

import json
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host_tools.bench import games
from host_tools.bench.chip_table import ChipTable
from host_tools.device.boards import Board

_FRAME_KEYS = ("median_ms", "p99_ms", "worst_ms")


def measure(board: Board, deck: Path | None, image: Path, say: Callable[[str], None]) -> dict[str, Any]:
    played: dict[str, games.Frames] = {}

    def play(game: Callable[[ChipTable], games.Frames]) -> None:
        say(f"playing: {game.__name__.replace('_', ' ')}")
        played[game.__name__] = game(table)
        say(f"    {_spread(played[game.__name__].mirror_ms)}")

    table = ChipTable(board, deck, image)
    with table.simulator:
        say("booting")
        figures: dict[str, Any] = {"boot_ms": table.boot_ms()}
        play(games.card_each)
        figures["key_to_panel_ms"] = games.key_to_panel_ms(table)
    table = ChipTable(board, deck, image)
    with table.simulator:
        play(games.shared_card)
        say("weighing the heap")
        table.set_scene("rest_on_a_find(True)", then="go_on_weighing()")
        table.play_to_the_next_deal()
        figures["heap_peak_bytes"] = max(map(int, re.findall(r"heap (\d+)", table.chip.console)))
    table = ChipTable(board, deck, image)
    with table.simulator:
        table.boot_ms()
        play(games.five_robots)
    table = ChipTable(board, deck, image)
    with table.simulator:
        table.boot_ms()
        table.switch_friends_off()
        table.simulator.wait(2500)  # until they are missed, and the link is left alone
        play(games.puzzle)
        play(games.large_mirror)
        say("timing whole frames and card changes")
        figures |= _figures_alone(table)
    by_game = {name: _spread(frames.mirror_ms) for name, frames in played.items()}
    small_mirrors = [spread for name, spread in by_game.items() if name != "large_mirror"]
    card_changes_ms = [ms for frames in played.values() for ms in frames.card_change_ms]
    return figures | {
        **{f"mirror_frame_{key}": max(spread[key] for spread in small_mirrors) for key in _FRAME_KEYS},
        "large_mirror_frame_ms": by_game["large_mirror"]["p99_ms"],
        "card_change_ms": max(figures["card_change_ms"], *card_changes_ms),
        "games": by_game,
    }


def _spread(frames_ms: list[float]) -> dict[str, float]:
    ordered = sorted(frames_ms)
    shares = zip(_FRAME_KEYS, (0.5, 0.99, 1), strict=True)
    return {key: round(ordered[math.ceil(share * len(ordered)) - 1], 2) for key, share in shares}


def _figures_alone(table: ChipTable) -> dict[str, Any]:
    def printed() -> re.Match[str] | None:
        return re.search(r"figures (.*)\n", table.chip.console)

    table.interrupt("import alone; alone.measure(app)")
    table.wait_for(printed)
    found = printed()
    assert found
    return dict(json.loads(found[1]))

"""`halfseek bench`: the game's speed and size, against its targets. `docs/performance.md` has the method."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from host_tools.device import install
from host_tools.device.boards import DEFAULT_BOARD, Board, load_board
from host_tools.device.images.stock import add_image_argument
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE

Figures = dict[str, Any]

_BOARD_PATIENCE_S = 60
_REFERENCES = ("wire_ms", "baseline_ms", "heap_peak_bytes")
_LIMITS: dict[str, float] = {
    "mirror_frame_median_ms": 9,
    "mirror_frame_p99_ms": 14,
    "mirror_frame_worst_ms": 33,
    "key_to_panel_ms": 35,
    "card_change_ms": 100,
    "boot_ms": 1000,
    "frame_alloc_bytes": 0,
    "flash_bytes": 1150 * 1024,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--board", default=DEFAULT_BOARD, metavar="NAME")
    parser.add_argument("--deck", type=Path, metavar="PACK", help="a deck of your own")
    parser.add_argument("--port", help="measure the game that is installed on this device")
    add_image_argument(parser, "the chip's UF2 image (default: MICROPYTHON_UF2)")


def run(arguments: argparse.Namespace) -> None:
    board = load_board(arguments.board)
    image = arguments.micropython
    figures: Figures = dict.fromkeys(
        ("ran_on", "full_frame_ms", "large_mirror_frame_ms", *_LIMITS, *_REFERENCES)
    )
    if arguments.port:
        figures |= _on_a_device(arguments.port)
    else:
        figures |= {"board": board.name, "flash_bytes": flash_bytes(board, arguments.deck)}
        figures |= _on_the_emulated_chip(board, arguments.deck, image) if image else _on_the_bare_core(board)
    figures = {key: round(value, 2) if isinstance(value, float) else value for key, value in figures.items()}
    figures["left_out"] = [key for key, value in figures.items() if value is None]
    figures["missed"] = [key for key, limit in limits(figures).items() if (figures[key] or 0) > limit]
    print(json.dumps(figures) if arguments.json else _table(figures))


def limits(figures: Figures) -> dict[str, float]:
    if figures["wire_ms"] is None:
        return _LIMITS
    return {
        "full_frame_ms": 1.15 * figures["wire_ms"],
        "large_mirror_frame_ms": 1.5 * figures["wire_ms"],
        **_LIMITS,
    }


def flash_bytes(board: Board, deck: Path | None) -> int:
    """The blocks that littlefs has in use after an install, its own among them."""
    return install.blocks_used(install.device_files(board, deck)) * install.BLOCK_BYTES


def _on_the_emulated_chip(board: Board, deck: Path | None, image: Path) -> Figures:
    from host_tools.bench import emulated

    if not board.uart:
        raise UserError(f"The bench plays a linked game, and the {board.name} has no link socket.")
    figures = emulated.measure(board, deck, image, lambda step: print(f"bench: {step}", file=sys.stderr))
    return figures | {"ran_on": f"the emulated RP2040, {figures.pop('build')}"}


def _on_the_bare_core(board: Board) -> Figures:
    from host_tools.bench import kernels

    why = "the rest needs a MicroPython image: name one with --micropython or MICROPYTHON_UF2"
    return kernels.measure(board.card_size) | {
        "ran_on": "the emulated Cortex-M0+ core alone",
        "why_left_out": why,
    }


def _on_a_device(port: str) -> Figures:
    from host_tools.device.usb.connection import connect

    program = install.read_source(FIRMWARE / "bench" / "alone.py").decode()
    with connect(port) as connection:
        connection.start(program + "\nmeasure(None)")
        lines = [""]
        while not lines[-1].startswith("figures "):
            line = connection.read_line(max(_BOARD_PATIENCE_S, 10 * connection.silence_s))
            if line is None or "Error" in line:
                said = "\n".join([*lines, line or ""]).strip()
                raise UserError(f"The device gave no figures. Run `halfseek flash` first. It said:\n{said}")
            lines.append(line)
        connection.restart()
    figures: Figures = json.loads(lines[-1].partition(" ")[2])
    why = "the rest needs five more handhelds and a probe on the pins, which the emulator has"
    return figures | {"ran_on": f"the device at {port}, {figures.pop('build')}", "why_left_out": why}


def _table(figures: Figures) -> str:
    targets = limits(figures)
    lines = [f"Ran on {figures['ran_on']}.", ""]
    for key, value in figures.items():
        if isinstance(value, int | float):
            verdict = "MISSED" if key in figures["missed"] else "met"
            target = f"at most {round(targets[key], 2):,}: {verdict}" if key in targets else ""
            lines.append(f"{key:24} {value:>10,}   {target}".rstrip())
    if "games" in figures:
        lines += ["", f"{'Frames, in ms':24} {'median':>10} {'p99':>7} {'worst':>7}"]
        for game, spread in figures["games"].items():
            lines.append("{:24} {:10.1f} {:7.1f} {:7.1f}".format(game, *spread.values()))
    if figures["left_out"]:
        lines += ["", f"Left out, because {figures['why_left_out']}:", ", ".join(figures["left_out"])]
    return "\n".join(lines)

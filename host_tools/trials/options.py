"""The arguments that `selfplay` and `soak` share."""

import argparse
from pathlib import Path

from host_tools.device.boards import load_board
from host_tools.errors import UserError
from host_tools.packing import deck_pack
from host_tools.trials.world import Deck


def add_deck_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--deck", type=Path, metavar="PACK", help="a deck made by `halfseek deck build`")
    parser.add_argument("--board", metavar="NAME", help="the rules are the same on every board")


def load_deck(path: Path | None = None, board: str | None = None) -> Deck:
    pack = deck_pack.read(path, load_board(board).card_size if board else None).pack
    return Deck(pack.identity, pack.entries["deck"])


def require(option: str, value: float, lowest: float, highest: float, reason: str = "") -> None:
    if not lowest <= value <= highest:
        raise UserError(f"{option} must be from {lowest:,} to {highest:,}, not {value}. {reason}".strip())

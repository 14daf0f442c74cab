"""What the installer gives the build in MICROPYTHON_UF2: perhaps smaller cards."""

from host_tools.device.boards import load_board
from host_tools.device.install import DECK_PACK
from host_tools.sim.runtime_choice import game_files


def fitted_files(board_name):
    return game_files("chip", load_board(board_name), None, {})


def fitted_deck(board_name):
    """As `files` for another runtime, whose pixels are to be the chip's."""
    return {DECK_PACK: fitted_files(board_name)[DECK_PACK]}

"""Which runtime a device has, and so what form its files take and how each boot starts."""

import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from host_tools.device import fitting, install
from host_tools.device.boards import Board
from host_tools.device.images.stock import image_from_environment
from host_tools.errors import UserError
from host_tools.sim.chip.flash import FlashChip
from host_tools.sim.runtimes import Files, StartRuntime
from host_tools.sim.runtimes.cpython import CPythonRuntime
from host_tools.sim.runtimes.unix import UnixRuntime, find_micropython

RUNTIMES = ("cpython", "micropython", "chip")


def starter(runtime: str, board: Board, image: Path | None, heap_bytes: int | None) -> StartRuntime:
    if runtime == "cpython":
        return CPythonRuntime
    if runtime == "micropython":
        return partial(UnixRuntime, find_micropython(), heap_bytes)
    if runtime != "chip":
        raise UserError(f"There is no runtime {runtime!r}. Choose one of: {', '.join(RUNTIMES)}.")
    if board.chip != "rp2040":
        raise UserError(
            f"The emulated chip is an RP2040, and {board.name} has an {board.chip}. Choose another."
        )
    # The emulator takes a while to import, and most runs have no use for it.
    from host_tools.sim.chip.runtime import ChipRuntime

    return partial(ChipRuntime, _flash_chip(image))


def game_files(
    runtime: str, board: Board, deck: Path | None, settings: Mapping[str, object], image: Path | None = None
) -> Files:
    if runtime == "chip":
        fitted = fitting.fit(board, deck, settings, fitting.room_in(_flash_chip(image).pico))
        if fitted.report:
            print(fitted.report, file=sys.stderr)
        return fitted.files
    files = install.device_files(board, deck, settings, compiled=False)
    if runtime == "micropython":
        # Bytecode as on a device, but with its line numbers. The port compiles only machine code.
        for path, source in list(files.items()):
            if path.endswith(".py") and path != install.MAIN and b"@micropython." not in source:
                del files[path]
                files[path.removesuffix(".py") + ".mpy"] = install.compile_module(path, source, board.chip)
    return files


def _flash_chip(image: Path | None) -> FlashChip:
    named = image or image_from_environment()
    if not named:
        raise UserError(
            "The emulated chip needs MicroPython. Fetch the Pico's UF2 file from "
            "https://micropython.org/download/RPI_PICO and name it with --micropython or MICROPYTHON_UF2."
        )
    return FlashChip(named)

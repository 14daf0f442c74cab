"""`halfseek play`: open the window, run a script, or record a game."""

import argparse
import io
from pathlib import Path

from host_tools.device.boards import BOARD_NAMES, DEFAULT_BOARD, load_board
from host_tools.device.images.stock import add_image_argument
from host_tools.errors import UserError
from host_tools.packing.text import choice
from host_tools.sim.faults import SimulationError
from host_tools.sim.runtime_choice import RUNTIMES
from host_tools.sim.script import read_script, run_script
from host_tools.sim.simulator import LINKS, TICKS_A_SECOND, Simulator

MAX_DEVICES = 6
MAX_SEED = 2**63 - 1
_DEFAULT_RECORDING = Path("build", "game.gif")
_RECORDED_TARGET = 5
_RECORDED_LINKED_TARGET = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    boards = ", ".join(BOARD_NAMES)
    add("--board", default=DEFAULT_BOARD, metavar="NAME", help=f"{boards}, or a wiring file")
    add("--deck", type=Path, metavar="PACK", help="a deck made by `halfseek deck build`")
    add("--devices", type=int, default=1, metavar="N", help=f"how many handhelds, up to {MAX_DEVICES}")
    add("--link", choices=LINKS, help="what joins them (default: uart, if there are several)")
    add("--loss", type=float, default=0, metavar="P", help="the share of frames that the link loses")
    add("--runtime", choices=RUNTIMES, default="cpython", help="what runs the firmware (default: cpython)")
    add_image_argument(parser, "the chip's UF2 image (default: MICROPYTHON_UF2)")
    add("--seed", type=int, metavar="S", help="fixes the shuffles")
    add("--storage", type=Path, metavar="DIR", help="keep what the firmware saves here, between runs")
    add("--language", metavar="CODE", help="en, ru, de, es or a language's file, whatever was saved")
    add("--lenient-panel", action="store_true", help="let a driver break the rules that real glass forgives")
    add("--script", type=Path, metavar="FILE", help="run this script, with no window")
    add("--out", type=Path, metavar="DIR", help="where the script's screenshots go")
    add("--record", type=Path, metavar="FILE.gif", help="let a bot play, with no window, and film it")


def run(arguments: argparse.Namespace) -> None:
    _check(arguments)
    try:
        if arguments.script:
            _run_script(arguments)
        elif arguments.record:
            _record(arguments, arguments.record)
        else:
            _open_window(arguments)
    except SimulationError as error:
        raise UserError("\n".join((str(error), *getattr(error, "__notes__", ())))) from None


def _check(arguments: argparse.Namespace) -> None:
    if not 1 <= arguments.devices <= MAX_DEVICES:
        raise UserError(f"--devices must be from 1 to {MAX_DEVICES}: the game has {MAX_DEVICES} seats.")
    if not 0 <= arguments.loss <= 1:
        raise UserError("--loss must be from 0 to 1. For three frames in ten, say 0.3.")
    if arguments.seed is not None and abs(arguments.seed) > MAX_SEED:
        raise UserError(f"--seed must be from -{MAX_SEED} to {MAX_SEED}.")
    if arguments.out and not arguments.script:
        raise UserError("--out is for a script's screenshots. Add --script FILE.")
    if arguments.script and arguments.record:
        raise UserError("--record films a bot's game, so it cannot go with --script. Choose one.")
    if arguments.record and arguments.record.suffix.lower() != ".gif":
        raise UserError("--record writes an animated GIF. Give it a name that ends in .gif.")
    if arguments.language:
        choice.choose([arguments.language])


def _simulator(arguments: argparse.Namespace) -> Simulator:
    return Simulator(
        [load_board(arguments.board)] * arguments.devices,
        link=arguments.link or ("uart" if arguments.devices > 1 else None),
        runtime=arguments.runtime,
        seed=arguments.seed,
        language=arguments.language,
        deck=arguments.deck,
        storage=arguments.storage,
        loss=arguments.loss,
        image=arguments.micropython,
        lenient_panel=arguments.lenient_panel,
    )


def _run_script(arguments: argparse.Namespace) -> None:
    steps = read_script(arguments.script, arguments.devices)
    if arguments.out is None and any(step.verb == "shot" for step in steps):
        raise UserError("This script takes screenshots. Say where they go, with --out DIR.")
    if arguments.out and arguments.out.exists() and not arguments.out.is_dir():
        raise UserError(f"{arguments.out} is a file. --out needs a folder, which it makes if need be.")
    with _simulator(arguments) as simulator:
        if arguments.out:
            arguments.out.mkdir(parents=True, exist_ok=True)
        run_script(simulator, steps, arguments.out)


def _record(arguments: argparse.Namespace, path: Path) -> None:
    # Scripts start sooner without pygame, so it is imported only where it is used.
    from host_tools.sim.autoplayer import Wishes, autoplay
    from host_tools.sim.window.film import Film

    if arguments.runtime == "chip":
        raise UserError("The bot cannot play on the emulated chip. Use another --runtime, or a --script.")
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name the GIF to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    gif = io.BytesIO()  # an older recording stays whole until this one is
    with _simulator(arguments) as simulator:
        film = Film(simulator, gif)
        target = _RECORDED_TARGET if arguments.devices == 1 else _RECORDED_LINKED_TARGET
        autoplay(simulator, Wishes(target=target, pause_ticks=18), film.roll)
        for _ in range(4 * TICKS_A_SECOND):
            simulator.run_ticks(1)
            film.roll()
        film.finish()
    path.write_bytes(gif.getvalue())
    print(f"Wrote {path}: {simulator.now_us / 1e6:.0f} s of play.")


def _open_window(arguments: argparse.Namespace) -> None:
    from host_tools.sim.window import loop

    if not loop.has_display():
        print(
            "There is no display for a window, so a bot will play and its game will be recorded.", flush=True
        )
        # A player's saves are not for the bot to change.
        _record(argparse.Namespace(**vars(arguments) | {"storage": None}), _DEFAULT_RECORDING)
        return
    with _simulator(arguments) as simulator:
        loop.play(simulator)

"""The `halfseek` command line.

Each command lives in a module with `add_arguments(parser)` and `run(arguments)`. Only the chosen
one is imported, so a command starts quickly and needs only its own dependencies.
"""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from host_tools.console import escape_what_cannot_be_shown
from host_tools.errors import UserError

COMMANDS = {
    "play": ("host_tools.sim.command", "play in the simulator, or run a script in it"),
    "web": ("host_tools.web.command", "write the game as a site that any host can serve"),
    "serve": ("host_tools.web.serve", "play in a browser, and link phones on this Wi-Fi"),
    "selfplay": ("host_tools.trials.selfplay", "let bots play, and print each change of the table"),
    "render": ("host_tools.render", "draw a card with the mirror on it"),
    "deck": ("host_tools.deck.command", "make, check, pack, export or print a deck"),
    "studio": ("host_tools.studio.command", "make a deck of drawings, in a browser"),
    "flash": ("host_tools.device.flash.command", "put the game on a board"),
    "uf2": ("host_tools.device.uf2_command", "make one file that holds MicroPython and the game"),
    "doctor": ("host_tools.device.doctor", "test a board and print a report"),
    "backup": ("host_tools.device.backup.command", "copy a board's saves and other files to a folder"),
    "restore": ("host_tools.device.backup.restore", "put a backup, or a file of saves, on a board"),
    "bench": ("host_tools.bench.command", "measure speed and memory"),
    "soak": ("host_tools.trials.soak", "play linked games through seeded faults"),
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    escape_what_cannot_be_shown()
    try:
        arguments = parse(list(sys.argv[1:] if argv is None else argv))
        return arguments.run(arguments) or 0
    except UserError as error:
        print(f"halfseek: {error}", file=sys.stderr)
    except BrokenPipeError:
        # The reader has seen enough. Without this, Python complains again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"halfseek: {place}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 1


def parse(words: list[str]) -> argparse.Namespace:
    """The arguments, with the function that takes them as `run`."""
    parser = argparse.ArgumentParser(prog="halfseek", description="Half-and-Seek, a mirror game.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if words[:1] == [name]:
            module = importlib.import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words)

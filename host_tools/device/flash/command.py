"""`halfseek flash`: finds the devices, and puts the game or the bridge on each."""

import argparse
import sys
from pathlib import Path
from typing import Never

from tqdm import tqdm

from host_tools.device.flash import blank
from host_tools.device.flash.selection import Wishes, compile_ahead, is_bridge, select_payload
from host_tools.device.flash.transfer import Plan, carry_out, plan_transfer
from host_tools.device.images.stock import PICOS, add_image_argument
from host_tools.device.usb import ports
from host_tools.device.usb.connection import Connection, connect
from host_tools.device.usb.inspection import inspect
from host_tools.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = f"A device remembers its board, deck, languages and SPI rate.\n\n{blank.ESP32_STEPS}"
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--port", help="a serial port, a BOOTSEL drive or socket://HOST:PORT (default: find it)"
    )
    where.add_argument("--all", action="store_true", help="flash every handheld that is plugged in")
    Wishes.add_arguments(parser)
    parser.add_argument(
        "--chip",
        choices=PICOS,
        help="the build of MicroPython for a blank board; pico or pico2 suits any (default: ask)",
    )
    add_image_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    wishes = Wishes.from_arguments(arguments)
    wants_esp32 = wishes.bridge or bool(wishes.board and wishes.board.chip != "rp2040")
    places = [arguments.port] if arguments.port else _find(wants_esp32, arguments.all)
    compile_ahead(wishes)
    failures = 0
    for place in places:
        try:
            port = place
            if Path(place).is_dir():
                if wants_esp32:
                    raise UserError(f"Wrong chip: {place} is a drive, and an ESP32 has a serial port.")
                port = blank.install_micropython(Path(place), arguments.chip, arguments.micropython)
            flash(port, wishes, among_many=arguments.all)
        except UserError as error:
            if len(places) == 1:
                raise
            # One bad cable should not stop the rest of the class.
            print(f"halfseek: {place}: {error}", file=sys.stderr)
            failures += 1
    if failures:
        raise UserError(f"{failures} of {len(places)} devices were not flashed. The reasons are above.")
    return 0


def flash(port: str, wishes: Wishes, among_many: bool = False) -> None:
    with connect(port) as connection:
        with connection.restarting_if_refused():
            device = inspect(connection)
            print(f"{port}: {device}")
            if among_many and device.settings and is_bridge(device) != wishes.bridge:
                print(f"Skipped: it is {'a bridge' if is_bridge(device) else 'a handheld'}.")
                connection.restart()
                return
            plan = plan_transfer(select_payload(wishes, device, connection), device, connection)
        carry_out_aloud(plan, connection)
        connection.restart()


def carry_out_aloud(plan: Plan, connection: Connection) -> None:
    payload = plan.payload
    if plan.is_empty:
        print(f"Up to date ({payload.title}): nothing to copy.")
    else:
        if plan.backup:
            print(f"Its main.py is not the game's, and is being kept as {plan.backup}.")
        with copying_bar(sum(plan.sizes_to_send)) as bar:
            carry_out(plan, connection, bar.update)
        print(
            f"Flashed {payload.title}: {len(plan.changed)} of {len(payload.files)} files copied and verified"
            + (f", {len(plan.stale)} stale removed." if plan.stale else ".")
        )
    if payload.report:
        print(payload.report)


def copying_bar(total_bytes: int) -> "tqdm[Never]":
    return tqdm(desc="Copying", total=total_bytes, unit="B", unit_scale=True, leave=False, disable=None)


def _find(wants_esp32: bool, every: bool) -> list[str]:
    places = ports.micropython_ports(with_adapters=wants_esp32)
    if not wants_esp32:
        places += map(str, ports.bootsel_drives())
    if not places:
        error = ports.nothing_found()
        raise UserError(f"{error}\n\n{blank.ESP32_STEPS}") if wants_esp32 else error
    if len(places) > 1 and not every:
        raise ports.several_found(
            places, "Name one with --port, or flash them --all (PORT= or ALL=1 with make)."
        )
    return places

"""`halfseek doctor`: starts a device's self-test, and prints a report to paste into a bug report.

It changes no file on the device.
"""

import argparse
import json
import platform
import sys
import time
from importlib import metadata
from typing import Any

from host_tools.device.boards import CUSTOM
from host_tools.device.flash.selection import (
    Wishes,
    compile_ahead,
    is_bridge,
    remembered_board,
    select_payload,
)
from host_tools.device.flash.transfer import plan_transfer, shows_flash_again
from host_tools.device.install import SAVES_FOLDER
from host_tools.device.usb import ports
from host_tools.device.usb.connection import Connection, connect, printable
from host_tools.device.usb.inspection import Device, inspect
from host_tools.device.wiring import KEY_NAMES
from host_tools.errors import UserError

_CRASH_LOG = f"{SAVES_FOLDER}/crash.log"
_MOST_LOG_BYTES = 4096
_MOST_LISTED = 5
_MOST_CONSOLE_LINES = 40
_START_SELF_TEST = "from halfseek.runtime.boot import run\nrun(True)"
_FINDINGS = "selftest "
_KEYS_S = 30
_LINK_S = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help="the device's port (default: find it)")
    parser.add_argument(
        "--seconds",
        type=int,
        help=f"the most time to wait for key presses (default: {_KEYS_S} at a terminal, else {_LINK_S})",
    )


def run(arguments: argparse.Namespace) -> int:
    seconds = arguments.seconds
    if seconds is None:
        seconds = _KEYS_S if sys.stdin and sys.stdin.isatty() else _LINK_S
    port = arguments.port or ports.only_port()
    compile_ahead(Wishes())
    with connect(port) as connection:
        device = inspect(connection)
        board = remembered_board(device, connection)
        report = {
            "Computer": f"halfseek {_version()}, Python {platform.python_version()}, {platform.platform()}",
            "Device": str(device),
            "Board": board.name if board else "bridge" if is_bridge(device) else "not known",
            "Free flash": f"{device.free_blocks * device.block_bytes >> 10} KiB",
        }
        if board and board.module == CUSTOM:
            report["Wiring"] = board.text.decode().strip()
        fault = _install_fault(device, connection, bool(board))
        report["Files"] = fault or _compare_files(device, connection)
        report["Crash log"] = _crash_log(device, connection)
        if board and not fault:
            report |= _self_test(connection, seconds)
        else:
            connection.restart()
    print("Paste this into a bug report:\n\n```text")
    for name, value in report.items():
        print(f"{name + ':':12}", printable(value).replace("```", "'''").replace("\n", "\n" + " " * 13))
    print("```")
    return int(bool(fault) or "Self-test" in report)


def _version() -> str:
    try:
        return metadata.version("half-and-seek")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _install_fault(device: Device, connection: Connection, has_board: bool) -> str | None:
    if shows_flash_again(device, connection):
        return "a flash was cut short. Run `halfseek flash` again."
    if not has_board and not is_bridge(device):
        return "the game is not installed. Run `halfseek flash`."
    return None


def _compare_files(device: Device, connection: Connection) -> str:
    try:
        plan = plan_transfer(select_payload(Wishes(), device, connection), device, connection)
    except UserError as error:
        return str(error)
    if not (odd := plan.changed + plan.stale):
        return f"all of this release's, for {plan.payload.title}\n{plan.payload.report}".strip()
    listed = ", ".join(odd[:_MOST_LISTED]) + (", ..." if len(odd) > _MOST_LISTED else "")
    return f"{len(odd)} not as in this release ({listed}). `halfseek flash` mends that."


def _crash_log(device: Device, connection: Connection) -> str:
    size = max(device.sizes.get(_CRASH_LOG, 0), 0)
    start = max(size - _MOST_LOG_BYTES, 0)
    return connection.read(_CRASH_LOG, start, size - start).decode(errors="replace").strip() or "empty"


def _self_test(connection: Connection, seconds: int) -> dict[str, str]:
    """Start it, listen until every key has been seen or the time is up, and leave it running."""
    connection.start(_START_SELF_TEST)
    findings: dict[str, Any] = {}
    console: list[str] = []
    deadline = time.monotonic() + connection.silence_s
    while len(findings.get("keys", ())) < len(KEY_NAMES) and len(console) < _MOST_CONSOLE_LINES:
        line = connection.read_line(deadline - time.monotonic())
        if line is None:
            break
        if (latest := _findings_in(line)) is None:
            console.append(line)
            if line.startswith("Traceback"):
                deadline = time.monotonic() + 1
            continue
        if not findings:
            print("The test card is on the screen. Press each key once: each should beep.\n", flush=True)
            deadline = time.monotonic() + seconds
        findings = latest
    report = _in_words(findings) if findings else {}
    if not findings or any(line.startswith("Traceback") for line in console):
        report["Self-test"] = "\n".join(["failed", *console]).strip()
    return report


def _findings_in(line: str) -> dict[str, Any] | None:
    try:
        findings = json.loads(line.removeprefix(_FINDINGS))
    except ValueError:
        return None
    return findings if isinstance(findings, dict) and findings.get("version") == 1 else None


def _in_words(findings: dict[str, Any]) -> dict[str, str]:
    unseen = [key for key in KEY_NAMES if key not in findings["keys"]]
    margin_mv = findings["battery_margin_mv"]
    return {
        "SPI": f"{findings['game_spi_hz'] / 1e6:.2f} MHz in the game",
        "Frame": f"{findings['frame_ms']} ms for the whole test card, at {findings['spi_hz'] / 1e6:.2f} MHz",
        "Free heap": f"{findings['free_heap']:,} bytes in the self-test",
        "Keys": f"not pressed: {', '.join(unseen)}" if unseen else "all eight work",
        "Link": findings["link"],
        "Battery": "not measured" if margin_mv is None else f"{margin_mv} mV above empty",
    }

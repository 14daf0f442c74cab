"""Puts a deck on every handheld that is plugged in. Unlike `halfseek flash`, it never asks a question."""

from dataclasses import replace
from pathlib import Path

from host_tools.device.boards import Board
from host_tools.device.flash import blank
from host_tools.device.flash.selection import (
    Wishes,
    compile_ahead,
    is_bridge,
    remembered_board,
    select_payload,
)
from host_tools.device.flash.transfer import carry_out, plan_transfer
from host_tools.device.usb import ports
from host_tools.device.usb.connection import connect
from host_tools.device.usb.inspection import inspect
from host_tools.errors import UserError
from host_tools.studio.jobs import CancelledError, Job

_WHICH_MODEL = "it has never had the game. Choose its model, and press the button again."
_PLAIN_BUILDS = {"rp2040": "pico", "rp2350": "pico2"}


def plugged_in() -> list[str]:
    places = [*ports.micropython_ports(), *map(str, ports.bootsel_drives())]
    if not places:
        raise ports.nothing_found()
    return places


def flash_all(job: Job, places: list[str], pack: Path, model: Board | None, languages: list[str]) -> None:
    """`model` is only for a handheld that does not know its own."""
    wishes = Wishes(deck=str(pack), languages=languages or None)
    job.report("Getting the game ready", 0, 0)
    compile_ahead(wishes)
    failures = 0
    for number, place in enumerate(places, 1):
        name = f"Handheld {number} of {len(places)}" if len(places) > 1 else "The handheld"
        job.report(name, 0, 0)
        try:
            job.notes.append(f"{name} {_flash(job, _port(place, model), wishes, model)}")
        except UserError as error:
            job.notes.append(f"{name} ({place}): {error}")
            failures += 1
    if failures:
        raise UserError(f"{failures} of {len(places)} did not get the deck.")


def _port(place: str, model: Board | None) -> str:
    drive = Path(place)
    if not drive.is_dir():
        return place
    if not model:
        raise UserError(_WHICH_MODEL)
    return blank.install_micropython(drive, _PLAIN_BUILDS.get(ports.chip_of(drive) or ""), None)


def _flash(job: Job, port: str, wishes: Wishes, model: Board | None) -> str:
    with connect(port) as connection:
        with connection.restarting_if_refused():
            device = inspect(connection)
            if is_bridge(device):
                connection.restart()
                return "is a radio bridge, and was left alone."
            board = remembered_board(device, connection) or model
            if not board:
                raise UserError(_WHICH_MODEL)
            payload = select_payload(replace(wishes, board=board), device, connection)
            plan = plan_transfer(payload, device, connection)
        total = sum(plan.sizes_to_send)
        try:
            if not plan.is_empty:
                carry_out(plan, connection, lambda sent: job.report(job.stage, job.done + sent, total))
        except CancelledError:
            job.notes.append("One handheld has only part of the game. Press the button again to finish it.")
            raise
        connection.restart()
    return f"has the deck. {payload.report}".strip()

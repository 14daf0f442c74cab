"""`halfseek backup`: copies from a board every file that `halfseek flash` could not make again."""

import argparse
from pathlib import Path

from tqdm import tqdm

from host_tools.device.backup import folder
from host_tools.device.flash import transfer
from host_tools.device.install import DECK_PACK, MAIN, SENDER_ID, WIRING
from host_tools.device.usb import ports
from host_tools.device.usb.connection import Connection, connect
from host_tools.device.usb.inspection import Device, inspect
from host_tools.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--port", help="the device's port (default: find it)")


def run(arguments: argparse.Namespace) -> None:
    folder.check_is_unused(arguments.folder)
    with connect(arguments.port or ports.only_port()) as connection:
        with connection.restarting_if_refused():
            device = inspect(connection, every_folder=True, for_the_game=False)
            backup = _fetch(device, connection)
        connection.restart()
    folder.write(backup, arguments.folder)
    print(f"Copied {len(backup.files)} files to {arguments.folder}, from a {device}.")
    print("`halfseek restore` puts them on this board or another.")


def _fetch(device: Device, connection: Connection) -> folder.Backup:
    remade = {path for path in device.sizes if transfer.is_ours(path)} - {WIRING}
    remade.add(SENDER_ID)  # it names this one board on the link
    if "deck" in device.settings:
        remade.discard(DECK_PACK)
    if not transfer.main_needs_backup(device, connection):
        remade.add(MAIN)
    present = [path for path in device.sizes if device.has_file(path)]
    wanted = [path for path in present if path not in remade]
    if sum(device.sizes[path] for path in wanted) > folder.MAX_BYTES:
        raise UserError(f"The device holds over {folder.MAX_BYTES >> 20} MiB. Copy that with mpremote.")
    files = {
        path: connection.read_whole(path, device.sizes[path])
        for path in tqdm(wanted, "Copying", unit="file", leave=False, disable=None)
    }
    empty_folders = set(device.sizes) - set(present) - transfer.folders_of(present)
    return folder.Backup(files, tuple(sorted(empty_folders)))

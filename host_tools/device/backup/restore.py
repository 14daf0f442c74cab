"""`halfseek restore`: puts a backup, or a file of saves, on a board.

The board may be the same one with another build, or a different one. So the game is never copied
back: it is installed afresh where that is needed, with the backup's deck, fitted to the board as it
now is. Whatever the restore replaces is first kept on the computer, as a backup of its own.
"""

import argparse
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import platformdirs

from host_tools.device.backup import folder, saves_file
from host_tools.device.backup.folder import Backup
from host_tools.device.boards import CUSTOM, Board
from host_tools.device.flash import kept_decks, transfer
from host_tools.device.flash.command import carry_out_aloud, copying_bar
from host_tools.device.flash.selection import Wishes, select_payload
from host_tools.device.install import BLOCKS_A_FOLDER, DECK_PACK, DEVICE_SETTINGS, MAIN, SENDER_ID, WIRING
from host_tools.device.usb import ports
from host_tools.device.usb.connection import FULL, Connection, connect, digest, printable
from host_tools.device.usb.inspection import Device, inspect, parse_settings
from host_tools.errors import UserError


@dataclass(frozen=True)
class _Changes:
    written: dict[str, bytes]
    removed: list[str]
    new_folders: list[str]

    def blocks(self, device: Device) -> int:
        """A file's old blocks come free only once the new one is whole, so they are not counted on."""
        sizes = map(len, self.written.values())
        return transfer.blocks_for(sizes, device) + BLOCKS_A_FOLDER * len(self.new_folders)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="DIR|FILE", help="a backup, or a file of saves")
    parser.add_argument("--port", help="the device's port (default: find it)")
    parser.add_argument("--saves-only", action="store_true", help="leave out the deck and all other files")


def run(arguments: argparse.Namespace) -> None:
    backup = _read(arguments.source, arguments.saves_only)
    settings = parse_settings(backup.files.get(DEVICE_SETTINGS, b""))
    with connect(arguments.port or ports.only_port()) as connection:
        with connection.restarting_if_refused():
            device = inspect(connection, every_folder=True, for_the_game=bool(settings))
            changes = _changes(backup, device, connection, has_game=bool(settings or device.settings))
            # Told that those blocks are taken, the fitter leaves room for the restored files.
            fuller = replace(device, free_blocks=device.free_blocks - changes.blocks(device))
            game = _plan_game(backup, settings, fuller, connection) if settings else None
            if not game and fuller.free_blocks < 0:
                raise UserError(
                    f"{FULL} The restore needs {-fuller.free_blocks * device.block_bytes >> 10} KiB more. "
                    "Nothing was changed. Remove some of your own files with mpremote."
                )
            _keep_what_is_replaced(changes, device, connection)
        if game:
            carry_out_aloud(game, connection)
            device = inspect(connection, every_folder=True)
            changes = _changes(backup, device, connection, has_game=True)
        _carry_out(changes, connection)
        connection.restart()
    print(f"Restored {arguments.source}: {len(changes.written)} files copied and verified.")
    if not device.settings:
        print("The game is not on this board. `halfseek flash` adds it, and keeps these files.")


def _read(source: Path, saves_only: bool) -> Backup:
    if not source.exists():
        raise UserError(f"There is nothing at {source}. Name a backup's folder, or a file of saves.")
    if source.is_file() and source.name != folder.MANIFEST:
        return Backup(saves_file.read(source))
    backup = folder.read(source if source.is_dir() else source.parent)
    if saves_only:
        return Backup({path: content for path, content in backup.files.items() if saves_file.is_save(path)})
    return backup


def _changes(backup: Backup, device: Device, connection: Connection, has_game: bool) -> _Changes:
    """For all but the game's own files, which `_plan_game` sees to."""
    files = {
        path: content
        for path, content in backup.files.items()
        if not transfer.is_ours(path) and path not in (DEVICE_SETTINGS, SENDER_ID)
    }
    if has_game and MAIN in files:
        main = files.pop(MAIN)
        copies = [
            path for path in device.sizes if path.startswith(transfer.MAIN_BACKUP) and device.has_file(path)
        ]
        if digest(main) not in connection.call("digests", copies):
            files[next(transfer.main_backup_names({*device.sizes, *files}))] = main
    folders = transfer.folders_of(files) | set(backup.folders)
    transfer.check_way_is_clear(files, folders, device)
    written = {path: files[path] for path in transfer.differing(files, device, connection)}
    # The game reads the later of a save's two copies, so one that was left here could win.
    twins = {saves_file.twin_of(path) for path in files if saves_file.is_save(path)}
    removed = sorted(path for path in twins - set(files) if device.has_file(path))
    return _Changes(written, removed, sorted(folders - set(device.sizes)))


def _plan_game(
    backup: Backup, settings: dict[str, Any], device: Device, connection: Connection
) -> transfer.Plan | None:
    """A board keeps the wiring and the deck of its own that it has. The backup gives it the rest."""
    own = device.settings
    if own and own.get("board") != settings.get("board"):
        settings = {"deck": settings["deck"]} if "deck" in settings else {}
    wanted = settings | own
    if "deck" in settings:
        deck = settings["deck"] if isinstance(settings["deck"], dict) else {}
        pack = backup.files.get(DECK_PACK, b"")
        original = kept_decks.find(deck.get("original_sha256")) or (pack and kept_decks.keep(pack))
        if original and "deck" not in own:
            wanted["deck"] = deck | {"original_sha256": original.stem}
        elif original and own["deck"] != deck:
            print(f"The board keeps its own deck. For the backup's, flash it with --deck {original}")
    if wanted == own and device.free_blocks >= 0 and not transfer.shows_flash_again(device, connection):
        return None
    wishes = Wishes()
    if not own and settings.get("board") == CUSTOM and WIRING in backup.files:
        wishes = Wishes(Board.from_text(CUSTOM, Path(WIRING), backup.files[WIRING]))
    payload = select_payload(wishes, replace(device, settings=wanted), connection)
    return transfer.plan_transfer(payload, device, connection)


def _keep_what_is_replaced(changes: _Changes, device: Device, connection: Connection) -> None:
    paths = [path for path in (*changes.written, *changes.removed) if device.has_file(path)]
    if not paths:
        return
    # A save is kept with its twin, since restoring one copy alone removes the other.
    twins = [saves_file.twin_of(path) for path in paths if saves_file.is_save(path)]
    files = {
        path: connection.read_whole(path, device.sizes[path])
        for path in {*paths, *twins}
        if device.has_file(path)
    }
    shelf = platformdirs.user_data_path("halfseek") / "replaced"
    shelf.mkdir(parents=True, exist_ok=True)
    place = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=shelf))
    folder.write(Backup(files), place)
    print(f"This replaces {printable(', '.join(sorted(paths)))}. To undo that, restore {place}")


def _carry_out(changes: _Changes, connection: Connection) -> None:
    connection.call("arrange", [], [], changes.new_folders)
    with copying_bar(sum(map(len, changes.written.values()))) as bar:
        for path, content in changes.written.items():
            connection.write(path, content, bar.update)
    connection.call("arrange", changes.removed, [], [])

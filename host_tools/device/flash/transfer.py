"""Brings a device's files into line with a payload, so that the cable may be pulled at any point.

`missing_bytes` checks the space and `plan_transfer` compares. Only `carry_out` changes anything:

1. Someone else's `main.py` is copied aside.
2. `main.py` becomes the "flash again" program, which needs no other file.
3. The settings are stored, so that the next run knows the board if this one is cut short.
4. Stale and outdated files go, and the new ones come. A Pico W has no room for both at once.
5. `main.py` becomes the game's.

Steps 2 and 5 are renames, which littlefs makes atomic. So a device starts the old game, the new
game, or "flash again", and never a mixture.
"""

import itertools
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from host_tools.device.boards import Board
from host_tools.device.install import (
    BLOCKS_A_FOLDER,
    CODE_FOLDER,
    CODE_PACK,
    DECK_PACK,
    DEVICE_SETTINGS,
    MAIN,
    PUZZLES_PACK,
    SAVES_FOLDER,
    SPARE_BLOCKS,
    UI_PACK,
    WIRING,
    read_source,
)
from host_tools.device.usb.connection import TEMPORARY, Connection, digest, printable
from host_tools.device.usb.inspection import Device
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE

STAND_IN_MARK = b"# Half-and-Seek is not fully installed. Run `halfseek flash` again.\n"
MAIN_BACKUP = "main-backup-"  # then a number, and .py

_MEMORY = (WIRING, DEVICE_SETTINGS)
_OUR_OTHER_FILES = (DECK_PACK, UI_PACK, PUZZLES_PACK, CODE_PACK, WIRING, TEMPORARY)
# littlefs keeps a small file inside its folder's blocks. The limit follows the port's cache size.
_INLINE_BYTES = {"rp2040": 512, "rp2350": 512}
_LEAST_INLINE_BYTES = 128
_POINTER_BYTES_A_BLOCK = 8


@dataclass(frozen=True)
class Payload:
    """One device's install."""

    title: str
    files: dict[str, bytes]
    stand_in: bytes
    """What `main.py` is while the other files change."""
    kept: frozenset[str] = frozenset()
    """Files of ours that the device has and the host does not."""
    report: str = ""
    """What was given up to make it fit."""


@dataclass(frozen=True)
class Plan:
    """`changed` files are sent, `stale` ones removed, and `outdated` ones removed before they are sent."""

    payload: Payload
    changed: list[str]
    stale: list[str]
    outdated: list[str]
    old_folders: list[str]
    new_folders: list[str]
    backup: str | None

    @property
    def is_empty(self) -> bool:
        return not (self.changed or self.stale or self.old_folders)

    @property
    def sizes_to_send(self) -> list[int]:
        paths = {*self.changed, MAIN}
        return [len(self.payload.stand_in), *(len(self.payload.files[path]) for path in paths)]


def plan_transfer(payload: Payload, device: Device, connection: Connection) -> Plan:
    files = payload.files
    folders = folders_of([*files, *payload.kept])
    check_way_is_clear(files, folders, device)
    changed = differing(files, device, connection)
    present = {path for path in device.sizes if device.has_file(path)}
    stale = sorted(filter(is_ours, present - set(files) - payload.kept))
    outdated = [path for path in changed if path in present and path not in (*_MEMORY, MAIN)]

    # An empty folder would hide a module of the same name.
    old_folders = sorted(_emptied_folders(device, files), reverse=True)
    new_folders = sorted(folders - set(device.sizes))

    backup = _backup_name(device, connection) if MAIN in changed else None
    return Plan(payload, changed, stale, outdated, old_folders, new_folders, backup)


def check_way_is_clear(files: Iterable[str], folders: Collection[str], device: Device) -> None:
    """Refuse a device that has a file where a folder must go, or the other way round."""
    for path in (*folders, *files):
        if path in device.sizes and device.has_file(path) == (path in folders):
            raise UserError(
                f"The device has a {printable(path)} of its own in the way. Rename it with mpremote."
            )


def differing(files: Mapping[str, bytes], device: Device, connection: Connection) -> list[str]:
    same_size = [path for path in files if device.sizes.get(path) == len(files[path])]
    found = dict(zip(same_size, connection.call("digests", same_size), strict=True))
    return [path for path in files if found.get(path) != digest(files[path])]


def carry_out(plan: Plan, connection: Connection, on_sent: Callable[[int], object]) -> None:
    def send(paths: Iterable[str]) -> None:
        for path in paths:
            connection.write(path, plan.payload.files[path], on_sent)

    if plan.backup:
        connection.call("copy", MAIN, TEMPORARY, plan.backup)
    connection.write(MAIN, plan.payload.stand_in, on_sent)
    connection.call("arrange", [], [], plan.new_folders)
    send(path for path in _MEMORY if path in plan.changed)
    # A temporary file left by an earlier run has just been written over and renamed.
    unwanted = [path for path in plan.stale + plan.outdated if path != TEMPORARY]
    connection.call("arrange", unwanted, plan.old_folders, [])
    send(path for path in plan.changed if path not in (*_MEMORY, MAIN))
    send([MAIN])


def flash_again_program(board: Board) -> bytes:
    """`firmware/installer/flash_again.py`, made to stand alone."""
    template = read_source(FIRMWARE / "installer" / "flash_again.py")
    return STAND_IN_MARK + re.sub(rb"(?m)^from halfseek\..*\n", lambda _: board.text, template)


def shows_flash_again(device: Device, connection: Connection) -> bool:
    return device.has_file(MAIN) and connection.read(MAIN, 0, len(STAND_IN_MARK)) == STAND_IN_MARK


def main_needs_backup(device: Device, connection: Connection) -> bool:
    """Whether it has a `main.py` that is not ours, and that was not copied before."""
    if not device.has_file(MAIN) or shows_flash_again(device, connection):
        return False
    alike = [
        p for p, size in device.sizes.items() if p.startswith(MAIN_BACKUP) and size == device.sizes[MAIN]
    ]
    main, *backups = connection.call("digests", [MAIN, *alike])
    return main not in (*backups, device.settings.get("main_sha256"))


def main_backup_names(taken: Collection[str]) -> Iterator[str]:
    names = (f"{MAIN_BACKUP}{number}.py" for number in itertools.count(1))
    return (name for name in names if name not in taken)


def missing_bytes(payload: Payload, device: Device, keeps_main: bool) -> int:
    """How much more flash the transfer would need at its fullest: 0 or less if it fits."""
    folders = folders_of([*payload.files, f"{SAVES_FOLDER}/any"]) - set(device.sizes)
    sizes = [len(payload.stand_in), *map(len, payload.files.values())]
    needed = blocks_for(sizes, device) + len(folders) * BLOCKS_A_FOLDER + SPARE_BLOCKS
    replaced = [path for path in device.sizes if is_ours(path) and path not in payload.kept]
    freed = blocks_for((device.sizes[path] for path in replaced), device)
    freed += len(_emptied_folders(device, payload.files)) * BLOCKS_A_FOLDER
    main = blocks_for([device.sizes.get(MAIN, 0)], device)
    # If `main.py` is kept, there are two copies of it for a moment, before anything has been removed.
    growth = max(needed - freed, main) if keeps_main else needed - freed - main
    return (growth - device.free_blocks) * device.block_bytes


def blocks_for(sizes: Iterable[int], device: Device) -> int:
    inline_bytes = _INLINE_BYTES.get(device.chip, _LEAST_INLINE_BYTES)
    payload_bytes = device.block_bytes - _POINTER_BYTES_A_BLOCK
    return sum(math.ceil(size / payload_bytes) for size in sizes if size > inline_bytes)


def is_ours(path: str) -> bool:
    is_code = path.startswith(f"{CODE_FOLDER}/") and path.endswith((".py", ".mpy"))
    return is_code or path in _OUR_OTHER_FILES


def folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}


def _emptied_folders(device: Device, files: Iterable[str]) -> set[str]:
    """The code's folders that hold nothing, once these files have taken the place of ours."""
    theirs = [path for path in device.sizes if device.has_file(path) and not is_ours(path)]
    folders = {
        path for path in device.sizes if path.startswith(f"{CODE_FOLDER}/") and not device.has_file(path)
    }
    return folders - folders_of([*files, *theirs])


def _backup_name(device: Device, connection: Connection) -> str | None:
    """Where the device's `main.py` should be copied to, if anywhere."""
    return next(main_backup_names(device.sizes)) if main_needs_backup(device, connection) else None

"""Brings a device's files into line with an order, so that the cable may be pulled at any point.

`plan_transfer` compares and checks the space; it changes nothing. `carry_out` then does this:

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
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from host_tools.device.flash.selection import STAND_IN_MARK, WIRING, Order
from host_tools.device.install import CODE_FOLDER, DECK_PACK, DEVICE_SETTINGS, MAIN, SAVES_FOLDER, UI_PACK
from host_tools.device.usb.connection import FULL, TEMPORARY, Connection, digest
from host_tools.device.usb.inspection import BLOCKS_A_FOLDER, Device
from host_tools.errors import UserError

_MEMORY = (WIRING, DEVICE_SETTINGS)
_OUR_OTHER_FILES = (DECK_PACK, UI_PACK, WIRING, TEMPORARY)
# Room for a save, its temporary twin and the crash log, and for a folder that outgrows its blocks.
SPARE_BLOCKS = 5
# littlefs keeps a small file inside its folder's blocks. The limit follows the port's cache size.
_INLINE_BYTES = {"rp2040": 512}
_LEAST_INLINE_BYTES = 128
_POINTER_BYTES_A_BLOCK = 8


@dataclass(frozen=True)
class Plan:
    """`changed` files are sent, `stale` ones removed, and `outdated` ones removed before they are sent."""

    order: Order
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
        return [len(self.order.stand_in), *(len(self.order.files[path]) for path in paths)]


def plan_transfer(order: Order, device: Device, connection: Connection) -> Plan:
    files = order.files
    folders = _folders_of([*files, *order.kept])
    for path in (*folders, *files):
        if path in device.sizes and device.has_file(path) == (path in folders):
            raise UserError(f"The device has a {path} of its own in the game's way. Rename it with mpremote.")

    same_size = [path for path in files if device.sizes.get(path) == len(files[path])]
    found = dict(zip(same_size, connection.call("digests", same_size), strict=True))
    changed = [path for path in files if found.get(path) != digest(files[path])]
    present = {path for path in device.sizes if device.has_file(path)}
    stale = sorted(filter(_is_ours, present - set(files) - order.kept))
    outdated = [path for path in changed if path in present and path not in (*_MEMORY, MAIN)]

    # An empty folder would hide a module of the same name.
    code_folders = {path for path in set(device.sizes) - present if path.startswith(f"{CODE_FOLDER}/")}
    old_folders = sorted(code_folders - folders - _folders_of(present - set(stale)), reverse=True)
    new_folders = sorted(folders - set(device.sizes))

    backup = _backup_name(device, connection) if MAIN in changed and MAIN in present else None
    plan = Plan(order, changed, stale, outdated, old_folders, new_folders, backup)
    if not plan.is_empty:
        _check_space(plan, device)
    return plan


def carry_out(plan: Plan, connection: Connection, on_sent: Callable[[int], object]) -> None:
    def send(paths: Iterable[str]) -> None:
        for path in paths:
            connection.write(path, plan.order.files[path], on_sent)

    if plan.backup:
        connection.call("copy", MAIN, TEMPORARY, plan.backup)
    connection.write(MAIN, plan.order.stand_in, on_sent)
    connection.call("arrange", [], [], plan.new_folders)
    send(path for path in _MEMORY if path in plan.changed)
    # A temporary file left by an earlier run has just been written over and renamed.
    unwanted = [path for path in plan.stale + plan.outdated if path != TEMPORARY]
    connection.call("arrange", unwanted, plan.old_folders, [])
    send(path for path in plan.changed if path not in (*_MEMORY, MAIN))
    send([MAIN])


def shows_flash_again(device: Device, connection: Connection) -> bool:
    return device.has_file(MAIN) and connection.read(MAIN, 0, len(STAND_IN_MARK)) == STAND_IN_MARK


def _is_ours(path: str) -> bool:
    is_code = path.startswith(f"{CODE_FOLDER}/") and path.endswith((".py", ".mpy"))
    return is_code or path in _OUR_OTHER_FILES


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}


def _backup_name(device: Device, connection: Connection) -> str | None:
    """Where the device's `main.py` should be copied to, unless it is ours or was copied before."""
    if shows_flash_again(device, connection):
        return None
    names = (f"main-backup-{number}.py" for number in itertools.count(1))
    alike = [
        p for p, size in device.sizes.items() if p.startswith("main-backup-") and size == device.sizes[MAIN]
    ]
    main, *backups = connection.call("digests", [MAIN, *alike])
    if main in backups or main == device.settings.get("main_sha256"):
        return None
    return next(name for name in names if name not in device.sizes)


def _check_space(plan: Plan, device: Device) -> None:
    def blocks(sizes: Iterable[int]) -> int:
        inline_bytes = _INLINE_BYTES.get(device.chip, _LEAST_INLINE_BYTES)
        payload_bytes = device.block_bytes - _POINTER_BYTES_A_BLOCK
        return sum(math.ceil(size / payload_bytes) for size in sizes if size > inline_bytes)

    folders = len(plan.new_folders) + (SAVES_FOLDER not in device.sizes)
    needed = blocks(plan.sizes_to_send) + folders * BLOCKS_A_FOLDER + SPARE_BLOCKS
    freed = blocks(device.sizes[path] for path in plan.stale + plan.outdated)
    if plan.backup:
        # For a moment there are two copies, and nothing has been removed yet.
        needed = max(needed, blocks([device.sizes[MAIN]]) + freed)
    elif device.has_file(MAIN):
        freed += blocks([device.sizes[MAIN]])
    if (missing := needed - freed - device.free_blocks) > 0:
        raise UserError(
            f"{FULL} The game needs {math.ceil(missing * device.block_bytes / 1024)} KiB more. Nothing was "
            "changed. Remove some of your own files (`mpremote ls`, then `mpremote rm :FILE`), or use a "
            "deck with fewer cards."
        )

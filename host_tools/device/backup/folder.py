"""A backup on the computer: `files/`, and `backup.json`, which lists them. See `docs/formats.md`."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from host_tools.device.usb.connection import digest, printable
from host_tools.errors import UserError
from host_tools.files import is_new_or_empty, replace_file

MANIFEST = "backup.json"
MAX_BYTES = 16 << 20
_FORMAT = "halfseek-backup"
_VERSION = 1
_MAX_MANIFEST_BYTES = 1 << 20
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


@dataclass(frozen=True)
class Backup:
    """Both are by their paths on the device."""

    files: dict[str, bytes]
    folders: tuple[str, ...] = ()


def check_is_unused(folder: Path) -> None:
    """An earlier backup is not replaced: it may be the only copy of what a board has since lost."""
    if not is_new_or_empty(folder):
        raise UserError(f"{folder} is already in use, and a backup replaces nothing. Name a new folder.")


def write(backup: Backup, folder: Path) -> None:
    """The manifest comes last, so a backup that was cut short is never taken for a whole one."""
    for path, name in _names_here(backup.files).items():
        replace_file(folder / "files" / name, backup.files[path])
    digests = {path: digest(content) for path, content in backup.files.items()}
    manifest = {"format": _FORMAT, "version": _VERSION, "files": digests, "folders": backup.folders}
    replace_file(folder / MANIFEST, json.dumps(manifest, indent=1, sort_keys=True).encode())


def read(folder: Path) -> Backup:
    digests, folders = _manifest(folder)
    places = {path: folder / "files" / name for path, name in _names_here(digests).items()}
    if sum(place.stat().st_size for place in places.values() if place.is_file()) > MAX_BYTES:
        raise UserError(f"{folder} holds more than {MAX_BYTES >> 20} MiB, which no board does.")
    files = {path: place.read_bytes() for path, place in places.items() if place.is_file()}
    for path, place in places.items():
        if path not in files or digest(files[path]) != digests[path]:
            raise UserError(
                f"{printable(str(place))} is missing, or is not as it was backed up. Put it back, or take "
                f"its line out of {MANIFEST} to restore the rest."
            )
    return Backup(files, tuple(folders))


def _manifest(folder: Path) -> tuple[dict[str, object], list[str]]:
    path = folder / MANIFEST
    if not path.is_file():
        raise UserError(f"{folder} is not a backup: it has no {MANIFEST}. `halfseek backup DIR` makes one.")
    try:
        with path.open("rb") as file:
            manifest = json.loads(file.read(_MAX_MANIFEST_BYTES))
    except (ValueError, RecursionError):
        manifest = None
    match manifest:
        case {"format": str(kind), "version": int(version)} if kind == _FORMAT and version > _VERSION:
            raise UserError(f"{folder} is a backup from a later release. Update halfseek.")
        case {"format": str(kind), "version": 1, "files": dict(digests), "folders": list(folders)}:
            if kind == _FORMAT and all(map(_is_path, [*digests, *folders])):
                return digests, folders
    raise UserError(f"{path} is damaged. Use another backup, or copy from {folder / 'files'} with mpremote.")


def _is_path(path: object) -> bool:
    return isinstance(path, str) and "\0" not in path and not {"", ".", ".."} & set(path.split("/"))


def _names_here(paths: Iterable[str]) -> dict[str, str]:
    """A board allows names that a computer does not, and tells `A` from `a`. Most stay as they are."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for path in sorted(paths):
        name = "/".join(map(_portable, path.split("/")))
        while name.lower() in taken:
            name += "%"
        taken.add(name.lower())
        names[path] = name
    return names


def _portable(name: str) -> str:
    name = quote(name, safe=" ", errors="backslashreplace")
    if name.partition(".")[0].lower() in _WINDOWS_DEVICES or name.endswith((".", " ")):
        return f"%{name}%"
    return name

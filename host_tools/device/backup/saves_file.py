"""A handheld's saves as one JSON file, which a web page can write too. See `docs/formats.md`."""

import base64
import json
import re
import zlib
from pathlib import Path

from host_tools.device.install import SAVES_FOLDER
from host_tools.errors import UserError

_FORMAT = "halfseek-saves"
_VERSION = 1
_MAX_BYTES = 1 << 20
_SAVE_NAME = re.compile(r"[\w-]{1,64}\.[01]", re.ASCII)
_CHECKSUM_BYTES = 4


def is_save(path: str) -> bool:
    """Whether a device's file is one of the two copies of a save."""
    folder, _, name = path.partition("/")
    return folder == SAVES_FOLDER and bool(_SAVE_NAME.fullmatch(name))


def twin_of(save: str) -> str:
    return save[:-1] + ("1" if save.endswith("0") else "0")


def read(path: Path) -> dict[str, bytes]:
    """The saves, by their paths on a device. Any other file of the saves' folder is passed over."""
    try:
        saves = {
            place: base64.b64decode(text, validate=True)
            for name, text in _listed(path).items()
            if is_save(place := f"{SAVES_FOLDER}/{name}")
        }
    except (ValueError, TypeError):
        raise UserError(f"{path} is damaged: a save in it is not base64. Export the saves again.") from None
    if not saves:
        raise UserError(f"{path} holds no saves. Play a little, and export them again.")
    for place in saves:
        if not _is_sound(saves[place]) and not _is_sound(saves.get(twin_of(place), b"")):
            raise UserError(f"{path} is damaged: {place} fails its checksum. Export the saves again.")
    return saves


def _listed(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(_MAX_BYTES))
    except (ValueError, RecursionError):
        document = None
    match document:
        case {"format": str(kind), "version": int(version)} if kind == _FORMAT and version > _VERSION:
            raise UserError(f"{path} holds saves from a later release. Update halfseek.")
        case {"format": str(kind), "version": 1, "files": dict(files)} if kind == _FORMAT:
            return files
    raise UserError(
        f"{path} is not a whole file of Half-and-Seek saves (JSON, up to {_MAX_BYTES >> 20} MiB). "
        "Name such a file, or the folder that `halfseek backup` made."
    )


def _is_sound(save: bytes) -> bool:
    checksum, body = save[:_CHECKSUM_BYTES], save[_CHECKSUM_BYTES:]
    return bool(body) and zlib.crc32(body) == int.from_bytes(checksum, "little")

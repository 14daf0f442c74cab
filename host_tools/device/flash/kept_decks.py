"""The originals of makers' decks, kept on this computer when a device gets a smaller copy.

Each is named by its SHA-256, which the device remembers. So a later flash starts from the original
again, and a flash that was cut short can finish although the device has lost its deck.
"""

import re
from pathlib import Path

import platformdirs

from host_tools.device.usb.connection import digest
from host_tools.files import replace_file


def keep(pack: bytes) -> Path:
    path = _folder() / f"{digest(pack)}.pack"
    replace_file(path, pack)
    return path


def find(sha256: object) -> Path | None:
    """`sha256` comes from a device, so it may be anything."""
    if not isinstance(sha256, str) or not re.fullmatch("[0-9a-f]{64}", sha256):
        return None
    path = _folder() / f"{sha256}.pack"
    return path if path.is_file() and digest(path.read_bytes()) == sha256 else None


def _folder() -> Path:
    return platformdirs.user_data_path("halfseek") / "decks"

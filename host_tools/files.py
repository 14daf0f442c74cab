"""Files on people's disks: the litter beside them, and writing that is never left half done."""

import os
from pathlib import Path

from host_tools.errors import UserError


def is_litter(path: Path) -> bool:
    """Whether a system or an editor left this, rather than a person."""
    return path.name.startswith((".", "~$")) or path.name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def replace_file(path: Path, data: bytes) -> None:
    """Afterwards `path` holds either all of `data` or whatever it held before."""
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not a file. Name a file to write.")
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

"""Reading the interface's source files, with a plain message for each way they can be wrong."""

import tomllib
from pathlib import Path
from typing import Any

from host_tools.errors import UserError

MAX_SOURCE_BYTES = 64 * 1024


def read_source(path: Path) -> str:
    if not path.is_file():
        raise UserError(f"{path} is missing. Add it.")
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise UserError(f"{path} is larger than {MAX_SOURCE_BYTES >> 10} KiB. Make it smaller.")
    try:
        # Windows editors may put a byte order mark first.
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8. Save it again in that encoding.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_source(path))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}. Mend that place.") from None

"""Files on people's disks: their litter, text however it was saved, and writes never left half done."""

import codecs
import io
import os
from pathlib import Path

from PIL import Image

from host_tools.errors import UserError

MAX_TEXT_BYTES = 100_000


def is_litter(path: Path) -> bool:
    """Whether a system or an editor left this, rather than a person."""
    return path.name.startswith((".", "~$")) or path.name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def is_new_or_empty(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and all(map(is_litter, folder.iterdir())))


def read_text(path: Path) -> str:
    """A small text file in UTF-8 or UTF-16, with any line endings."""
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise UserError(f"{path}: it is larger than {MAX_TEXT_BYTES // 1000} kB. Shorten it.")
        data = path.read_bytes()
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if wide else "utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except FileNotFoundError:
        raise UserError(f"{path} is missing. Add it.") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None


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


def png_bytes(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()

"""Puts a device's modules in one file, which `firmware/halfseek/runtime/archive.py` serves."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from host_tools.device import install
from host_tools.packing import container
from host_tools.paths import FIRMWARE

_READER = f"{install.CODE_FOLDER}/runtime/archive.py"


def archived(files: Mapping[str, bytes], chip: str) -> dict[str, bytes]:
    """The same game in less flash, for a little more heap."""
    code = {path for path in files if path.startswith(f"{install.CODE_FOLDER}/")}
    entries = {path.removeprefix(install.CODE_FOLDER): files[path] for path in sorted(code)}
    folders = defaultdict(list)
    for path in map(PurePosixPath, entries):
        folders[str(path.parent)].append(path.name)
    entries |= {folder: f"{' '.join(names)}\n".encode() for folder, names in folders.items()}
    reader = install.compile_module(_READER, install.read_source(FIRMWARE / _READER), chip, lean=True)
    return {path: files[path] for path in files if path not in code} | {
        f"{install.CODE_FOLDER}/__init__.mpy": reader,
        install.CODE_PACK: container.encode(container.Pack(0, entries), deflate=False),
    }

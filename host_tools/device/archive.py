"""Puts a device's modules in one file, which `firmware/halfseek/runtime/archive.py` serves."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from host_tools.packing import container


def code_pack(modules: Mapping[str, bytes]) -> bytes:
    """Each module's path starts with a slash, which stands for the package's folder."""
    folders = defaultdict(list)
    for path in map(PurePosixPath, sorted(modules)):
        folders[str(path.parent)].append(path.name)
    listings = {folder: f"{' '.join(names)}\n".encode() for folder, names in folders.items()}
    return container.encode(container.Pack(0, dict(sorted(modules.items())) | listings), deflate=False)

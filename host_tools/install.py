"""What a device holds. The flasher, the UF2 writer and the simulator all start from here.

`device_files` gives every file by its path on the device; `littlefs_image` lays files out as
the flash chip would hold them.
"""

import functools
import json
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

import mpy_cross
from littlefs import LittleFS, LittleFSError

from host_tools.boards import Board
from host_tools.errors import UserError
from host_tools.packing import container
from host_tools.paths import FIRMWARE, PACKED

MAIN = "main.py"
CODE_FOLDER = "halfseek"
DATA_FOLDER = "halfseek-data"
SAVES_FOLDER = "halfseek-saves"
DECK_PACK = f"{DATA_FOLDER}/deck.pack"
UI_PACK = f"{DATA_FOLDER}/ui.pack"
DEVICE_SETTINGS = f"{DATA_FOLDER}/device.json"
SETTINGS_VERSION = 1
BLOCK_BYTES = 4096

_ARCHITECTURES = {"rp2040": "armv6m", "esp32": "xtensawin", "esp32s3": "xtensawin", "esp32c3": "rv32imc"}
_WIRING_FOLDER = f"{CODE_FOLDER}/hw/boards"
_HOST_ONLY = {"on_cpython.py", "kernels_plain.py"}


def device_files(
    board: Board,
    deck: Path | None = None,
    settings: Mapping[str, object] | None = None,
    compiled: bool = True,
) -> dict[str, bytes]:
    """Every file of an installed game. `settings` adds keys to `device.json`.

    Without `compiled`, the code is source and has every kernel, so that any runtime can run it.
    """
    files = {MAIN: read_source(FIRMWARE / MAIN)}
    for path, source in _sources(board, compiled):
        if compiled:
            files[path.removesuffix(".py") + ".mpy"] = compile_module(path, source, board.chip)
        else:
            files[path] = source
    files[DECK_PACK] = deck_pack(deck, board.card_size)
    files[UI_PACK] = (PACKED / "ui.pack").read_bytes()
    described = {"version": SETTINGS_VERSION, "board": board.module, **(settings or {})}
    files[DEVICE_SETTINGS] = json.dumps(described, sort_keys=True).encode()
    return files


def deck_pack(deck: Path | None, card_size: int) -> bytes:
    """The standard deck, or a maker's, with only the cards of one size."""
    if deck is None:
        return (PACKED / f"deck-{card_size}.pack").read_bytes()
    pack = container.read(deck)
    other = 444 - card_size
    kept = {n: e for n, e in pack.entries.items() if not n.startswith((f"card/{other}", f"halves/{other}"))}
    return container.encode(container.Pack(pack.identity, kept))


def read_source(path: Path) -> bytes:
    """A checkout made on Windows must give the same bytes as any other."""
    return path.read_bytes().replace(b"\r\n", b"\n")


@functools.cache
def compile_module(path: str, source: bytes, chip: str) -> bytes:
    """Compile the module that a device will hold at `path`."""
    # Tracebacks show this name. Importing interns the dotted name anyway, so it costs no heap.
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        options = (f"-march={_ARCHITECTURES[chip]}", "-s", name, "module.py")
        compiler = mpy_cross.run(*options, cwd=folder, stderr=subprocess.PIPE, text=True)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise UserError(f"{path} does not compile for the {chip}:\n{complaint.strip()}")
        return Path(folder, "module.mpy").read_bytes()


def littlefs_image(files: Mapping[str, bytes], block_count: int) -> bytes:
    """A filesystem of `block_count` 4 KiB blocks, with the geometry of MicroPython's rp2 port."""
    filesystem = LittleFS(
        block_size=BLOCK_BYTES,
        block_count=block_count,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
    )
    try:
        for path, content in files.items():
            if "/" in path:
                filesystem.makedirs(str(PurePosixPath(path).parent), exist_ok=True)
            with filesystem.open(path, "wb") as file:
                file.write(content)
    except LittleFSError as error:
        if error.code != LittleFSError.Error.LFS_ERR_NOSPC:
            raise
        raise UserError(
            f"The game does not fit in this chip's {block_count * BLOCK_BYTES >> 10} KiB of file space. "
            "Use a deck with fewer cards, or a board with more flash."
        ) from None
    return bytes(filesystem.context.buffer)


def _sources(board: Board, only_for_chip: bool) -> Iterator[tuple[str, bytes]]:
    other_kernels = "kernels_viper.py" if board.chip == "rp2040" else "kernels_thumb.py"
    left_out = _HOST_ONLY | {other_kernels} if only_for_chip else set()
    for source in sorted((FIRMWARE / CODE_FOLDER).rglob("*.py")):
        path = source.relative_to(FIRMWARE).as_posix()
        is_wiring = path.startswith(f"{_WIRING_FOLDER}/") and source.name != "__init__.py"
        if not is_wiring and source.name not in left_out:
            yield path, read_source(source)
    yield f"{_WIRING_FOLDER}/{board.module}.py", read_source(board.source)

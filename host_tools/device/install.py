"""What a device holds. The flasher, the UF2 writer and the simulator all start from here.

`device_files` gives every file by its path on the device; `littlefs_image` lays files out as
the flash chip would hold them.
"""

import functools
import hashlib
import json
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

import mpy_cross
from littlefs import LittleFS, LittleFSError

from host_tools.device.archive import code_pack
from host_tools.device.boards import CUSTOM, Board
from host_tools.errors import UserError
from host_tools.packing import deck_pack
from host_tools.packing.text import choice
from host_tools.paths import FIRMWARE, PACKED

MAIN = "main.py"
CODE_FOLDER = "halfseek"
DATA_FOLDER = "halfseek-data"
SAVES_FOLDER = "halfseek-saves"
DECK_PACK = f"{DATA_FOLDER}/deck.pack"
UI_PACK = f"{DATA_FOLDER}/ui.pack"
PUZZLES_PACK = f"{DATA_FOLDER}/puzzles.pack"
CODE_PACK = f"{DATA_FOLDER}/code.pack"
DEVICE_SETTINGS = f"{DATA_FOLDER}/device.json"
WIRING = f"{DATA_FOLDER}/wiring.py"
SENDER_ID = f"{SAVES_FOLDER}/sender-id"
SETTINGS_VERSION = 1
BLOCK_BYTES = 4096
BLOCKS_A_FOLDER = 2
# Room for a save, its temporary twin and the crash log, and for a folder that outgrows its blocks.
SPARE_BLOCKS = 5
BRIDGE = "bridge"
BRIDGE_CHIPS = ("esp32", "esp32s3", "esp32c3")

_ARCHITECTURES = {"rp2040": "armv6m", "esp32": "xtensawin", "esp32s3": "xtensawin", "esp32c3": "rv32imc"}
_AMPLE_BLOCKS = 2048
_WIRING_FOLDER = f"{CODE_FOLDER}/hw/boards"
_READER = f"{CODE_FOLDER}/runtime/archive.py"
_POINTER_FOLDER = f"{CODE_FOLDER}/touch/"
_ON_NO_HANDHELD = ("on_cpython", "gfx/kernels_plain", "link/relay", "runtime/archive")
_NEVER_IMPORTED = {
    "rp2040": (*_ON_NO_HANDHELD, "gfx/kernels_viper", "hw/radio", "link/air"),
    "esp32s3": (*_ON_NO_HANDHELD, "gfx/kernels_thumb", "gfx/inflate_thumb"),
}
_BRIDGE_MODULES = (
    *("__init__", "portable", "hw/__init__", "hw/link", "hw/radio", "hw/storage"),
    *("link/__init__", "link/air", "link/cable", "link/frames", "link/relay"),
)


def device_files(
    board: Board,
    deck: Path | None = None,
    settings: Mapping[str, object] | None = None,
    compiled: bool = True,
) -> dict[str, bytes]:
    """Every file of the whole game, before any fitting. `settings` adds keys to `device.json`.

    Without `compiled`, the code is source and has every module, so that any runtime can run it.
    """
    files = files_but_the_deck(board, settings or {}, compiled)
    files[DECK_PACK] = deck_pack.for_device(deck, board.card_size, choice.of_settings(settings or {}))
    return archived(files, board.chip) if compiled else files


def files_but_the_deck(
    board: Board, settings: Mapping[str, object], compiled: bool = True
) -> dict[str, bytes]:
    """With each module in a file of its own, so that some can still be left out."""
    sources = dict(_sources(board, only_for_chip=compiled))
    files = _compile_all(sources, board.chip) if compiled else sources
    files[MAIN] = read_source(FIRMWARE / MAIN)
    files[UI_PACK] = choice.of_settings(settings).interface_file
    files[PUZZLES_PACK] = (PACKED / "puzzles.pack").read_bytes()
    files[DEVICE_SETTINGS] = settings_file(board.module, files[MAIN], settings)
    if board.module == CUSTOM:
        files[WIRING] = board.text
    return files


def archived(files: Mapping[str, bytes], chip: str) -> dict[str, bytes]:
    """The same game, with its compiled modules in one file and their reader in the package's place."""
    code = {path for path in files if path.startswith(f"{CODE_FOLDER}/")}
    return {path: files[path] for path in files if path not in code} | {
        f"{CODE_FOLDER}/__init__.mpy": compile_module(
            _READER, read_source(FIRMWARE / _READER), chip, lean=True
        ),
        CODE_PACK: code_pack({path.removeprefix(CODE_FOLDER): files[path] for path in code}),
    }


def bridge_files(chip: str, compiled: bool = True) -> dict[str, bytes]:
    """Every file of an installed bridge."""
    modules = _BRIDGE_MODULES if compiled else (*_BRIDGE_MODULES, "on_cpython")
    paths = [f"{CODE_FOLDER}/{module}.py" for module in modules]
    sources = {path: read_source(FIRMWARE / path) for path in paths}
    files = _compile_all(sources, chip) if compiled else sources
    files[MAIN] = read_source(FIRMWARE / "bridge" / MAIN)
    files[DEVICE_SETTINGS] = settings_file(BRIDGE, files[MAIN], {})
    return files


def read_source(path: Path) -> bytes:
    """A checkout made on Windows must give the same bytes as any other."""
    return path.read_bytes().replace(b"\r\n", b"\n")


@functools.cache
def compile_module(path: str, source: bytes, chip: str, lean: bool = False) -> bytes:
    """Compile the module that a device holds at `path`. A `lean` one has no line numbers or assertions."""
    # Tracebacks show this name. Importing interns the dotted name anyway, so it costs no heap.
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        options = (f"-march={_ARCHITECTURES[chip]}", "-O3" if lean else "-O0", "-s", name, "module.py")
        compiler = mpy_cross.run(*options, cwd=folder, stderr=subprocess.PIPE, errors="replace")
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise UserError(f"{path} does not compile for the {chip}:\n{complaint.strip()}")
        return Path(folder, "module.mpy").read_bytes()


def littlefs_image(files: Mapping[str, bytes], block_count: int) -> bytes:
    """A filesystem of `block_count` 4 KiB blocks, with the geometry of MicroPython's rp2 port."""
    return bytes(_filesystem(files, block_count).context.buffer)


def blocks_used(files: Mapping[str, bytes]) -> int:
    count: int = _filesystem(files, _AMPLE_BLOCKS).used_block_count
    return count


def _filesystem(files: Mapping[str, bytes], block_count: int) -> LittleFS:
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
            f"The files do not fit in this chip's {block_count * BLOCK_BYTES >> 10} KiB of file space."
        ) from None
    return filesystem


def _compile_all(sources: Mapping[str, bytes], chip: str) -> dict[str, bytes]:
    lean = chip == "rp2040"  # its heap is the smallest, and line numbers would take 5 KB of it
    return {f"{path[:-3]}.mpy": compile_module(path, source, chip, lean) for path, source in sources.items()}


def settings_file(board: str, main: bytes, others: Mapping[str, object]) -> bytes:
    # The digest lets a later release tell this `main.py` from one that a maker wrote or edited.
    ours = {"version": SETTINGS_VERSION, "board": board, "main_sha256": hashlib.sha256(main).hexdigest()}
    return json.dumps({**others, **ours}, sort_keys=True).encode()


def _sources(board: Board, only_for_chip: bool) -> Iterator[tuple[str, bytes]]:
    left_out = [f"{CODE_FOLDER}/{module}.py" for module in _NEVER_IMPORTED[board.chip] if only_for_chip]
    if only_for_chip and not board.stick:
        left_out.append(f"{CODE_FOLDER}/hw/stick.py")
    for source in sorted((FIRMWARE / CODE_FOLDER).rglob("*.py")):
        path = source.relative_to(FIRMWARE).as_posix()
        is_wiring = path.startswith(f"{_WIRING_FOLDER}/") and source.name != "__init__.py"
        is_pointer = only_for_chip and path.startswith(_POINTER_FOLDER)
        if not (is_wiring or is_pointer) and path not in left_out:
            yield path, read_source(source)
    yield f"{_WIRING_FOLDER}/{board.module}.py", board.text

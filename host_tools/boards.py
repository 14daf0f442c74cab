"""The boards, as the host sees them: the firmware's own wiring files, read and never run."""

import ast
from dataclasses import dataclass
from pathlib import Path

from host_tools.errors import UserError
from host_tools.paths import FIRMWARE

DEFAULT_BOARD = "waveshare-1.3"
KEY_NAMES = ("up", "down", "left", "right", "a", "b", "x", "y")
_WIRING_FILES = FIRMWARE / "halfseek" / "hw" / "boards"
_MODULES = {
    "waveshare-1.3": "waveshare_1_3",
    "picopad": "picopad",
    "picosystem": "picosystem",
    "breadboard": "breadboard",
    "breadboard-ili9341": "breadboard_ili9341",
    "esp32s3-1.3": "esp32s3_1_3",
}
BOARD_NAMES = tuple(_MODULES)


@dataclass(frozen=True)
class Board:
    """A wiring file. The fields after `source` are its settings, in lower case."""

    name: str
    source: Path
    chip: str
    panel: str
    width: int
    height: int
    madctl: int
    offset: tuple[int, int]
    invert: bool
    spi: tuple[int, int, int]
    spi_hz: int
    spi_mode: int
    control: tuple[int, int | None, int | None, int | None]
    keys: tuple[int | None, ...]
    stick: tuple[int, int, int, int] | None
    buzzer: int | None
    battery: tuple[int, int, int, int] | None
    uart: tuple[int, int, int] | None

    @property
    def module(self) -> str:
        """Its name under `halfseek.hw.boards` on a device."""
        return _MODULES.get(self.name, "custom")

    @property
    def card_size(self) -> int:
        return 240 if self.width >= 320 else 204


def load_board(name: str = DEFAULT_BOARD) -> Board:
    if name not in _MODULES:
        raise UserError(f"There is no board {name!r}. Choose one of: {', '.join(BOARD_NAMES)}.")
    source = _WIRING_FILES / f"{_MODULES[name]}.py"
    settings = {
        ast.unparse(statement.targets[0]).lower(): ast.literal_eval(statement.value)
        for statement in ast.parse(source.read_bytes()).body
        if isinstance(statement, ast.Assign)
    }
    return Board(name, source, **settings)

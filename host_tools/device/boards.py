"""The boards, as the host sees them: the firmware's own wiring files, read and never run."""

from dataclasses import dataclass, fields
from pathlib import Path

from host_tools.device.wiring import KEY_NAMES, MAX_WIRING_BYTES, Settings, read_wiring
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE

__all__ = [
    "BOARD_NAMES",
    "BOARD_TITLES",
    "CUSTOM",
    "DEFAULT_BOARD",
    "KEY_NAMES",
    "MODULES",
    "Board",
    "load_board",
]

DEFAULT_BOARD = "waveshare-1.3"
CUSTOM = "custom"
BOARD_TITLES = {
    "waveshare-1.3": "Waveshare Pico-LCD-1.3 on a Pico",
    "picopad": "Pajenicko Picopad",
    "picosystem": "Pimoroni PicoSystem",
    "breadboard": "a Pico, a 320x240 ST7789 and a thumbstick",
    "breadboard-ili9341": "the same with an ILI9341",
    "esp32s3-1.3": "Waveshare Pico-LCD-1.3 on an ESP32-S3-Pico",
    "gametiger": "the GameTiger console",
}
MODULES = {name: name.replace("-", "_").replace(".", "_") for name in BOARD_TITLES}
BOARD_NAMES = tuple(MODULES)
_WIRING_FILES = FIRMWARE / "halfseek" / "hw" / "boards"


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
    self_test_key: str

    @classmethod
    def from_text(cls, name: str, source: Path, text: bytes) -> "Board":
        settings = read_wiring(text, name)
        return cls(name, source, **{setting.lower(): value for setting, value in settings.items()})

    @property
    def module(self) -> str:
        """Its name under `halfseek.hw.boards` on a device."""
        return MODULES.get(self.name, CUSTOM)

    @property
    def card_size(self) -> int:
        return 240 if self.width >= 320 else 204

    @property
    def settings(self) -> Settings:
        return {field.name.upper(): getattr(self, field.name) for field in fields(self)[2:]}

    @property
    def text(self) -> bytes:
        """Its settings as a wiring file, with no comments."""
        return "".join(f"{name} = {value!r}\n" for name, value in self.settings.items()).encode()


def load_board(name: str | Path = DEFAULT_BOARD) -> Board:
    """A board by its name, or by the path of a maker's own wiring file."""
    name = str(name)
    source = _WIRING_FILES / f"{MODULES[name]}.py" if name in MODULES else Path(name)
    if not source.is_file():
        what = f"wiring file at {name}" if source.suffix == ".py" else f"board {name!r}"
        raise UserError(
            f"There is no {what}. Choose one of {', '.join(BOARD_NAMES)}, or give the path of a wiring file."
        )
    with source.open("rb") as file:
        text = file.read(MAX_WIRING_BYTES + 1)
    return Board.from_text(name, source, text)

"""The emulated chip's flash: a MicroPython image, and littlefs behind it."""

import functools
from pathlib import Path

from littlefs import LittleFS, LittleFSError, UserContext

from host_tools.device.images import stock, uf2
from host_tools.device.install import BLOCK_BYTES, littlefs_image
from host_tools.errors import UserError
from host_tools.sim.runtimes import Files

_FLASH_BYTES = stock.PICOS["pico"].flash_mib << 20


class FlashChip:
    """It outlasts the processor, so a restart finds littlefs exactly as it was left."""

    def __init__(self, image: Path) -> None:
        if not image.is_file():
            raise UserError(f"There is no file at {image}. Name MicroPython's UF2 file for a Pico.")
        self._content, self.pico = _read_image(image)
        self._files: Files = {}  # so a merged image keeps its own files, unless others are given

    def holding(self, files: Files) -> bytes:
        if files != self._files:
            self._content = self._content[: self._start] + littlefs_image(files, self.pico.blocks)
            self._files = dict(files)
        return self._content

    def files_in(self, flash: memoryview) -> Files:
        self._content = bytes(flash[:_FLASH_BYTES])
        context = UserContext(buffer=bytearray(self._content[self._start :]))
        filesystem = LittleFS(context, mount=False, block_size=BLOCK_BYTES, block_count=self.pico.blocks)
        self._files = {}
        try:
            filesystem.mount()
        except LittleFSError:
            return {}  # MicroPython has not formatted it yet
        for folder, _, names in filesystem.walk("/"):
            for path in (f"{folder}/{name}".lstrip("/") for name in names):
                with filesystem.open(path, "rb") as file:
                    self._files[path] = file.read()
        return dict(self._files)

    @property
    def _start(self) -> int:
        return self.pico.files_start - uf2.FLASH_START


def _read_image(path: Path) -> tuple[bytes, stock.Pico]:
    with path.open("rb") as file:
        data = file.read(stock.MAX_IMAGE_BYTES + 1)
    return _decode(data, str(path))


@functools.lru_cache(maxsize=4)
def _decode(data: bytes, name: str) -> tuple[bytes, stock.Pico]:
    remedy = "Name MicroPython's UF2 file for a Pico or a Pico W."
    image = stock.read_image(data, name, remedy)
    if image.pico.chip != "rp2040":
        raise UserError(f"The emulated chip is an RP2040, and {name} is {image}. {remedy}")
    addresses = range(uf2.FLASH_START, uf2.FLASH_START + _FLASH_BYTES, uf2.PAGE_BYTES)
    return b"".join(image.pages.get(address, uf2.ERASED_PAGE) for address in addresses), image.pico

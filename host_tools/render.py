"""`halfseek render`: a whole card with a mirror on it, drawn by the firmware's own renderer."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from halfseek.gfx import kernels_plain
from halfseek.gfx.pack import Pack
from halfseek.gfx.scene import SILVER, Scene
from halfseek.gfx.store import Store
from halfseek.ui.colours import GLASS
from host_tools.device.boards import DEFAULT_BOARD, load_board
from host_tools.errors import UserError
from host_tools.packing.colours import from_rgb565
from host_tools.packing.deck_pack import for_device
from host_tools.paths import PACKED

MAX_COORDINATE = 1000
_SHELF_BYTES = 64 * 1024
_STRIPS_BYTES = 12288


class Sheet:
    """Takes the place of the panel, and keeps what it is sent."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixels = np.zeros((height, width), ">u2")
        self._window = self.pixels

    def open_window(self, left: int, top: int, right: int, bottom: int) -> None:
        self._window = self.pixels[top:bottom, left:right]

    def send(self, pixels: memoryview, size: int) -> None:
        rows = np.frombuffer(pixels, ">u2", size // 2).reshape(-1, self._window.shape[1])
        self._window[: len(rows)] = rows
        self._window = self._window[len(rows) :]

    def finish(self) -> None:
        """Nothing is ever on its way."""

    def image(self) -> Image.Image:
        return Image.fromarray(from_rgb565(self.pixels).astype(np.uint8))


class CardRenderer:
    """The firmware's drawing code, set up over one deck pack for one card size."""

    def __init__(self, pack: Path, card_size: int) -> None:
        strips = memoryview(bytearray(_STRIPS_BYTES))
        deck = Pack(str(pack), strips)
        self.cards = deck.read("deck")[1]
        self.sheet = Sheet(card_size, card_size)
        panel: Any = self.sheet
        self.store = Store(_SHELF_BYTES, card_size, strips)
        self.store.deck = deck
        self.store.interface = Pack(str(PACKED / "ui.pack"), strips)  # for the mirror's frame
        self.scene = Scene(panel, kernels_plain, self.store)
        self.renderer = self.scene.renderer

    def lay(self, card: int) -> None:
        """Start a scene that holds one card."""
        if not 0 <= card < self.cards:
            raise UserError(f"There is no card {card}. This deck has cards 0 to {self.cards - 1}.")
        self.store.load_card(card)
        self.scene.clear()
        self.scene.card()

    def draw(self) -> Image.Image:
        self.renderer.draw()
        return self.sheet.image()

    def render(self, card: int, x: int, y: int, angle: int) -> Image.Image:
        """The card, with all that lies behind the line replaced by the reflection."""
        self.lay(card)
        size = self.store.card_size
        reach = max(abs(x), abs(size - x)) + max(abs(y), abs(size - y))
        self.scene.slab(SILVER, x, y, angle % 360, reach, -reach, 0, GLASS)
        self.renderer.soil_all()
        return self.draw()

    def close(self) -> None:
        self.store.deck.file.close()
        self.store.interface.file.close()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--card", type=int, required=True, metavar="N", help="counted from 0")
    parser.add_argument(
        "--mirror",
        type=_pose,
        required=True,
        metavar="X,Y,ANGLE",
        help="pixels from the top left, and degrees clockwise from rightward to the side that is kept",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.png")
    parser.add_argument("--board", default=DEFAULT_BOARD, metavar="NAME", help="sets the card's size")
    parser.add_argument("--deck", type=Path, metavar="PACK", help="a deck of your own")


def run(arguments: argparse.Namespace) -> None:
    board = load_board(arguments.board)
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder, "deck.pack")
        pack.write_bytes(for_device(arguments.deck, board.card_size))
        renderer = CardRenderer(pack, board.card_size)
        try:
            image = renderer.render(arguments.card, *arguments.mirror)
        finally:
            renderer.close()
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    image.save(arguments.out, "PNG")


def _pose(text: str) -> tuple[int, int, int]:
    try:
        x, y, angle = (int(part) for part in text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not three whole numbers, such as 100,80,45") from None
    if max(abs(x), abs(y)) > MAX_COORDINATE:
        raise argparse.ArgumentTypeError(f"X and Y must be within {MAX_COORDINATE} pixels of the corner")
    return x, y, angle

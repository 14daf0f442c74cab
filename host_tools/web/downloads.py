"""What the grown-ups' page offers: the cards to print, and a UF2 file for each board."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from host_tools.device import fitting
from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.flash.selection import game_payload
from host_tools.device.images import stock
from host_tools.device.uf2_command import merge
from host_tools.errors import UserError
from host_tools.paths import ART

if TYPE_CHECKING:
    from host_tools.deck.model import Deck

FOLDER = "downloads"
_ON_LETTER_PAPER = ("en", "es")


@dataclass(frozen=True)
class Download:
    title: str
    file: str
    data: bytes
    language: str = ""

    def listing(self) -> dict[str, str]:
        return {"title": self.title, "file": self.file, "language": self.language}


def printed_cards(deck: "Deck | None") -> list[Download]:
    """Of a deck's sources, or else of the standard deck's. Without the art tools there are none."""
    try:
        from host_tools.deck.print.pdf import Options, typeset
        from host_tools.deck.read import source
        from host_tools.packing.text.languages import shipped
    except ModuleNotFoundError as error:
        print(
            f'The site has no cards to print: they need {error.name}, from `pip install ".[art]"`.',
            file=sys.stderr,
        )
        return []
    deck = deck or source.load(ART, ())[0]
    return [
        Download(
            f"{name}, {paper.capitalize()}",
            f"{FOLDER}/cards-{code}-{paper}.pdf",
            typeset(deck, Options(paper, code)),
            code,
        )
        for code, name in shipped().items()
        for paper in (("a4", "letter") if code in _ON_LETTER_PAPER else ("a4",))
    ]


def read_image(file: Path) -> stock.Image:
    """MicroPython alone, for whichever Pico it says."""
    remedy = "Name MicroPython's UF2 file for a Pico, or leave out --micropython and MICROPYTHON_UF2."
    if not file.is_file():
        raise UserError(f"There is no file at {file}. {remedy}")
    with file.open("rb") as opened:
        data = opened.read(stock.MAX_IMAGE_BYTES + 1)
    return stock.check_image(data, stock.read_image(data, str(file), remedy).kind, str(file))


def board_images(image: stock.Image, deck: Path | None) -> list[Download]:
    images = []
    for board in (board for board in map(load_board, BOARD_NAMES) if board.chip == "rp2040"):
        settings = {"deck": {"name": deck.name}} if deck else {}
        try:
            payload = game_payload(board, deck, settings, fitting.room_in(image.pico))
        except UserError as error:
            print(f"The site has no UF2 file for {board.name}: {error}", file=sys.stderr)
            continue
        title = f"{board.name} ({image.pico.title})"
        images.append(Download(title, f"{FOLDER}/halfseek-{board.name}.uf2", merge(image, payload.files)))
    return images

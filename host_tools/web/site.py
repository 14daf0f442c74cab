"""Every file of the static site, by its path. Each link in it is relative, so it runs from any folder."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from host_tools import toml_file
from host_tools.device import install
from host_tools.device.boards import load_board
from host_tools.errors import UserError
from host_tools.files import is_litter
from host_tools.packing import container, deck_pack
from host_tools.packing.text import choice
from host_tools.paths import ART, FIRMWARE, ROOT
from host_tools.web import bundle, downloads, drawings
from host_tools.web.runtime import runtime_files

if TYPE_CHECKING:
    from host_tools.deck.model import Deck

Files = dict[str, bytes]

_PAGE = Path(__file__).with_name("page")
_FONT = resources.files("fontpkg_nunito")
_WORKER = "offline.js"
_PANEL_WIDTHS = {204: 240, 240: 320}
"""For each size of card."""
_NOT_FOR_A_PAGE = (
    "halfseek/hw/boards/",
    "halfseek/on_cpython",
    "halfseek/gfx/kernels_",
    "halfseek/gfx/inflate_",
)
_MICROPYTHON_CREDIT = (
    b"The game runs on MicroPython, Copyright (c) Damien P. George and contributors,\n"
    b"which is also under the MIT License, on the terms above."
)
_KEYS_PAGE = "rules2"  # the grown-ups' page has its own, which tells of fingers too


def files(
    deck: Path | None = None,
    micropython: Path | None = None,
    printable: bool = True,
    sources: "Deck | None" = None,
) -> Files:
    """`deck` is a folder, or a pack that may come with its `sources`.

    `micropython` is an image to make each board's UF2 from.
    """
    image = downloads.read_image(micropython) if micropython else None
    runtime = runtime_files()
    art = bundle.decode(drawings.FILE.read_bytes())
    with _packed(deck, sources) as (pack, sources):
        decks = _deck_packs(pack)
        images = downloads.board_images(image, pack) if image else []
        if sources and pack:
            from host_tools.web.drawings.of_deck import draw_deck

            art["deck.json"] = draw_deck(sources, container.read(pack))
    cards = downloads.printed_cards(sources) if printable and (sources or not deck) else []

    site = {path.relative_to(_PAGE).as_posix(): install.read_source(path) for path in _page_files()}
    site |= {name: data for name, data in art.items() if name.startswith("pictures/")}
    site |= {f"deck-{width}.pack": data for width, data in decks.items()}
    font = (_FONT / "files" / "Nunito[wght].ttf").read_bytes()
    site |= {
        "runtime/micropython.mjs": runtime["micropython.mjs"],
        "firmware.bin": bundle.encode({"micropython.wasm": runtime["micropython.wasm"], **_firmware()}),
        "ui-drawings.bin": bundle.encode({"drawings.json": art["ui.json"], "font.ttf": font}),
        "card-drawings.bin": bundle.encode({name: art[name] for name in ("deck.json", "puzzles.json")}),
        "licence.txt": _licences(),
    }
    facts = {
        "decks": {width: f"deck-{width}.pack" for width in decks},
        "rules": _rules(),
        "cards": [download.listing() for download in cards],
        "images": [download.listing() for download in images],
    }
    site["site.json"] = json.dumps(facts, ensure_ascii=False).encode()
    site[_WORKER] = _worker(site)
    return site | {download.file: download.data for download in cards + images}


def _page_files() -> list[Path]:
    return sorted(path for path in _PAGE.rglob("*") if path.is_file() and not is_litter(path))


@contextmanager
def _packed(deck: Path | None, sources: "Deck | None") -> Iterator[tuple[Path | None, "Deck | None"]]:
    """The deck's pack, and its sources if they are known."""
    if not (deck and deck.is_dir()):
        yield deck, sources
        return
    try:
        from host_tools.deck import build
        from host_tools.deck.check import report
    except ModuleNotFoundError as error:
        raise UserError(
            f"A deck's folder needs the art tools, and {error.name} is missing. In the project's folder, "
            'run `make setup`, or `pip install ".[art]"`. Or name a pack.'
        ) from None
    sources = report.playable(deck)
    with tempfile.TemporaryDirectory() as scratch:
        pack = Path(scratch, f"{deck.resolve().name}.pack")
        pack.write_bytes(container.encode(build.pack(sources)))
        yield pack, sources


def _deck_packs(pack: Path | None) -> dict[int, bytes]:
    """By the width of the panel that each is for."""
    sizes = deck_pack.read(pack).sizes if pack else _PANEL_WIDTHS
    languages = choice.choose([choice.ALL])
    return {_PANEL_WIDTHS[size]: deck_pack.for_device(pack, size, languages) for size in sizes}


def _firmware() -> Files:
    """The bytecode that a handheld gets, with a pointer, and a page for its hardware."""
    board = load_board()
    flash = install.files_but_the_deck(board, {choice.SETTING: [choice.ALL]}, compiled=False)
    del flash[install.MAIN], flash[install.DEVICE_SETTINGS]
    flash |= {
        f"browser/{path.name}": install.read_source(path) for path in (FIRMWARE / "browser").glob("*.py")
    }
    flash["machine.py"] = flash.pop("browser/machine.py")
    compiled = {}
    for path, data in sorted(flash.items()):
        if not path.endswith(".py"):
            compiled[path] = data
        elif not path.startswith(_NOT_FOR_A_PAGE):
            compiled[path.removesuffix(".py") + ".mpy"] = install.compile_module(
                path, data, board.chip, lean=True
            )
    return compiled


def _licences() -> bytes:
    """MicroPython's terms are the game's own, so they are given once."""
    ours = (ROOT / "LICENSE").read_bytes()
    return b"\n\n".join(
        (ours, _MICROPYTHON_CREDIT, b"The Nunito typeface:", (_FONT / "LICENSE").read_bytes())
    )


def _rules() -> dict[str, list[str]]:
    """The game's own rule pages, in each language."""
    languages = {path.stem: toml_file.load(path) for path in sorted((ART / "text").glob("*.toml"))}
    return {
        code: [page for key, page in language.get("pages", {}).items() if key != _KEYS_PAGE]
        for code, language in languages.items()
    }


def _worker(site: Files) -> bytes:
    """A browser makes a new copy of the site when the worker's bytes change, so they name its version."""
    digest = hashlib.sha256(b"".join(site.values())).hexdigest()[:16]
    listing = json.dumps({"version": digest, "files": [name for name in site if name != _WORKER]})
    return f"self.SITE = {listing};\n".encode() + site[_WORKER]

"""Writes what the site needs of art/ to assets_packed/drawings.bin, so building it needs no art tools."""

import io
import sys

from PIL import Image

from host_tools.deck.read import source
from host_tools.deck.vector import Vector
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing import container, limits
from host_tools.packing.colours import PLUM
from host_tools.paths import ART, PACKED
from host_tools.web import bundle
from host_tools.web.drawings import FILE
from host_tools.web.drawings.of_deck import draw_deck
from host_tools.web.drawings.of_interface import draw_interface, whole_svg
from host_tools.web.drawings.of_puzzles import draw_puzzles

_ON_PAGES = (
    *("emblem", "back", "rules", "volume0", "volume3", "oops", "again", "turn-left", "turn-right", "go"),
    *("key-a", "key-b", "key-x", "key-y", "hand", "together", "album", "own", "shared"),
)
_ICON_SIZES_PX = (192, 512)
_ICON_FILL = 0.6  # a launcher may cut an icon to the circle that is 0.8 of its width


def fresh_drawings() -> dict[str, bytes]:
    """They stand for the committed packs' pictures, so those are made first."""
    deck, _ = source.load(ART, ())
    packs = [container.read(PACKED / f"deck-{size}.pack") for size in limits.CARD_SIZES]
    files = {
        "ui.json": draw_interface(ART, container.read(PACKED / "ui.pack")),
        "puzzles.json": draw_puzzles(container.read(PACKED / "puzzles.pack")),
        "deck.json": draw_deck(deck, *packs),
    }
    files |= {f"pictures/{name}.svg": whole_svg(ART / "ui" / f"{name}.svg").encode() for name in _ON_PAGES}
    return files | {f"pictures/icon-{size}.png": _icon(size) for size in _ICON_SIZES_PX}


def _icon(size: int) -> bytes:
    side = round(size * _ICON_FILL)
    emblem = Vector(whole_svg(ART / "ui" / "emblem.svg", side), (0, 0, side, side)).draw(side)
    icon = Image.new("RGB", (size, size), PLUM)
    icon.paste(emblem, ((size - side) // 2,) * 2, emblem)
    file = io.BytesIO()
    icon.quantize(64).save(file, "PNG")
    return file.getvalue()


def main() -> None:
    try:
        data = bundle.encode(fresh_drawings())
    except UserError as error:
        sys.exit(str(error))
    replace_file(FILE, data)
    print(f"{FILE.name}: {len(data) / 1024:.0f} KiB")


if __name__ == "__main__":
    main()

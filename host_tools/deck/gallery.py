"""`make gallery`: the images of docs/gallery.md."""

from PIL import Image

from host_tools.deck import compose
from host_tools.deck.check import previews, report
from host_tools.paths import ART, ROOT

_CARDS_A_SHEET = 20


def main() -> None:
    deck = report.playable(ART)
    cards = [(f"{number} {each.name}", compose.draw(each)) for number, each in enumerate(deck.pictures)]
    for number, first in enumerate(range(0, len(cards), _CARDS_A_SHEET), 1):
        _save(previews.grid(cards[first : first + _CARDS_A_SHEET], 4), f"cards-{number}")
    _save(previews.items(deck.items), "items")


def _save(sheet: Image.Image, name: str) -> None:
    path = ROOT / "docs" / "images" / f"gallery-{name}.png"
    path.parent.mkdir(exist_ok=True)
    sheet.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1024:.0f} KiB")


if __name__ == "__main__":
    main()

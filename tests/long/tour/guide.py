"""The images of docs/playing.md: rows of the tour's pictures."""

from collections.abc import Mapping

from PIL import Image

from host_tools.paths import ROOT

BOARD = "waveshare-1.3"
LANGUAGE = "en"
FOLDER = ROOT / "docs/images"
ROWS = {
    "start": ("title", "travellers", "home"),
    "journey": ("map-sea", "first-whole", "party"),
    "claim": ("slide", "slide-settled", "matching"),
    "table": ("wrong-claim", "table-page", "win"),
    "games": ("solo", "shared-searching", "shared-proof"),
    "lobby": ("lobby-offer", "lobby-teams", "broken-ring"),
    "classroom": ("ten-tables", "game-in-play", "waiting-for-the-round"),
    "puzzles": ("puzzle-sliding", "puzzle-solved", "puzzle-targets"),
    "quiet": ("free-whole", "album", "pass-hand-over"),
}

_GAP_PX = 8
_COLOURS = 96


def draw(pictures: Mapping[str, Image.Image]) -> None:
    FOLDER.mkdir(exist_ok=True)
    for row, names in ROWS.items():
        width, height = pictures[names[0]].size
        strip = Image.new("RGB", (len(names) * (width + _GAP_PX) - _GAP_PX, height), "white")
        for place, name in enumerate(names):
            strip.paste(pictures[name], (place * (width + _GAP_PX), 0))
        # A palette makes them a third of the size, and they live in git.
        few = strip.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        few.save(FOLDER / f"playing-{row}.png", optimize=True)

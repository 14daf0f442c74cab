"""Text that Nunito cannot draw, such as Arabic or Japanese.

Such scripts need their letters joined, their direction found and their lines broken, none of which
a bitmap font can do. Typst does all three, in whichever font has the letters: first those that
are installed as `fontpkg-*` packages, then the computer's own.
"""

import io
import json
import unicodedata
from functools import cache

import fontpkg
import typst
from PIL import Image

from host_tools.packing.text.bdf import SHADES
from host_tools.packing.text.font import missing_characters

FAMILIES = ("Nunito", "Noto Sans Arabic")
"""The fonts that come with the art tools. Typst tries these before any other."""

# How the Unicode names of Chinese, Japanese and Korean characters begin.
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")

# One point is one pixel. The page is wider than the text, so that a word which is too long shows.
_BLOCK = b"""
#let job = json(bytes(sys.inputs.job))
#set page(width: job.width * 3pt, height: auto, margin: (x: job.width * 1pt, y: job.size * 1pt), fill: black)
#set text(font: job.families, size: job.size * 1pt, weight: job.weight, fill: white)
#set text(dir: if job.rtl { rtl } else { ltr }, top-edge: job.size * 1pt, bottom-edge: 0pt)
#set par(leading: (job.pitch - job.size) * 1pt)
#align(if job.centred { center } else { start }, job.text)
"""


@cache
def fonts() -> typst.Fonts:
    folders = sorted({str(file.path.parent) for each in fontpkg.families().values() for file in each.files})
    return typst.Fonts(include_embedded_fonts=False, font_paths=folders)


def undrawable(text: str) -> list[str]:
    """The characters of `text` that no font here has."""
    return [character for character in missing_characters(text) if not _some_font_has(character, fonts())]


def missing_font(characters: list[str]) -> str:
    """What is wrong and how to mend it. It reads on from the name of whatever holds the characters."""
    listed = ", ".join(f"{character!r} (U+{ord(character):04X})" for character in characters[:4])
    first = characters[0]
    if unicodedata.category(first).startswith("C"):
        return f"has {listed}, which no font can draw. Take it out."
    script = unicodedata.name(first, "?").split()[0]
    if script.startswith(_CJK):
        font, package = "Noto Sans CJK", "fonts-noto-cjk"
    elif unicodedata.category(first)[0] in "LM":
        font, package = f"Noto Sans {script.title()}", "fonts-noto-core"
    else:
        font, package = "Noto Emoji", "fonts-noto-color-emoji"
    return (
        f"has {listed}, which no font on this computer can draw. Install {font} from "
        f"https://fonts.google.com/noto (on Debian or Ubuntu: `sudo apt install {package}`), and start again."
    )


def is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((each != "L" for each in directions if each in ("L", "R", "AL")), False)


def set_block(
    text: str, width_px: int, size_px: int, weight: int, pitch_px: int, centred: bool
) -> Image.Image:
    """The text's coverage, wrapped to the width and cropped tight, in the bitmap font's shades."""
    job = {
        "text": text,
        "families": FAMILIES,
        "width": width_px,
        "size": size_px,
        "weight": weight,
        "pitch": pitch_px,
        "centred": centred,
        "rtl": is_right_to_left(text),
    }
    png = typst.compile(_BLOCK, font_paths=fonts(), format="png", ppi=72, sys_inputs={"job": json.dumps(job)})
    assert isinstance(png, bytes), "the page grows with its text, so there is only one"
    coverage = Image.open(io.BytesIO(png)).convert("L")
    coverage = coverage.point(lambda level: round(level * SHADES / 255) * 255 // SHADES)
    return coverage.crop(coverage.getbbox() or (0, 0, 1, 1))


@cache
def _some_font_has(character: str, available: typst.Fonts) -> bool:
    if unicodedata.category(character) in ("Cc", "Cs", "Co", "Cn"):
        return False
    # Asked for an archival PDF, Typst refuses to draw the empty box that stands for a missing glyph.
    try:
        typst.compile(
            b'#text(font: "Nunito", sys.inputs.text)',
            font_paths=available,
            sys_inputs={"text": character},
            pdf_standards="a-2b",
            timestamp=0,
        )
    except typst.TypstError as error:
        return "could not be displayed" not in error.message
    return True

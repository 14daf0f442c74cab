"""Drawings in the files that phones and scanners make, and files that would take a renderer down."""

import io

import numpy as np
import pytest
from PIL import Image

from host_tools.deck import renderer_process
from host_tools.deck.read import artwork
from host_tools.errors import UserError
from tests.deck.conftest import SAMPLES

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}</svg>'
DOT = '<circle cx="50" cy="50" r="40" {}/>'


def middle(picture):
    return picture.image.getpixel((picture.image.width // 2, picture.image.height // 2))[:3]


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_every_page_is_read(kind):
    colours = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
    first, *rest = (Image.new("RGB", (60, 80), colour) for colour in colours)
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=rest)
    data = file.getvalue()
    found = [middle(artwork.read_page(data, page, 100)) for page in artwork.pages(data)]
    assert np.abs(np.subtract(found, colours)).max() < 6


def test_a_heic_photo_stands_as_it_was_held():
    picture = artwork.read_page((SAMPLES / "pictures" / "triangle.heic").read_bytes(), 0, 500)
    red = np.asarray(picture.image)[..., 1] < 100
    assert picture.image.size == (128, 256)
    assert red[220].sum() > 5 * red[40].sum() > 0


def test_a_phones_50_megapixels_are_taken():
    Image.new("L", (8192, 6144), 90).save(file := io.BytesIO(), "JPEG")
    assert artwork.read_page(file.getvalue(), 0, 1024).image.size == (1024, 768)


def test_a_damaged_pdf_is_named():
    with pytest.raises(UserError, match="PDF is damaged"):
        artwork.pages(b"%PDF-1.7 and no more")


STYLED = {
    "a variable": "<style>:root{--a:#c02020} .x{fill:var(--a)}</style>" + DOT.format('class="x"'),
    "in an attribute": '<g style="--a:#c02020">' + DOT.format('fill="var(--a)"') + "</g>",
    "the nearest": "<style>svg{--a:blue} g{--a:var(--b);--b:#c02020}</style><g>"
    + DOT.format('fill="var(--a)"')
    + "</g>",
    "a fallback": DOT.format('style="fill:var(--a, rgb(192, 32, 32))"'),
    "light-dark": DOT.format('fill="blue" style="fill: light-dark(#c02020, #333)"'),
    "spaces": DOT.format('fill="rgb(192 32 32 / 100%)"'),
    "oklch": DOT.format('fill="oklch(0.5204 0.1943 27.2)"'),
    "a mixture": DOT.format('fill="color-mix(in srgb, #ff0000 50%, rgb(129 64 64))"'),
    "a dark theme": "<style>*{fill:#c02020}@media (prefers-color-scheme: dark){*{fill:#fff}}</style>"
    + DOT.format(""),
    "draw.io": "<style>@supports (color: light-dark(#000, #fff)){svg{--a:light-dark(#c02020, #111)}}</style>"
    + DOT.format('style="fill:var(--a, #fff);font-family:var(--unset)"'),
    "selectors": "<style>circle:not(.y):nth-of-type(1){fill:#c02020 !important}</style>"
    + DOT.format('style="fill:blue"'),
}


@pytest.mark.parametrize("name", STYLED)
def test_modern_css_shows_what_a_browser_would(name):
    assert middle(artwork.decode(SVG.format(STYLED[name]).encode())) == pytest.approx((192, 32, 32), abs=2)


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        (DOT.format('fill="var(--nowhere)"'), r"var\(--nowhere\), which it never defines"),
        (DOT.format('style="--a:var(--a);fill:var(--a)"'), "never end"),
        (DOT.format('style="fill:rgb(from red r g b)"'), "from red"),
        (DOT.format('style="r:calc(1px + 9px)"'), "calc"),
        ("<style>@layer a{circle{fill:red}}</style>", "@layer"),
        ("<style>g{circle{fill:red}}</style>", "nested rules"),
        ('<use href="#a" style="--a:red"/>', "<use>"),
    ],
)
def test_css_that_cannot_be_worked_out_is_named_and_never_drawn_black(markup, words):
    with pytest.raises(UserError, match=words):
        artwork.decode(SVG.format(markup).encode())


CHAIN = "".join(
    f'<pattern id="p{n}" width="1" height="1"><rect width="9" height="9" fill="url(#p{n + 1})"/></pattern>'
    for n in range(9000)
)
RUNAWAYS = {
    "chained patterns": CHAIN + DOT.format('fill="url(#p0)"'),
    "a huge pattern": '<pattern id="p" width="9000" height="9000" patternUnits="userSpaceOnUse">'
    '<rect width="9000" height="9000"/></pattern>' + DOT.format('fill="url(#p)"'),
    "a wide morphology": '<filter id="f"><feMorphology radius="90"/></filter>'
    + DOT.format('filter="url(#f)"') * 9,
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_an_svg_that_would_crash_or_stall_the_renderer_is_named(monkeypatch, name):
    monkeypatch.setattr(renderer_process, "MOST_SECONDS", 1)
    with pytest.raises(UserError, match=r"drawing it (crashes|needs more|takes more)"):
        artwork.decode(SVG.format(RUNAWAYS[name]).encode())

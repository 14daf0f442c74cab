import numpy as np
import pytest
from PIL import Image, ImageDraw

from host_tools.packing.text.font import truetype
from host_tools.packing.text.lettering import render_caption, render_page, render_title
from host_tools.packing.text.typeset import TextError, render_text


@pytest.mark.parametrize("text", ["jump, Fox!", "Йод и ёжик", "«Замена!»", "...", "Ą_"])
def test_text_survives_the_bitmap_font_whole(text):
    font, direct, x = truetype(16), Image.new("L", (200, 50)), 10
    for letter in text:
        ImageDraw.Draw(direct).text((x, 30), letter, 255, font, "ls")
        x += round(font.getlength(letter))
    direct = direct.point(lambda coverage: coverage * (coverage >= 64))
    wanted = np.asarray(direct.crop(direct.getbbox()), int)
    got = np.asarray(render_text(text, 200, 50, (16,)).getchannel("A"), int)
    assert got.shape == wanted.shape
    assert np.abs(got - wanted).max() <= 64


def test_text_has_three_levels_of_coverage():
    assert len(render_text("Mirror", 200, 30).getchannel("A").getcolors()) == 3


def test_text_wraps_at_spaces():
    assert render_text("mirror mirror", 70, 50) == render_text("mirror\nmirror", 200, 50)


def test_a_blank_line_keeps_its_height():
    one, two = (render_text(text, 70, 90, (20,), line_spacing=1) for text in ("a\na", "a\n\na"))
    assert two.height == one.height + 20


def test_the_largest_size_that_fits_is_taken():
    large, small = (render_text("Mirror", 200, 50, (size,)) for size in (20, 14))
    assert render_text("Mirror", large.width, 50, (20, 14)) == large
    assert render_text("Mirror", large.width - 1, 50, (20, 14)) == small


def test_a_combining_accent_joins_its_letter():
    assert render_text("и\u0306", 50, 50) == render_text("й", 50, 50)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a\tb", r"U\+0009"),
        (" \n", "is empty"),
        ("a" * 1001, "limit is 1000"),
        ("Unhyphenatable", "does not fit"),
        ("a\nb\nc\nd\ne\nf", "does not fit"),
    ],
)
def test_text_that_cannot_be_drawn_is_refused(text, complaint):
    with pytest.raises(TextError, match=complaint):
        render_text(text, 70, 60)


@pytest.mark.parametrize(
    ("render", "text", "complaint"),
    [
        (render_page, "Heading", "only a heading"),
        (render_page, "Heading" + "\nLine" * 12, "does not fit"),
        (render_title, "A name that is much too long for a logo", "does not fit"),
    ],
)
def test_pages_and_titles_are_never_cut_short(render, text, complaint):
    with pytest.raises(TextError, match=complaint):
        render(text)


def test_captions_share_a_baseline_whether_or_not_a_letter_has_a_tail():
    assert render_caption("Play").height == render_caption("Plan").height

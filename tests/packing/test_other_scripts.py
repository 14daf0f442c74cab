"""Names and menus that Nunito cannot draw."""

import numpy as np
import pytest
import typst
from scipy import ndimage

from host_tools.packing.limits import NAME_HEIGHT, NAME_WIDTH
from host_tools.packing.text import other_scripts
from host_tools.packing.text.font import FONT_PATH
from host_tools.packing.text.lettering import WIDTH_PX, render_page, render_title
from host_tools.packing.text.typeset import TextError, font_warning, render_any_name, render_text


@pytest.fixture
def only_nunito(monkeypatch):
    fonts = typst.Fonts(False, False, [FONT_PATH.parent])
    monkeypatch.setattr(other_scripts, "fonts", lambda: fonts)


def ink(picture):
    return np.asarray(picture.getchannel("A")) > 0


def test_arabic_letters_join():
    assert ndimage.label(ink(render_text("سمسم", 200, 60, (30,))))[1] == 1
    assert ndimage.label(ink(render_text("س م س م", 200, 60, (30,))))[1] == 4


def test_arabic_runs_from_the_right():
    # The tall alif comes first, and the low seen after it.
    drawn = ink(render_text("اس", 200, 60, (30,)))
    assert np.flatnonzero(drawn[0]).min() > drawn.shape[1] * 0.7


def test_an_arabic_page_stands_on_the_right_and_a_title_fits():
    page = ink(render_page("الفكرة\nضع المرآة على النصف ليكتمل الشكل كله"))
    assert np.flatnonzero(page[:10].any(axis=0)).min() > page.shape[1] / 2
    assert render_title("نصف ومرآة").width <= WIDTH_PX


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("ねこ", r"U\+306D.*Noto Sans CJK.*apt install fonts-noto-cjk"),
        ("แมว", "Noto Sans Thai"),
        ("\ue000", "Take it out"),
    ],
)
def test_a_missing_font_is_named(only_nunito, text, advice):
    with pytest.raises(TextError, match=advice):
        render_text(text, 200, 60)


def test_a_name_with_no_font_keeps_its_other_letters_and_says_why(only_nunito):
    assert render_any_name("Yui 猫") == render_any_name("Yui ?")
    assert "'Yui 猫' has '猫'" in font_warning("Yui 猫")
    assert font_warning("Ёжик") is None


@pytest.mark.parametrize("name", ["W" * 60, "very long " * 6, "قطة صغيرة " * 6, "\u200b"])
def test_any_name_fits_its_place(name):
    picture = render_any_name(name)
    assert picture.getbbox()
    assert picture.width <= NAME_WIDTH and picture.height <= NAME_HEIGHT

"""`deck print`."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
import typst

from host_tools.deck import compose
from host_tools.deck.print.pdf import Options, typeset
from host_tools.deck.read import source
from host_tools.packing.text import other_scripts
from host_tools.packing.text.font import FONT_PATH


def test_the_printed_deck_is_vectors_and_matches_the_screen(halfseek, starter, tmp_path):
    assert halfseek("deck", "print", starter, "--out", tmp_path / "deck.pdf")[0] == 0
    pdf = pypdfium2.PdfDocument(tmp_path / "deck.pdf")
    assert len(pdf) == 2 * (1 + 12 // 4 + 2)
    assert pdf[0].get_size() == pytest.approx((595.3, 841.9), abs=0.1)
    assert not any(isinstance(part, pypdfium2.PdfImage) for page in pdf for part in page.get_objects())
    assert "Cards to win 8 5 4 3 3" in pdf[0].get_textpage().get_text_range()

    page = pdf[2].render(240 / 90 * 25.4 / 72).to_pil().convert("RGB")
    x, y = page.width // 2 - 8, page.height // 2 - 8
    printed = page.crop((x - 240, y - 240, x, y)).reduce(4)
    drawn = compose.draw(source.load(starter)[0].pictures[0]).reduce(4)
    assert np.abs(np.asarray(printed, np.int16) - drawn).mean() < 5
    assert page.convert("L").crop((x - 2, y - 255, x + 2, y - 246)).getextrema()[0] < 200, "a cut mark"


def test_letter_paper_in_russian_keeps_names_as_text(folder):
    deck = replace(source.load(folder)[0], name='#read("deck.json") *bold*')
    pdf = pypdfium2.PdfDocument(typeset(deck, Options("letter", "ru", backs=False)))
    first, second, _, last = (page.get_textpage().get_text_range() for page in pdf)
    assert pdf[0].get_size() == (612, 792)
    assert '#read("deck.json")' in first
    assert "Замена!" in second
    assert "Красный" in last


def pages(deck, **options):
    return list(pypdfium2.PdfDocument(typeset(deck, Options(**options))))


def grey(page, pixels_a_mm=2):
    return np.asarray(page.render(pixels_a_mm * 25.4 / 72).to_pil().convert("L"), np.int16)


@pytest.mark.parametrize(("paper", "size"), [("a4", "standard"), ("letter", "large")])
def test_every_sheet_has_its_backs_behind_it_however_it_is_turned(folder, paper, size):
    pdf = pages(source.load(folder)[0], paper=paper, size=size)
    assert len(pdf) % 2 == 0
    for number in range(2, len(pdf), 2):
        front, back = grey(pdf[number]), grey(pdf[number + 1])
        assert not pdf[number + 1].get_textpage().get_text_range()
        assert front[:8].min() == front[:, :8].min() == 255, "within a printer's margins"
        coloured = (front > 215) & (front < 245)
        for turned in (back[::-1], back[:, ::-1]):
            assert np.abs(turned - back).mean() < 1
            assert (turned[coloured] < 255).mean() > 0.97


@pytest.mark.parametrize("name", ["W" * 60, "Maximiliane's very long purple dinosaur with spotty legs"])
def test_a_long_name_is_whole_and_leaves_its_picture_alone(folder, name):
    deck = source.load(folder)[0]
    short, long = (
        pages(replace(deck, item_names={"en": {"blue": each}}), backs=False) for each in ("b", name)
    )
    rows = np.flatnonzero((grey(short[-1]) != grey(long[-1])).any(axis=1))
    assert 0 < rows[-1] - rows[0] <= 2 * 9, "a strip of 9 mm"
    printed = long[-1].get_textpage().get_text_range()
    assert name.replace(" ", "") in "".join(printed.replace("\u200b", "").split())


def test_a_language_file_from_anywhere_gives_the_rules_and_the_names(halfseek, starter, tmp_path):
    (tmp_path / "fr.toml").write_text('[print]\nsides = "Joueurs"\n[items]\npear = "Poire"', "utf-8")
    out = tmp_path / "deck.pdf"
    assert halfseek("deck", "print", starter, "--out", out, "--language", tmp_path / "fr.toml")[0] == 0
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out))
    assert all(words in text for words in ("Joueurs", "Poire", "Cards to win"))


def test_a_name_with_no_font_is_a_warning_and_never_an_empty_box(folder, monkeypatch, capsys):
    nunito = typst.Fonts(False, False, [FONT_PATH.parent])
    monkeypatch.setattr(other_scripts, "fonts", lambda: nunito)
    pdf = pages(replace(source.load(folder)[0], item_names={"en": {"blue": "Yui ねこ"}}), backs=False)
    assert "Yui ??" in pdf[-1].get_textpage().get_text_range()
    assert "Install Noto Sans CJK" in capsys.readouterr().err

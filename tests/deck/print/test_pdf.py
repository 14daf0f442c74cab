"""`deck print`."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from host_tools.deck import compose
from host_tools.deck.print.pdf import typeset
from host_tools.deck.read import source


def test_the_printed_deck_is_vectors_and_matches_the_screen(halfseek, starter, tmp_path):
    assert halfseek("deck", "print", starter, "--out", tmp_path / "deck.pdf")[0] == 0
    pdf = pypdfium2.PdfDocument(tmp_path / "deck.pdf")
    assert len(pdf) == 1 + 12 // 4 + 2
    assert pdf[0].get_size() == pytest.approx((595.3, 841.9), abs=0.1)
    assert not any(isinstance(part, pypdfium2.PdfImage) for page in pdf for part in page.get_objects())
    assert "Cards to win 8 5 4 3 3" in pdf[0].get_textpage().get_text_range()

    page = pdf[1].render(240 / 90 * 25.4 / 72).to_pil().convert("RGB")
    x, y = page.width // 2, page.height // 2
    printed = page.crop((x - 240, y - 240, x, y)).reduce(4)
    drawn = compose.draw(source.load(starter)[0].pictures[0]).reduce(4)
    assert np.abs(np.asarray(printed, np.int16) - drawn).mean() < 5
    assert page.convert("L").crop((x - 2, y - 255, x + 2, y - 246)).getextrema()[0] < 200, "a cut mark"


def test_letter_paper_in_russian_keeps_names_as_text(folder):
    deck = replace(source.load(folder)[0], name='#read("deck.json") *bold*')
    pdf = pypdfium2.PdfDocument(typeset(deck, "letter", "ru"))
    first, _, last = (page.get_textpage().get_text_range() for page in pdf)
    assert pdf[0].get_size() == (612, 792)
    assert '#read("deck.json")' in first
    assert "Замена!" in first
    assert "Красный" in last

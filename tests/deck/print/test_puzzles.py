"""`deck print --puzzles`."""

import pypdfium2


def test_the_puzzles_are_added_as_vectors_with_their_answers(halfseek, starter, tmp_path):
    out = tmp_path / "deck.pdf"
    assert halfseek("deck", "print", starter, "--out", out, "--puzzles")[0] == 0
    pages = list(pypdfium2.PdfDocument(out))[-7:]
    first, *_, answers = texts = [page.get_textpage().get_text_range() for page in pages]
    assert first.startswith("Mirror puzzles")
    assert "".join(texts).count("cannot be made") == 3
    assert answers.count("×") == 5
    assert not any(isinstance(part, pypdfium2.PdfImage) for page in pages for part in page.get_objects())

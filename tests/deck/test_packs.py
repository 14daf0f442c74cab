"""Building, reading and printing a deck."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from host_tools import files
from host_tools.deck import build, compose
from host_tools.deck.print.pdf import typeset
from host_tools.deck.read import source
from host_tools.errors import UserError
from host_tools.packing import container, deck_pack, limits
from host_tools.paths import PACKED

SAMPLE = Path(__file__).parent / "samples" / "deck-v1.pack"


def test_the_version_1_pack_opens():
    deck = deck_pack.read(SAMPLE, 204)
    assert (len(deck.item_names), len(deck.card_names), deck.item_names[0]) == (24, 12, "blue")
    assert deck.halves(0, 204)[0] == deck_pack.PackedHalf(9, 26, 34, 34, 17, 180, (None, 4, None, 1))
    assert deck.card(0, 204).getpixel((18, 40)) == (231, 32, 33)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("deck", None, "not a deck"),
        ("about", b'{"version": 2}', "another release"),
        ("about", b"[]", "not a whole deck"),
        ("item/58/3", None, "lacks 'item/58/3'"),
        ("card/204/lesson", b"short", "lesson is malformed"),
        ("card/204/5", b"short", "card 5 is malformed"),
        ("halves/204/2", bytes([99] * 144), "card 2 is malformed"),
        ("deck", bytes([24, 12]) + bytes(192), "disagree"),
    ],
)
def test_a_malformed_pack_never_reaches_a_device(tmp_path, name, data, words):
    entries = {key: value for key, value in {**container.read(SAMPLE).entries, name: data}.items() if value}
    (tmp_path / "bad.pack").write_bytes(container.encode(container.Pack(1, entries)))
    with pytest.raises(UserError, match=words):
        deck_pack.for_device(tmp_path / "bad.pack", 204)


def test_a_device_gets_only_its_own_card_size(tmp_path):
    small, large = (container.read(PACKED / f"deck-{size}.pack") for size in limits.CARD_SIZES)
    (tmp_path / "both.pack").write_bytes(
        container.encode(replace(small, entries=small.entries | large.entries))
    )
    given = container.decode(deck_pack.for_device(tmp_path / "both.pack", 240))
    assert given.entries == {name: data for name, data in large.entries.items() if "/88/" not in name}
    with pytest.raises(UserError, match="only 204 px cards"):
        deck_pack.for_device(SAMPLE, 240)


def test_without_the_art_tools_export_works_and_the_rest_say_what_to_install(tmp_path):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['resvg_py', 'scipy', 'typst', 'displayio']));"
        "from host_tools.cli import main;"
        "print(main(['deck', 'export', '--out', 'out']), main(['deck', 'new', 'deck']))"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.endswith("0 1\n")
    assert "half-and-seek[art]" in result.stderr


def test_a_failed_build_leaves_the_old_pack(halfseek, folder, tmp_path):
    (tmp_path / "old.pack").write_bytes(b"old")
    assert halfseek("deck", "build", folder, "--out", tmp_path / "old.pack")[0] == 1
    assert (tmp_path / "old.pack").read_bytes() == b"old"


def test_an_interrupted_write_leaves_the_old_pack_and_no_litter(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "old.pack").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        files.replace_file(tmp_path / "old.pack", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_grainy_art_is_smoothed_until_it_fits(folder, monkeypatch):
    random = np.random.default_rng(1)
    for path in list((folder / "items").iterdir()):
        grain = random.normal(random.integers(60, 160, 3), 50, (64, 32, 3)).clip(0, 255).astype(np.uint8)
        Image.fromarray(grain).convert("RGBA").crop((-2, 0, 32, 64)).save(path.with_suffix(".png"))
        path.unlink()
    deck, _ = source.load(folder)
    picture = replace(deck.pictures[0], halves=deck.pictures[0].halves[:3])
    deck = replace(deck, items=tuple(half.item for half in picture.halves), pictures=(picture,))
    rough = len(container.encode(deck_pack.one_size(build.pack(deck), 240)))
    monkeypatch.setattr(limits, "MAX_PACK_BYTES", rough * 3 // 4)
    assert len(container.encode(deck_pack.one_size(build.pack(deck), 240))) <= rough * 3 // 4
    monkeypatch.setattr(limits, "MAX_PACK_BYTES", 1024)
    with pytest.raises(UserError, match="Even smoothed"):
        build.pack(deck)


def test_any_file_name_gets_a_caption(folder):
    deck, _ = source.load(folder)
    items = (replace(deck.items[0], name="猫 🐱"), replace(deck.items[1], name="W" * 60))
    entries = build.pack(replace(deck, items=items, pictures=())).entries
    assert all(0 < deck_pack.decode_sprite(entries[f"name/en/{n}"]).width <= 224 for n in range(2))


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

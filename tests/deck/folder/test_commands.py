"""`deck new`, `deck add` and `deck arrange`."""

import shutil

import pytest
from PIL import Image

from host_tools.deck.check import balance, report
from host_tools.deck.read import source
from tests.deck.conftest import SAMPLES
from tests.deck.photos import crayon


def test_the_starter_deck_has_no_fault(starter):
    found = report.review(starter)
    assert (found.deck.name, len(found.deck.items), len(found.deck.pictures)) == ("Моя колода", 24, 12)
    assert found.mistakes + found.imbalances == []


def test_new_never_overwrites(halfseek, tmp_path):
    (tmp_path / "mine.txt").write_text("precious")
    for target in (tmp_path, tmp_path / "mine.txt"):
        status, printed = halfseek("deck", "new", target)
        assert status == 1
        assert "never overwrites" in printed
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_with_no_usable_drawing_nothing_is_made(halfseek, tmp_path):
    (tmp_path / "torn.jpg").write_bytes(b"\xff\xd8")
    status, printed = halfseek("deck", "new", tmp_path / "deck", "--from", tmp_path)
    assert status == 1
    assert "torn.jpg: it is damaged" in printed
    assert not (tmp_path / "deck").exists()


def test_too_many_drawings_are_refused_before_the_work(halfseek, tmp_path):
    for number in range(65):
        Image.new("L", (1, 1)).save(tmp_path / f"{number}.png")
    status, printed = halfseek("deck", "new", tmp_path / "deck", "--from", tmp_path)
    assert status == 1
    assert "Take out 1" in printed
    assert "Cutting" not in printed


def test_arrange_takes_in_a_replaced_item_and_an_edited_drawing(halfseek, deck):
    Image.new("RGBA", (300, 200), "brown").crop((-4, -4, 300, 204)).save(deck.path / "items" / "cat.png")
    assert report.review(deck.path).mistakes
    path = deck.path / next(drawing.path for drawing in deck.drawings() if drawing.item == "sun")
    path.write_text(path.read_text("utf-8").replace('name = "sun"', 'name = "fir"'), "utf-8")
    status, printed = halfseek("deck", "arrange", deck.path)
    items = {item.name: item for item in source.load(deck.path)[0].items}
    assert status == 0, printed
    assert items["cat"].depth_per_length == pytest.approx(1.5, abs=0.02)
    assert "fir" in items


def test_a_deck_of_release_1_takes_a_drawing_and_keeps_its_cards(halfseek, tmp_path):
    folder = tmp_path / "deck"
    shutil.unpack_archive(SAMPLES / "starter-v1.zip", folder)
    before = source.load(folder)[0]
    crayon("face").save(tmp_path / "face.png")
    status, printed = halfseek("deck", "add", folder, tmp_path / "face.png")
    after = source.load(folder)[0]
    assert status == 0, printed
    assert balance.uses(after.pictures)["face"] in balance.use_limits(25, 12)
    for old, new in zip(before.pictures, after.pictures, strict=True):
        places = [{(half.item.name, half.x, half.y) for half in picture.halves} for picture in (old, new)]
        assert len(places[0] - places[1]) <= 1
        assert new.under == old.under
    assert after.earlier[0].identity == 0x315F4CE8

"""Editing a deck: adding, repairing, arranging and undoing."""

import json
import math
import os

import pytest

from host_tools.deck import build, changes
from host_tools.deck.check import card_faults, report
from host_tools.deck.check.card_faults import Footprint
from host_tools.deck.cut.marks import Cut, Rub
from host_tools.deck.folder import drawing_file
from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.deck.folder.drawing_file import Drawing, Edits
from host_tools.deck.read import source
from host_tools.errors import UserError
from tests.deck.conftest import SAMPLES
from tests.deck.photos import crayon

OWN = ["cat", "cat 2", "scan 1", "scan 2", "sun", "Моя мама"]


def contents(deck):
    return {
        str(path.relative_to(deck.path)): path.read_bytes() for path in deck.path.rglob("*") if path.is_file()
    }


def load(deck):
    loaded, mistakes = source.load(deck.path)
    assert mistakes == []
    return loaded


def called(deck, name):
    return next(drawing for drawing in deck.drawings() if drawing.item == name)


def test_bad_files_are_named_and_stop_nothing(made, class_photos):
    deck, added = made
    assert [drawing.item for drawing in deck.drawings()] == OWN
    assert sorted(each.removeprefix(f"{class_photos}{os.sep}")[:22] for each in added.skipped) == [
        "blank.jpg: it is empty", "notes.txt: it is damag", "torn.jpg: it is damage",
    ]  # fmt: skip
    assert [drawing.item for drawing in added.drawings if drawing.warning] == ["scan 2"]
    assert (deck.path / "originals" / called(deck, "sun").original).read_bytes() == (
        class_photos / "sun.png"
    ).read_bytes()


def test_the_childrens_halves_are_the_largest_on_every_card_of_a_sound_deck(made):
    found = report.review(made[0].path)
    assert found.mistakes + found.imbalances == []
    assert (len(found.deck.items), len(found.deck.pictures)) == (24, 15)
    for picture in found.deck.pictures:
        for measure in (lambda half: half.area, lambda half: Footprint.of(half).body.sum()):
            assert max(picture.halves, key=measure).item.name in OWN, picture.name
        assert picture.halves[0].item.name in OWN
    assert [len(world.cards) for world in found.deck.worlds] == [3] * 5
    assert found.deck.worlds[0].cards[0] == 0


def test_a_late_drawing_loses_no_edit_and_the_album_follows_its_items(deck, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_pictures", lambda *_: {})  # slow, and no part of the identity
    card = load(deck).pictures[0]
    half = card.halves[-1]
    assert (
        deck.move_half(card.source.stem, len(card.halves) - 1, half.x, half.y, length=half.length + 0.25)
        == []
    )
    edited, before = card.source.read_bytes(), load(deck)
    old = build.write_pack(deck.path, tmp_path / "old.pack")[1]

    crayon("flag").save(tmp_path / "aardvark.png")
    deck.add([tmp_path / "aardvark.png"])
    deck.rename(called(deck, "sun").id, "Zed")
    found = report.review(deck.path)
    names = [item.name for item in found.deck.items]
    assert found.mistakes == []
    assert card.source.read_bytes() == edited.replace(b'"sun"', b'"Zed"')
    assert {"aardvark", "Zed"} < set(names)
    (earlier,) = found.deck.earlier
    assert earlier.identity == old.identity != build.identity(found.deck)
    assert list(earlier.items) == [
        item.name.replace("sun", "Zed") if item.name == "sun" else item.name for item in before.items
    ]


def test_an_edit_is_kept_mends_the_cards_and_can_be_undone(deck):
    before, drawing = contents(deck), called(deck, "cat 2")
    edits = Edits('<b>"Tom" & ../co', Cut(0.5, 0.5, 90, "right"), (Rub(((0.1, 0.1), (0.2, 0.3)), 0.02),))
    preview = deck.preview(drawing.id, edits)
    assert contents(deck) == before
    saved = deck.edit(drawing.id, edits)
    found = report.review(deck.path)
    item = next(item for item in found.deck.items if item.name == saved.item)
    assert found.mistakes == []
    assert DeckFolder(deck.path).drawing(drawing.id).edits == edits
    assert item.depth_per_length == pytest.approx(
        preview.half.image.width / preview.half.image.height, abs=0.01
    )
    assert (saved.item, found.deck.item_names["en"][saved.item.lower()]) == ("b Tom & .. co", edits.name)
    deck.undo()
    assert (contents(deck), deck.can_undo) == (before, False)


@pytest.mark.parametrize(
    "edits",
    [Edits(""), Edits("a", Cut(math.nan, 0, 0)), Edits("a", Cut(7, 0, 0)), Edits("a", rubs=(Rub((), 1),))],
)
def test_nonsense_is_refused(made, edits):
    with pytest.raises(UserError):
        made[0].preview(made[1].drawings[0].id, edits)


def test_a_removed_drawing_leaves_even_the_edited_cards_and_keeps_its_original(deck):
    card = load(deck).pictures[0]
    lead = card.halves[0]
    deck.move_half(card.source.stem, 1, card.halves[1].x, card.halves[1].y)
    drawing = called(deck, lead.item.name)
    deck.remove(drawing.id)
    after = load(deck)
    assert len(after.items) == 24
    assert drawing.item not in [each.item for each in deck.drawings()]
    assert card_faults.faults(after.pictures[0]) == []
    assert [(half.x, half.y) for half in after.pictures[0].halves[1:]] == [
        (half.x, half.y) for half in card.halves[1:]
    ]
    assert (deck.path / "originals" / drawing.original).exists()


def test_a_dragged_half_shows_its_faults_and_one_card_can_be_laid_out_again(deck):
    card, before = load(deck).pictures[3], contents(deck)
    assert "off-card" in [fault.kind for fault in deck.move_half(card.source.stem, 0, 1, 1)]
    deck.arrange([card.source.stem])
    again = load(deck).pictures[3]
    assert card_faults.faults(again) == []
    assert {half.item.name for half in again.halves} == {half.item.name for half in card.halves}
    assert [name for name, data in contents(deck).items() if data != before[name]] == [
        os.path.join("pictures", card.source.name)
    ]


def test_cancelling_changes_nothing(deck, tmp_path):
    def cancel(title, done, total):
        if (title, done) == ("Laying out", 1):
            raise InterruptedError

    before = contents(deck)
    crayon("flag").save(tmp_path / "flag.png")
    with pytest.raises(InterruptedError):
        deck.add([tmp_path / "flag.png"], cancel)
    assert contents(deck) == before


def test_the_same_file_is_not_added_twice(deck, class_photos):
    added = deck.add([class_photos / "sun.png"])
    assert added.drawings == []
    assert "in the deck already, as sun" in added.skipped[0]


def test_a_change_that_was_cut_short_is_finished_by_the_next_reader(folder, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(changes, "finish", lambda _: None)
        changes.apply(folder, {"deck.toml": b'name = "New"', "text/ru.toml": None})
    deck = source.load(folder)[0]
    assert (deck.name, deck.item_names) == ("New", {})


def test_no_change_reaches_outside_the_folder(folder):
    (folder / ".unfinished-change.json").write_text(json.dumps({"version": 1, "files": {"../out": "eA=="}}))
    with pytest.raises(UserError, match="leads out"):
        DeckFolder(folder)
    assert not (folder.parent / "out").exists()


def test_the_version_1_drawing_file_opens():
    edits = Edits(
        "Anna's cat",
        Cut(0.48, 0.5, 3, "right", ((-0.2, 0.03), (0, 0))),
        (Rub(((0.1, 0.9), (0.3, 0.9)), 0.02),),
    )
    assert drawing_file.read(SAMPLES / "drawing-v1.toml") == Drawing(
        "drawing-v1", "cat-1a2b3c4d5e.jpg", 0, "Anna's cat", edits
    )

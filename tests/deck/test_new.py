"""`deck new`, with and without drawings."""

import pytest
from PIL import Image

from halfseek.game.table import FINISHED, PHASE, WINNER
from host_tools.deck.check import report
from host_tools.packing import deck_pack
from host_tools.sim.autoplayer import Player, Wishes, autoplay
from host_tools.sim.simulator import Simulator
from tests.deck.photos import crayon, photograph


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


def test_a_few_drawings_become_a_playable_deck(halfseek, tmp_path):
    drawings = tmp_path / "рисунки"
    drawings.mkdir()
    photograph(crayon("face"), 1, table=True).save(drawings / "Моя мама.JPG")
    photograph(crayon("stick man"), 2).save(drawings / "sun.jpeg")
    crayon("flag").save(drawings / "flag #1 [big].png")
    (drawings / "Thumbs.db").write_bytes(b"\0")
    (drawings / "notes.txt").write_text("hello")

    status, printed = halfseek("deck", "new", tmp_path / "deck", "--from", drawings)
    warnings = [line for line in printed.splitlines() if line.startswith(("Warning", "Skipped"))]
    assert status == 0
    assert len(warnings) == 2
    assert "notes.txt" in warnings[0]
    assert "flag #1 [big].png is too lopsided" in warnings[1]
    assert Image.open(tmp_path / "deck" / "build" / "drawings.png").width > 0

    status, printed = halfseek("deck", "build", tmp_path / "deck", "--out", tmp_path / "my.pack")
    deck = deck_pack.read(tmp_path / "my.pack")
    assert status == 0
    assert "Warning" not in printed
    assert (len(deck.item_names), deck.sizes) == (24, [204, 240])
    assert {"Моя мама", "sun", "flag #1 [big]"} < set(deck.item_names)
    assert not (tmp_path / "deck" / "items" / "sun.svg").exists()

    with Simulator(deck=tmp_path / "my.pack") as simulator:
        autoplay(simulator, Wishes())
        table = Player(simulator.devices[0], Wishes(), []).look().table
    assert (table[PHASE], table[WINNER]) == (FINISHED, 0)


def test_bad_drawings_are_all_listed_and_nothing_is_made(halfseek, tmp_path):
    (tmp_path / "torn.jpg").write_bytes(b"\xff\xd8")
    photograph(Image.new("RGBA", (9, 9)), 3).save(tmp_path / "blank.jpg")
    status, printed = halfseek("deck", "new", tmp_path / "deck", "--from", tmp_path)
    assert status == 1
    assert "torn.jpg: it is damaged" in printed
    assert "blank.jpg: it is empty" in printed
    assert not (tmp_path / "deck").exists()


@pytest.mark.parametrize(("count", "words"), [(0, "has no pictures"), (65, "Take out 1")])
def test_too_few_or_too_many_drawings(halfseek, tmp_path, count, words):
    for number in range(count):
        (tmp_path / f"{number}.png").touch()
    status, printed = halfseek("deck", "new", tmp_path / "deck", "--from", tmp_path)
    assert status == 1
    assert words in printed

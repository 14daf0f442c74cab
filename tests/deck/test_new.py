"""`deck new`, with and without drawings."""

import numpy as np
import pytest
from PIL import Image

from halfseek.game.table import FINISHED, PHASE, WINNER
from host_tools.deck import compose
from host_tools.deck.arrange import layout
from host_tools.deck.check import report
from host_tools.deck.cut import halving
from host_tools.deck.model import Item
from host_tools.deck.read import artwork
from host_tools.packing import deck_pack
from host_tools.sim.autoplayer import Player, Wishes, autoplay
from host_tools.sim.simulator import Simulator
from tests.deck.photos import crayon, photograph


def named(deck, name):
    return next(item for item in deck.items if item.name == name)


def difference(one, other):
    one, other = (np.asarray(compose.icon(item, 48).convert("RGBa"), np.int16) for item in (one, other))
    return np.abs(one - other).mean()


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


@pytest.mark.parametrize(
    ("name", "tilt", "table"), [("owl", 8, False), ("pear", -12, True), ("book", 0, True), ("sun", 0, False)]
)
def test_a_photo_of_paper_gives_the_item_that_was_drawn(stock, name, tilt, table):
    item = named(stock, name)
    photo = photograph(item.whole(), seed=len(name), tilt=tilt, table=table)
    cut = halving.halve(artwork.from_bitmap(photo.convert("RGBA")))
    assert cut.tilt == pytest.approx(tilt, abs=2)
    assert cut.likeness > 0.9
    assert difference(Item("photo", cut.half.image), item) < 12


def test_a_sharp_shadow_is_not_part_of_the_drawing(stock):
    pixels = np.array(photograph(named(stock, "crown").whole(), seed=7))
    pixels[:, :370] = pixels[:, :370] * 0.65
    cut = halving.halve(artwork.from_bitmap(Image.fromarray(pixels).convert("RGBA")))
    assert difference(Item("photo", cut.half.image), named(stock, "crown")) < 20


def test_a_drawing_on_its_side_is_stood_up(stock):
    rocket = named(stock, "rocket")
    cut = halving.halve(artwork.from_bitmap(rocket.whole().rotate(-90, expand=True)))
    assert difference(Item("rocket", cut.half.image), rocket) < 5


def test_a_whole_svg_stays_a_vector(stock):
    half = named(stock, "bell").vector
    x, _, width, _ = half.box
    twin = f'<g transform="translate({2 * (x + width)}) scale(-1 1)">{half.markup}</g>'
    whole = type(half)(f'<g transform="rotate(10 50 50)">{half.markup}{twin}</g>', (-20, -20, 140, 140))
    cut = halving.halve(artwork.from_vector(whole))
    assert difference(Item("bell", cut.half.vector.draw(480)), named(stock, "bell")) < 5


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


def test_awkward_shapes_and_colours_still_find_a_place(stock):
    bars = [((460, 6), "black"), ((6, 460), "yellow"), ((300, 300), "white"), ((200, 300), "#d6f0fb")]
    drawings = [Image.new("RGBA", size, colour).crop((-9, -9, 480, 480)) for size, colour in bars]
    odd = [
        Item(str(n), halving.halve(artwork.from_bitmap(image)).half.image) for n, image in enumerate(drawings)
    ]
    pictures = list(layout.lay_out(stock.pictures[:3], [*odd, *stock.items[:14]]))
    assert {half.item for picture in pictures for half in picture.halves} > set(odd)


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

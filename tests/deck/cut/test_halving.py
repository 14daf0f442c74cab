"""From a drawing to its half."""

import numpy as np
import pytest
from PIL import Image

from host_tools.deck import compose
from host_tools.deck.cut import halving
from host_tools.deck.model import Item
from host_tools.deck.read import artwork
from tests.deck.photos import photograph


def named(deck, name):
    return next(item for item in deck.items if item.name == name)


def difference(one, other):
    one, other = (np.asarray(compose.icon(item, 48).convert("RGBa"), np.int16) for item in (one, other))
    return np.abs(one - other).mean()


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

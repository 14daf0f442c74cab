"""From a drawing to its half: each way that a photo of plain paper has gone wrong."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from host_tools.deck import compose
from host_tools.deck.cut import halving, masks
from host_tools.deck.cut.marks import Cut, Rub
from host_tools.deck.model import Item
from host_tools.deck.read import artwork
from host_tools.deck.read.artwork import Artwork
from host_tools.errors import UserError
from tests.deck.photos import crayon, photograph


def named(deck, name):
    return next(item for item in deck.items if item.name == name)


def prepared(image):
    return halving.prepare(Artwork(image.convert("RGBA")))


def halve(image):
    return halving.halve(prepared(image))


def icon(result, size=48):
    item = result if isinstance(result, Item) else Item("", result.half.image)
    return np.asarray(compose.icon(item, size).convert("RGBa"), np.int16)


def difference(one, other):
    return np.abs(icon(one) - icon(other)).mean()


@pytest.fixture(scope="module")
def face():
    return halve(photograph(crayon("face"), 1))


@pytest.mark.parametrize(
    ("name", "tilt", "table"), [("owl", 8, False), ("pear", -12, True), ("book", 0, True), ("sun", 0, False)]
)
def test_a_photo_of_paper_gives_the_item_that_was_drawn(stock, name, tilt, table):
    result = halve(photograph(named(stock, name).whole(), seed=len(name), tilt=tilt, table=table))
    assert (result.cut.angle + 180) % 360 - 180 == pytest.approx(tilt, abs=2)
    assert result.warning == ""
    assert difference(result, named(stock, name)) < 20


def test_a_sharp_shadow_is_not_part_of_the_drawing(face):
    pixels = np.array(photograph(crayon("face"), 1))
    pixels[:, :370] = pixels[:, :370] * 0.65
    assert difference(halve(Image.fromarray(pixels)), face) < 10


def test_a_pale_drawing_on_grey_paper_is_bold_lines_on_white():
    paper = np.asarray(photograph(crayon("face", "#b0c8e8"), 3)) * 0.7
    pixels = icon(halve(Image.fromarray(paper.astype(np.uint8))), 32)
    assert pixels[18, 16].tolist() == [255] * 4
    assert pixels[16, :2, 0].min() < 130, "the outline still shows at 32 px"


def test_the_edge_of_a_sheet_on_a_pale_table_is_not_part_of_it(face):
    photo = photograph(crayon("face"), 1)
    ImageDraw.Draw(photo, "RGBA").polygon(
        [(90, 50), (720, 30), (740, 570), (70, 560)], outline="#00000050", width=3
    )
    assert difference(halve(photo), face) < 6


def test_a_photo_on_a_white_page_is_still_a_photo(face):
    page = Image.new("RGB", (1000, 1000), "white")
    page.paste(photograph(crayon("face"), 1), (120, 150))
    assert difference(halve(page), face) < 6


@pytest.mark.parametrize("place", [(90, 500), (350, 490)], ids=["in a corner", "beneath"])
def test_a_signature_is_left_out(face, place):
    photo = photograph(crayon("face"), 1)
    ImageDraw.Draw(photo).text(place, "Anna, 5", "#202020", font_size=34, stroke_width=1)
    assert difference(halve(photo), face) < 6


def test_a_figure_whose_head_sits_off_its_body_gets_one_head():
    result = halve(photograph(crayon("leaning"), 4))
    whole = np.asarray(result.whole)
    eyes = ((whole[..., 2] > 120) & (whole[..., 0] < 70) & (whole[..., 3] > 0)).any(axis=0)
    assert np.diff(eyes.astype(int)).clip(0).sum() == 2
    assert result.warning == ""


def drawn(*shapes):
    """A round body in fine pen, with more ovals in it or on it."""
    picture = Image.new("RGBA", (500, 500), "white")
    pen = ImageDraw.Draw(picture)
    pen.ellipse((130, 50, 370, 450), outline="black", width=4)
    for box, colour in shapes:
        pen.ellipse(box, colour)
    return picture


def blue_spots(result):
    red, _, blue, alpha = np.moveaxis(np.asarray(result.whole, int), 2, 0)
    return (masks.label((blue > red + 60) & (alpha > 0))[1] > 20).sum()


@pytest.mark.parametrize(("aside", "keep"), [(-16, "right"), (16, "left")])
def test_a_face_off_the_middle_keeps_two_eyes_and_one_nose(aside, keep):
    spots = [(228 + aside, 170), (272 + aside, 170), (250 + aside, 225)]
    picture = drawn(*(((x - 9, y - 12, x + 9, y + 12), "blue") for x, y in spots))
    result = halve(picture)
    assert (blue_spots(result), result.cut.keep) == (3, keep)
    by_hand = Cut(0.5, 0.5, 0, "left" if keep == "right" else "right")
    result = halving.halve(prepared(picture), by_hand)
    assert (blue_spots(result), result.cut) == (5, by_hand)


def test_bolder_lines_do_not_run_together():
    picture = drawn(*(((x, 200, x + 3, 260), "blue") for x in (200, 208, 216)))
    assert blue_spots(halving.halve(prepared(picture), Cut(0.5, 0.5, 0))) == 6


def test_the_space_between_two_arms_stays_clear():
    picture = drawn()
    for shoulder, hand in ((225, 240), (275, 260)):
        ImageDraw.Draw(picture).line([(132, shoulder), (30, hand)], "black", 4)
    half = np.asarray(halving.halve(prepared(picture), Cut(0.5, 0.5, 0)).half.image)
    assert half[len(half) // 2, half.shape[1] // 3, 3] == 0


@pytest.mark.parametrize("turn", [90, -90])
@pytest.mark.parametrize("kind", ["stick man", "tree house"])
def test_a_sideways_photo_is_stood_on_its_feet(kind, turn):
    result = halve(photograph(crayon(kind), 2).rotate(turn, expand=True))
    assert result.cut.angle == pytest.approx(-turn % 360, abs=4)


@pytest.mark.parametrize(
    ("kind", "words"), [("dog", "seen from the side"), ("flag", "two sides are very different")]
)
def test_a_bad_result_is_warned_of_with_its_cause(kind, words):
    assert words in halve(photograph(crayon(kind), 5)).warning


def test_a_whole_svg_stays_a_vector(stock):
    half = named(stock, "bell").vector
    x, _, width, _ = half.box
    twin = f'<g transform="translate({2 * (x + width)}) scale(-1 1)">{half.markup}</g>'
    whole = replace(
        half, markup=f'<g transform="rotate(10 50 50)">{half.markup}{twin}</g>', box=(-20, -20, 140, 140)
    )
    result = halving.halve(halving.prepare(artwork.read_page(whole.document(99, 99).encode(), 0, 600)))
    suffix, data = result.item_file()
    assert suffix == ".svg"
    assert difference(Item("bell", artwork.decode(data).image), named(stock, "bell")) < 5


def test_a_cut_can_be_moved_turned_over_and_rubbed():
    picture = Image.new("RGBA", (400, 400))
    for box, colour in (
        ((100, 100, 199, 199), "red"),
        ((100, 200, 199, 299), "blue"),
        ((200, 100, 299, 299), "green"),
    ):
        ImageDraw.Draw(picture).rectangle(box, colour)
    drawing, cut = prepared(picture), Cut(0.5, 0.5, 0)

    def top_and_foot(cut, rubs=()):
        pixels = icon(halving.halve(drawing, cut, rubs))
        return ["rgb"[pixels[row, 20, :3].argmax()] for row in (16, 32)]

    assert top_and_foot(cut) == ["r", "b"]
    assert top_and_foot(cut.other_side()) == ["g", "g"]
    assert top_and_foot(cut.turned_over()) == ["b", "r"]
    assert top_and_foot(Cut(0.5, 0.5, 90)) == ["g", "r"]
    assert top_and_foot(cut, [Rub(((0.1, 0.35), (0.9, 0.35)), 0.155)]) == ["b", "b"]
    with pytest.raises(UserError, match="nothing is drawn on that side"):
        halving.halve(drawing, Cut(0.1, 0.5, 0))

"""Each fault of a picture, made on purpose in the sample deck."""

from dataclasses import replace

import pytest
from PIL import Image

from host_tools.deck import compose
from host_tools.deck.check import card_faults
from host_tools.deck.read import picture_file, source

RED = '{ item = "red", at = [30, 40], angle = 180, length = 40 }'
ORANGE = '{ item = "orange", at = [90, 40], angle = 270, length = 40 }'


def edit(folder, old, new):
    path = folder / "pictures" / "tiles.toml"
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def picture(folder):
    deck, mistakes = source.load(folder)
    assert mistakes == []
    return deck.pictures[0]


def test_the_version_1_sample_is_read_and_drawn(folder):
    deck, _ = source.load(folder)
    card = compose.draw(deck.pictures[0])
    assert card_faults.faults(deck.pictures[0]) == []
    assert deck.item_names == {"ru": {"red": "Красный"}}
    # The body, the black corner at its top, the bleed, the background, and the two plain shapes.
    points = [(20, 50), (12, 22), (30, 40), (31, 40), (2, 230), (120, 80)]
    assert [bytes(card.getpixel(point)).hex() for point in points] == [
        "e02020", "000000", "e02020", "d6f0fb", "fff0cf", "2b2140",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        (RED + ",", "", "count", "it has 11 halves"),
        ('"orange"', '"red"', "twice", "half 0 is the same item"),
        ("[210, 40], angle = 90", "[210, 14], angle = 90", "off-card", "Move it 6 px down"),
        ("[30, 40], angle = 180, length = 40", "[30, 40], angle = 180, length = 130", "glass", "at most 120"),
        ("[30, 40], angle = 180, length = 40", "[30, 40], angle = 180, length = 20", "thin", "at least 27"),
        ("[120, 80, 4]", "[18, 45, 6]", "covered", "at most 39 px are hidden"),
        ("[120, 80, 4]", "[30, 40, 2]", "cut", "an `over` shape covers"),
        ("[90, 40], angle = 270", "[32, 40], angle = 0", "gap", "half 0 (red), 2.0 px away"),
        ('[0, 200, 240, 40], fill = "cream"', '[0, 0, 40, 80], fill = "#d83028"', "contrast", "must be 20"),
    ],
)
def test_a_fault_is_named_with_its_numbers(folder, old, new, kind, words):
    edit(folder, old, new)
    faults = card_faults.faults(picture(folder))
    assert faults[0].kind == kind
    assert words in faults[0].message


def test_cuts_four_pixels_apart_are_enough(folder):
    edit(folder, "[90, 40], angle = 270", "[34, 40], angle = 0")
    assert card_faults.faults(picture(folder)) == []


@pytest.mark.parametrize(
    ("keys", "corner"),
    [
        ("", (106, 22)),
        (", flip = true", (73, 22)),
        (', top = "left"', (73, 22)),
        (', top = "right"', (106, 22)),
    ],
)
def test_top_and_flip_point_the_item(folder, keys, corner):
    edit(folder, ORANGE, ORANGE.replace(" }", keys + " }"))
    assert compose.draw(picture(folder)).getpixel(corner) == (0, 0, 0)


def test_a_written_picture_reads_back_the_same(folder):
    edit(folder, ORANGE, ORANGE.replace(" }", ", flip = true }"))
    before = replace(picture(folder), name='"Ёж" \\ and friends')
    before.source.write_text(picture_file.write(before), "utf-8")
    assert picture(folder).name == before.name
    assert compose.draw(picture(folder)) == compose.draw(before)


def test_check_draws_a_fault_where_it_is_and_ignores_other_files(folder, halfseek, tmp_path):
    edit(folder, "[120, 80, 4]", "[150, 120, 3]")
    (folder / "pictures" / "unfinished.toml").write_text("halves = [")
    status, printed = halfseek("deck", "check", folder, "--only", "tiles", "--out", tmp_path / "out")
    red, _, blue = Image.open(tmp_path / "out" / "cards" / "tiles-faults.png").getpixel((302, 243))
    assert status == 1
    assert "half 6 (blue)" in printed
    assert "unfinished" not in printed
    assert red > 2 * blue
    assert {path.name for path in (tmp_path / "out").glob("*.png")} == {
        "cards.png",
        "items.png",
        "mirrors.png",
    }

"""Automatic cards."""

from PIL import Image

from host_tools.deck.arrange import layout
from host_tools.deck.cut import halving
from host_tools.deck.model import Item
from host_tools.deck.read import artwork


def test_awkward_shapes_and_colours_still_find_a_place(stock):
    bars = [((460, 6), "black"), ((6, 460), "yellow"), ((300, 300), "white"), ((200, 300), "#d6f0fb")]
    drawings = [Image.new("RGBA", size, colour).crop((-9, -9, 480, 480)) for size, colour in bars]
    odd = [
        Item(str(n), halving.halve(artwork.from_bitmap(image)).half.image) for n, image in enumerate(drawings)
    ]
    pictures = list(layout.lay_out(stock.pictures[:3], [*odd, *stock.items[:14]]))
    assert {half.item for picture in pictures for half in picture.halves} > set(odd)

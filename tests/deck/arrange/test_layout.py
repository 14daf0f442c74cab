"""Automatic cards."""

import pytest
from PIL import Image

from host_tools.deck.arrange import layout
from host_tools.deck.check import card_faults
from host_tools.deck.model import Item


@pytest.mark.parametrize("size", [(60, 480), (480, 240), (240, 480)], ids=["tall", "wide", "square"])
def test_a_plain_white_item_leads_the_card_and_all_the_scenery_stays(stock, size):
    star = Item("ghost", Image.new("RGBA", size, "white"))
    snowman = next(picture for picture in stock.pictures if picture.name == "snowman")
    card = layout.lay_out_again(snowman, [star, *stock.items[:13]], [star], seed=1)
    assert card_faults.faults(card) == []
    assert card.halves[0].item is star
    assert layout.is_led_by_a_star(card, [star])

    def outlines(shapes):
        return {
            str({key: value for key, value in each.keys.items() if key not in ("fill", "stroke")})
            for each in shapes
        }

    assert outlines(card.under) > outlines(snowman.under + snowman.over)

"""Each rule of balance."""

from dataclasses import replace

import numpy as np
from PIL import Image

from host_tools.deck.check import balance


def test_balance_limits_scale_with_the_deck():
    assert (balance.use_limits(64, 40), balance.most_shared(64)) == (range(7, 12), 7)
    assert (balance.use_limits(24, 12), balance.most_shared(24)) == (range(5, 10), 12)


def test_every_kind_of_imbalance_is_reported(stock):
    halves = tuple(
        replace(half, angle=(350 + number) % 360) for number, half in enumerate(stock.pictures[0].halves)
    )
    lopsided = replace(stock, pictures=(replace(stock.pictures[0], halves=halves[:12]),) * 40)
    found = "\n".join(balance.faults(lopsided))
    for words in (
        "Add 80 halves",
        "on 40 cards. Put it on 7 to 11",
        "on 0 cards",
        "share 12",
        "from 350 to 34",
    ):
        assert words in found


def test_items_that_look_alike_are_reported(stock):
    first = stock.items[0]
    twin = replace(first, name="twin", half=Image.fromarray(np.asarray(first.half) | np.uint8([3, 3, 3, 0])))
    assert [warning.split(" look")[0] for warning in balance.lookalikes([*stock.items[:9], twin])] == [
        f"{first.name} and twin"
    ]

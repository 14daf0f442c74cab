"""Where the hopping mirror goes."""

import random

from host_tools.packing import hops


def test_hops_go_to_the_neighbour_in_each_direction():
    targets = hops.plan([(x, y) for y in (0, 50, 100) for x in (0, 50, 100)])
    assert (targets[4], targets[0]) == ([1, 7, 3, 5], [None, 3, None, 1])


def test_the_way_back_overrides_the_table():
    # Half 2 is only left of half 1, and a push left from there always goes back to half 0.
    assert hops.stranded([[None, None, None, 1], [None, None, 2, None], [0, None, None, None]]) == {2}


def test_hops_are_mended_until_every_half_is_reached(monkeypatch):
    generator = random.Random(1)
    layouts = [[(generator.randrange(240), generator.randrange(240)) for _ in range(15)] for _ in range(150)]
    assert not any(hops.stranded(hops.plan(layout)) for layout in layouts)
    monkeypatch.setattr(hops, "_mend", lambda *_: False)
    assert any(hops.stranded(hops.plan(layout)) for layout in layouts)

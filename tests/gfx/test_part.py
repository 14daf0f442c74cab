import random

import pytest

from halfseek.gfx.part import Part
from halfseek.gfx.scene import SILVER
from host_tools.paths import PACKED
from host_tools.render import CardRenderer


@pytest.fixture
def drawings():
    pair = [CardRenderer(PACKED / "deck-240.pack", 240) for _ in range(2)]
    yield pair
    for drawing in pair:
        drawing.close()


def describe_mirror(scene, look, x, y):
    scene.slab(SILVER, x, y, 45 * look, 30, -30, 0, 0)
    scene.frame("mirror/24", x, y, 45 * look, 38, -36, 6)


def describe_card(scene, look, x, y):
    scene.box(x, y, 40, 40, 1000 * look)
    scene.picture(f"item/{(32, 58)[look % 2]}/{look}", x, y)
    scene.box(x + 20, y, 40, 40, 0xFFFF)


def test_a_part_is_described_again_only_when_its_look_or_what_precedes_it_changes(drawings):
    drawing, part = drawings[0], Part()

    def is_described(look, x, fills_before=0):
        drawing.lay(0)
        for _ in range(fills_before):
            drawing.scene.fill(0, 0, 9, 9, 0)
        if described := part.begin(drawing.scene, look, x, 90):
            describe_mirror(drawing.scene, look, x, 90)
            part.end(drawing.scene)
        return described

    steps = [(1, 50), (1, 50), (1, 60), (2, 60), (2, 60, 1), (2, 70, 1)]
    assert [is_described(*step) for step in steps] == [True, False, False, True, True, False]


def test_parts_that_come_go_move_and_change_show_what_a_fresh_description_does(drawings):
    chance = random.Random(2)
    thrifty, fresh = drawings
    describers = (describe_card, describe_mirror, describe_card)
    parts = [Part() for _ in describers]
    poses = [[0, 10, 10], [0, 120, 120], [0, 230, 200]]
    reused = 0
    for _ in range(60):
        fresh.store.forget()
        for drawing in drawings:
            drawing.lay(0)
        for describe, part, pose in zip(describers, parts, poses, strict=True):
            if chance.random() < 0.15:
                pose[0] = chance.randrange(4)
            pose[chance.choice((1, 2))] += chance.randint(-6, 6)
            if chance.random() < 0.1:
                continue
            if part.begin(thrifty.scene, *pose):
                describe(thrifty.scene, *pose)
                part.end(thrifty.scene)
            else:
                reused += 1
            describe(fresh.scene, *pose)
        assert thrifty.draw() == fresh.draw()
    assert reused > 60

import math
import random

import numpy as np
import pytest
from PIL import Image

from halfseek.gfx.angles import sine
from halfseek.gfx.scene import CARD_BANDS, PAINT, SILVER, rgb
from host_tools.cli import main
from host_tools.packing import deck_pack
from host_tools.paths import PACKED
from host_tools.render import CardRenderer


@pytest.fixture
def drawing():
    drawing = CardRenderer(PACKED / "deck-240.pack", 240)
    yield drawing
    drawing.close()


def test_sine_is_right_for_every_degree():
    for degrees in range(-360, 721):
        assert sine(degrees) == round(math.sin(math.radians(degrees)) * 2**14)


def test_a_colour_goes_high_byte_first():
    assert rgb(0xFF0000).to_bytes(2, "little") == b"\xf8\x00"


def test_redrawing_what_changed_gives_the_picture_of_a_full_redraw(drawing):
    chance = random.Random(4)
    scene = drawing.scene

    def something():
        x, y, colour = chance.randint(-20, 260), chance.randint(-20, 260), chance.getrandbits(16)
        return chance.choice(
            (
                (scene.fill, x, y, chance.randint(0, 50), chance.randint(0, 50), colour),
                (scene.box, x, y, chance.randint(16, 40), 20, colour),
                (scene.picture, f"item/{chance.choice((32, 58))}/{chance.randrange(4)}", x, y),
                (scene.slab, PAINT, x, y, chance.randrange(360), 20, -9, 0, colour),
            )
        )

    parts = []
    for frame in range(60):
        parts = [part if chance.random() < 0.6 else something() for part in parts[: chance.randint(6, 14)]]
        parts += [something() for _ in range(chance.randint(0, 3))]
        pictures = []
        for afresh in (False, True):
            if afresh:
                scene.store.forget()
                drawing.renderer.soil_all()
            drawing.lay(frame // 30)
            scene.slab(SILVER, 100 + frame // 7, 100, 90 * (frame // 11 % 4), 30, -30, 0, 0)
            for draw, *arguments in parts:
                draw(*arguments)
            pictures.append(drawing.draw())
        assert pictures[0] == pictures[1], frame


def test_only_what_changed_is_sent(drawing):
    for x in (10, 12):
        drawing.sheet.pixels[:] = 0
        drawing.lay(0)
        drawing.scene.fill(x, 20, 5, 6, 0xFFFF)
        sent = drawing.draw().getbbox()
    assert sent == (10, 20, 17, 26)


@pytest.mark.parametrize(
    "pose", [(120, 7, 180), (100, 100, 90), (120, 120, 45), (60, 170, 353), (200, 30, -121)]
)
def test_render_reflects_the_card_as_geometry_says(drawing, pose):
    x, y, angle = pose
    card = np.asarray(deck_pack.read(None, 240).card(3, 240), int) >> 3
    picture = np.asarray(drawing.render(3, *pose), int) >> 3
    across, down = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    rows, columns = np.mgrid[:240, :240] + 0.5
    behind = np.minimum((columns - x) * across + (rows - y) * down, 0)
    u, v = np.floor(columns - 2 * behind * across).astype(int), np.floor(rows - 2 * behind * down).astype(int)
    on_card = (np.minimum(u, v) >= 0) & (np.maximum(u, v) < 240)
    wrong = (picture[on_card] != card[v[on_card], u[on_card]]).any(axis=1)
    assert wrong.mean() <= (0 if angle % 45 == 0 else 0.003)


def test_the_render_command_draws_at_the_board_s_size(tmp_path):
    out = tmp_path / "card.png"
    for board, size in (("waveshare-1.3", 204), ("picopad", 240)):
        assert (
            main(["render", "--card", "0", "--mirror", "90,90,30", "--board", board, "--out", str(out)]) == 0
        )
        assert Image.open(out).size == (size, size)


def test_the_render_command_names_the_cards_that_there_are(tmp_path, capsys):
    assert main(["render", "--card", "40", "--mirror", "1,1,0", "--out", str(tmp_path / "card.png")]) == 1
    assert "cards 0 to 39" in capsys.readouterr().err


def test_two_slabs_with_one_bounding_box_are_told_apart(drawing):
    """At 45 degrees, one that is longer by as much as it is shallower fills the same box."""

    def picture(x, y, reach, back):
        drawing.lay(0)
        drawing.scene.slab(PAINT, x, y, 45, reach, back, 0, 0xFFFF)
        return drawing.draw(), bytes(drawing.renderer.entries[16 * CARD_BANDS :][:8])

    first_box = picture(100, 100, 20, -40)[1]
    poses = [(x, x, 25, -30) for x in range(90, 110)]
    same_box = next(pose for pose in poses if picture(*pose)[1] == first_box)
    drawing.renderer.soil_all()
    picture(100, 100, 20, -40)
    redrawn = picture(*same_box)[0]
    drawing.renderer.soil_all()
    assert redrawn == drawing.draw()

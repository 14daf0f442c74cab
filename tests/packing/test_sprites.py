import numpy as np
import pytest
from PIL import Image, ImageDraw

from host_tools.packing.colours import BERRY, CREAM, INK, LEAF, PLUM, SKY, SUN
from host_tools.packing.sprites import decode_sprite, encode_sprite

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
VERSION_1_PIXELS = [[RED, CLEAR, BLUE], [RED, RED, CLEAR]]
VERSION_1_SPRITE = bytes.fromhex("0300 0200  0000 f800 001f" + "0000" * 13 + "1020 1100")


def on_panel(colour):
    red, green, blue = colour[:3]
    return red >> 3, green >> 2, blue >> 3


def colours_of(image):
    return {on_panel(colour) for _, colour in image.getcolors(1 << 16) if colour[3]}


def soft_discs():
    image = Image.new("RGBA", (256, 256))
    for number, colour in enumerate((SUN, BERRY, SKY, LEAF)):
        corner = 10 + 45 * number
        ImageDraw.Draw(image).ellipse((corner, corner, corner + 90, corner + 90), colour, INK, 9)
    return image.reduce(8)


def test_the_format_is_that_of_version_1():
    image = Image.fromarray(np.array(VERSION_1_PIXELS, np.uint8))
    assert encode_sprite(image, PLUM) == VERSION_1_SPRITE
    assert decode_sprite(VERSION_1_SPRITE).tobytes() == image.tobytes()


@pytest.mark.parametrize("shades", [0, 3, 15])
def test_flat_colours_stay_exact_among_many_soft_edges(shades):
    assert len(colours_of(soft_discs())) > 15
    kept = colours_of(decode_sprite(encode_sprite(soft_discs(), CREAM, shades)))
    assert kept >= {on_panel(colour) for colour in (SUN, BERRY, SKY, LEAF, INK)}


def test_each_shade_brings_the_picture_closer():
    def error(shades):
        pictures = soft_discs(), decode_sprite(encode_sprite(soft_discs(), CREAM, shades))
        backdrop = Image.new("RGBA", pictures[0].size, CREAM)
        wanted, got = (np.asarray(Image.alpha_composite(backdrop, each), int) for each in pictures)
        return np.abs(wanted - got).mean()

    assert error(0) > error(3) > error(15)


def test_a_line_one_pixel_thin_keeps_its_colour():
    image = soft_discs()
    ImageDraw.Draw(image).line((24, 1, 30, 1), (255, 0, 255))
    assert decode_sprite(encode_sprite(image, CREAM, 0)).getpixel((26, 1)) == (255, 0, 255, 255)


def test_a_soft_edge_is_mixed_with_the_backdrop():
    sprite = encode_sprite(Image.new("RGBA", (1, 1), (255, 0, 0, 128)), (0, 0, 255))
    assert colours_of(decode_sprite(sprite)) == {on_panel((128, 0, 127))}


def test_with_no_backdrop_the_edge_is_soft_in_quarters():
    image = Image.fromarray(np.array([[(255, 0, 0, alpha) for alpha in (20, 70, 130, 180, 240)]], np.uint8))
    sprite = encode_sprite(image, None)
    assert sprite[:4] == bytes((5, 0, 1, 3))
    assert list(decode_sprite(sprite).getchannel("A").tobytes()) == [0, 63, 127, 191, 255]


def test_a_blank_picture_is_all_transparent():
    assert decode_sprite(encode_sprite(Image.new("RGBA", (5, 3)), PLUM)).getbbox() is None


def test_noise_comes_down_to_fifteen_colours():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (40, 41, 3), np.uint8))
    assert len(colours_of(decode_sprite(encode_sprite(noise, PLUM)))) == 15


@pytest.mark.parametrize("data", [b"", VERSION_1_SPRITE[:-1], VERSION_1_SPRITE + b"\0"])
def test_data_of_the_wrong_length_is_not_a_sprite(data):
    with pytest.raises(ValueError, match="not a sprite"):
        decode_sprite(data)

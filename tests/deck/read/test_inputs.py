"""Files as people save them give the same result as clean ones; real mistakes are named."""

import base64
import io
import struct
import unicodedata
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from host_tools.deck import compose
from host_tools.deck.read import artwork, source
from host_tools.errors import UserError

NS = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SHAPES = '<path d="M50 10L10 90H50Z" fill="#c02020"/><circle cx="50" cy="70" r="14" fill="#102060"/>'
CLEAN = f'<svg {NS} viewBox="0 0 50 100">{SHAPES}</svg>'


def read(tmp_path, name, data):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return artwork.read(tmp_path / name).image


def saved(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def assert_alike(one, other, levels):
    assert one.width / one.height == pytest.approx(other.width / other.height, abs=0.02)
    one, other = (np.asarray(image.convert("RGBa").resize((40, 80)), np.int16) for image in (one, other))
    assert np.abs(one - other).mean() < levels


SVGS = {
    "millimetres": f'<svg {NS} width="50mm" height="100mm" viewBox="0 0 50 100">{SHAPES}</svg>',
    "no viewBox": f'<svg {NS} width="50px" height="100">{SHAPES}</svg>',
    "millimetres, no viewBox": f'<svg {NS} width="13.229mm" height="26.458mm">{SHAPES}</svg>',
    "percentages": f'<svg {NS} width="100%" height="100%" viewBox="0,0,50,100">{SHAPES}</svg>',
    "a large page": f'<svg {NS} viewBox="-550 -300 600 840">{SHAPES}</svg>',
    "transforms": f'<svg {NS} viewBox="0 0 110 200"><g transform="translate(10) scale(2)">{SHAPES}</g></svg>',
    "byte-order mark": "\ufeff<?xml version='1.0'?>\r\n" + CLEAN,
    "UTF-16": ("<?xml version='1.0' encoding='UTF-16'?>" + CLEAN).encode("utf-16"),
    "Windows-1251": f"<?xml version='1.0' encoding='windows-1251'?><!-- Ёж -->{CLEAN}".encode("cp1251"),
    "no namespace": CLEAN.replace(NS, ""),
    "Illustrator": (
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "urn:illustrator">]>'
        f'<svg {NS} xmlns:i="&ns;" x="0px" y="0px" viewBox="0 0 50 100" xml:space="preserve">'
        "<style><![CDATA[g > .st0{fill:#c02020}]]></style><switch><foreignObject><i:pgf/></foreignObject>"
        f"""<g i:extraneous="self">{SHAPES.replace('fill="#c02020"', 'class="st0"')}</g></switch></svg>"""
    ),
    "Inkscape": (
        f'<svg {NS} xmlns:s="urn:sodipodi" viewBox="0 0 50 100"><s:namedview/>'
        f'<defs><g id="a">{SHAPES}</g></defs><use xlink:href="#a" s:label="Слой 1"/></svg>'
    ),
    "Figma": (
        f'<svg {NS} width="50" height="100" fill="none"><g clip-path="url(#c)">{SHAPES}</g>'
        '<defs><clipPath id="c"><rect width="50" height="100" fill="white"/></clipPath></defs></svg>'
    ),
}


@pytest.mark.parametrize("name", SVGS)
def test_svg_as_editors_save_it(tmp_path, name):
    assert_alike(read(tmp_path, "Item.SVG", SVGS[name]), read(tmp_path, "clean.svg", CLEAN), 2.5)


def test_an_svg_frame_with_a_white_fill_loses_it(tmp_path):
    framed = CLEAN.replace("<path", '<rect width="100%" height="100%" fill="white"/><path')
    assert_alike(read(tmp_path, "framed.svg", framed), read(tmp_path, "clean.svg", CLEAN), 6)


def on(colour, image):
    sheet = Image.new("RGB", image.size, colour)
    sheet.paste(image, mask=image)
    return sheet


def turned_by_exif(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(on("white", image).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


def with_profile(image):
    return saved(image, "PNG", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())


def sixteen_bit_rgba(image):
    rows = (np.asarray(image).astype(">u2") * 257).astype(">u2")
    return png(*image.size, 16, 6, b"".join(b"\0" + row.tobytes() for row in rows))


def png(width, height, bits, colour_type, rows):
    header = struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def sixteen_bit_grey(image):
    return saved(Image.fromarray(np.asarray(on("white", image).convert("L")).astype(np.uint16) * 257), "PNG")


BITMAPS = {
    "alpha.png": lambda image: saved(image, "PNG"),
    "palette.PNG": lambda image: saved(image.quantize(16), "PNG"),
    "profile.png": with_profile,
    "16 bits.png": sixteen_bit_rgba,
    "on white.png": lambda image: saved(on("white", image), "PNG"),
    "on green.png": lambda image: saved(on("#40e060", image), "PNG"),
    "grey with alpha.png": lambda image: saved(image.convert("LA"), "PNG"),
    "grey.png": lambda image: saved(on("white", image).convert("L"), "PNG"),
    "grey 16 bits.png": sixteen_bit_grey,
    "turned.JPG": turned_by_exif,
    "cmyk.jpeg": lambda image: saved(on("white", image).convert("CMYK"), "JPEG"),
    "really a jpeg.HEIC": lambda image: saved(on("white", image), "JPEG"),
    "phone.avif": lambda image: saved(image, "AVIF", speed=10),
    "really a png.svg": lambda image: saved(image, "PNG"),
    "really a jpeg.png": lambda image: saved(on("white", image), "JPEG"),
}


@pytest.mark.parametrize("name", BITMAPS)
def test_bitmaps_as_people_save_them(tmp_path, name):
    clean = read(tmp_path, "clean.svg", CLEAN)
    found = read(tmp_path, name, BITMAPS[name](clean.crop((-40, -40, clean.width, clean.height + 40))))
    assert_alike(found, clean.convert("LA").convert("RGBA") if "grey" in name else clean, 6)


def embedded(mime, data):
    return f'<svg {NS}><image href="data:{mime};base64,{base64.b64encode(data).decode()}"/></svg>'


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = [
    ("blank.svg", f'<svg {NS} viewBox="0 0 50 100"/>', "it is empty"),
    ("clear.png", saved(Image.new("RGBA", (90, 90)), "PNG"), "it is empty"),
    ("white.jpg", saved(Image.new("RGB", (90, 90), "white"), "JPEG"), "it is empty"),
    ("dot.png", saved(Image.new("RGB", (1, 1), "red"), "PNG"), "it is empty"),
    ("nothing.png", b"", "it is empty"),
    ("cut short.png", saved(Image.effect_noise((90, 90), 50), "PNG")[:300], "damaged"),
    ("cut short.svg", CLEAN[:-9], "line 1"),
    ("flat.svg", CLEAN.replace("0 0 50 100", "0 0 0 100"), "no size"),
    ("phone.heic", b"ftyp", "damaged"),
    ("huge.png", png(8100, 8100, 8, 0, b""), "65 megapixels"),
    ("vast.png", png(90000, 90000, 8, 0, b""), "65 megapixels"),
    ("huge inside.svg", embedded("image/png", png(8100, 8100, 8, 0, b"")), "65 megapixels"),
    ("svg inside.svg", embedded("image/svg+xml", CLEAN.encode()), "never followed"),
    ("svg as png.svg", embedded("image/png", CLEAN.encode()), "damaged"),
    ("words.svg", CLEAN.replace("<path", "<text>Hi</text><path"), "text to paths"),
    ("deep.svg", CLEAN.replace(SHAPES, "<g>" * 500 + SHAPES + "</g>" * 500), "nested"),
    (
        "entities.svg",
        f'<!DOCTYPE svg [<!ENTITY e0 "ha">{ENTITIES}]><svg><desc>&e9;</desc></svg>',
        "not valid",
    ),
]


@pytest.mark.parametrize(("name", "data", "words"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_bad_picture_is_refused_with_its_reason(tmp_path, name, data, words):
    with pytest.raises(UserError, match=words):
        read(tmp_path, name, data)


def test_a_file_past_50_mb_is_refused_unread(tmp_path):
    with (tmp_path / "big.svg").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(UserError, match="50 MB"):
        artwork.read(tmp_path / "big.svg")


@pytest.mark.parametrize(
    "markup",
    [
        '<svg {ns}><image width="9" height="9" href="{path}"/></svg>',
        '<svg {ns}><image width="9" height="9" xlink:href="{uri}"/></svg>',
        '<svg {ns}><image width="9" height="9" href="#/../other.png"/></svg>',
        '<svg {ns}><filter id="f"><feImage href="other.png"/></filter></svg>',
        '<svg {ns}><use href="other.svg#a"/></svg>',
        '<!DOCTYPE svg [<!ENTITY other SYSTEM "{uri}">]><svg {ns}><desc>&other;</desc></svg>',
    ],
)
def test_an_svg_cannot_read_another_file(tmp_path, markup):
    other = tmp_path / "other.png"
    Image.new("RGB", (9, 9), "red").save(other)
    with pytest.raises(UserError, match=r"never followed|undefined entity"):
        read(tmp_path, "item.svg", markup.format(ns=NS, path=other, uri=other.as_uri()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_from_another_computer_draws_the_same(folder, encoding):
    clean = compose.draw(source.load(folder)[0].pictures[0])
    (folder / "items" / "red.svg").rename(folder / "items" / unicodedata.normalize("NFD", "Мой ёжик.SVG"))
    for path in list(folder.rglob("*.toml")):
        text = path.read_text("utf-8").replace('"red"', '"мой Ёжик"').replace("\n", "\r\n")
        path.write_bytes(text.encode(encoding))
    (folder / "pictures" / "tiles.toml").rename(folder / "pictures" / "Tiles.TOML")
    for litter in (".DS_Store", "Thumbs.db", "._blue.svg", "._tiles.toml"):
        for place in ("items", "pictures"):
            (folder / place / litter).write_bytes(b"\0\1")
    deck, mistakes = source.load(folder)
    assert mistakes == []
    assert deck.items[-1].name == "Мой ёжик"
    assert compose.draw(deck.pictures[0]) == clean


def test_every_mistake_is_listed_in_one_run(folder, halfseek):
    path = folder / "pictures" / "tiles.toml"
    text = path.read_text("utf-8").replace('"orange"', '"ornage"').replace('"cream"', '"craem"')
    path.write_text(text.replace("[30, 120], angle", "[30, 120], angel").replace("[90, 120]", '"middle"'))
    (folder / "pictures" / "broken.toml").write_text('version = 1\nname = "unclosed\n')
    (folder / "pictures" / "future.toml").write_text("version = 2")
    (folder / "items" / "blank.svg").write_text(f"<svg {NS}/>")
    status, printed = halfseek("deck", "build", folder, "--out", folder / "deck.pack")
    assert status == 1
    for words in (
        "tiles.toml, half 1: there is no item 'ornage'. Did you mean 'orange'?",
        "tiles.toml, under shape 0: palette.toml has no colour 'craem'. Did you mean 'cream'?",
        "tiles.toml, half 4: there is no key 'angel'. Did you mean 'angle'?",
        "tiles.toml, half 5 (teal): at is 'middle'. It must be [x, y]",
        "line 2",
        "future.toml: version is 2",
        "blank.svg: it is empty",
        "it has 13 items, and a deck has 24 to 64. Add 11 to items/.",
    ):
        assert words in printed

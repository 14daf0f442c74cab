import shutil
from pathlib import Path

import numpy as np
import pytest

from host_tools import toml_file
from host_tools.errors import UserError
from host_tools.packing import container
from host_tools.packing.interface import PACK_PATH, build_interface, main
from host_tools.packing.sprites import decode_sprite
from host_tools.packing.text.choice import choose
from host_tools.paths import ART

FLASH_BUDGET_BYTES = 176 * 1024
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 52 52">{}</svg>'
ENGLISH = '[captions]\ngo = "Play"\nback = "Back"\n[items]\nbell = "Bell"\n'


@pytest.fixture(scope="module")
def committed():
    return container.read(PACK_PATH).entries


@pytest.fixture
def art(tmp_path):
    files = {
        "items/bell.svg": "",
        "text/en.toml": ENGLISH,
        "ui/motions.toml": (ART / "ui/motions.toml").read_text(),
        "ui/pictures.toml": '[cream]\n52 = ["dot"]\n16 = ["dot"]\n[sticker]\n40 = ["dot"]',
        "ui/parts.svg": SVG.format('<defs><circle id="dot" cx="26" cy="26" r="26"/></defs>'),
        "ui/dot.svg": SVG.format('<use href="parts.svg#dot" fill="red"/>'),
        "ui/dot.16.svg": SVG.format('<use href="parts.svg#dot" fill="blue"/>'),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def faults(art):
    with pytest.raises(UserError) as refusal:
        build_interface(art)
    return str(refusal.value).splitlines()[1:]


def test_the_committed_pack_is_what_the_art_makes(committed):
    built = build_interface().entries
    stale = [name for name in {*built, *committed} if built.get(name) != committed.get(name)]
    assert not stale, "Run: python -m host_tools.packing.interface"


def test_what_a_device_gets_keeps_to_its_share_of_flash():
    assert len(choose().interface_file) <= FLASH_BUDGET_BYTES


def test_every_sprite_fits_its_place_and_can_be_seen(committed):
    for name in committed.keys() - {"languages", "on-request"}:
        if name.startswith("motion/"):
            continue
        sprite, last = decode_sprite(committed[name]), name.split("/")[-1]
        assert sprite.getbbox(), name
        if name.startswith(("text/", "name/")):
            height = 56 if last == "title" else 196 if last[:-1] == "rules" else 32
            assert sprite.width <= 228 and sprite.height <= height, name
        elif name.startswith("mirror"):
            assert sprite.size == (int(last), 2 * int(last)), (
                f"{name}: a frame's right half, at twice the size"
            )
        elif name.startswith("world-"):
            assert sprite.size == (320, 60), f"{name}: a band of the journey's map"
        elif name.startswith("digit"):
            assert sprite.size in ((13, 16), (10, 12)), name
        else:
            assert sprite.size == (int(last), int(last)), name


def test_animals_and_flags_differ_in_shape_and_not_only_in_colour(committed):
    for names in ([f"animal{number}-calm/22" for number in range(6)], ["team0/16", "team1/16"]):
        shapes = [np.asarray(decode_sprite(committed[name]))[..., 3] > 0 for name in names]
        for number, shape in enumerate(shapes):
            for other in shapes[:number]:
                assert (shape ^ other).sum() >= shape.size // 20


def test_a_size_can_have_a_drawing_of_its_own(art):
    entries = build_interface(art).entries
    assert decode_sprite(entries["dot/52"]).getpixel((26, 26)) == (255, 0, 0, 255)
    assert decode_sprite(entries["dot/16"]).getpixel((8, 8)) == (0, 0, 255, 255)


def test_a_sticker_has_a_white_rim(art):
    sticker = decode_sprite(build_interface(art).entries["dot/40"])
    assert [sticker.getpixel((x, 20))[:3] for x in (0, 1, 3)] == [(255, 255, 255)] * 2 + [(255, 0, 0)]


def test_another_language_is_one_more_file(art):
    (art / "text/de.toml").write_text(ENGLISH.replace("Back", "Zurück"), encoding="utf-8-sig")
    entries = build_interface(art).entries
    assert entries["languages"] == b"en de"
    assert entries["text/de/go"] == entries["text/en/go"]
    assert entries["text/de/back"] != entries["text/en/back"]


def test_every_fault_is_listed_with_its_file_key_and_fix(art):
    (art / "text/de.toml").write_text(f'[captions]\ngo = "{"Spiel " * 30}"\n[items]\nbell = 3')
    first, second = (fault.strip().removeprefix(f"{art / 'text/de.toml'}: ") for fault in faults(art))
    assert first.startswith("captions.go does not fit")
    assert second == "items.bell is not text. Put it in quotes."


def test_a_missing_key_is_english_with_a_warning_and_a_retired_one_is_ignored(art, capsys):
    (art / "text/de.toml").write_text('[captions]\ngo = "Los"\nbakc = "Zur"\nretired = "Alt"')
    entries = build_interface(art).entries
    assert entries["text/de/back"] == entries["text/en/back"]
    assert entries["text/de/go"] != entries["text/en/go"]
    assert "text/de/retired" not in entries
    assert [line.partition("de.toml: ")[2] for line in capsys.readouterr().err.splitlines()] == [
        "captions.back is missing, so English is shown. Is bakc meant to be back?",
        'items.bell is missing, so English is shown. Add bell = "..." under [items].',
    ]


def test_a_language_file_of_release_1_builds_against_todays_english(art):
    shutil.copyfile(ART / "text/en.toml", art / "text/en.toml")
    shutil.copyfile(Path(__file__).parent / "samples/language-v1.toml", art / "text/ru.toml")
    entries = build_interface(art).entries
    english, russian = (
        {name[8:] for name in entries if name[:8] == f"text/{code}/"} for code in ("en", "ru")
    )
    assert english == russian
    assert entries["text/ru/title"] != entries["text/en/title"]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("text/de.toml", b"[captions", "not valid TOML"),
        ("text/de.toml", "# Назад".encode("cp1251"), "not UTF-8"),
        pytest.param("text/de.toml", b"#" * 100_001, "larger than 100 kB", id="huge"),
        ("text/de.toml", (ENGLISH + "[page]").encode(), "Did you mean 'pages'?"),
        ("text/en copy.toml", ENGLISH.encode(), "not named for a language"),
        ("text/en.toml", (ENGLISH + '[logo]\ngo = "Go"').encode(), "key in another table"),
        ("items/owl.svg", b"", "items.owl is missing"),
        ("ui/pictures.toml", b'[green]\n52 = ["dot"]', "not a backdrop"),
        ("ui/pictures.toml", b'[cream]\n999 = ["dot"]', "size from 8 to 240"),
        ("ui/pictures.toml", b'[cream]\n52 = ["dot", "dot"]', "listed twice"),
        ("ui/pictures.toml", b'[cream]\n52 = ["spot"]', "spot.svg is missing"),
        ("ui/dot.svg", b"<svg", "not valid SVG"),
        ("ui/dot.svg", b"<svg/>", "cannot be drawn"),
        ("ui/dot.svg", SVG.format("").encode(), "is blank"),
        ("ui/dot.svg", SVG.format('<use href="parts.svg#spot"/>').encode(), "part 'spot'"),
    ],
)
def test_a_broken_source_is_named(art, name, content, complaint):
    (art / name).write_bytes(content)
    (fault,) = faults(art)
    assert complaint in fault


def test_a_refused_build_leaves_the_last_pack(art, capsys):
    out = art / "ui.pack"
    assert main(art, out) == 0
    last = out.read_bytes()
    (art / "ui/dot.svg").unlink()
    assert main(art, out) == 1
    assert "dot.svg is missing" in capsys.readouterr().err
    assert out.read_bytes() == last


@pytest.mark.parametrize("code", ["ru", "de", "es"])
def test_a_language_that_we_ship_has_every_key_and_no_other(code):
    english, other = (toml_file.load(ART / "text" / f"{each}.toml") for each in ("en", code))
    for table in english:
        assert other[table].keys() == english[table].keys(), table

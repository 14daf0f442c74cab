"""`deck build`."""

import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from host_tools.deck import build
from host_tools.deck.read import source
from host_tools.packing import container, deck_pack
from tests.deck.conftest import SAMPLES


def test_without_the_art_tools_export_works_and_the_rest_say_what_to_install(tmp_path):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['resvg_py', 'scipy', 'typst', 'displayio']));"
        "from host_tools.cli import main;"
        "print(main(['deck', 'export', '--out', 'out']), main(['deck', 'new', 'deck']))"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.endswith("0 1\n")
    assert 'pip install ".[art]"' in result.stderr


def test_a_failed_build_leaves_the_old_pack(halfseek, folder, tmp_path):
    (tmp_path / "old.pack").write_bytes(b"old")
    assert halfseek("deck", "build", folder, "--out", tmp_path / "old.pack")[0] == 1
    assert (tmp_path / "old.pack").read_bytes() == b"old"


def test_any_file_name_gets_a_caption(folder):
    deck, _ = source.load(folder)
    items = (replace(deck.items[0], name="猫 🐱"), replace(deck.items[1], name="W" * 60))
    entries = build.pack(replace(deck, items=items, pictures=())).entries
    assert all(0 < deck_pack.decode_sprite(entries[f"name/en/{n}"]).width <= 224 for n in range(2))


@pytest.mark.parametrize(("bitmaps", "identity"), [(False, 0xF1599F71), (True, 0xED126CF4)])
def test_an_unchanged_source_keeps_the_identity_that_release_1_gave_it(folder, bitmaps, identity):
    """The identity names a child's save, and decides who can link."""
    for bitmap in (SAMPLES / "items-v1").iterdir() if bitmaps else ():
        (folder / "items" / f"{bitmap.stem}.svg").unlink()
        shutil.copy(bitmap, folder / "items")
    assert build.pack(source.load(folder)[0]).identity == identity


def test_grainy_art_is_packed_as_it_is(folder):
    deck, _ = source.load(folder)
    grain = np.random.default_rng(1).integers(0, 2, (40, 20), np.uint8) * 255
    first, *others = deck.pictures[0].halves
    grainy = replace(first.item, half=Image.fromarray(grain).convert("RGBA"))
    picture = replace(deck.pictures[0], halves=(replace(first, item=grainy), *others))
    pack = build.pack(replace(deck, items=(grainy, *deck.items), pictures=(picture,)))
    card = deck_pack.decode_card(pack.entries["card/240/0"]).convert("L")
    assert (np.asarray(card)[20:60, 10:30] > 127).tolist() == (grain > 127).tolist()


def test_the_standard_decks_source_of_release_1_keeps_its_identity_and_its_items(stock, tmp_path):
    shutil.unpack_archive(SAMPLES / "stock-v1.zip", tmp_path)
    old = source.load(tmp_path)[0]
    assert build.identity(old) == stock.earlier[0].identity == 0x81DB3638
    assert [item.name for item in old.items] == [item.name for item in stock.items]


def test_it_says_which_boards_take_a_deck_as_it_is(tmp_path):
    entries = {
        name: data for size in (204, 240) for name, data in deck_pack.read(size=size).pack.entries.items()
    }
    noise = {f"noise/{n}": np.random.default_rng(n).bytes(50_000) for n in range(6)}
    (tmp_path / "large.pack").write_bytes(container.encode(container.Pack(1, entries | noise)))
    lines = build.describe_boards(tmp_path / "large.pack").splitlines()
    assert "With --chip pico, it goes as it is on every board." in lines
    assert "With --chip pico-w, it goes as it is on no board. Elsewhere the installer makes it fit." in lines

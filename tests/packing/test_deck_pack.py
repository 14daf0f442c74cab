"""Reading a deck's pack."""

from dataclasses import replace
from pathlib import Path

import pytest

from host_tools.errors import UserError
from host_tools.packing import container, deck_pack, limits
from host_tools.paths import PACKED

SAMPLE = Path(__file__).parent / "samples" / "deck-v1.pack"


def test_the_version_1_pack_opens():
    deck = deck_pack.read(SAMPLE, 204)
    assert (len(deck.item_names), len(deck.card_names), deck.item_names[0]) == (24, 12, "blue")
    assert deck.halves(0, 204)[0] == deck_pack.PackedHalf(9, 26, 34, 34, 17, 180, (None, 4, None, 1))
    assert deck.card(0, 204).getpixel((18, 40)) == (231, 32, 33)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("deck", None, "not a deck"),
        ("about", b'{"version": 2}', "another release"),
        ("about", b"[]", "not a whole deck"),
        ("item/58/3", None, "lacks 'item/58/3'"),
        ("card/204/lesson", b"short", "lesson is malformed"),
        ("card/204/5", b"short", "card 5 is malformed"),
        ("halves/204/2", bytes([99] * 144), "card 2 is malformed"),
        ("worlds", b"\1\1\1\x0c\1a", "a world is malformed"),
        ("worlds", b"\1\1\5\0", "cut short"),
        ("worlds", b"\2", "another release"),
        ("earlier", b"\1" + bytes([24] * 68), "an earlier build is malformed"),
        ("deck", bytes([24, 12]) + bytes(192), "disagree"),
    ],
)
def test_a_malformed_pack_never_reaches_a_device(tmp_path, name, data, words):
    entries = {key: value for key, value in {**container.read(SAMPLE).entries, name: data}.items() if value}
    (tmp_path / "bad.pack").write_bytes(container.encode(container.Pack(1, entries)))
    with pytest.raises(UserError, match=words):
        deck_pack.for_device(tmp_path / "bad.pack", 204)


def test_a_device_gets_only_its_own_card_size(tmp_path):
    small, large = (container.read(PACKED / f"deck-{size}.pack") for size in limits.CARD_SIZES)
    (tmp_path / "both.pack").write_bytes(
        container.encode(replace(small, entries=small.entries | large.entries))
    )
    given = container.decode(deck_pack.for_device(tmp_path / "both.pack", 240))
    unwanted = ("item/88/", "name/de/", "name/es/")
    assert given.entries == {
        name: data for name, data in large.entries.items() if not name.startswith(unwanted)
    }
    with pytest.raises(UserError, match="only 204 px cards"):
        deck_pack.for_device(SAMPLE, 240)


def test_a_deck_copied_off_a_device_is_a_deck(tmp_path):
    (tmp_path / "deck.pack").write_bytes(deck_pack.for_device(SAMPLE, 204))
    assert deck_pack.read(tmp_path / "deck.pack").item(0).size == (58, 58)
    assert deck_pack.for_device(tmp_path / "deck.pack", 204) == (tmp_path / "deck.pack").read_bytes()

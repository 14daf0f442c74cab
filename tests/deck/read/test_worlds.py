"""What a deck says of itself outside its identity: its worlds, and its earlier builds."""

import shutil

import pytest

from host_tools.deck import build
from host_tools.deck.check import balance
from host_tools.deck.model import EarlierBuild
from host_tools.deck.read import earlier_file, source


def load(folder, settings):
    for name in ("barn", "cow"):
        shutil.copy(folder / "pictures" / "tiles.toml", folder / "pictures" / f"{name}.toml")
    (folder / "deck.toml").write_text(f'first = "tiles"\n{settings}', "utf-8")
    return source.load(folder)


def world(name, cards):
    return f'[[worlds]]\nname = "{name}"\ncards = {cards}\n'


def test_worlds_are_packed_in_order_and_leave_the_identity_alone(folder):
    plain = build.pack(load(folder, "")[0])
    deck, mistakes = load(folder, world("farm", ["Cow", "barn"]) + world("Дом", ["tiles"]))
    pack = build.pack(deck)
    assert mistakes == []
    assert pack.entries["worlds"] == b"\1\2" + b"\2\2\1\4farm" + b"\1\0\6" + "Дом".encode()
    assert (pack.identity, "worlds" in plain.entries) == (plain.identity, False)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (world("farm", ["cwo"]), "world 0: there is no picture 'cwo'. Did you mean 'cow'?"),
        (world("farm", ["cow"]) + world("sea", ["cow"]), "world 1: 'cow' is already in the world 'farm'"),
        (world("farm", ["cow"]) + world("Farm", ["barn"]), "another world is called 'Farm'"),
        (world("farm", []), "cards has 0 names. Give it 1 to 16."),
        (world("farm", [1]), "a list of names in quotes"),
        ('[[worlds]]\ncards = ["cow"]', "name is missing"),
        ('worlds = ["farm"]', "a list of tables"),
        ("[[worlds]]\n" * 9, "at most 8"),
    ],
)
def test_a_mistake_in_the_worlds_is_named(folder, settings, words):
    assert words in load(folder, settings)[1][0]


def test_a_card_in_no_world_gets_a_warning(folder):
    deck, _ = load(folder, world("farm", ["cow", "tiles"]))
    assert "the journey never visits barn." in list(balance.faults(deck))[-1]


def test_an_earlier_builds_items_are_found_by_name(folder):
    own = build.identity(source.load(folder)[0])
    builds = [EarlierBuild(own, ("blue",)), EarlierBuild(0x01020304, ("Brown", "gone", "blue"))]
    (folder / "earlier.toml").write_text(earlier_file.write(builds))
    pack = build.pack(source.load(folder)[0])
    assert pack.identity == own
    assert pack.entries["earlier"] == bytes([1, 4, 3, 2, 1, 1, 255, 0] + [255] * 61)

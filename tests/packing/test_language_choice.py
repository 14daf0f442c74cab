"""Which languages reach a device, and in what words its items are named."""

import json
from pathlib import Path

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import DECK_PACK, UI_PACK, device_files
from host_tools.errors import UserError
from host_tools.packing import container
from host_tools.packing.colours import PLUM
from host_tools.packing.sprites import encode_sprite
from host_tools.packing.text.choice import choose
from host_tools.packing.text.lettering import render_caption
from host_tools.packing.text.typeset import render_item_name
from host_tools.sim.simulator import Simulator

RELEASED_DECK = Path(__file__).parent / "samples/deck-v1.pack"


def packs(*wishes, deck=None):
    files = device_files(load_board(), deck, {"languages": list(wishes)}, compiled=False)
    return container.decode(files[UI_PACK]), container.decode(files[DECK_PACK])


def codes(pack):
    return {name.split("/")[1] for name in pack.entries if name.startswith(("text/", "name/"))}


def shown_name(deck, code, item):
    return deck.entries[f"name/{code}/{json.loads(deck.entries['about'])['items'].index(item)}"]


def sprite(name):
    return encode_sprite(render_item_name(name), PLUM)


def test_a_device_gets_english_and_russian_unless_asked():
    interface, deck = packs()
    assert interface.entries["languages"] == b"en ru"
    assert codes(interface) == codes(deck) == {"en", "ru"}


def test_a_device_gets_only_what_is_asked_for_and_its_deck_keeps_its_identity():
    interface, deck = packs("es", "de")
    assert interface.entries["languages"] == b"es de"
    assert (codes(interface), codes(deck)) == ({"es", "de"}, {"en", "es", "de"})
    assert shown_name(deck, "de", "owl") == sprite("Eule")
    assert deck.identity == packs()[1].identity


def test_a_released_pack_gains_names_in_a_language_that_it_never_had():
    deck = container.read(RELEASED_DECK)
    about = json.loads(deck.entries["about"])
    about["items"][0] = "Owl"
    renamed = container.Pack(1, {**deck.entries, "about": json.dumps(about).encode()})
    assert shown_name(choose(["es"]).naming(renamed), "es", "Owl") == sprite("Búho")


def test_a_file_from_anywhere_covers_the_menus_and_the_items(tmp_path, capsys):
    path = tmp_path / "fr.toml"
    path.write_text('[captions]\ngo = "Jouer"\n[items]\nowl = "Hibou"', "utf-8")
    interface, deck = packs(str(path), "en")
    assert interface.entries["text/fr/go"] == encode_sprite(render_caption("Jouer"), PLUM)
    assert interface.entries["text/fr/back"] == interface.entries["text/en/back"]
    assert shown_name(deck, "fr", "owl") == sprite("Hibou")
    assert "captions.back is missing, so English is shown" in capsys.readouterr().err

    path.write_text('[items]\nowl = "Chouette"', "utf-8")
    assert shown_name(packs(str(path))[1], "fr", "owl") == sprite("Chouette")
    with Simulator(language=str(path)) as simulator:
        simulator.wait(500)
        assert simulator.devices[0].app.language == "fr"


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("xx", None, "no language 'xx'. Choose from: en, ru, de, es"),
        ("fr.toml", None, "is missing"),
        ("French.toml", "", "not named for a language"),
        ("fr.toml", f'[captions]\ngo = "{"Jouer " * 30}"', "captions.go does not fit"),
    ],
)
def test_a_bad_wish_is_refused_with_its_reason(tmp_path, monkeypatch, name, text, complaint):
    monkeypatch.chdir(tmp_path)
    if text is not None:
        Path(name).write_text(text)
    with pytest.raises(UserError, match=complaint):
        choose([name])


def test_a_decks_own_translation_wins_and_is_known_to_be_its_own():
    stock = packs("all")[1]
    own = container.Pack(1, {**stock.entries, "name/de/0": sprite("Flieger")})
    assert choose(["de"]).naming(own).entries["name/de/0"] == sprite("Flieger")
    assert choose().loses_names(own)
    assert not choose().loses_names(stock) and not choose(["de"]).loses_names(own)

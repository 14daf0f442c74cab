import json
import random
import zlib
from pathlib import Path

import pytest

from halfseek.settings import SETTINGS, values_of
from host_tools.device.install import DECK_PACK, SAVES_FOLDER
from host_tools.packing import container, deck_pack

SAMPLES = Path(__file__).parent / "samples"
HELPED = {"mirror": 2}
SAVED_WITHIN_MS = 6100


def position(toy):
    table = toy.app.node.table
    return [bytes(view) for view in (table.market, table.pile, table.score, table.card, table.animal)]


def in_album(toy):
    return set(toy.app.saves.album())


def resume(toy):
    toy.press("a")
    assert toy.look()["chosen"] == "resume"
    toy.press("a")


def with_identity(identity):
    return container.encode(container.Pack(identity, deck_pack.read(None, 204).pack.entries))


def test_the_volume_and_language_outlast_a_power_cut(switch_on):
    toy = switch_on("picopad")
    toy.press("a")
    for tile in ("settings", "volume", "language"):
        toy.choose(tile)
    toy.wait(SAVED_WITHIN_MS)
    toy.cut_power()
    assert (toy.app.device.buzzer.volume, toy.app.language) == (3, "ru")


@pytest.mark.parametrize("kind", ["solo", "pass"])
def test_an_unfinished_game_and_the_album_outlast_a_power_cut(switch_on, kind):
    toy = switch_on(saved=HELPED)
    toy.start_game(kind)
    item = toy.win_a_card()
    toy.wait(SAVED_WITHIN_MS)
    before, seat = position(toy), toy.app.node.seat
    assert seat == (kind == "pass")
    toy.cut_power()
    assert in_album(toy) == {item}
    resume(toy)
    assert (toy.screen, position(toy), toy.app.screen.seat) == ("play", before, seat)
    toy.wait(200)
    assert toy.win_a_card() in in_album(toy)


def test_a_game_that_was_left_is_not_offered_again(switch_on):
    toy = switch_on()
    toy.start_game()
    assert toy.app.saves.game
    toy.press("b", "left")
    toy.handheld.press("a", 1200)
    toy.wait(SAVED_WITHIN_MS)
    toy.cut_power()
    assert not toy.app.saves.game


def test_each_deck_keeps_its_own_album_and_game(switch_on):
    toy = switch_on(saved=HELPED)
    stock = toy.handheld.files()[DECK_PACK]
    toy.start_game()
    item = toy.win_a_card()
    toy.wait(SAVED_WITHIN_MS)
    before = position(toy)
    toy.cut_power({DECK_PACK: with_identity(7)})
    assert not in_album(toy) and not toy.app.saves.game
    toy.start_game()
    assert toy.app.saves.game
    toy.cut_power({DECK_PACK: stock})
    resume(toy)
    assert (in_album(toy), position(toy)) == ({item}, before)


@pytest.mark.parametrize("older", [0, 1, 127, 255])
def test_damage_to_any_byte_of_a_save_gives_the_one_before(switch_on, save_file, older):
    toy = switch_on()
    storage = toy.handheld.modules["halfseek.hw.storage"]
    ((old_path, old),) = save_file("x", b"old", older).items()
    ((path, new),) = save_file("x", b"newer", older + 1 & 255).items()
    storage.write(Path(old_path).name, old)
    storage.write(Path(path).name, new)
    assert storage.load("x") == b"newer"
    for at in range(len(new)):
        for damaged in (new[:at], new[:at] + bytes((new[at] ^ 4,)) + new[at + 1 :]):
            storage.write(Path(path).name, damaged)
            assert storage.load("x") == b"old"
    storage.save("x", b"next")
    assert (storage.load("x"), toy.saves()[old_path]) == (b"next", old)


def test_a_save_of_a_later_version_is_passed_over(switch_on, save_file):
    toy = switch_on(saved={"volume": 1}, files=save_file("settings", b'{"volume": 3}', 2, version=2))
    assert toy.app.device.buzzer.volume == 1


def test_a_flash_that_refuses_writes_does_not_stop_the_game(switch_on):
    toy = switch_on(saved=None, files={SAVES_FOLDER: b"a file, where the folder should be"})
    toy.press("a", "b")
    toy.wait(1500)
    assert toy.screen == "home" and list(toy.saves()) == [SAVES_FOLDER]


def test_every_choice_in_the_menus_is_kept_and_none_beyond(switch_on, save_file):
    def kept(saved):
        return json.loads(switch_on(saved=saved).app.settings.to_bytes())

    counts = {name: len(values_of(name)) for name in SETTINGS}
    highest = {name: count - 1 for name, count in counts.items()}
    assert (kept(highest), kept(counts)) == (highest, {})


def test_a_saved_position_keeps_the_meaning_that_it_was_released_with(switch_on):
    positions = {"variant": 2, "target": 0, "rivals": 5, "bots": 5, "speed": 2, "players": 1, "mirror": 1}
    settings = switch_on(saved=positions).app.settings
    assert [settings[name] for name in positions] == [3, 10, 0, 5, 3, 3, 1]


def test_odd_settings_and_albums_do_no_harm(switch_on, save_file, deck_save, micropython_program):
    names = [*SETTINGS, "language", "", "an"]
    odd = [json.dumps(dict.fromkeys(names, value)).encode() for value in (-1, 1.0, "ru?", None, [1], 2**40)]
    odd += [b"[1]", b"{1: 1}", b"{", b"\xff\xfe", b'{"language": ' + b"[" * 240 + b"]" * 240 + b"}"]
    toy = switch_on(runtime="micropython")
    for size, content in enumerate(odd):
        toy.cut_power(save_file("settings", content) | save_file(deck_save, b"\xff" * size))
        toy.press("a", "b", "a", "a")  # the title, past the journey, and into a game
        toy.wait(1100)
        assert all(f"{SAVES_FOLDER}/{name}.0" in toy.saves() for name in ("settings", deck_save))
        toy.cut_power({f"{SAVES_FOLDER}/{name}.0": None for name in ("settings", deck_save)})


def test_an_odd_game_is_refused_or_can_be_played(switch_on, save_file, deck_save, micropython_program):
    toy = switch_on(saved=HELPED | {"rivals": 1})
    toy.start_game()
    good = bytes(toy.app.saves.game)
    toy = switch_on(runtime="micropython")
    chance = random.Random(1)
    seen = set()
    for _ in range(8):
        game = bytearray(good)
        for _ in range(3):
            game[chance.randrange(19, 122)] = chance.choice((0, 1, 1, 2, 3, 4, 5, 64, 255))
        game[-4:] = zlib.crc32(game[:-4]).to_bytes(4, "little")
        toy.cut_power(
            dict.fromkeys(toy.saves())
            | save_file("settings", b'{"taught": 1}')
            | save_file(deck_save, bytes(8) + game)
        )
        toy.press("a", "a")
        seen.add(toy.screen)
        toy.press("a", "right", "a", "b", "b")
        toy.wait(500)
    assert {"home", "play"} <= seen


def test_a_saved_game_of_robots_alone_is_refused(switch_on):
    toy = switch_on()
    toy.start_game()
    toy.app.node.table.bot[0] = 1
    toy.app.saves.game = toy.app.node.unfinished_game()
    toy.app.saves.write()
    toy.cut_power()
    resume(toy)
    assert toy.screen == "home" and not toy.app.saves.game


def test_the_saves_of_version_1_open(switch_on):
    """A game only opens with the deck that it was played with, so the stock one is given that identity."""
    files = {f"{SAVES_FOLDER}/{path.name}": path.read_bytes() for path in (SAMPLES / "v1").iterdir()}
    toy = switch_on(saved=None, files=files | {DECK_PACK: with_identity(1)})
    assert json.loads(toy.app.settings.to_bytes()) == {
        "taught": 1,
        "mirror": 2,
        "animal": 3,
        "volume": 1,
        "language": "ru",
    }
    resume(toy)
    table = toy.app.node.table
    assert toy.screen == "play"
    assert (table.seats, table.animal[0], table.score[0]) == ([0, 1], 3, 2)
    assert in_album(toy) == set(table.pile[:2])


def test_a_game_writes_once_a_card_and_idling_writes_nothing(switch_on):
    toy = switch_on(saved=HELPED | {"rivals": 5})  # no robots

    def writes():
        return {
            name: max(data[5] for path, data in toy.saves().items() if name in path)
            for name in ("settings", "deck")
        }

    toy.start_game()
    for _ in range(10):
        toy.wait(SAVED_WITHIN_MS)
        toy.win_a_card()
    toy.wait(SAVED_WITHIN_MS)
    assert (toy.screen, writes()) == ("result", {"settings": 1, "deck": 11})
    toy.press("b")
    toy.choose("rules")
    toy.wait(20_000)
    assert writes() == {"settings": 1, "deck": 11}

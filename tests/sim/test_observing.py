"""`observe` and `choose`, as a program that plays would use them."""

import json

import pytest

from host_tools.packing import container, deck_pack
from host_tools.packing.shrink import shrunk
from host_tools.sim.autoplayer import Wishes, autoplay
from host_tools.sim.faults import SimulationError
from host_tools.sim.simulator import Simulator
from tests.support.hands import Hands, gather


def test_a_game_can_be_followed_from_the_title_to_the_album(stand_in):
    with Simulator(runtime=stand_in) as simulator:
        (handheld,) = simulator.devices
        assert handheld.observe() == {"screen": "title", "tiles": [], "chosen": None}
        seen = []
        autoplay(simulator, Wishes(target=1), lambda: seen.append(handheld.observe()))
        json.dumps(seen)
        dealing, *playing = (each for each in seen if each["screen"] == "play")
        assert (dealing["card"], dealing["mirror"], dealing["scores"]) == (None, None, [0, 0])
        last_look = [each for each in playing if each["scores"] == [0, 0]][-1]
        assert last_look["whole"] in last_look["market"] and len(last_look["market"]) == 12
        assert (seen[-1]["screen"], seen[-1]["winner"]) == ("result", 0)
        handheld.press("b")
        handheld.choose("album")
        assert handheld.observe()["album"] == [last_look["whole"]]


def test_an_open_table_is_a_tile_that_can_be_chosen():
    with Simulator(["picopad"] * 2, link="uart") as simulator:
        host, guest = (Hands(simulator, handheld) for handheld in simulator.devices)
        gather([host])
        guest.go_home()
        guest.open_lobby()
        (table,) = (tile for tile in guest.tiles() if tile.startswith("table"))
        guest.choose(table)
        guest.wait_for(lambda: len(host.table.seats) == 2)
        assert guest.screen == "lobby"


def test_a_tile_that_is_not_there_is_named_with_those_that_are():
    with Simulator() as simulator, pytest.raises(SimulationError, match="title has no tile 'solo'"):
        simulator.devices[0].choose("solo")


def test_a_mode_that_is_not_installed_has_no_tile():
    with Simulator(files={"halfseek/ui/screens/rulebook.py": None}) as simulator:
        player = Hands(simulator, simulator.devices[0])
        player.go_home()
        assert "rules" not in player.tiles() and "solo" in player.tiles()


@pytest.mark.parametrize("size", [204, 180])
def test_a_wide_panel_plays_with_smaller_cards(size):
    files = {"halfseek-data/deck.pack": container.encode(shrunk(deck_pack.device_pack(None, 240), size))}
    with Simulator(["picopad"], files=files) as simulator:
        autoplay(simulator, Wishes(target=1))
        assert simulator.devices[0].app.scene.store.card_size == size

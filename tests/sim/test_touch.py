"""The firmware's pointer, under the simulator's finger."""

import pytest

from halfseek.game.table import HELPED, HOP, SLIDE
from host_tools.device import install
from host_tools.device.boards import load_board
from host_tools.errors import UserError
from host_tools.sim.script import parse_script, run_script
from host_tools.sim.simulator import Simulator
from tests.support.fingers import Fingers, towards
from tests.support.hands import Hands


@pytest.fixture
def table(request):
    with Simulator([getattr(request, "param", "picopad")]) as simulator:
        handheld = simulator.devices[0]
        yield Hands(simulator, handheld), Fingers(handheld, simulator.run_ticks)


def test_no_handheld_is_given_the_pointer_or_loads_it(table):
    hands, _ = table
    hands.play_solo()
    assert [name for name in hands.handheld.modules if "touch" in name] == []
    assert [path for path in install.files_but_the_deck(load_board("picopad"), {}) if "touch" in path] == []


@pytest.mark.parametrize(
    ("table", "mirror"), [("picopad", SLIDE), ("waveshare-1.3", HOP), ("picopad", HELPED)], indirect=["table"]
)
def test_a_race_is_won_by_touch_alone(table, mirror):
    hands, fingers = table
    hands.preset(taught=True, mirror=mirror, target=2)
    fingers.tap(120, 120)
    fingers.choose("solo", "go")
    assert fingers.play_until(lambda seen: seen["screen"] == "result")["won"]


def test_each_tile_of_the_home_menu_is_reached_from_each_other(table):
    hands, fingers = table
    hands.go_home()
    seen = fingers.look()
    for tile, place in zip(seen["tiles"], seen["places"], strict=True):
        for start in seen["places"][::3]:
            hands.handheld.touch(*start)
            hands.handheld.drag(*place)
            hands.simulator.run_ticks(6)
            assert fingers.look()["chosen"] == tile
            hands.handheld.drag(0, 239)
            hands.handheld.lift()
    assert hands.screen == "home"


def test_the_glass_is_carried_from_where_it_was_taken(table):
    hands, fingers = table
    hands.play_solo(rivals=0)
    x, y, angle = fingers.look()["mirror"]
    held = towards(x, y, angle + 180, 20)
    hands.handheld.touch(*held)
    hands.handheld.drag(held[0] - 50, held[1] + 30)
    assert fingers.look()["mirror"] == (x - 50, y + 30, angle)


def test_the_knob_turns_the_mirror_about_its_middle(table):
    hands, fingers = table
    hands.play_solo(rivals=0)
    fingers.tap(60, 120)
    mirror = hands.app.screen.mirror
    x, y, angle = fingers.look()["mirror"]
    # A flick, which has left the knob before the firmware has seen the touch.
    hands.handheld.feel("touch", *towards(x, y, angle + 180, mirror.depth + 17))
    hands.handheld.drag(*towards(x, y, angle + 180 + 50, 90))
    hands.wait(100)
    assert fingers.look()["mirror"] == (x, y, pytest.approx((angle + 50) % 360, abs=2))


def test_a_small_card_costs_nothing_until_the_mirror_shows_a_whole(table):
    hands, fingers = table
    hands.play_solo(rivals=0, mirror=HELPED)
    seen = fingers.look()
    other = next(slot for slot, item in enumerate(seen["market"]) if item != seen["whole"])
    fingers.tap(*seen["cells"][other])
    assert (fingers.look()["event"], fingers.look()["can_search"]) == (None, True)


def test_leaving_a_game_needs_a_finger_that_stays(table):
    hands, fingers = table
    hands.play_solo(rivals=0)
    fingers.tap(*fingers.look()["cells"][-1])
    fingers.choose("leave")
    seen = fingers.look()
    assert (seen["screen"], seen["chosen"]) == ("play", "leave")
    hands.handheld.touch(*seen["places"][-1])
    hands.wait(1200)
    hands.handheld.lift()
    assert hands.screen == "home"


def test_the_touch_that_wakes_it_does_nothing_else(table):
    hands, fingers = table
    hands.go_home()
    hands.app.power.idle_ticks = 120 * 60 - 2
    hands.wait(100)
    assert hands.app.power.asleep
    fingers.choose("settings")
    assert (hands.screen, hands.app.power.asleep) == ("home", False)


def test_hints_show_a_finger_once_one_is_used(table):
    hands, fingers = table
    hands.go_home()
    asked = set()
    find = hands.app.scene.store.interface.find
    hands.app.scene.store.interface.find = lambda name: asked.add(name) or find(name)
    fingers.choose("rules")
    fingers.tap(298, 221)
    assert "hand/28" in asked
    assert [name for name in asked if name.startswith("key-")] == []


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_script_can_touch(runtime, request):
    if runtime == "micropython":
        request.getfixturevalue("micropython_program")
    steps = parse_script("touch 10 10\ndrag 12 12\nlift\n")
    assert [str(step) for step in steps] == ["touch 10 10", "drag 12 12", "lift"]
    with Simulator(runtime=runtime) as simulator:
        run_script(simulator, steps)
        assert simulator.devices[0].observe()["screen"] != "title"


@pytest.mark.parametrize("line", ["touch 1", "touch 1 240", "drag -1 5", "touch a b", "lift 1 2"])
def test_a_touch_that_is_on_no_panel_is_refused(line):
    with pytest.raises(UserError, match="line 1"):
        parse_script(line)

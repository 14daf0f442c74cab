"""The journey's heap, on the unix port, whose objects are larger than a chip's but are the same ones."""

import pytest

from halfseek.game.table import SLIDE
from halfseek.ui.journey.levels import LEVELS, SLIDING
from host_tools.sim.simulator import Simulator
from tests.support.hands import Hands

APP = "modules['halfseek.app'].current"
# The panel's stand-in allocates, and the link is not at issue: so only the screen's own work is counted.
COUNTS_EACH_FRAME = """
import gc
from halfseek import app
from halfseek.gfx.renderer import Renderer
tick = app.App.tick
Renderer.draw = lambda renderer: None
def tick_and_count(self):
    keys = self.device.keys
    if self.screen_name == "stop" and keys.held:
        screen = self.screen
        pose = screen.mirror.x, screen.mirror.angle
        gc.disable()
        before = gc.mem_alloc()
        screen.update(keys)
        screen.draw(self.scene)
        allocated = gc.mem_alloc() - before
        gc.enable()
        if pose != (screen.mirror.x, screen.mirror.angle):
            print("allocated", allocated)
    tick(self)
app.App.tick = tick_and_count
app.run()
"""


@pytest.fixture
def player(micropython_program, request):
    files = getattr(request, "param", {})
    with Simulator(["picopad"], runtime="micropython", files=files) as simulator:
        simulator.run_ticks(2)
        yield Hands(simulator, simulator.devices[0])


def show(player, *screen):
    player.handheld.runtime.evaluate(f"{APP}.show(*{screen})")
    player.wait(2700)


def live_bytes(player):
    return player.handheld.runtime.evaluate("gc.collect(), gc.mem_alloc()")[1]


def test_no_screen_of_the_journey_needs_more_heap_than_a_game_of_six(player):
    journey = [
        ("journey",),
        ("world_map",),
        ("wanted", 0, 0),
        ("wanted", 9, SLIDING),
        ("wanted", 9, len(LEVELS) - 1),
    ]
    player.handheld.runtime.evaluate(f"{APP}.settings.__setitem__('rivals', 5)")
    weights = {}
    for screen in (*journey, ("solo", True)) * 2:  # twice, since each leaves its names behind
        player.handheld.runtime.evaluate(f"{APP}.node.leave()")
        show(player, *screen)
        weights[screen] = live_bytes(player)
    print(weights)
    assert len(player.look()["scores"]) == 6
    assert max(weights, key=weights.get) == ("solo", True)


@pytest.mark.parametrize("player", [{"main.py": COUNTS_EACH_FRAME}], indirect=True)
@pytest.mark.parametrize("with_the_hand", [False, True])
def test_a_frame_in_which_only_the_mirror_moves_allocates_nothing(player, with_the_hand):
    show(player, "wanted", 9, SLIDING, with_the_hand)
    assert (player.look()["mode"], bool(player.look()["hand"])) == (SLIDE, with_the_hand)
    way = "left" if player.look()["mirror"][0] > 120 else "right"
    player.handheld.press(way, 250)
    frames = [int(line.split()[1]) for line in player.handheld.console.splitlines() if "allocated" in line]
    assert len(frames) > 10
    assert not any(frames)

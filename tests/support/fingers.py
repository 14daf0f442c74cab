"""A player who only touches, on a simulated handheld or on a `Tablet`. It knows the cards by heart."""

import functools
import math

from halfseek.game.table import HELPED, HOP
from halfseek.gfx.halves import middle_of, read_halves
from halfseek.ui.puzzles.book import read_rules
from host_tools.packing import container
from host_tools.paths import PACKED

_MOST_LOOKS = 150


@functools.cache
def _entries(pack):
    return container.read(PACKED / pack).entries


def towards(x, y, degrees, distance):
    return round(x + distance * math.cos(math.radians(degrees))), round(
        y + distance * math.sin(math.radians(degrees))
    )


class Fingers:
    def __init__(self, device, run_ticks):
        self.device = device
        self.look = device.observe
        self.run_ticks = run_ticks

    def wait_for(self, wanted):
        for _ in range(_MOST_LOOKS):
            if wanted(seen := self.look()):
                return seen
            self.run_ticks(10)
        raise AssertionError(f"it still shows {seen}")

    def wait_for_screen(self, name):
        return self.wait_for(lambda seen: seen["screen"] == name)

    def tap(self, x, y):
        self.stroke((x, y))

    def stroke(self, start, *places):
        self.device.touch(*start)
        for place in places:
            self.device.drag(*place)
        self.device.lift()

    def choose(self, *tiles):
        for tile in tiles:
            seen = self.wait_for(lambda seen, tile=tile: tile in seen["tiles"])
            self.tap(*seen["places"][seen["tiles"].index(tile)])

    def turn_to(self, tile, value):
        while self.look()["values"][tile] != value:
            self.choose(tile)

    def go_home(self):
        """From the title."""
        if self.look()["screen"] == "title":
            self.tap(120, 120)
        if "back" in self.look()["tiles"]:
            self.choose("back")
        self.back_to("home")

    def back_to(self, screen):
        """By the page's own button. The journey takes no notice of it in a flurry of other touches."""
        while self.look()["screen"] != screen:
            self.run_ticks(25)
            if self.look()["screen"] != screen:
                self.device.back()

    def halves(self, seen):
        size = 204 if min(x for x, _ in seen["cells"]) < 204 else 240
        return read_halves(_entries(f"deck-{size}.pack")[f"halves/{size}/{seen['card']}"])

    def find(self, half):
        seen = self.look()
        goal = self.halves(seen)[half]
        x, y, _ = seen["mirror"]
        if seen["half"] != half and seen["mode"] in (HOP, HELPED):
            self.carry_to(*middle_of(goal))
        elif seen["mode"] == HOP:
            self.tap(x, y)
        elif seen["half"] != half:
            self.carry_to(102, 102)
            self.turn_by_knob(goal.angle)
            self.carry_to(goal.x, goal.y)

    def carry_to(self, *place):
        if mirror := self.look().get("mirror"):
            self.stroke(mirror[:2], (mirror[0] + 12, mirror[1]), place)

    def knob(self):
        """Away from the card's edges, it is behind the glass."""
        seen = self.look()
        x, y, angle = seen["mirror"]
        return towards(
            x, y, angle + 180, 22 + (38 if seen["half"] is None else self.halves(seen)[seen["half"]].depth)
        )

    def turn_by_knob(self, angle):
        seen = self.look()
        if not seen.get("mirror"):
            return
        x, y, now = seen["mirror"]
        if abs(turn := (angle - now + 180) % 360 - 180) > 10:
            self.stroke(self.knob(), *(towards(x, y, now + 180 + turn * step / 3, 60) for step in (1, 2, 3)))

    def step_towards_win(self):
        seen = self.look()
        if not seen.get("mirror") or not seen.get("can_search"):
            self.run_ticks(12)
            return
        wanted = [n for n, half in enumerate(self.halves(seen)) if half.item in seen["market"]]
        wanted = [n for n in wanted if self.halves(seen)[n].item not in seen["won"]]
        if seen["half"] in wanted and seen["whole"] is not None:
            self.tap(*seen["cells"][seen["market"].index(seen["whole"])])
        elif wanted:
            self.find(seen["half"] if seen["half"] in wanted else wanted[0])
        else:
            self.run_ticks(6)

    def play_until(self, done):
        for _ in range(_MOST_LOOKS):
            if done(seen := self.look()):
                return seen
            self.step_towards_win()
        raise AssertionError(f"it still shows {seen}")

    def solve_puzzle(self):
        """One whose mirror is at the right angle already."""
        seen = self.wait_for_screen("puzzle")
        x, y, angle = seen["mirror"]
        solutions = read_rules(_entries("puzzles.pack")[f"puzzle/rules/{seen['puzzle']}"]).solutions
        distance = next(distance for at, distance, *_ in solutions if at == angle)
        self.stroke((x, y), towards(x, y, angle, distance - seen["distance"] + 1))
        self.wait_for(lambda seen: seen["done"])

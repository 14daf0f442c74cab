"""`make sittings`: two to six whole firmwares in a room, through seeded faults. A seed replays exactly.

The soak runs the link with no screens. Here children play, mash and wander through the real ones
while power and links fail. Then all is mended, the screens of each table must agree, and everyone
must be able to get home.
"""

import argparse
import random
import sys
import zlib
from collections import Counter, defaultdict

from tqdm import tqdm

from halfseek.game.table import HELPED, HOP, NONE, OWN_CARD, SHARED_CARD, TEAMS
from halfseek.settings import Settings
from host_tools.device.boards import KEY_NAMES
from host_tools.device.install import SAVES_FOLDER
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE
from host_tools.sim.faults import SimulationError
from host_tools.sim.simulator import TICKS_A_SECOND, Simulator
from host_tools.trials import options
from tests.support.stage import RADIO_BOARD

_BOARDS = ("waveshare-1.3", "picopad", RADIO_BOARD, RADIO_BOARD)
_GATHERING_S = 5
_TROUBLE_S = 16
_LONGEST_FAULT_S = 9
_HEALING_S = 3
_AGREEING_S = 6
_WAY_OUT_S = 8
_RENDERER = "halfseek/gfx/renderer.py"


class Child:
    """Hands on one handheld. `do` changes what they do, and `host` is the child they mean to sit with."""

    def __init__(self, handheld, chance, eagerness):
        self.handheld = handheld
        self.host = self
        self._chance = chance
        self._eagerness = eagerness
        self._driver = handheld.driver()
        self.do(self.play)

    @property
    def node(self):
        return self.handheld.app.node

    def do(self, step):
        self._step = step
        self._move = iter(())

    def press_keys(self):
        handheld = self.handheld
        keys = None
        if handheld.running and handheld.ticks:
            while (keys := next(self._move, None)) is None:
                self._move = self._step(handheld.observe())
        else:
            self._move = iter(())
        for key in sorted(handheld.held.symmetric_difference(keys or ())):
            (handheld.release if key in handheld.held else handheld.hold)(key)

    def rest(self, _seen):
        return self._driver.rest(10)

    def mash(self, _seen):
        chance = self._chance
        keys = chance.sample(KEY_NAMES, chance.choice((1, 1, 1, 2, 3)))
        return iter([keys] * chance.choice((2, 3, 6, 20, 70)) + [()] * chance.randint(2, 6))

    def play(self, seen):
        driver = self._driver
        match seen["screen"]:
            case "title":
                return driver.tap("a")
            case "result":
                return driver.tap("a") if self._chance.random() < self._eagerness else self.rest(seen)
            case "home":
                return driver.choose("together")
            case "lobby":
                return self._find_a_seat(seen)
            case "play":
                return driver.step_towards_win()
        return driver.tap("b")

    def go_home(self, seen):
        match seen["screen"]:
            case "home":
                return self.rest(seen)
            case "title":
                return self._driver.tap("a")
            case "play" if seen["tiles"]:
                return self._driver.choose("leave")
        return self._driver.tap("b")

    def _find_a_seat(self, seen):
        tiles, host = seen["tiles"], self.host
        theirs = f"table-{host.node.table.key.hex()}" if host.handheld.running and host.handheld.ticks else ""
        if theirs in tiles:
            return self._driver.choose(theirs)
        if "host" in tiles and host is self:
            return self._driver.choose("host")
        if "go" in tiles and len(seen["animals"]) > 1 and self._chance.random() < 0.3:
            return self._driver.choose("go")
        if "variant" in tiles or tiles == ["back"]:
            return self._driver.tap("b")
        return self.rest(seen)


class Sitting:
    """`run` raises SimulationError if anything is wrong. `story` tells what the seed chose."""

    def __init__(self, seed, files=None):
        self.story = []
        self.reached = Counter()
        self._chance = chance = random.Random(seed)
        count = chance.randint(2, 6)
        link = chance.choice(("uart", "espnow", "espnow"))
        groups = chance.choice((1, 2)) if count >= 4 else 1
        settings = {
            "taught": True,
            "target": chance.choice((1, 1, 2, 3)),
            "mirror": chance.choice((HELPED, HELPED, HOP)),
            "variant": chance.choice((OWN_CARD, SHARED_CARD, TEAMS)),
            "bots": chance.choice((0, 0, 1)),
            "turns": chance.random() < 0.1,
        }
        boards = chance.choices(_BOARDS, k=count)
        files = {f"{SAVES_FOLDER}/settings.1": _settings_save(settings), **(files or {})}
        self.simulator = Simulator(boards, link=link, seed=seed, files=files, drift_ppm=100)
        eagerness = chance.choice((0, 0.2))  # for another round
        self._children = [Child(handheld, chance, eagerness) for handheld in self.simulator.devices]
        for number, child in enumerate(self._children):
            child.host = self._children[number % groups]
        self._mendings = []
        self._tell(f"{groups} group(s) on {link}: {', '.join(boards)}; {settings}")

    def run(self):
        chance, children = self._chance, self._children
        with self.simulator:
            if len(children) > 2 and self.simulator.link == "espnow" and chance.random() < 0.4:
                self._cut_power(children[-1], _GATHERING_S + 2)
            self._pass(_GATHERING_S)
            for _ in range(2 * _TROUBLE_S):
                if chance.random() < 0.25:
                    fault = chance.choice((self._cut_power, self._pull, self._pull, self._lose, self._mash))
                    fault(chance.choice(children), chance.uniform(0.1, _LONGEST_FAULT_S))
                self._pass(0.5)
            for _, mend in self._mendings:
                mend()
            self._mendings.clear()
            self._tell("all is mended, and the children rest")
            for child in children:
                child.do(child.rest)
            self._pass(_HEALING_S)
            self._demand(self._disagreement, _AGREEING_S)
            self.reached.update(f"ended on {child.handheld.observe()['screen']}" for child in children)
            for child in children:
                child.do(child.go_home)
            self._demand(self._not_home, _WAY_OUT_S)
            self._pass(1)
            self._demand(self._not_home, 0)

    def _pass(self, seconds):
        for _ in range(round(seconds * TICKS_A_SECOND)):
            for child in self._children:
                child.press_keys()
            self.simulator.run_for(1000 / TICKS_A_SECOND)
            for due in [due for due in self._mendings if due[0] <= self.simulator.now_us]:
                self._mendings.remove(due)
                due[1]()

    def _demand(self, complaint, within_s):
        """Robots play on and proofs take time, so it is enough that there is a moment with no complaint."""
        for _ in range(10 * within_s):
            if not complaint():
                return
            self._pass(0.1)
        if problem := complaint():
            raise SimulationError(problem)

    def _for_a_while(self, fault, seconds, mend):
        self.reached[fault.rpartition(": ")[2]] += 1
        self._tell(f"for {seconds:.1f} s, {fault}")
        self._mendings.append((self.simulator.now_us + seconds * 1e6, mend))

    def _cut_power(self, child, seconds):
        handheld = child.handheld
        if handheld.powered:
            handheld.power_off()
            handheld.release()  # B or X held at power-on would not start the game
            self._for_a_while(f"{handheld.name}: power cut", seconds, handheld.power_on)

    def _pull(self, child, seconds):
        handheld = child.handheld
        handheld.plug(False)
        self._for_a_while(f"{handheld.name}: link pulled", seconds, lambda: handheld.plug(True))

    def _lose(self, _child, seconds):
        def set_loss(share):
            self.simulator.air.loss = share
            for cable in self.simulator.cables:
                cable.loss = share / 3

        set_loss(self._chance.uniform(0.1, 0.6))
        self._for_a_while("frames lost", seconds, lambda: set_loss(0))

    def _mash(self, child, seconds):
        child.do(child.mash)
        self._for_a_while(f"{child.handheld.name}: keys mashed", seconds, lambda: child.do(child.play))

    def _disagreement(self):
        tables = defaultdict(list)
        for child in self._children:
            if child.node.linked:
                tables[f"table-{child.node.table.key.hex()}"].append(child)
        for child in self._children:
            seen = child.handheld.observe()
            if "host" in seen["tiles"] and set(seen["looks"]) != set(tables):
                return f"{child.handheld.name} lists {list(seen['looks'])}, and the room has {list(tables)}."
        for children in tables.values():
            table = children[0].node.table
            everyone_is_here = len(children) == len(table.people())
            for child in children:
                seen = child.handheld.observe()
                shown, expected = _shown(seen), _expected(table)
                if shown != expected:
                    return f"{child.handheld.name} shows {shown}, and its table is {expected}."
                if everyone_is_here and seen.get("cover") in ("search", "cable"):
                    return f"{child.handheld.name} has not found its friends again."
        return None

    def _not_home(self):
        for child in self._children:
            seen = child.handheld.observe()
            if seen["screen"] != "home" or child.node.linked:
                return f"{child.handheld.name} has no way out of {seen}."
        return None

    def _tell(self, text):
        self.story.append(f"{self.simulator.now_us / 1e6:5.1f} s  {text}")


def unpainted():
    """Files that leave out the painting, which is two thirds of a sitting's time under CPython."""
    return {_RENDERER: (FIRMWARE / _RENDERER).read_text() + "\nRenderer.draw = lambda renderer: None\n"}


def _shown(seen):
    names = {"lobby": ("look", "animals"), "play": ("scores", "market"), "result": ("scores", "winner")}
    return [seen["screen"], *(seen.get(name) for name in names.get(seen["screen"], ()))]


def _expected(table):
    if not table.in_game:
        return ["lobby", table.look, [table.animal[seat] for seat in table.seats]]
    scores = list(table.score[: 1 + max(table.side[seat] for seat in table.seats)])
    if table.over:
        return ["result", scores, table.winner]
    return ["play", scores, [None if item == NONE else item for item in table.market]]


def _settings_save(values):
    settings = Settings()
    for name, value in values.items():
        settings[name] = value
    body = bytes((1, 1)) + settings.to_bytes()  # its version and serial number: docs/formats.md
    return zlib.crc32(body).to_bytes(4, "little") + body


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, metavar="N", help="how many (default 200)")
    parser.add_argument("--first", type=int, default=0, metavar="S", help="the first seed (default 0)")
    parser.add_argument("--unpainted", action="store_true", help="describe each screen but paint no pixels")
    arguments = parser.parse_args()
    options.require("--seeds", arguments.seeds, 1, 10**6)
    options.require("--first", arguments.first, 0, 10**9)
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    reached, failed = Counter(), 0
    for seed in tqdm(seeds, unit="sitting", disable=None):
        sitting = Sitting(seed, unpainted() if arguments.unpainted else None)
        try:
            sitting.run()
        except SimulationError as fault:
            failed += 1
            lines = (
                f"Seed {seed}: {fault}",
                *sitting.story,
                f"Replay it with: make sittings FIRST={seed} SEEDS=1",
            )
            tqdm.write("\n  ".join(lines), file=sys.stderr)
        reached += sitting.reached
    print(f"{len(seeds) - failed} of {len(seeds)} sittings passed ({seeds[0]} to {seeds[-1]}).")
    for name, count in sorted(reached.items()):
        print(f"  {name:24}{count:>6,}")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(str(error))

"""One seed of the soak: gather, play through faults, heal, demand agreement, and play to a win."""

import dataclasses
from collections.abc import Callable

from halfseek.game.table import (
    AWAY,
    FAIR_DEAL,
    FINISHED,
    HANDICAP,
    PASS_AND_PLAY,
    PAUSED,
    TEAMS,
)
from halfseek.link.node import FINE, PENDING, Node
from host_tools.trials import players
from host_tools.trials.invariants import Move, Witness, demand
from host_tools.trials.medium import Faults
from host_tools.trials.world import Deck, Handheld, World

AGREEMENT_MS = 2000
_LATEST_FAULT_MS = 3000
_LONGEST_FAULT_MS = (500, 4000, 9000)  # Each fault picks one.
_IN_FLIGHT_MS = 250
_JUST_BEFORE_MS = 500
_LAST_ROUND_MS = 600_000
_SLIPS = 150


class Child(players.Player):
    """A player who also pauses, votes at random, asks for more and now and then walks off."""

    def __init__(self, handheld: Handheld, pace_ms: float, may_leave: Callable[[Handheld], bool]) -> None:
        super().__init__(handheld, pace_ms, _SLIPS)
        self.restless = True
        self._eagerness = handheld.world.random.choice((0.1, 1, 1))
        self._may_leave = may_leave

    def press(self, node: Node) -> None:
        whim = self.handheld.world.random.random() if self.restless else 1
        if node.table.phase == PAUSED:
            node.pause(False)
        elif node.table.phase == FINISHED:
            if whim < self._eagerness:
                node.ready()
        elif whim < 0.003 and self._may_leave(self.handheld):
            node.leave()
        elif whim < 0.03:
            node.pause()
        elif whim < 0.1:
            node.vote(whim < 0.08)
        else:
            super().press(node)


class Trial:
    """`run` raises BrokenInvariantError if anything is wrong. `story` tells what the seed chose."""

    def __init__(self, seed: int, deck: Deck) -> None:
        self.story: list[str] = []
        self._witness = Witness()
        self.world = self._witness.world = World(seed, make_node=self._witness.make_node)
        self._random = chance = self.world.random
        self.world.drift = chance.choice((50e-6, 50e-6, 2000e-6))
        count = chance.randint(2, 6)
        self._on_ring = chance.random() < 0.5
        if self._on_ring:
            self.world.ring(count, deck)
        else:
            self.world.radio(count, deck, [number for number in range(count) if chance.random() < 0.2])
        self._handhelds = self.world.handhelds
        self._active: list[Faults] = []
        self._excuses: list[tuple[float, float]] = []
        self._lossy: list[tuple[float, float]] = []
        self._last_fault_ms = 0.0

    def run(self) -> None:
        world, chance = self.world, self._random
        children = self._start_game()
        for _ in range(chance.randint(1, 5)):
            fault = chance.choice((self._noise, self._split, self._restart))
            world.schedule(world.now_ms + chance.uniform(0, _LATEST_FAULT_MS), fault)
        world.run(_LATEST_FAULT_MS)
        world.run(max(0, self._last_fault_ms - world.now_ms))
        self._tell("all faults have ended")
        for child in children:
            child.resting = True
        world.run(AGREEMENT_MS)
        self._demand_agreement()
        for child in children:
            child.resting = child.restless = False
        first_round = max(node.table.round for node in self._playing())

        def finished(node: Node) -> bool:
            return node.table.phase == FINISHED or node.table.round > first_round

        ended = world.run_until(lambda: all(map(finished, self._playing())), _LAST_ROUND_MS, 100)
        demand(ended, "the game did not end after the link had healed")

    def _start_game(self) -> list[Child]:
        chance = self._random
        count = len(self._handhelds)
        bots = chance.choice((0, 0, chance.randint(0, 6 - count)))
        variant = chance.randint(1, TEAMS if count + bots >= 3 else 2)
        rules = HANDICAP | chance.choice((0, FAIR_DEAL)) | (PASS_AND_PLAY if chance.random() < 0.05 else 0)
        target = chance.choice((1, 2, 3, 4, 6, 10))
        medium = "a ring" if self._on_ring else "radio"
        self._tell(
            f"{count} handhelds on {medium}, {bots} bots, variant {variant}, rules {rules}, target {target}"
        )
        for handheld in self._handhelds:
            handheld.on_change = self._witness.on_change
        lobby = players.gather(self._handhelds, variant, rules, target)
        for _ in range(bots):
            lobby.add_bot(3)
        self._handhelds[0].act()
        lobby.start()
        self.world.run(chance.choice((0, 1500)))
        pace_ms = chance.uniform(200, 700)
        return [Child(handheld, pace_ms, self._others_hold_the_game) for handheld in self._handhelds]

    def _noise(self) -> None:
        chance = self._random
        kinds = {
            "loss": chance.uniform(0, 0.2 if self._on_ring else 0.5),
            "duplicates": chance.uniform(0, 0.2),
            "flips": chance.uniform(0, 0.1),
            "garbage": chance.uniform(0, 0.3),
            "delay_ms": chance.uniform(0, 40 if self._on_ring else 300),
        }
        chosen = {kind: round(level, 2) for kind, level in kinds.items() if chance.random() < 0.5}
        faults = dataclasses.replace(Faults(reorder=chance.random() < 0.5), **chosen)  # type: ignore[arg-type]
        self._lossy.append(self._impose(faults, f"{chosen}, reordering {faults.reorder}"))

    def _split(self) -> None:
        """Cut a cable, or part two groups of radios in one direction or both."""
        numbers = range(len(self._handhelds))
        some = self._random.sample(
            numbers, self._random.choice((len(numbers) // 2, len(numbers) // 2, 1, len(numbers) - 1))
        )
        blocked = {(one, other) for one in some for other in numbers if other not in some}
        if self._random.random() < 0.5:
            blocked |= {(other, one) for one, other in blocked}
        self._excuses.append(self._impose(Faults(blocked=blocked), f"nothing passes {sorted(blocked)}"))

    def _restart(self) -> None:
        world = self.world
        referees = [each for each in self._handhelds if each.node.leading]
        handheld = self._random.choice(referees * len(self._handhelds) + self._handhelds)
        if not handheld.on or not self._others_hold_the_game(handheld):
            return
        end_ms = self._fault_end_ms()
        self._tell(f"handheld {handheld.number} is off until {end_ms:.0f} ms")
        if handheld.node.leading or self._on_ring:
            self._excuses.append((world.now_ms, end_ms))
        handheld.switch_off()
        world.schedule(end_ms, handheld.switch_on)

    def _impose(self, faults: Faults, description: str) -> tuple[float, float]:
        def lift() -> None:
            self._active.remove(faults)
            self._combine()

        end_ms = self._fault_end_ms()
        self._tell(f"until {end_ms:.0f} ms: {description}")
        self._active.append(faults)
        self._combine()
        self.world.schedule(end_ms, lift)
        # A fault is not over while a frame that it delayed is still on its way.
        self._last_fault_ms = max(self._last_fault_ms, end_ms + faults.delay_ms)
        return self.world.now_ms, end_ms

    def _combine(self) -> None:
        worst = Faults(blocked={pair for faults in self._active for pair in faults.blocked})
        for faults in self._active:
            for kind in ("loss", "duplicates", "flips", "garbage", "delay_ms", "reorder"):
                setattr(worst, kind, max(getattr(worst, kind), getattr(faults, kind)))
        self.world.faults = worst

    def _fault_end_ms(self) -> float:
        length_ms = self._random.choice(_LONGEST_FAULT_MS) * self._random.random()
        self._last_fault_ms = max(self._last_fault_ms, self.world.now_ms + length_ms)
        return self.world.now_ms + length_ms

    def _others_hold_the_game(self, handheld: Handheld) -> bool:
        """The table lives only in RAM, so somebody who is staying must have a copy."""
        return any(
            other.on and other is not handheld and other.node.table.in_game for other in self._handhelds
        )

    def _playing(self) -> list[Node]:
        return [handheld.node for handheld in self._handhelds if handheld.node.linked]

    def _demand_agreement(self) -> None:
        nodes = self._playing()
        referees = [node for node in nodes if node.leading]
        demand(len(referees) == 1, f"there are {len(referees)} referees after the link has healed")
        table = referees[0].table
        people = [seat for seat in table.seats if not table.bot[seat]]
        demand(sorted(node.seat for node in nodes) == people, "a handheld is not back in its seat")
        demand(not any(table.flags[seat] & AWAY for seat in people), "a handheld is still thought away")
        for node in nodes:
            demand(node.status == FINE, "play has not resumed")
            demand(node.outcome != PENDING, "a command is still waiting")
            if not node.leading:
                # Bots and countdowns never rest, so the newest table may be on its way.
                sent = self._witness.sent(node)
                fresh = sent.at_ms > self.world.now_ms - _IN_FLIGHT_MS
                demand(fresh and node.table.referee == referees[0].seat, "the handhelds disagree")
                self._demand_no_take_undone(sent.history)

    def _demand_no_take_undone(self, history: tuple[Move, ...]) -> None:
        for move in self._witness.moves:
            if move.took and move not in history and move.at_ms < self.world.now_ms - 2 * _IN_FLIGHT_MS:
                demand(self._excused(move.at_ms), f"the take at {move.at_ms:.0f} ms was undone")

    def _excused(self, at_ms: float) -> bool:
        """Whether a take was made in a split, or so shortly before one that the news had not spread."""
        lossy = any(start - _IN_FLIGHT_MS <= at_ms <= end for start, end in self._lossy)
        before_ms = AGREEMENT_MS if lossy else _JUST_BEFORE_MS
        return any(start - before_ms <= at_ms <= end + AGREEMENT_MS for start, end in self._excuses)

    def _tell(self, text: str) -> None:
        self.story.append(f"{self.world.now_ms:6.0f} ms  {text}")

"""A model of cables, radios and clocks, with the firmware's real `Node` and `Relay` on it.

`World.ring` and `World.radio` build one, `World.run` lets time pass, and `World.faults` says what
is wrong with it just now. One seed fixes everything. To be quick, a device is polled only when it
has something to do, after the wait that its main loop would have caused; `eager` polls it always.
"""

import heapq
import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import count
from typing import Any, cast

from halfseek.link.air import Air
from halfseek.link.cable import Cable
from halfseek.link.node import Node
from halfseek.link.relay import Relay
from host_tools.trials.wires import Radio, Receiver, Uart

_TICKS_PERIOD = 1 << 30
_POLL_GAP_MS = (1.0, 7.3)  # Four polls a frame on average, at uneven intervals.
_IDLE_GAP_MS = 100.0
_REFEREE_GAP_MS = 33.0
_NEVER = float("inf")


@dataclass(frozen=True)
class Deck:
    """All that the rules know of a deck: its pack's identity and its `deck` entry."""

    identity: int
    index: bytes


@dataclass
class Faults:
    """The chances apply to each frame, on each cable or at each radio."""

    loss: float = 0.0
    duplicates: float = 0.0
    flips: float = 0.0
    garbage: float = 0.0
    delay_ms: float = 0.0
    reorder: bool = False
    blocked: Collection[tuple[int, int]] = field(default_factory=frozenset)  # (from, to)


class Station:
    """Something with a clock and a main loop. A bridge has the number of its handheld."""

    poll_gap_ms = _POLL_GAP_MS

    def __init__(self, world: "World", number: int) -> None:
        self.world = world
        self.number = number
        self.on = False
        self.wake_ms = _NEVER
        self.receivers: list[Uart | Radio] = []
        self.rate = 1 + world.random.uniform(-world.drift, world.drift)
        self._origin_ms = 0.0

    def ticks_ms(self) -> int:
        return int(self._origin_ms + self.world.now_ms * self.rate) % _TICKS_PERIOD

    def switch_on(self) -> None:
        # The ticks wrap within ten seconds, as a real device's do after twelve days.
        self._origin_ms = _TICKS_PERIOD - self.world.random.uniform(0, 10_000) - self.world.now_ms * self.rate
        self.on = True
        self.wake_after(self.world.now_ms)

    def switch_off(self) -> None:
        self.on = False
        self.wake_ms = _NEVER
        for receiver in self.receivers:
            receiver.clear()

    def wake_after(self, at_ms: float) -> None:
        """Poll at the first turn of the loop after this time."""
        shortest, longest = self.poll_gap_ms
        if self.wake_ms > at_ms + longest:
            self.wake_at(at_ms + self.world.random.random() * (shortest + longest) * 0.6)

    def wake_at(self, at_ms: float) -> None:
        self.wake_ms = at_ms
        self.world.schedule(at_ms, self._turn)

    def poll(self) -> float:
        """Run the loop once, and give the longest wait that is the same as polling always."""
        raise NotImplementedError

    def _turn(self) -> None:
        world = self.world
        if self.wake_ms != world.now_ms:
            return
        self.wake_ms = _NEVER
        gap_ms = self.poll()
        for receiver in self.receivers:
            if receiver.waiting:
                gap_ms = 0
            elif receiver.coming:
                gap_ms = min(gap_ms, receiver.coming[0][0] - world.now_ms)
        shortest, longest = self.poll_gap_ms
        if world.eager or gap_ms <= 0:
            self.wake_at(world.now_ms + shortest + world.random.random() * (longest - shortest))
        else:
            self.wake_after(world.now_ms + gap_ms)


class Bridge(Station):
    poll_gap_ms = (1.0, 1.5)

    def __init__(self, world: "World", handheld: "Handheld") -> None:
        super().__init__(world, handheld.number)
        uart = Uart(self)
        radio = Radio(self)
        uart.peer, handheld.uart.peer = handheld.uart, uart
        self.receivers = [uart, radio]
        self._relay = Relay(Cable(cast(Any, uart)), Air(cast(Any, radio)))
        self.switch_on()

    def poll(self) -> float:
        self._relay.poll(self.ticks_ms())
        return 5 * _IDLE_GAP_MS


class Handheld(Station):
    """`node` is new after each `switch_on`. `on_change` is called when its table has changed."""

    node: Node

    def __init__(self, world: "World", number: int, deck: Deck) -> None:
        super().__init__(world, number)
        self.deck = deck
        self.device = world.random.randbytes(4)
        self.uart = Uart(self)
        self.receivers = [self.uart]
        self.on_change: Callable[[Handheld], None] | None = None
        self._changes = 0

    def switch_on(self) -> None:
        ports = [
            Cable(cast(Any, receiver)) if receiver is self.uart else Air(cast(Any, receiver))
            for receiver in self.receivers
        ]
        nonce, seed = self.world.random.getrandbits(24), self.world.random.getrandbits(24)
        self.node = self.world.make_node(self.device, nonce, self.deck.identity, self.deck.index, seed, ports)
        super().switch_on()

    def poll(self) -> float:
        node = self.node
        node.poll(self.ticks_ms())
        if node.table.changes != self._changes:
            self._changes = node.table.changes
            if self.on_change:
                self.on_change(self)
        if not node.leading:
            return _IDLE_GAP_MS
        return _REFEREE_GAP_MS / 3 if node.busy else _REFEREE_GAP_MS

    def act(self) -> Node:
        """Bring the node up to this moment, for a press."""
        self.poll()
        self.wake_after(self.world.now_ms)
        return self.node


class World:
    def __init__(
        self, seed: int, *, eager: bool = False, drift: float = 50e-6, make_node: Callable[..., Node] = Node
    ) -> None:
        self.random = random.Random(seed)
        self.eager = eager
        self.drift = drift
        self.make_node = make_node
        self.now_ms = self.air_free_ms = 0.0
        self.faults = Faults()
        self.handhelds: list[Handheld] = []
        self.radios: list[Radio] = []
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def ring(self, devices: int, deck: Deck) -> "World":
        added = [Handheld(self, number, deck) for number in range(devices)]
        self.handhelds = added
        self.close_ring(added)
        for handheld in added:
            handheld.switch_on()
        return self

    def close_ring(self, handhelds: list[Handheld]) -> None:
        for handheld, following in zip(handhelds, handhelds[1:] + handhelds[:1], strict=True):
            handheld.uart.peer = following.uart

    def radio(self, devices: int, deck: Deck, bridged: Collection[int] = ()) -> "World":
        """Add handhelds with radios: their own, or a bridge's for the numbers in `bridged`."""
        for number in range(len(self.handhelds), len(self.handhelds) + devices):
            handheld = Handheld(self, number, deck)
            if number in bridged:
                Bridge(self, handheld)
            else:
                handheld.receivers = [Radio(handheld)]
            self.handhelds.append(handheld)
            handheld.switch_on()
        return self

    def schedule(self, at_ms: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (at_ms, next(self._order), action))

    def run(self, duration_ms: float) -> None:
        end_ms = self.now_ms + duration_ms
        agenda = self._agenda
        while agenda and agenda[0][0] <= end_ms:
            self.now_ms, _, action = heapq.heappop(agenda)
            action()
        self.now_ms = end_ms

    def run_until(self, done: Callable[[], object], limit_ms: float, step_ms: float = 50) -> bool:
        end_ms = self.now_ms + limit_ms
        while not done():
            if self.now_ms >= end_ms:
                return False
            self.run(step_ms)
        return True

    def carry(self, sender: Station, receiver: Receiver, at_ms: float, data: bytes) -> None:
        """Deliver a frame, or whatever the faults make of it. A bridge's own short cable is sound."""
        faults = self.faults
        chance = self.random.random
        if sender.number != receiver.station.number:
            if chance() < faults.loss or (sender.number, receiver.station.number) in faults.blocked:
                return
            if faults.flips and chance() < faults.flips:
                damaged = bytearray(data)
                damaged[self.random.randrange(len(data))] ^= 1 << self.random.randrange(8)
                data = bytes(damaged)
            if faults.garbage and chance() < faults.garbage:
                noise = self.random.randbytes(self.random.randrange(1, 60))
                receiver.expect(at_ms - 0.001, self.random.choice((noise, data[: len(noise)], b"HS" + noise)))
            if faults.duplicates and chance() < faults.duplicates:
                receiver.expect(at_ms + 0.001 + chance() * faults.delay_ms, data)
            at_ms += chance() * faults.delay_ms
            if not faults.reorder:
                at_ms = receiver.last_ms = max(at_ms, receiver.last_ms + 0.002)
        receiver.expect(at_ms, data)

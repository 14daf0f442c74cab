"""A model of cables, radios and clocks, with the firmware's real `Node` and `Relay` on it.

`World.ring` and `World.radio` build one, `World.run` lets time pass, and `World.faults` says what
is wrong with it just now. One seed fixes everything. To be quick, a device is polled only when it
has something to do, after the wait that its main loop would have caused; `eager` polls it always.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, cast

from halfseek.link.air import Air
from halfseek.link.cable import Cable
from halfseek.link.node import Node
from halfseek.link.relay import Relay
from host_tools.trials.medium import Medium, Radio, Station, Uart

_IDLE_GAP_MS = 100.0
_REFEREE_GAP_MS = 33.0


@dataclass(frozen=True)
class Deck:
    """All that the rules know of a deck: its pack's identity and its `deck` entry."""

    identity: int
    index: bytes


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
    world: "World"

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


class World(Medium):
    def __init__(
        self, seed: int, *, eager: bool = False, drift: float = 50e-6, make_node: Callable[..., Node] = Node
    ) -> None:
        super().__init__(seed, eager, drift)
        self.make_node = make_node
        self.handhelds: list[Handheld] = []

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

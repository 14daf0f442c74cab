"""What lies between devices: UART cables, and the air."""

import random
from typing import Protocol

from host_tools.sim.standins import signals


class Endpoint(Protocol):
    """A device, as a link sees it."""

    uart_pins: tuple[int, int] | None
    cable: "Cable | None"
    in_range: bool

    def deliver(self, kind: int, time_us: int, a: int, b: int = 0, data: bytes = b"") -> None: ...


class Cable:
    """One wire, from a device's TX pin to another's RX pin."""

    def __init__(self, source: Endpoint, target: Endpoint, chance: random.Random, loss: float = 0.0) -> None:
        self.source, self.target = source, target
        self.connected = True
        self.loss = loss
        """The share of writes that never arrive."""
        self._chance = chance
        source.cable = self

    def cut(self) -> None:
        self.connected = False

    def mend(self) -> None:
        self.connected = True

    def carry(self, start_us: int, baud: int, data: bytes) -> None:
        if self.connected and self.target.uart_pins and self._chance.random() >= self.loss:
            self.target.deliver(signals.SERIAL, start_us, self.target.uart_pins[1], baud, data)


class Air:
    """One radio channel's worth of room: packets wait their turn, and each listener may miss one."""

    def __init__(self, chance: random.Random, loss: float) -> None:
        self.radios: list[Endpoint] = []
        self.loss = loss
        self._chance = chance
        self._clear_at_us = 0

    def carry(self, sender: Endpoint, start_us: int, channel: int, packet: bytes) -> None:
        if sender not in self.radios or not sender.in_range:
            return
        airtime_us = signals.airtime_us(len(packet) - signals.ADDRESS_BYTES)
        self._clear_at_us = max(self._clear_at_us, start_us) + airtime_us
        for radio in self.radios:
            if radio is not sender and radio.in_range and self._chance.random() >= self.loss:
                radio.deliver(signals.PACKET, self._clear_at_us, channel, 0, packet)

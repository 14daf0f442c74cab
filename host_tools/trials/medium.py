"""Model cables and air, with the real speeds and buffer sizes, and the faults that befall frames on them."""

import heapq
import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import count

from halfseek.link.cable import BAUD, RX_BUFFER_BYTES, TX_BUFFER_BYTES

_TICKS_PERIOD = 1 << 30
_POLL_GAP_MS = (1.0, 7.3)  # Four polls a frame on average, at uneven intervals.
_NEVER = float("inf")
_CABLE_MS_PER_BYTE = 10_000 / BAUD
_AIR_MS_PER_BYTE = 0.008
_AIR_OVERHEAD_MS = 0.6
_RADIO_BUFFER_PACKETS = 8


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

    def __init__(self, world: "Medium", number: int) -> None:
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


class Medium:
    """Time, chance, and the carrying of frames between stations."""

    def __init__(self, seed: int, eager: bool, drift: float) -> None:
        self.random = random.Random(seed)
        self.eager = eager
        self.drift = drift
        self.now_ms = self.air_free_ms = 0.0
        self.faults = Faults()
        self.radios: list[Radio] = []
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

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

    def carry(self, sender: Station, receiver: "Receiver", at_ms: float, data: bytes) -> None:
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


class Receiver:
    """One station's end of a cable or of the air: what is on its way, in order of arrival."""

    def __init__(self, station: Station) -> None:
        self.station = station
        self.coming: list[tuple[float, bytes]] = []
        self.last_ms = 0.0

    def expect(self, at_ms: float, data: bytes) -> None:
        if self.station.on:
            heapq.heappush(self.coming, (at_ms, data))
            self.station.wake_after(at_ms)

    def clear(self) -> None:
        self.coming.clear()


class Uart(Receiver):
    """What `Cable` uses of `machine.UART`."""

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.peer: Uart | None = None
        self.waiting = bytearray()
        self._free_ms = 0.0

    def any(self) -> int:
        while self.coming and self.coming[0][0] <= self.station.world.now_ms:
            self.waiting += heapq.heappop(self.coming)[1][: RX_BUFFER_BYTES - len(self.waiting)]
        return len(self.waiting)

    def readinto(self, buffer: memoryview, length: int) -> int:
        buffer[:length] = self.waiting[:length]
        del self.waiting[:length]
        return length

    def write(self, data: memoryview) -> int:
        world = self.station.world
        self._free_ms = max(self._free_ms, world.now_ms) + len(data) * _CABLE_MS_PER_BYTE
        if self._free_ms - world.now_ms > TX_BUFFER_BYTES * _CABLE_MS_PER_BYTE:
            raise AssertionError("a write went past the end of the UART's buffer")
        if self.peer:
            world.carry(self.station, self.peer, self._free_ms, bytes(data))
        return len(data)

    def clear(self) -> None:
        self.coming.clear()
        self.waiting.clear()


class Radio(Receiver):
    """What `Air` uses of `espnow.ESPNow`."""

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.waiting: list[bytes] = []
        station.world.radios.append(self)

    def any(self) -> bool:
        while self.coming and self.coming[0][0] <= self.station.world.now_ms:
            packet = heapq.heappop(self.coming)[1]
            if len(self.waiting) < _RADIO_BUFFER_PACKETS:
                self.waiting.append(packet)
        return bool(self.waiting)

    def irecv(self, _timeout_ms: int) -> tuple[bytes, bytearray]:
        return b"", bytearray(self.waiting.pop(0))

    def send(self, _address: bytes, data: memoryview, _wait: bool) -> None:
        world = self.station.world
        start_ms = max(world.air_free_ms, world.now_ms)
        world.air_free_ms = start_ms + _AIR_OVERHEAD_MS + len(data) * _AIR_MS_PER_BYTE
        packet = bytes(data)
        for radio in world.radios:
            if radio is not self:
                world.carry(self.station, radio, world.air_free_ms, packet)

    def clear(self) -> None:
        self.coming.clear()
        self.waiting.clear()

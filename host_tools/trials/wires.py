"""The model's UART and radio: the real speeds and buffer sizes, and no more of their API than is used."""

import heapq
from typing import TYPE_CHECKING

from halfseek.link.cable import BAUD, RX_BUFFER_BYTES, TX_BUFFER_BYTES

if TYPE_CHECKING:
    from host_tools.trials.world import Station

_CABLE_MS_PER_BYTE = 10_000 / BAUD
_AIR_MS_PER_BYTE = 0.008
_AIR_OVERHEAD_MS = 0.6
_RADIO_BUFFER_PACKETS = 8


class Receiver:
    """One station's end of a cable or of the air: what is on its way, in order of arrival."""

    def __init__(self, station: "Station") -> None:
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

    def __init__(self, station: "Station") -> None:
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

    def __init__(self, station: "Station") -> None:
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

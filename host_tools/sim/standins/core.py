"""A chip's virtual clock, and its one connection to the simulator.

Code takes no time here. Only sleeping, waiting for a wire and reading the clock do, all through
`core.advance`. That is also where the chip pauses for the other devices, and where inputs arrive.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    Signal = tuple[int, int, int, int, int, bytes]

    class Port(Protocol):
        def send(self, kind: int, time_us: int, a: int, b: int, c: int, data: Any, size: int) -> None: ...  # noqa: ANN401
        def pause(self, until_us: int) -> None:
            """Hand over to the simulator, which calls `receive` and `allow` before this returns."""


TICKS_PERIOD = 1 << 30
# Both `ticks_ms` and `ticks_us` wrap three seconds after power-on.
START_US = TICKS_PERIOD * 1000 - 3_000_000
BYTE_STRINGS = (bytes, bytearray)  # written in place, this tuple would be allocated each time
_MILLION = 1_000_000


class Core:
    def start(self, port: "Port", chip: str, serial: int, now_us: int, drift_ppm: int, probe: int) -> None:
        self.chip = chip
        self.serial = serial
        self.now_us = now_us
        self.probe_pin = probe
        self.peripheral_hz = 48_000_000 if chip == "rp2040" else 80_000_000
        self.listeners: dict[int, Callable[[Signal], None]] = {}
        self.on_alarm: Callable[[], None] | None = None
        self.alarm_us = 0
        self._port = port
        self._boot_us = now_us
        self._rate = _MILLION + drift_ppm
        self._random = (serial + now_us) % 2147483646 + 1
        self._horizon_us = -1
        self._edges_left = 0
        self._inputs: list[Signal] = []
        self._in_handler = False

    def uptime_us(self) -> int:
        """The chip's own idea of the time. Asking takes a microsecond, so that a busy wait ends."""
        self.advance(1)
        return START_US + (self.now_us - self._boot_us) * self._rate // _MILLION

    def sleep(self, own_us: int) -> None:
        self.advance(-(-max(own_us, 0) * _MILLION // self._rate))

    def advance(self, duration_us: int) -> None:
        target_us = self.now_us + duration_us
        if not self._in_handler:
            while target_us > self._horizon_us:
                self._port.pause(target_us)
            if self._inputs:
                self._handle_inputs(target_us)
        if target_us > self.now_us:
            self.now_us = target_us
        if self.on_alarm and self.alarm_us <= target_us:
            on_alarm, self.on_alarm = self.on_alarm, None
            on_alarm()

    def send(self, kind: int, a: int = 0, b: int = 0, c: int = 0, data: object = b"", size: int = 0) -> None:
        self._port.send(kind, self.now_us, a, b, c, data, size)

    def send_at(self, time_us: int, kind: int, a: int, b: int, data: object, size: int) -> None:
        self._port.send(kind, time_us, a, b, 0, data, size)

    def receive(self, signal: "Signal") -> None:
        place = len(self._inputs)
        while place and self._inputs[place - 1][1] > signal[1]:
            place -= 1
        self._inputs.insert(place, signal)

    def allow(self, horizon_us: int, edges: int) -> None:
        self._horizon_us = horizon_us
        self._edges_left = edges

    def probe_rose(self) -> None:
        self._edges_left -= 1
        if self._edges_left == 0:
            self._horizon_us = -1
            self.advance(0)

    def stop(self, kind: int) -> None:
        """Say why the program is over, and wait to be thrown away."""
        self.send(kind)
        while True:
            self._port.pause(self.now_us)

    def random_byte(self) -> int:
        """Differs from chip to chip and from boot to boot, yet a run can be repeated."""
        self._random = self._random * 48271 % 2147483647
        return self._random >> 8 & 255

    def _handle_inputs(self, until_us: int) -> None:
        self._in_handler = True
        try:
            while self._inputs and self._inputs[0][1] <= until_us:
                signal = self._inputs.pop(0)
                self.now_us = max(self.now_us, signal[1])
                if signal[0] in self.listeners:
                    self.listeners[signal[0]](signal)
        finally:
            self._in_handler = False


core = Core()

"""What the replacement peripherals share: the clock, and the way out to the board."""

from typing import Any

from host_tools.sim.runtimes import Outside

SPI_FUNCTION, UART_FUNCTION, PWM_FUNCTION = 1, 2, 4
_USB_PLL = 2
# Two looks at a busy flag this close together are a loop with nothing else in it.
_SPIN_NS = 12_000


class Bus:
    def __init__(self, mcu: Any, boot_us: int, outside: Outside) -> None:  # noqa: ANN401
        self.mcu = mcu
        self.clock = mcu.clock
        self._boot_us = boot_us
        self._outside = outside
        self._last_look_ns = 0.0

    @property
    def peripheral_hz(self) -> int:
        return 48_000_000 if self.mcu.clocks.peri_ctrl >> 5 & 7 == _USB_PLL else 125_000_000

    def to_ns(self, time_us: float) -> float:
        """From the simulator's time to the chip's."""
        return (time_us - self._boot_us) * 1000

    def to_us(self, time_ns: float) -> float:
        return self._boot_us + time_ns / 1000

    def send(
        self, kind: int, a: int = 0, b: int = 0, c: float = 0, data: bytes = b"", at_ns: float | None = None
    ) -> None:
        self._outside.receive(kind, self.to_us(self.clock.nanos if at_ns is None else at_ns), a, b, c, data)

    def pins_with(self, function: int) -> list[int]:
        return [pin.index for pin in self.mcu.gpio if pin.function_select == function]

    def skip(self, duration_ns: float) -> None:
        """Let time pass without emulating it, but never past the next event."""
        self.clock.tick(min(duration_ns, self.clock.nanos_to_next_alarm))

    def skip_if_spinning(self, until_ns: float) -> None:
        if self.clock.nanos - self._last_look_ns < _SPIN_NS:
            self.skip(max(until_ns - self.clock.nanos, 0))
        self._last_look_ns = self.clock.nanos

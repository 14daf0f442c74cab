"""As much of `machine` as the buzzer uses, so that its driver runs in a page unchanged."""

import page

Pin = int


class PWM:
    def __init__(self, pin: Pin) -> None:
        self._hz = 0

    def freq(self, hz: int) -> None:
        self._hz = hz

    def duty_u16(self, duty: int) -> None:
        page.buzz(self._hz, duty)

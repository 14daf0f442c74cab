"""The bridge: an ESP32 on a handheld's UART, which gives it a radio. `docs/link.md` has the wiring."""

import time

import machine

from halfseek.hw.link import open_cable
from halfseek.hw.radio import open_radio
from halfseek.link.relay import Relay

# UART number, TX, RX. GPIO 4 and 5 are free on the ESP32, the S3 and the C3 alike.
WIRING = (1, 4, 5)


def run() -> None:
    relay = Relay(open_cable(*WIRING), open_radio())
    while True:
        relay.poll(time.ticks_ms())  # type: ignore[arg-type]  # The stubs hide that ticks are ints.
        time.sleep_ms(1)


try:
    run()
except Exception as error:
    # A bridge has no screen and no state: say why, and start again. Ctrl-C still reaches the REPL.
    print("bridge:", repr(error))
    time.sleep_ms(1000)
    machine.reset()

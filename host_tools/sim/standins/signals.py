"""What passes between a chip and the board round it.

A signal is `(kind, time_us, a, b, c, data)`. The comments give the meaning of `a`, `b` and `c`.
"""

HEADER = "<BqiiiI"  # as it crosses the pipe to the unix port; the last field is the length of `data`
HEADER_BYTES = 25

# Out of the chip.
DRIVE = 0  # pin, level
PWM = 1  # pin, hz, duty out of 65535
SPI_SETUP = 2  # SCK pin, MOSI pin, mode
SPI_WRITE = 3  # hz, whether DMA is reading the data from memory meanwhile, duration_us
DMA_DONE = 4  # the data is that memory, now
RESET = 5
WAITING = 6  # it has nothing to do before time_us
ENDED = 7  # main.py is over

# Both ways.
SERIAL = 8  # pin, baud; the first byte starts at time_us
PACKET = 9  # channel; the data is the sender's address, then the payload
EXPRESSION = 10  # the unix port only: the data is Python to evaluate, or else the result

# Into the chip.
SWITCH = 11  # pin, whether it is shorted to ground
VOLTAGE = 12  # pin, millivolts
TYPED = 13  # the emulated chip only: the data goes to its USB console
RUN = 14  # how many rising edges of the probe pin may pass; time_us is as far as it may go
FINGER = 15  # not the emulated chip: x, y; the data is "touch", "drag" or "lift"

FLOATING = 2  # a level: nothing drives the pin
ADDRESS_BYTES = 6
CLOCK_STARTS_LOW = 4
"""Added to SPI_SETUP's mode by a chip that holds SCK low until its first byte, whatever the mode."""


def airtime_us(payload_bytes: int) -> int:
    """At 1 Mbit/s, with 802.11b's long preamble and ESP-NOW's 43 bytes of framing."""
    return 192 + 8 * (43 + payload_bytes)

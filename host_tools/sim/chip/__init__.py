"""The emulated RP2040: `rp2040py`, running stock MicroPython and the compiled firmware.

`runtime.py` puts it behind the simulator's interface. The other files replace those of the
emulator's peripherals that take no time, or too much of the host's.
"""

"""Players that run inside a simulated handheld, beside its firmware, on MicroPython or CPython.

No key and no pixel crosses to the simulator, so a long trial runs hundreds of times faster than
real time. They read the firmware's state, but act only through the key pins.
"""

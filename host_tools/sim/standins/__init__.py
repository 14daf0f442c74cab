"""The modules that stand in for a microcontroller: `machine`, `rp2`, `time`, `network`, `espnow`.

Each device loads its own copy, under CPython or inside MicroPython's unix port. So this code keeps
to what both understand, and its busy paths allocate nothing. `core.py` is the place to start.
"""

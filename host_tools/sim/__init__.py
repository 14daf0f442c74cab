"""A simulator that stands in for the hardware only, and runs the firmware unchanged.

`simulator.Simulator` is the way in. A `runtimes/` module runs one chip; what leaves that chip's
pins goes to a `handheld.Handheld`, with its `panel`, and on through `links` to the other devices.
"""

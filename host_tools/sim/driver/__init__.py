"""Works a handheld through its keys, by what `observe()` says that its screen shows.

Each move is a generator, and each value that it yields is the keys to hold for one tick. The long
trials copy this package onto the handheld itself, so it keeps to what MicroPython has.
"""

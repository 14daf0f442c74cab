"""A tour of every screen: the real firmware in the simulator, led to each state by its keys.

`trips.take` gives the pictures, and `python -m tests.long.tour` (or `make screens`) records their
hashes for the screen tests and draws the images of `docs/playing.md`.
"""

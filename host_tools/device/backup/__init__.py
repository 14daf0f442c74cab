"""Carrying a board's files over a change of build, and its saves to another board."""

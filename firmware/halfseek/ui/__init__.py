"""Screens: they turn presses into commands, and the table into a scene."""

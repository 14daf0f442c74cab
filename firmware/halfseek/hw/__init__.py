"""Drivers. Nothing outside this package touches `machine` or a register."""

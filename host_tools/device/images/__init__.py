"""Whole flash images: stock MicroPython, and the UF2 format."""

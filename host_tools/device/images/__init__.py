"""Whole flash images: stock MicroPython, the UF2 format, and `halfseek uf2`."""

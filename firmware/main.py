"""MicroPython runs this file at power-on. Everything else is compiled, and lives in `halfseek`."""

from halfseek.runtime.boot import run

run()

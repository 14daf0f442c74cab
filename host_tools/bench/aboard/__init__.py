"""The parts of the bench that run on the device, under MicroPython."""

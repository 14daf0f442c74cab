"""Finding a device that is plugged in, talking to it, and learning what it is."""

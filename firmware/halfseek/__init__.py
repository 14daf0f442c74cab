"""Half-and-Seek, a mirror game for young children. `runtime.boot.run` starts it."""

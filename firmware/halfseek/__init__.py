"""Half-and-Seek, a mirror game for young children. `app.run` starts it."""

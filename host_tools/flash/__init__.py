"""Getting the game onto a device."""

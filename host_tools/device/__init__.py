"""Real devices: their wiring, what they hold, and getting the game onto them."""

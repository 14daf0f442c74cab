"""The parts of the journey. Every board has `levels` and `coach`, which the first stop needs."""

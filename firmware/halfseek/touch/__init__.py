"""A finger or a mouse, for the browser and the simulator. No handheld has it, and no screen knows it."""

"""What building the wheel needs. None of it is in the wheel under this name."""

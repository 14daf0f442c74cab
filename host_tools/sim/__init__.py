"""The simulator: models of the hardware under the unchanged firmware."""

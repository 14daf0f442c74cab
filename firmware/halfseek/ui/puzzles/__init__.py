"""The parts of the mirror puzzles, which their two screens share."""

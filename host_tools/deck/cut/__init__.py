"""Turning a drawing of a whole thing into an item's half."""

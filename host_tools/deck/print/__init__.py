"""A deck on paper."""

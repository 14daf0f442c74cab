"""The terminal that a command prints to."""

import io
import sys


def escape_what_cannot_be_shown() -> None:
    """In a legacy code page, a name such as `кот.png` is then printed as escapes, and raises no error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

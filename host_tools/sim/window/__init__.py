"""The window. `loop.play` is the way in; `table` draws, `controls` listens and `speaker` sounds."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

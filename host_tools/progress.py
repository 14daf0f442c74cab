"""The progress bar of the deck commands."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

_Step = TypeVar("_Step")
_TERMINAL_REFRESH_S = 0.1
_LOG_REFRESH_S = 10


def progress(steps: Iterable[_Step], title: str, total: int) -> Iterable[_Step]:
    refresh_s = _TERMINAL_REFRESH_S if sys.stderr.isatty() else _LOG_REFRESH_S
    return tqdm(steps, title, total, file=sys.stderr, mininterval=refresh_s, unit="picture")

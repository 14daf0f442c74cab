"""How long work says how far it has got, and how it is cancelled."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Report = Callable[[str, int, int], None]
"""Called with a stage's title, its steps done and its steps in all. To cancel the work, it raises."""

_Step = TypeVar("_Step")
_TERMINAL_REFRESH_S = 0.1
_LOG_REFRESH_S = 10


def progress(steps: Iterable[_Step], title: str, total: int, report: Report | None = None) -> Iterator[_Step]:
    """The steps, counted as they go by: to `report`, or else on a bar in the terminal."""
    if report is None:
        refresh_s = _TERMINAL_REFRESH_S if sys.stderr.isatty() else _LOG_REFRESH_S
        yield from tqdm(
            steps, title, total, file=sys.stderr, mininterval=refresh_s, unit="picture", disable=not total
        )
        return
    report(title, 0, total)
    for done, step in enumerate(steps, 1):
        yield step
        report(title, done, total)

"""The studio's work, done one job at a time and in order, on a thread of its own.

A job outlives the page that asked for it. Whatever it has to say stays until someone dismisses it.
"""

import itertools
import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from host_tools.errors import UserError

_MOST_FINISHED = 30
_CLOSING_S = 10

State = Literal["waiting", "working", "done", "failed", "cancelled"]


class CancelledError(Exception):
    pass


@dataclass(eq=False)
class Job:
    id: int
    title: str
    is_long: bool
    """Only a long job shows its progress and can be cancelled. The rest are edits being saved."""
    state: State = "waiting"
    stage: str = ""
    done: int = 0
    total: int = 0
    notes: list[str] = field(default_factory=list)
    link: str = ""
    """The address of what it made."""
    is_cancelled: bool = False

    @property
    def is_finished(self) -> bool:
        return self.state not in ("waiting", "working")

    def report(self, stage: str, done: int, total: int) -> None:
        """A `progress.Report`."""
        if self.is_cancelled:
            raise CancelledError
        self.stage, self.done, self.total = stage, done, total


Work = Callable[[Job], object]


class Jobs:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._ids = itertools.count(1)
        self._queue: queue.SimpleQueue[tuple[Job, Work] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def listed(self) -> list[Job]:
        return list(self._jobs)

    @property
    def are_busy(self) -> bool:
        return not all(job.is_finished for job in self._jobs)

    def start(self, title: str, work: Work, *, is_long: bool = False) -> Job:
        job = Job(next(self._ids), title, is_long)
        stale = [each for each in self._jobs if each.is_finished][:-_MOST_FINISHED]
        self._jobs = [*(each for each in self._jobs if each not in stale), job]
        self._queue.put((job, work))
        return job

    def dismiss(self, job_id: int) -> None:
        """Forget what a finished job said, or cancel a long one."""
        for job in self._jobs:
            if job.id == job_id and job.is_finished:
                job.notes = []
            elif job.id == job_id:
                job.is_cancelled = job.is_long

    def close(self) -> None:
        """Cancel the long jobs, and let the edits be saved."""
        for job in self._jobs:
            job.is_cancelled = job.is_long
        self._queue.put(None)
        self._thread.join(_CLOSING_S)

    def _work(self) -> None:
        for job, work in iter(self._queue.get, None):
            job.state = "working"
            job.state = _outcome(job, work)


def _outcome(job: Job, work: Work) -> State:
    try:
        work(job)
    except CancelledError:
        return "cancelled"
    except UserError as error:
        job.notes += str(error).splitlines()
    except OSError as error:
        job.notes.append(f"{error.filename or 'The disk'}: {error.strerror or error}.")
    except Exception:
        # The thread must live, or every later edit would wait for ever.
        logging.exception("%s failed", job.title)
        job.notes.append("This is a fault in the studio. Its terminal has the details.")
    else:
        return "done"
    return "failed"

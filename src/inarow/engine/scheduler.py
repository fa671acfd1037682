"""Decides when a job may start, so that jobs in several threads do not add up past the memory."""

import os
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from inarow.progress import report

JOB_CLASS_BYTES = (10_000_000, 150_000_000)
"""Where small jobs end, and where large ones begin."""


class ProcessLock:
    """A forked child gets a new lock, since the thread that may hold the old one is not there."""

    def __init__(self) -> None:
        self._renew()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._renew)

    def _renew(self) -> None:
        self.lock = Lock()


_rooms = [ProcessLock() for _ in range(len(JOB_CLASS_BYTES) + 1)]


@contextmanager
def room_for(job_bytes: int) -> Iterator[None]:
    """Waits until the job may run. One of each class runs at a time, so small jobs never
    wait for large ones."""
    room = _rooms[bisect(JOB_CLASS_BYTES, job_bytes)].lock
    while not room.acquire(timeout=0.1):
        report("Waiting for another solve", 0, None)
    try:
        yield
    finally:
        room.release()

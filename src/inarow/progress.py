"""How long work says how far it is, without printing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

Watcher = Callable[[str, int, int | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within the block, long work calls `watcher(task, done, total)` many times a second.

    `total` is None where it is not known. An exception from the watcher cancels the work.
    """
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(task: str, done: int, total: int | None) -> None:
    if watcher := _watcher.get():
        watcher(task, done, total)


class Pace:
    """Tells the time left from the reports so far."""

    def __init__(self) -> None:
        self._began: dict[str, tuple[float, int]] = {}

    def seconds_left(self, task: str, done: int, total: int | None) -> float | None:
        if task not in self._began or done <= self._began[task][1]:
            self._began[task] = monotonic(), done
            return None
        since, done_then = self._began[task]
        return total and (monotonic() - since) * (total - done) / (done - done_then)

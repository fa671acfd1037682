"""Progress and notices, on standard error."""

import logging
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from inarow import watching
from inarow.errors import printable
from inarow.progress import Pace

QUIET_SECONDS = 1.0
BAR_WIDTH = 20


class _Status(logging.Handler):
    """A bar that redraws itself in a terminal; in a pipe, a plain line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._drawn = 0
        self.clear()

    def clear(self) -> None:
        """Takes the bar away. The next one waits until the work has taken a second again."""
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=sys.stderr, flush=True)
        self._drawn, self._due = 0, monotonic() + QUIET_SECONDS
        self._pace = Pace()

    def emit(self, record: logging.LogRecord) -> None:
        self.clear()
        label = "warning: " if record.levelno >= logging.WARNING else ""
        print(f"inarow: {label}{printable(record.getMessage())}", file=sys.stderr)

    def show(self, task: str, done: int, total: int | None) -> None:
        now, left = monotonic(), self._pace.seconds_left(task, done, total)
        if now < self._due:
            return
        line = f"{printable(task)} {_measure(done, total, left)}"
        if sys.stderr.isatty():
            line = line[-(shutil.get_terminal_size().columns - 1) :]
            print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn, self._due = len(line), now + 0.1
        else:
            print(line, file=sys.stderr, flush=True)
            self._due = now + 5


def _measure(done: int, total: int | None, left: float | None) -> str:
    if not total:
        return f"({done:,} so far)" if done else "..."
    bar = f"[{'#' * (BAR_WIDTH * done // total):.<{BAR_WIDTH}}] {done / total:4.0%}"
    if left is None:
        return bar
    return f"{bar}, {left / 60:.0f} min left" if left > 120 else f"{bar}, {left:.0f} s left"


_status = _Status()
clear_status = _status.clear


@contextmanager
def showing_status() -> Iterator[None]:
    log = logging.getLogger("inarow")
    log.addHandler(_status)
    log.setLevel(logging.INFO)
    _status.clear()
    try:
        with watching(_status.show):
            yield
    finally:
        _status.clear()
        log.removeHandler(_status)

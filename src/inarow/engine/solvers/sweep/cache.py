"""The solutions that this process holds: bounded in bytes, the least recently used out first."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from inarow.engine.scheduler import ProcessLock
from inarow.errors import InarowError
from inarow.game.position import Position
from inarow.game.rules import Rules

if TYPE_CHECKING:
    from inarow.engine.solvers.sweep.solution import Solution

MOST_BYTES = 200_000_000
MOST_SOLUTIONS = 64

VALUES = "values"
"""The subject of a solution that holds scores, and not chances."""

_held: dict[tuple[Hashable, Position], Solution] = {}
"""[subject, root] -> the solution. The subject is VALUES, or whose chances against what sight."""
table_troubles: dict[Rules, InarowError] = {}
"""What is wrong with a stored table. It was reported already, and is not read again."""
_lock = ProcessLock()


def recall(subject: Hashable, position: Position) -> Solution | None:
    """A solution that holds every move from the position."""
    with _lock.lock:
        for (about, root), solution in reversed(_held.items()):
            if about == subject and solution.holds_moves_of(position):
                _held[about, root] = _held.pop((about, root))
                return solution
    return None


def remember(subject: Hashable, solution: Solution) -> Solution:
    """Holds the solution, drops the oldest ones if there are too many, and returns it."""
    with _lock.lock:
        _held.pop((subject, solution.root), None)
        _held[subject, solution.root] = solution
        while len(_held) > 1 and (
            len(_held) > MOST_SOLUTIONS or sum(each.bytes for each in _held.values()) > MOST_BYTES
        ):
            del _held[next(iter(_held))]
    return solution


def forget() -> None:
    with _lock.lock:
        _held.clear()
        table_troubles.clear()

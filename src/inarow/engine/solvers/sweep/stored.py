"""Reads and writes tables. Trouble with one costs time and a warning, never an answer."""

from __future__ import annotations

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING

from inarow.engine.storage import folder
from inarow.engine.storage.troubles import DamagedError, UnusableError
from inarow.errors import InarowError
from inarow.game.position import Position
from inarow.game.rules import Rules

if TYPE_CHECKING:
    from inarow.engine.solvers.sweep.solution import Solution

_log = logging.getLogger("inarow")


def read(start: Position) -> Solution | None:
    """The game's table, or None if there is none. Raises DamagedError or UnusableError."""
    path = folder.table_path(start.rules)
    if not os.path.isfile(path):
        return None
    from inarow.engine.solvers.sweep.table_format import decode

    try:
        return decode(start, path.read_bytes())
    except OSError as error:
        raise UnusableError(f"it can't be read: {error.strerror}") from error


def read_or_warn(start: Position) -> tuple[Solution | None, InarowError | None]:
    """The table if there is a sound one, or else what is wrong with it, which is also reported."""
    try:
        return read(start), None
    except UnusableError as error:
        _log.warning("%s is left alone: %s", folder.table_path(start.rules), error)
        return None, error
    except DamagedError as error:
        _log.warning(
            "%s is damaged, so it is solved again: %s", folder.table_path(start.rules), error
        )
        return None, error


def must_be_left_alone(rules: Rules) -> bool:
    """Whether the game has a table that a later release wrote, or that won't open."""
    try:
        read(Position(rules))
    except UnusableError:
        return True
    except DamagedError:
        pass
    return False


def write(solution: Solution) -> Path | None:
    """Stores the solution as a table. Returns its path, or None if it was not stored."""
    from inarow.engine.solvers.sweep.table_format import encode

    rules = solution.root.rules
    if must_be_left_alone(rules):
        return None
    try:
        path = folder.table_path(rules)
        folder.put(path, encode(solution))
    except OSError as error:
        folder.warn_not_stored("solution", error)
        return None
    return path

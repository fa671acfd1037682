"""The folder of tables and books. Trouble with it costs time and a warning, never an answer."""

from __future__ import annotations

import logging
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from inarow.engine.tables.troubles import DamagedError, UnusableError
from inarow.errors import InarowError, InputError
from inarow.game.position import Position
from inarow.game.rules import Rules
from inarow.outputs import UNFINISHED_SUFFIX, replacing

if TYPE_CHECKING:
    from inarow.engine.sweep.solution import Solution

ABANDONED_AFTER_SECONDS = 600
BOOK_SUFFIX = ".sqlite"

_NAME = re.compile(r"([0-9]+)x([0-9]+)-k([0-9]+)-(normal|misere)\.inarow\.[a-z]+")
_log = logging.getLogger("inarow")


def location() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("INAROW_CACHE") or user_cache_path("inarow")).expanduser().absolute()


def path_of(rules: Rules) -> Path:
    game = "misere" if rules.misere else "normal"
    return location() / f"{rules.rows}x{rules.cols}-k{rules.k}-{game}.inarow.npz"


def book_path(rules: Rules) -> Path:
    return path_of(rules).with_suffix(BOOK_SUFFIX)


def stored() -> list[tuple[Rules, Path]]:
    """The files under a table's or a book's name, sound or not."""
    found = []
    for path in sorted(location().glob("*.inarow.*")):
        if (name := _NAME.fullmatch(path.name)) and path.is_file():
            with suppress(InputError):
                rules = Rules(int(name[1]), int(name[2]), int(name[3]), name[4] == "misere")
                if path == path_of(rules) or (path == book_path(rules) and not rules.misere):
                    found.append((rules, path))
    return found


def delete(path: Path) -> None:
    """With the journal that SQLite may have left beside a book."""
    for each in path, path.with_name(f"{path.name}-journal"):
        each.unlink(missing_ok=True)


def read(start: Position) -> Solution | None:
    """None if there is no table. Raises DamagedError or UnusableError."""
    if not os.path.isfile(path := path_of(start.rules)):
        return None
    from inarow.engine.tables.file_format import decode

    try:
        return decode(start, path.read_bytes())
    except OSError as error:
        raise UnusableError(f"it can't be read: {error.strerror}") from error


def read_or_warn(start: Position) -> tuple[Solution | None, InarowError | None]:
    """The table if there is a sound one, or else what is wrong with it, which is also reported."""
    try:
        return read(start), None
    except UnusableError as error:
        _log.warning("%s is left alone: %s", path_of(start.rules), error)
        return None, error
    except DamagedError as error:
        _log.warning("%s is damaged, so it is solved again: %s", path_of(start.rules), error)
        return None, error


def must_be_left_alone(rules: Rules) -> bool:
    try:
        read(Position(rules))
    except UnusableError:
        return True
    except DamagedError:
        pass
    return False


def write(solution: Solution) -> Path | None:
    from inarow.engine.tables.file_format import encode

    if must_be_left_alone(rules := solution.root.rules):
        return None
    try:
        put(path := path_of(rules), encode(solution))
    except OSError as error:
        warn_not_stored("solution", error)
        return None
    return path


def put(path: Path, data: bytes, only_if_missing: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_abandoned()
    with replacing(path, only_if_missing) as file:
        file.write(data)


def warn_not_stored(what: str, error: Exception) -> None:
    _log.warning(
        "the %s could not be stored in %s (%s): set INAROW_CACHE to another folder",
        what,
        location(),
        getattr(error, "strerror", error),
    )


def remove_abandoned() -> None:
    """Deletes what killed writers left behind."""
    for path in location().glob(f"*.inarow.*.{'[0-9a-f]' * 12}{UNFINISHED_SUFFIX}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                path.unlink()

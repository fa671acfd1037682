"""The stored solutions: list, verify and remove them."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from inarow.engine.solvers.sweep import stored
from inarow.engine.storage import folder
from inarow.engine.storage.troubles import DamagedError, UnusableError
from inarow.errors import InputError
from inarow.game.position import Position
from inarow.game.rules import Rules
from inarow.progress import report

_log = logging.getLogger("inarow")


@dataclass(frozen=True)
class Table:
    """A stored file: a sweep's table, or a search's book."""

    rules: Rules
    path: Path
    bytes: int
    ok: bool | None = None
    """None if it was not verified, or could not be: a later release wrote it, or it won't open."""
    problem: str | None = None

    @property
    def kind(self) -> Literal["table", "book"]:
        return "book" if self.path.suffix == folder.BOOK_SUFFIX else "table"

    def to_dict(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_dict(),
            "path": str(self.path),
            "bytes": self.bytes,
            "ok": self.ok,
            "problem": self.problem,
            "kind": self.kind,
        }


def list_tables(rules: Rules | None = None) -> tuple[Table, ...]:
    """All tables and books, or those for `rules`. It reads none of them."""
    found = [(game, path) for game, path in folder.stored_files() if rules in (None, game)]
    return tuple(Table(game, path, path.stat().st_size) for game, path in found)


def verify_tables(rules: Rules | None = None) -> tuple[Table, ...]:
    """The tables and books, each with its verdict. It reads every byte, and changes nothing."""
    tables = list_tables(rules)
    verified: list[Table] = []
    for table in tables:
        report("Verifying tables", len(verified), len(tables))
        try:
            _read_whole(table)
            verified.append(replace(table, ok=True))
        except DamagedError as error:
            verified.append(replace(table, ok=False, problem=str(error)))
        except UnusableError as error:
            verified.append(replace(table, problem=str(error)))
    return tuple(verified)


def _read_whole(table: Table) -> None:
    if table.kind == "book":
        from inarow.engine.storage import book

        book.read(table.rules)
    elif solution := stored.read(Position(table.rules)):
        solution.checksum()


def remove_tables(rules: Rules | None = None) -> tuple[Table, ...]:
    """Deletes only tables and books, and returns them. Those that can't be verified stay."""
    removed = []
    for table in verify_tables(rules):
        if table.ok is None:
            _log.warning("%s is left alone: %s", table.path, table.problem)
            continue
        try:
            folder.delete(table.path)
            removed.append(replace(table, ok=None, problem=None))
        except OSError as error:
            raise InputError(f"{table.path} can't be removed: {error.strerror}") from error
    folder.remove_abandoned()
    return tuple(removed)

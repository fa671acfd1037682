"""The memory of the gravity search's transposition tables. See c/table.h."""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from inarow import machine
from inarow.engine import limits
from inarow.engine.solvers.searching import TableUse
from inarow.game.rules import Rules

ENTRY_BYTES = 16
OWN_ENTRIES = 1 << 15
"""For each thread: 0.5 MB, which fits a core's cache."""
HISTORY_BYTES = 2 << 16
"""For each thread too. See c/history.h."""
LEAST_ENTRIES = 1 << 15
SMALL_ENTRIES = 1 << 18
SMALL_BOARD_ENTRIES = 1 << 20
"""17 MB. Late boards are not in it, so for Connect Four a larger one gains nothing."""
LARGE_BOARD_ENTRIES = 1 << 24
"""268 MB."""


class GravityTables:
    def __init__(self, entries: int) -> None:
        while entries > LEAST_ENTRIES and not machine.fits(entries * ENTRY_BYTES):
            entries //= 2
        self.shared = machine.blank_memory(entries * ENTRY_BYTES)
        self._idle: list[list[mmap.mmap]] = []

    @contextmanager
    def own(self) -> Iterator[list[mmap.mmap]]:
        """A table and a history that no other thread has meanwhile. Later calls go on with them."""
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = [*map(machine.blank_memory, (OWN_ENTRIES * ENTRY_BYTES, HISTORY_BYTES))]
        yield memory
        self._idle.append(memory)


def tables_for(rules: Rules, use: TableUse) -> GravityTables:
    if use is TableUse.SMALL:
        return GravityTables(SMALL_ENTRIES)
    is_small = rules.squares <= limits.SURE_SQUARES_WITH_GRAVITY and not rules.misere
    entries = SMALL_BOARD_ENTRIES if is_small else LARGE_BOARD_ENTRIES
    return GravityTables(entries) if use is TableUse.OWN else shared_tables(entries)


@cache
def shared_tables(entries: int) -> GravityTables:
    return GravityTables(entries)

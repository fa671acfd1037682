"""The memory of the gravity search's transposition tables. See c/table.h."""

import mmap
import threading
from functools import cache

from inarow import machine
from inarow.engine import limits
from inarow.engine.solvers.searching import TableUse
from inarow.game.rules import Rules

ENTRY_BYTES = 16
OWN_ENTRIES = 1 << 15
"""For each thread: 0.5 MB, which fits a core's cache."""
LEAST_ENTRIES = 1 << 15
FRESH_ENTRIES = 1 << 18
SMALL_BOARD_ENTRIES = 1 << 20
"""17 MB. Late boards are not in it, so for Connect Four a larger one gains nothing."""
LARGE_BOARD_ENTRIES = 1 << 24
"""268 MB."""


class GravityTables:
    def __init__(self, entries: int) -> None:
        while entries > LEAST_ENTRIES and not machine.fits(entries * ENTRY_BYTES):
            entries //= 2
        self.shared = machine.blank_memory(entries * ENTRY_BYTES)
        self._per_thread = threading.local()

    @property
    def own(self) -> mmap.mmap:
        """That of the calling thread."""
        if not hasattr(self._per_thread, "memory"):
            self._per_thread.memory = machine.blank_memory(OWN_ENTRIES * ENTRY_BYTES)
        memory: mmap.mmap = self._per_thread.memory
        return memory


def tables_for(rules: Rules, use: TableUse) -> GravityTables:
    if use is TableUse.FRESH:
        return GravityTables(FRESH_ENTRIES)
    is_small = rules.squares <= limits.SURE_SQUARES_WITH_GRAVITY and not rules.misere
    return _shared(SMALL_BOARD_ENTRIES if is_small else LARGE_BOARD_ENTRIES)


@cache
def _shared(entries: int) -> GravityTables:
    return GravityTables(entries)

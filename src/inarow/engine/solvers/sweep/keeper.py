"""Gathers a sweep's blocks into a solution."""

import mmap

import numpy as np

from inarow.engine.solvers.sweep.layout import Block, Layout
from inarow.engine.solvers.sweep.patterns import Counts
from inarow.engine.solvers.sweep.solution import Sheet, SheetKey, Solution
from inarow.game.boards import Array
from inarow.game.position import Position


class Keeper:
    def __init__(self, layout: Layout, depth: int, slot_bytes: int) -> None:
        self._layout, self.depth = layout, depth
        # A mapping of its own goes back to the system whole, so a long run fragments no heap.
        slots = sum(block.slots for tier in layout.tiers[: depth + 1] for block in tier.values())
        self._memory, self._used = mmap.mmap(-1, slots * slot_bytes, access=mmap.ACCESS_COPY), 0
        self._sheets: dict[SheetKey, Sheet] = {}
        self._columns: dict[Counts, tuple[Array, Array]] = {}

    def solution(self, root: Position) -> Solution:
        halves = self._layout.row_squares, self._layout.column_squares
        symmetries = np.array(self._layout.subgame.symmetries)
        return Solution(root, halves, symmetries, self.depth, self._sheets, self._used)

    def keep(self, block: Block, entries: Array) -> None:
        counts = block.column_counts
        if counts not in self._columns:
            codes = self._layout.columns.turned_codes(counts).ravel()
            self._columns[counts] = np.unique(codes, return_index=True)
        columns, order = self._columns[counts]
        rows = self._layout.rows.groups[block.row_counts]
        kept = np.ndarray(
            (*entries.shape[:-1], len(order)), entries.dtype, self._memory, self._used
        )
        entries.take(order, axis=-1, out=kept, mode="clip")
        self._sheets[SheetKey(block.marks, *block.row_counts)] = Sheet(rows, columns, kept)
        self._used += kept.nbytes

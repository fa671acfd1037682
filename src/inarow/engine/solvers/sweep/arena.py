"""Where each row of each block lies, in one stretch of memory that is used over and over.

A block is cut into slabs of rows, and a slab is one thread's task. Once a slab is written, the slab
with the same rows in the next tier is dead. So the arena needs little more than the largest tier.

Slabs A to D of one tier give way to a to d of the tier before it. Here two are in flight, so a
slab's place is free once the second slab after its reader begins:

    [ A ][ B ][ C ][ D ]
    [ A ][ B ][ C ][ D ][ a ][ b ]      a reads A, and b reads B
    [ c ][ B ][ C ][ D ][ a ][ b ]      a has ended, so c takes A's place
    [ c ][ d ][ C ][ D ][ a ][ b ]

A slab also reads any row of the block that a move in the row half leads to. `Layout.tiers` orders
the blocks so that this one is still whole.
"""

import mmap
import sys
from bisect import bisect
from collections import deque

import numpy as np

from inarow.engine.solvers.sweep import nibbles
from inarow.engine.solvers.sweep.layout import Block, Layout
from inarow.errors import LimitError
from inarow.game.boards import Array
from inarow.machine import blank_memory, in_units

SLAB_ROWS = 256

Extent = tuple[int, int]
"""A start and an end."""


def row_bytes(block: Block) -> int:
    return block.runs * nibbles.run_bytes(block.run_length)


def slabs(block: Block) -> list[range]:
    """The block's rows, cut into the tasks of threads."""
    rows = range(block.height)
    return [rows[top : top + SLAB_ROWS] for top in rows[::SLAB_ROWS]]


class Arena:
    """The memory of a sweep, with a planned place for each row of each block.

    It is safe as long as slabs start in order, each tier after the last has ended, and a slab only
    once all but the `in_flight - 1` slabs just before it have ended.
    """

    def __init__(self, layout: Layout, in_flight: int) -> None:
        self._spans = _plan(layout, in_flight)
        self._row_starts: dict[tuple[Block, int], Array] = {}
        self._tier_ends = [0] * (layout.size + 1)
        for (block, _), spans in self._spans.items():
            self._tier_ends[block.marks] = max(self._tier_ends[block.marks], max(spans)[1])
        try:
            self._memory = blank_memory(max(self._tier_ends))
        except OSError as error:
            size = in_units(max(self._tier_ends))
            raise LimitError(f"the system refused the {size} of memory that this needs") from error
        self.bytes = np.frombuffer(self._memory, np.uint8)

    def row_starts(self, block: Block, band: int) -> Array:
        """[row] -> the index in `bytes` at which it starts."""
        if (block, band) not in self._row_starts:
            width = row_bytes(block)
            spans = self._spans[block, band]
            starts = [np.arange(start, end, width, dtype=np.int64) for start, end in spans]
            self._row_starts[block, band] = np.concatenate(starts)
        return self._row_starts[block, band]

    def shrink_to(self, marks: int) -> None:
        """Gives back the memory that no tier with at most this many marks uses."""
        self._row_starts = {k: rows for k, rows in self._row_starts.items() if k[0].marks <= marks}
        end = nibbles.round_up(max(self._tier_ends[: marks + 1]), mmap.PAGESIZE)
        if sys.platform == "linux" and end < len(self._memory):
            self._memory.madvise(mmap.MADV_DONTNEED, end)


def _plan(layout: Layout, in_flight: int) -> dict[tuple[Block, int], list[Extent]]:
    """[block, band] -> the spans that hold its rows, in order."""
    space = _Space()
    spans: dict[tuple[Block, int], list[Extent]] = {}
    live: dict[tuple[Block | None, int, int], list[Extent]] = {}
    for marks in reversed(range(layout.size + 1)):
        dying: deque[list[Extent]] = deque()
        later = live
        live = {}
        for block in layout.tiers[marks].values():
            source = layout.after_column_move(block)
            width = row_bytes(block)
            for band in nibbles.bands(layout.size - marks):
                spans[block, band] = []
                for slab in slabs(block):
                    if len(dying) == in_flight:
                        space.give_back(dying.popleft())
                    live[block, band, slab.start] = space.take(len(slab), width)
                    spans[block, band] += live[block, band, slab.start]
                    dying.append(later.pop((source, band, slab.start), []))
        for dead in [*dying, *later.values()]:
            space.give_back(dead)
    return spans


class _Space:
    """The free spans, among addresses that have no end."""

    def __init__(self) -> None:
        self._free: list[Extent] = [(0, 1 << 62)]

    def take(self, rows: int, width: int) -> list[Extent]:
        """The lowest places that fit. The rows need not lie together, so little is wasted."""
        taken: list[Extent] = []
        for index, (start, end) in enumerate(self._free):
            if end - start >= min(rows, SLAB_ROWS // 16) * width:
                fitting = min(rows, (end - start) // width)
                taken.append((start, start + fitting * width))
                self._free[index] = start + fitting * width, end
                rows -= fitting
                if not rows:
                    break
        self._free[: index + 1] = [span for span in self._free[: index + 1] if span[0] < span[1]]
        return taken

    def give_back(self, spans: list[Extent]) -> None:
        """Frees the spans, and joins each to the free ones that it touches."""
        for start, end in spans:
            index = bisect(self._free, (start, end))
            if self._free[index][0] == end:
                end = self._free.pop(index)[1]
            if index and self._free[index - 1][1] == start:
                index -= 1
                start = self._free.pop(index)[0]
            self._free.insert(index, (start, end))

"""Plans where each row of each block lies, in one array that is used over and over.

A block is cut into slabs of rows, and a slab is one thread's task. Once a slab is written, the slab
with the same rows in the next tier is dead. So the arena needs little more than the largest tier.
"""

from bisect import bisect
from collections import deque
from typing import NamedTuple

import numpy as np

from inarow.engine import nibbles
from inarow.engine.layout import Block, Layout
from inarow.engine.patterns import Array

SLAB_ROWS = 256


class Plan(NamedTuple):
    size: int
    slab_starts: dict[tuple[Block, int], list[int]]
    """[block, band][slab] -> where it starts"""

    def row_starts(self, block: Block, band: int) -> Array:
        starts = np.array(self.slab_starts[block, band], np.int64)[:, None]
        rows: Array = starts + np.arange(min(block.height, SLAB_ROWS)) * row_bytes(block)
        return rows.ravel()[: block.height]


def row_bytes(block: Block) -> int:
    return block.runs * nibbles.run_bytes(block.run_length)


def slabs(block: Block) -> list[range]:
    rows = range(block.height)
    return [rows[top : top + SLAB_ROWS] for top in rows[::SLAB_ROWS]]


def plan(layout: Layout, in_flight: int) -> Plan:
    """Safe as long as slabs start in order, each tier after the last has ended, and a slab only
    once all but the `in_flight - 1` slabs just before it have ended."""
    space = _Space()
    slab_starts: dict[tuple[Block, int], list[int]] = {}
    live: dict[tuple[Block | None, int, int], tuple[int, int]] = {}
    for marks in reversed(range(layout.size + 1)):
        dying: deque[tuple[int, int] | None] = deque()
        later, live = live, {}
        for block in layout.tiers[marks].values():
            source, width = layout.after_column_move(block), row_bytes(block)
            for band in nibbles.bands(layout.size - marks):
                starts = slab_starts[block, band] = []
                for slab in slabs(block):
                    if len(dying) == in_flight and (span := dying.popleft()):
                        space.give_back(span)
                    span = live[block, band, slab.start] = space.take(len(slab) * width)
                    starts.append(span[0])
                    dying.append(later.pop((source, band, slab.start), None))
        for span in filter(None, [*dying, *later.values()]):
            space.give_back(span)
    return Plan(space.high_water, slab_starts)


class _Space:
    """A first-fit allocator, over addresses that have no end."""

    def __init__(self) -> None:
        self.free = [(0, 1 << 62)]
        self.high_water = 0

    def take(self, size: int) -> tuple[int, int]:
        index = next(i for i, (start, end) in enumerate(self.free) if end - start >= size)
        start, end = self.free[index]
        self.free[index : index + 1] = [(start + size, end)] if start + size < end else []
        self.high_water = max(self.high_water, start + size)
        return start, start + size

    def give_back(self, span: tuple[int, int]) -> None:
        start, end = span
        index = bisect(self.free, span)
        if self.free[index][0] == end:
            end = self.free.pop(index)[1]
        if index and self.free[index - 1][1] == start:
            index -= 1
            start = self.free.pop(index)[0]
        self.free.insert(index, (start, end))

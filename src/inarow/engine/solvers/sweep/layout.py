"""Where each board of a subgame has its slot.

The open squares are split into two halves, which every symmetry maps to themselves. On 3x3, one
is the center and the corners, and the other the edges. A pattern is a way to fill a half.

A block is a matrix of the boards with given counts of marks in each half. The pattern of one half
picks the matrix's row, and that of the other its column: hence "row half" and "column half".

                    run 0       run 1            a run for each symmetry: the images under it
                +-----------+-----------+--      of the column half's canonical patterns
    canonical   |           |           |
    patterns of |           |           |        A move in the row half leads to another row,
    the row     |           |           |        whose runs may have changed places. A move in
    half        +-----------+-----------+--      the column half leads to another column.

A board whose row half is not canonical has no slot: it is mapped to an image that has one.
A tier is all the blocks with the same number of marks.
"""

from operator import itemgetter
from typing import NamedTuple

import numpy as np

from inarow.engine.solvers.sweep.patterns import Counts, group_sizes, patterns_for
from inarow.engine.subgame import LEADER, Subgame
from inarow.game.boards import Array
from inarow.game.geometry import Symmetry


class Block(NamedTuple):
    """The shape of a matrix of slots. Counts of marks leave out those of the subgame's root."""

    marks: int
    row_counts: Counts
    """Each player's marks in the row half."""
    column_counts: Counts
    height: int
    """The number of rows."""
    runs: int
    run_length: int
    """The number of columns in a run."""

    @property
    def mover(self) -> int:
        return self.marks % 2

    @property
    def slots(self) -> int:
        return self.height * self.runs * self.run_length


class Layout:
    """A subgame's blocks. Their sizes are cheap to ask for; a sweep builds the patterns."""

    def __init__(self, subgame: Subgame) -> None:
        self.subgame = subgame
        self.size = len(subgame.squares)
        self.row_half, self.column_half = _halves(subgame)
        heights = group_sizes(self._symmetries_of(self.row_half))
        run_lengths = group_sizes(self._symmetries_of(self.column_half))
        self.tiers: list[dict[Counts, Block]] = [{} for _ in range(self.size + 1)]
        """[marks][row counts]. Each block comes just before the one with one more of the mover's
        marks in its rows: the order in which the next tier's blocks fall out of use soonest."""
        for marks, tier in enumerate(self.tiers):
            for counts in sorted(heights, key=itemgetter(1 - marks % 2, marks % 2)):
                rest = (marks + 1) // 2 - counts[0], marks // 2 - counts[1]  # in the column half
                if rest in run_lengths:
                    shape = heights[counts], len(subgame.symmetries), run_lengths[rest]
                    tier[counts] = Block(marks, counts, rest, *shape)
        self.slots = sum(block.slots for tier in self.tiers for block in tier.values())

    def after_row_move(self, block: Block) -> Block | None:
        """The block with one more of the mover's marks in the row half, if there is room."""
        leader, follower = block.row_counts
        counts = (leader + 1, follower) if block.mover == LEADER else (leader, follower + 1)
        return self.tiers[block.marks + 1].get(counts) if block.marks < self.size else None

    def after_column_move(self, block: Block) -> Block | None:
        """The block with the same rows, and one more mark in the column half."""
        counts = block.row_counts
        return self.tiers[block.marks + 1].get(counts) if block.marks < self.size else None

    def build_patterns(self) -> None:
        """Adds `row_patterns`, `column_patterns` and `compose`, which take time and memory."""
        self.row_patterns = patterns_for(self._symmetries_of(self.row_half))
        self.column_patterns = patterns_for(self._symmetries_of(self.column_half))
        symmetries = self._symmetries_of(self.subgame.squares)
        table = [
            [symmetries.index(tuple(second[square] for square in first)) for first in symmetries]
            for second in symmetries
        ]
        self.compose: Array = np.array(table, np.uint8)
        """[symmetry, run] -> the run that the symmetry maps it to."""

    def column_children(self, block: Block, stride: int) -> Array:
        """[run, pattern, move] -> the column that the move leads to, with runs `stride` apart."""
        children, symmetries = self.column_patterns.moves(block.column_counts, block.mover)
        inverses = self.compose.argmin(axis=1)  # the identity is symmetry 0
        run_starts = self.compose[:, inverses].astype(np.int32) * stride  # [run, symmetry]
        columns: Array = run_starts.take(symmetries, axis=1) + children
        return columns

    def _symmetries_of(self, squares: tuple[int, ...]) -> tuple[Symmetry, ...]:
        """The symmetries, with these squares numbered from 0."""
        return tuple(
            tuple(squares.index(symmetry[square]) for square in squares)
            for symmetry in self.subgame.symmetries
        )


def _halves(subgame: Subgame) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The row half, which is no smaller, and the column half.
    Large orbits get the top digits of a code, which keeps children close by."""
    first: tuple[int, ...] = ()
    second: tuple[int, ...] = ()
    for orbit in sorted(subgame.orbits(), key=len, reverse=True):
        if len(first) + len(orbit) <= (len(subgame.squares) + 1) // 2:
            first = orbit + first
        else:
            second = orbit + second
    return (first, second) if len(first) >= len(second) else (second, first)

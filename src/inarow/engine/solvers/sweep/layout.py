"""Where each board of a subgame has its slot.

The open squares are split into two halves, each a union of symmetry orbits. A block has a slot
for each pair of patterns with given counts of marks:

                    run 0       run 1            a run for each symmetry: the canonical
                +-----------+-----------+--      patterns of the column half, turned by it
    canonical   |           |           |
    patterns of |           |           |        A move in the row half leads to another row,
    the row     |           |           |        whose runs may have changed places. A move in
    half        +-----------+-----------+--      the column half leads to another column.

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
    marks: int
    row_counts: Counts
    column_counts: Counts
    height: int
    runs: int
    run_length: int

    @property
    def mover(self) -> int:
        return self.marks % 2

    @property
    def slots(self) -> int:
        return self.height * self.runs * self.run_length


class Layout:
    """Its sizes are cheap to ask for. A sweep builds its patterns, as it begins."""

    def __init__(self, subgame: Subgame) -> None:
        self.subgame = subgame
        self.size = len(subgame.squares)
        self.row_squares, self.column_squares = _halves(subgame)
        heights = group_sizes(self._symmetries_of(self.row_squares))
        run_lengths = group_sizes(self._symmetries_of(self.column_squares))
        self.tiers: list[dict[Counts, Block]] = [{} for _ in range(self.size + 1)]
        """[marks][row counts]. Each block comes just before the one with one more of the mover's
        marks in its rows: the order in which the next tier's blocks fall out of use soonest."""
        for marks, tier in enumerate(self.tiers):
            for counts in sorted(heights, key=itemgetter(1 - marks % 2, marks % 2)):
                rest = (marks + 1) // 2 - counts[0], marks // 2 - counts[1]
                if rest in run_lengths:
                    shape = heights[counts], len(subgame.symmetries), run_lengths[rest]
                    tier[counts] = Block(marks, counts, rest, *shape)
        self.slots = sum(block.slots for tier in self.tiers for block in tier.values())

    def after_row_move(self, block: Block) -> Block | None:
        leader, follower = block.row_counts
        counts = (leader + 1, follower) if block.mover == LEADER else (leader, follower + 1)
        return self.tiers[block.marks + 1].get(counts) if block.marks < self.size else None

    def after_column_move(self, block: Block) -> Block | None:
        """The block with the same rows, and one more mark in the column half."""
        counts = block.row_counts
        return self.tiers[block.marks + 1].get(counts) if block.marks < self.size else None

    def build_patterns(self) -> None:
        """Adds `rows`, `columns` and `compose`, which take time and memory."""
        self.rows = patterns_for(self._symmetries_of(self.row_squares))
        self.columns = patterns_for(self._symmetries_of(self.column_squares))
        turns = self._symmetries_of(self.subgame.squares)
        table = [[turns.index(tuple(turn[s] for s in run)) for run in turns] for turn in turns]
        self.compose: Array = np.array(table, np.uint8)
        """[turn, run] -> the run that it becomes when the board is turned."""

    def column_children(self, block: Block, stride: int) -> Array:
        """[run, pattern, move] -> the column that the move leads to, with runs `stride` apart."""
        children, turns = self.columns.moves(block.column_counts, block.mover)
        undo = self.compose.argmin(axis=1)
        run_starts = self.compose[:, undo].astype(np.int32) * stride  # [run, turn]
        columns: Array = run_starts.take(turns, axis=1) + children
        return columns

    def _symmetries_of(self, squares: tuple[int, ...]) -> tuple[Symmetry, ...]:
        """The symmetries, with these squares numbered from 0."""
        return tuple(
            tuple(squares.index(symmetry[square]) for square in squares)
            for symmetry in self.subgame.symmetries
        )


def _halves(subgame: Subgame) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The larger half first. Large orbits get the top digits, which keeps children close by."""
    first: tuple[int, ...] = ()
    second: tuple[int, ...] = ()
    for orbit in sorted(subgame.orbits(), key=len, reverse=True):
        if len(first) + len(orbit) <= (len(subgame.squares) + 1) // 2:
            first = orbit + first
        else:
            second = orbit + second
    return (first, second) if len(first) >= len(second) else (second, first)

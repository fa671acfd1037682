"""Finds the moves of many boards in a solution, with a few look-ups each.

A board's two codes are packed in one key. It is a sum over the marks, so a move only adds to it.

    key = row code << shift | column code      of a board's images, the highest key is kept
    slot = first slot of the block + rank of the row * columns of the block + rank of the column
"""

import numpy as np

from inarow.engine.solvers.sweep.solution import Solution
from inarow.game.boards import Array, Boards, bits
from inarow.game.marks import OTHER, Mark
from inarow.game.position import mover


class Index:
    """A solution's entries in one flat array. That is a copy, so it pays only for many boards."""

    def __init__(self, solution: Solution) -> None:
        self._leader = mover(solution.root)
        self._squares = solution.root.rules.squares
        row_codes, column_codes = (3 ** len(half) for half in solution.halves)
        self._shift = column_codes.bit_length()
        dtype = np.int32 if row_codes << self._shift < 2**31 else np.int64
        row_weights, column_weights = solution.weights.astype(dtype).T.reshape(2, -1, self._squares)
        self._weights = (row_weights << self._shift) + column_weights
        """[symmetry, square] -> what a mark of the leader's adds to the key of that image"""

        # A group of patterns is known by its first code, and a block by its two groups.
        blocks = list(solution.blocks.values())
        row_groups = sorted({int(block.rows[0]) for block in blocks})
        column_groups = sorted({int(block.columns[0]) for block in blocks})
        self._starts = np.zeros(len(row_groups) * len(column_groups), np.int32)
        """[row group + column group] -> the block's first slot"""
        # These five are indexed by a pattern's code.
        self._row_group = np.zeros(row_codes, np.int32)
        self._row_rank = np.zeros(row_codes, np.int32)
        self._column_group = np.zeros(column_codes, np.int32)
        self._column_rank = np.zeros(column_codes, np.int32)
        self._widths = np.zeros(column_codes, np.int32)
        start = 0
        for rows, columns, entries in blocks:
            row_group = row_groups.index(rows[0]) * len(column_groups)
            column_group = column_groups.index(columns[0])
            self._row_group[rows] = row_group
            self._row_rank[rows] = np.arange(len(rows))
            self._column_group[columns] = column_group
            self._column_rank[columns] = np.arange(len(columns))
            self._widths[columns] = len(columns)
            self._starts[row_group + column_group] = start
            start += entries.size
        self._entries = np.concatenate([block.entries.ravel() for block in blocks])

    def after(self, boards: Boards, player: Mark, moves: Array) -> Array:
        """[board, move] -> the entry after the player takes the square `moves[board, move]`.
        The solution must hold them all."""
        leaders = boards.marks_of(self._leader)
        followers = boards.marks_of(OTHER[self._leader])
        digits = bits(leaders, self._squares) + 2 * bits(followers, self._squares)
        keys = (self._weights.astype(float) @ digits.T).astype(self._weights.dtype)
        steps = self._weights * (1 if player == self._leader else 2)
        by_move = np.ascontiguousarray(moves.T)
        highest = np.zeros(by_move.shape, keys.dtype)
        for key, step in zip(keys, steps, strict=True):
            np.maximum(highest, step.take(by_move) + key, out=highest)
        row = (highest >> self._shift).astype(np.intp)
        column = (highest & ((1 << self._shift) - 1)).astype(np.intp)
        slots = self._starts.take(self._row_group.take(row) + self._column_group.take(column))
        slots += self._row_rank.take(row) * self._widths.take(column)
        slots += self._column_rank.take(column)
        entries: Array = self._entries.take(slots).T
        return entries

"""Finds the moves of many boards in a solution, with a few look-ups each.

A board's two codes are packed in one key. It is a sum over the marks, so a move only adds to it.

    key = row code * SPAN + column code        the highest under any symmetry is the one kept
    slot = first slot of the sheet + rank of the row * columns of the sheet + rank of the column
"""

import numpy as np

from inarow.engine.solvers.sweep.solution import Solution
from inarow.game.boards import Array, Boards, bits
from inarow.game.marks import OTHER, Mark
from inarow.game.position import mover


class Index:
    """It takes a copy of the solution, and so pays only for many boards."""

    def __init__(self, solution: Solution) -> None:
        self._leader, self._squares = mover(solution.root), solution.root.rules.squares
        rows, columns = map(len, solution.halves)
        self._shift = (3**columns).bit_length()
        dtype = np.int32 if 3**rows << self._shift < 2**31 else np.int64
        row_weights, column_weights = solution.weights.astype(dtype).T.reshape(2, -1, self._squares)
        self._weights = (row_weights << self._shift) + column_weights
        """[symmetry, square]"""
        self._rank = [np.zeros(3**size, np.int32) for size in (rows, columns)]
        self._group = [np.zeros(3**size, np.int32) for size in (rows, columns)]
        """[half][code] -> which sheets have it, named by the first code that they have"""
        sheets = list(solution.sheets.values())
        groups = [sorted({int(sheet[half][0]) for sheet in sheets}) for half in (0, 1)]
        self._starts = np.zeros(len(groups[0]) * len(groups[1]), np.int32)
        self._widths = np.zeros(3**columns, np.int32)
        start = 0
        for *codes, entries in sheets:
            row, column = (groups[half].index(codes[half][0]) for half in (0, 1))
            for half, group in enumerate((row * len(groups[1]), column)):
                self._rank[half][codes[half]] = np.arange(len(codes[half]))
                self._group[half][codes[half]] = group
            self._widths[codes[1]] = len(codes[1])
            self._starts[row * len(groups[1]) + column], start = start, start + entries.size
        self._entries = np.concatenate([sheet.entries.ravel() for sheet in sheets])

    def after(self, boards: Boards, player: Mark, moves: Array) -> Array:
        """[board, move] of squares -> the entries. The solution must hold them all."""
        leaders, followers = (boards.marks_of(p) for p in (self._leader, OTHER[self._leader]))
        digits = bits(leaders, self._squares) + 2 * bits(followers, self._squares)
        keys = (self._weights.astype(float) @ digits.T).astype(self._weights.dtype)
        steps = self._weights * (1 if player == self._leader else 2)
        highest = np.zeros(moves.shape[::-1], keys.dtype)
        by_move = np.ascontiguousarray(moves.T)
        for key, step in zip(keys, steps, strict=True):
            np.maximum(highest, step.take(by_move) + key, out=highest)
        row, column = (
            (highest >> self._shift).astype(np.intp),
            (highest & (1 << self._shift) - 1).astype(np.intp),
        )
        slots = self._starts.take(self._group[0].take(row) + self._group[1].take(column))
        slots += self._rank[0].take(row) * self._widths.take(column) + self._rank[1].take(column)
        entries: Array = self._entries.take(slots).T
        return entries

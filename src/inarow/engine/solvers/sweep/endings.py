"""Which boards are finished: a player has a line where both halves hold their part of it.

That depends on the one player's marks alone, so a block has far fewer cases than slots.
Patterns in which that player has the same squares are of one kind.
"""

from functools import cache

import numpy as np

from inarow.engine.solvers.sweep.nibbles import ALIGNMENT, round_up
from inarow.game.boards import Array
from inarow.game.masks import mask_of


@cache
def kinds(size: int) -> Array:
    """[one player's marks in a half] -> its kind: its rank among the masks with as many marks."""
    counts = np.bitwise_count(np.arange(1 << size))
    ranks = np.zeros(1 << size, np.int32)
    for count in range(size + 1):
        ranks[counts == count] = np.arange(np.count_nonzero(counts == count))
    return ranks


class Endings:
    """The boards on which one player has a line."""

    def __init__(
        self, needs: frozenset[int], row_half: tuple[int, ...], column_half: tuple[int, ...]
    ) -> None:
        self._in_row_half = _parts_held(needs, row_half)
        self._in_column_half = _parts_held(needs, column_half)

    def finished(self, row_marks: int, column_marks: int) -> Array:
        """[row kind, column kind] -> 255 if the player has a line, else 0."""
        rows = self._in_row_half[row_marks]
        columns = self._in_column_half[column_marks]
        table = np.zeros((rows.shape[1], round_up(columns.shape[1], ALIGNMENT)), np.uint8)
        for in_rows, in_columns in zip(rows, columns, strict=True):
            table[:, : len(in_columns)] |= (in_rows[:, None] & in_columns) != 0
        return np.negative(table, out=table)


def _parts_held(needs: frozenset[int], squares: tuple[int, ...]) -> list[Array]:
    """[marks][word, kind] -> a bit for each line whose part in this half the marks hold."""
    masks = np.arange(1 << len(squares))
    words = np.zeros(((len(needs) + 31) // 32, len(masks)), np.uint32)
    for line, need in enumerate(sorted(needs)):
        part = mask_of(i for i, square in enumerate(squares) if need >> square & 1)
        words[line // 32, masks & part == part] |= np.uint32(1 << line % 32)
    counts = np.bitwise_count(masks)
    return [words[:, counts == count] for count in range(len(squares) + 1)]

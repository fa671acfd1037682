"""Which boards are finished.

A player has a line where both halves hold their part of it. Sets of marks that hold their part of
the same lines are of one kind, so a small table over the kinds serves for any number of lines.
"""

from typing import NamedTuple

import numpy as np

from inarow.engine.nibbles import ALIGNMENT, round_up
from inarow.engine.patterns import Array
from inarow.game.rules import mask_of


class Endings(NamedTuple):
    row_kinds: Array
    """[the player's marks in the row half, as a mask] -> their kind"""
    column_kinds: Array
    finished: Array
    """[row kind, column kind] -> 255 if the player has a line, else 0"""


def endings_of(needs: frozenset[int], rows: tuple[int, ...], columns: tuple[int, ...]) -> Endings:
    row_kinds, row_holds = _kinds(needs, rows)
    column_kinds, column_holds = _kinds(needs, columns)
    finished = np.zeros((len(row_holds), round_up(len(column_holds), ALIGNMENT)), np.uint8)
    for in_rows, in_columns in zip(row_holds.T, column_holds.T, strict=True):
        finished[in_rows, : len(in_columns)] |= in_columns * np.uint8(255)
    return Endings(row_kinds, column_kinds, finished)


def _kinds(needs: frozenset[int], squares: tuple[int, ...]) -> tuple[Array, Array]:
    """[mask] -> its kind, and [kind, line] -> whether it holds its part of the line."""
    parts = np.array(
        [mask_of(i for i, s in enumerate(squares) if need >> s & 1) for need in sorted(needs)],
        np.int32,
    )
    masks = np.arange(1 << len(squares), dtype=np.int32)[:, None]
    # The parts that a mask holds are told by their union.
    useful = np.bitwise_or.reduce(np.where(masks & parts == parts, parts, 0), axis=1)
    distinct, kinds = np.unique(useful, return_inverse=True)
    return kinds.astype(np.int32), distinct[:, None] & parts == parts

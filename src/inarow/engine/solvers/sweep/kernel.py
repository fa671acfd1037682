"""The inner step of the sweep: fill some rows of a block from two blocks of the next tier.

There are two kernels behind one signature. The NumPy one here is the reference, and serves where
there is no compiler. The C one (`tile.h`) writes the same bytes.

To fold moves is to take the maximum over their children. A tile is a few rows, which fit the cache.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from inarow.engine.native import instructions_in_use
from inarow.engine.solvers.sweep.nibbles import ALIGNMENT, DRAW, FINISHED
from inarow.game.boards import Array

TILE_BYTES = 1 << 19


class FillJob(NamedTuple):
    """All that it takes to fill a block. A start is an index into the arena."""

    arena: Array
    row_starts: Array
    """[row]"""
    child_starts: Array
    """[row, move in the row half] -> the start of the row that it leads to"""
    child_symmetries: Array
    """[row, move in the row half] -> the symmetry that maps the child to that row"""
    compose: Array
    """[symmetry, run] -> the run that it is mapped to"""
    source_starts: Array
    """[row] -> the start of the same row in the block that moves in the column half lead to"""
    child_columns: Array
    """[column, move in the column half] -> the column of that block"""
    row_kinds: Array
    """[row]"""
    column_kinds: Array
    """[column]"""
    finished: Array
    """[row kind, column kind] -> 255 if the last move made a line, else 0"""
    source_bytes: int
    """The length of a row that `source_starts` points to"""
    ending_nibble: int
    """What a finished board's slot gets"""


Kernel = Callable[[FillJob, range], None]


def fill_with_numpy(job: FillJob, slab: range) -> None:
    """Writes the slab's rows to the arena.

    A maximum of whole bytes gets the high nibble right, whatever the low one holds. So the low
    nibbles are shifted up and folded in the same way.
    """
    row_bytes = len(job.column_kinds) // 2
    step = max(32, TILE_BYTES // row_bytes)
    for top in slab[::step]:
        tile = slice(top, min(top + step, slab.stop))
        high, low = _fold_rows(job, tile, _fold_columns(job, tile))
        packed = _join(_change_sides(job, high), _change_sides(job, low))
        windows(job.arena, row_bytes)[job.row_starts[tile]] = packed.reshape(-1, row_bytes)


def _fold_columns(job: FillJob, tile: slice) -> Array:
    """[row, byte] -> the best move in the column half, or FINISHED.
    Transposed, the columns are contiguous, so each move is one gather and one maximum."""
    source = windows(job.arena, job.source_bytes)[job.source_starts[tile]].T.copy()  # [byte, row]
    by_column = np.stack([source, source * 16], axis=1).reshape(-1, source.shape[1])
    best = job.finished[job.row_kinds[tile]].T.copy().take(job.column_kinds, axis=0)
    for columns in job.child_columns.T:
        np.maximum(best, by_column.take(columns, axis=0), out=best)
    if not job.child_starts.size and not job.child_columns.size:
        best |= DRAW << 4
    return _join(best[::2].copy(), best[1::2].copy()).T.copy()


def _fold_rows(job: FillJob, tile: slice, folded: Array) -> tuple[Array, Array]:
    """[row, run, byte] -> the best move of all, for each byte's high slot and its low one."""
    high = folded.reshape(len(folded), len(job.compose), -1)
    low = high * 16
    run_bytes = high.shape[2]
    moves = zip(job.child_starts[tile].T, job.child_symmetries[tile].T, strict=True)
    for starts, symmetries in moves:
        run_starts = starts[:, None] + job.compose[symmetries].astype(np.int64) * run_bytes
        children = windows(job.arena, run_bytes)[run_starts]
        np.maximum(high, children, out=high)
        np.maximum(low, np.multiply(children, 16, out=children), out=low)
    return high, low


def _change_sides(job: FillJob, best: Array) -> Array:
    """The nibble for the player who moved last, from that of the best move. Both are high."""
    nibble = best & 0xF0
    is_finished = (nibble == FINISHED << 4).view(np.uint8)
    # For a finished board the first term wraps around to -1, so the second makes up for that.
    changed: Array = ((2 * DRAW << 4) - nibble) + is_finished * (job.ending_nibble + 1 << 4)
    return changed


def _join(high: Array, low: Array) -> Array:
    """Bytes that hold the high nibbles of both arrays."""
    joined: Array = high & 0xF0 | low >> 4
    return joined


def windows(arena: Array, width: int) -> Array:
    """[start] -> the `width` bytes from there on, as a view."""
    return np.ndarray((len(arena) - width + 1, width), np.uint8, arena, strides=(1, 1))


def check(job: FillJob) -> FillJob:
    """The job, once its types and shapes are seen to fit: the C kernel trusts them."""
    height, row_moves = job.child_starts.shape
    columns, column_moves = job.child_columns.shape
    runs = len(job.compose)
    expected = [
        (job.arena, np.uint8, (len(job.arena),)),
        (job.row_starts, np.int64, (height,)),
        (job.child_starts, np.int64, (height, row_moves)),
        (job.child_symmetries, np.uint8, (height, row_moves)),
        (job.compose, np.uint8, (runs, runs)),
        (job.source_starts, np.int64, (height,)),
        (job.child_columns, np.int32, (columns, column_moves)),
        (job.row_kinds, np.int32, (height,)),
        (job.column_kinds, np.int32, (columns,)),
        (job.finished, np.uint8, job.finished.shape[:2]),
    ]
    widths = columns / 2 / runs, job.source_bytes, job.finished.shape[1]
    if (
        any(array.dtype != dtype or array.shape != shape for array, dtype, shape in expected)
        or any(width % ALIGNMENT for width in widths)
        or not 0 <= job.ending_nibble < FINISHED
    ):
        raise TypeError("a job's arrays do not fit together")
    return job


def fill_with_c(instructions: str, job: FillJob, slab: range) -> None:
    from inarow.engine._native import fill

    fill(instructions, job, slab.start, slab.stop)


def in_use() -> Kernel:
    instructions = instructions_in_use()
    return partial(fill_with_c, instructions) if instructions else fill_with_numpy

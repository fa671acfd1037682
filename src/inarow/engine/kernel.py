"""The inner step of the sweep: fill some rows of a block from two blocks of the next tier.

There are two kernels behind one signature. The NumPy one here is the reference, and serves where
there is no compiler. The C one (`tile.h`) writes the same bytes.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from inarow.engine.nibbles import ALIGNMENT, DRAW, FINISHED, pack, unpack
from inarow.engine.patterns import Array
from inarow.errors import InputError, quoted


class Job(NamedTuple):
    """All that it takes to fill a block. A start is an index into the arena."""

    arena: Array
    row_starts: Array
    """[row]"""
    child_starts: Array
    """[row, move in the row half] -> the start of the row that it leads to"""
    child_turns: Array
    """[row, move in the row half] -> the symmetry that takes it there"""
    compose: Array
    """[turn, run] -> the run that it becomes"""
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
    ending_code: int


Kernel = Callable[[Job, range], None]


def fill_with_numpy(job: Job, slab: range) -> None:
    rows = slice(slab.start, slab.stop)
    best = np.maximum(_best_in_columns(job, rows), _best_in_rows(job, rows))  # [row, column]
    if not job.child_starts.size and not job.child_columns.size:
        best[:] = DRAW
    codes = 2 * DRAW - best  # the other player's view
    finished = job.finished[job.row_kinds[rows]].take(job.column_kinds, axis=1)
    codes ^= (codes ^ job.ending_code) & finished
    packed = pack(codes)
    windows(job.arena, packed.shape[1])[job.row_starts[rows]] = packed


def _best_in_columns(job: Job, rows: slice) -> Array:
    """Transposed, the columns are contiguous, so each move is one gather and one maximum."""
    source = unpack(windows(job.arena, job.source_bytes)[job.source_starts[rows]]).T.copy()
    best = np.zeros((len(job.column_kinds), source.shape[1]), np.uint8)
    for columns in job.child_columns.T:
        np.maximum(best, source.take(columns, axis=0), out=best)
    return best.T.copy()


def _best_in_rows(job: Job, rows: slice) -> Array:
    runs = len(job.compose)
    run_bytes = len(job.column_kinds) // 2 // runs
    high, low = np.zeros((2, len(job.row_starts[rows]), runs, run_bytes), np.uint8)
    for starts, turns in zip(job.child_starts[rows].T, job.child_turns[rows].T, strict=True):
        run_starts = starts[:, None] + job.compose[turns].astype(np.int64) * run_bytes
        children = windows(job.arena, run_bytes)[run_starts]  # [row, run, byte]
        np.maximum(high, children, out=high)
        np.maximum(low, children & 0x0F, out=low)
    return unpack((high & 0xF0 | low).reshape(len(high), -1))


def windows(arena: Array, width: int) -> Array:
    """[start] -> the `width` bytes from there on, as a view."""
    return np.ndarray((len(arena) - width + 1, width), np.uint8, arena, strides=(1, 1))


def check(job: Job) -> Job:
    """The C kernel trusts its arrays, so their types and shapes are held to account here."""
    (height, row_moves), (columns, column_moves) = job.child_starts.shape, job.child_columns.shape
    runs = len(job.compose)
    expected = [
        (job.arena, np.uint8, (len(job.arena),)),
        (job.row_starts, np.int64, (height,)),
        (job.child_starts, np.int64, (height, row_moves)),
        (job.child_turns, np.uint8, (height, row_moves)),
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
        or not 0 <= job.ending_code < FINISHED
    ):
        raise TypeError("a job's arrays do not fit together")
    return job


def available_kernels() -> dict[str, Kernel]:
    """The kernels that run on this machine, the fastest first."""
    try:
        from inarow.engine import _kernel
    except ImportError:
        return {"numpy": fill_with_numpy}

    def fill_with_c(instructions: str, job: Job, slab: range) -> None:
        _kernel.fill(instructions, *job, slab.start, slab.stop)

    in_c = {f"c-{name}": partial(fill_with_c, name) for name in _kernel.instruction_sets()}
    return {**in_c, "numpy": fill_with_numpy}


def kernel_name() -> str:
    """The kernel in use: the fastest one, or the one that INAROW_KERNEL names."""
    wanted, names = os.environ.get("INAROW_KERNEL", "").lower(), list(available_kernels())
    for name in names:
        if name.startswith(wanted):
            return name
    raise InputError(f"INAROW_KERNEL is {quoted(wanted)}, but the kernels are {', '.join(names)}")

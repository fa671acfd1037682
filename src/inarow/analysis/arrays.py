"""Arrays of boards in, arrays of values out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import Any

import numpy as np

from inarow.engine import DEFAULT_SECONDS, prove_boards
from inarow.errors import InputError, out_of_time, quoted
from inarow.game.boards import Array, Boards, judged, masks_of
from inarow.game.bounds import Proven
from inarow.game.marks import Mark, read_mark
from inarow.game.numbers import time_limit
from inarow.game.position import Position
from inarow.game.rules import Rules
from inarow.game.tensors import as_array
from inarow.game.value import OUTCOME_RANK
from inarow.game.value_arrays import MoveValues
from inarow.machine import allowing, usable_threads
from inarow.progress import report
from inarow.threads import in_threads

BATCH_BOARDS = 1_000_000
PIECE_BOARDS = 30_000


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Values are for the player to move. Whatever is not proven is 0 or False."""

    finished: Array
    """[board], like the next three"""
    outcome: Array
    """1, 0 or -1. In a finished game, for the player who would move next."""
    ends_on: Array
    """0 for a draw"""
    proven: Array
    """Whether all of the board's values are."""
    legal: Array
    """[board, square], like the rest. With gravity, [board, column]."""
    best: Array
    move_outcome: Array
    move_ends_on: Array
    move_proven: Array

    @classmethod
    def blank(cls, boards: int, squares: int) -> "Evaluation":
        by_board = [np.zeros(boards, kind) for kind in (bool, np.int8, np.int8, bool)]
        by_move = [
            np.zeros((boards, squares), kind) for kind in (bool, bool, np.int8, np.int8, bool)
        ]
        return cls(*by_board, *by_move)


def evaluate(
    boards: Any,
    rules: Rules = Rules(),  # noqa: B008
    *,
    first: str = "X",
    seconds: float | None = None,
    memory: int | str | None = None,
) -> Evaluation:
    """Every move's value on boards of [N, rows, cols] or [N, squares]: 0 open, 1 X, -1 or 2 O.

    With `seconds` for each board, what is not proven is marked. Without, it is a LimitError.
    """
    cells = _as_cells(boards, rules)
    leader = read_mark("first", first)
    seconds = time_limit(seconds)
    tops = range(0, len(cells), BATCH_BOARDS)
    for top in tops[1:]:  # a bad board is refused before any work
        _read(cells, top, rules, leader)
    found = Evaluation.blank(len(cells), rules.squares)
    done = 0
    with allowing(memory):
        for top in tops:
            for count in _fill(
                found, top, *_read(cells, top, rules, leader), rules, leader, seconds
            ):
                report("Evaluating boards", done := done + count, len(cells))
    if rules.gravity:
        found = _by_column(found, rules)
    if seconds is None and not found.proven.all():
        raise out_of_time(
            f"board {found.proven.argmin()} was not proven in {DEFAULT_SECONDS:g} s", found
        )
    return found


def _by_column(found: Evaluation, rules: Rules) -> Evaluation:
    """A column has one legal square at most, and all its others are 0."""
    columns = {}
    for name in "legal", "best", "move_outcome", "move_ends_on", "move_proven":
        array = getattr(found, name)
        columns[name] = array.reshape(-1, rules.rows, rules.cols).sum(axis=1, dtype=array.dtype)
    return replace(found, **columns)


def value_arrays(rules: Rules, first: Mark, boards: Boards) -> MoveValues:
    """Each move's value on each unfinished board, with no time limit."""
    values = MoveValues.none(len(boards.x), rules.squares)
    for indices, piece in prove_boards(rules, first, boards, seconds=inf):
        assert not isinstance(piece, Proven)
        values.fill(indices, piece)
    return values


def _as_cells(boards: Any, rules: Rules) -> Array:
    if not isinstance(rules, Rules):
        raise InputError(f"{quoted(rules)} is not a Rules, such as Rules(4, 4)")
    cells = as_array(boards, "the boards")
    if cells.shape == (0,):
        return cells.reshape(0, rules.squares)
    if cells.shape[1:] not in ((rules.rows, rules.cols), (rules.squares,)):
        wanted = f"[N, {rules.rows}, {rules.cols}] or [N, {rules.squares}]"
        raise InputError(
            f"the boards have the shape {list(cells.shape)}, and these rules need {wanted}"
        )
    if cells.dtype.kind not in "iuf":
        raise InputError(f"the boards must be numbers, not {cells.dtype}")
    return cells


def _read(cells: Array, top: int, rules: Rules, first: Mark) -> tuple[Boards, Array]:
    """The batch that starts at `top`, and [board] -> whether it has a line."""

    def piece(start: int) -> tuple[Array, ...]:
        part = cells[start : min(start + PIECE_BOARDS, top + BATCH_BOARDS)].reshape(
            -1, rules.squares
        )
        is_x, is_o = part == 1, (part == -1) | (part == 2)
        if (is_odd := ~(is_x | is_o | (part == 0))).any():
            index, square = np.argwhere(is_odd)[0]
            cause = f"board {start + index} holds {part[index, square]}"
            raise InputError(f"{cause}: a square is 0 if open, 1 for X, and -1 or 2 for O")
        boards = Boards(masks_of(is_x), masks_of(is_o))
        is_reachable, made = judged(rules, first, boards)
        for index in np.flatnonzero(~is_reachable)[:1]:
            try:
                Position(rules, first, x=int(boards.x[index]), o=int(boards.o[index]))
            except InputError as error:
                raise InputError(f"board {start + index}: {error}") from None
        return *boards, made

    starts = range(top, min(len(cells), top + BATCH_BOARDS), PIECE_BOARDS)
    pieces = in_threads(piece, starts, usable_threads()) if starts[1:] else map(piece, starts)
    x, o, made = map(np.concatenate, zip(*pieces, strict=True))
    return Boards(x, o), made


def _fill(
    found: Evaluation,
    top: int,
    boards: Boards,
    made: Array,
    rules: Rules,
    first: Mark,
    seconds: float | None,
) -> Iterator[int]:
    """It yields how many more boards are done."""
    batch = slice(top, top + len(made))
    marks = np.bitwise_count(boards.x | boards.o)
    finished = found.finished[batch] = found.proven[batch] = made | (
        rules.legal(boards.x | boards.o) == 0
    )
    found.outcome[batch] = made * -rules.line_worth
    found.ends_on[batch] = made * marks
    yield int(finished.sum())
    going_on = np.flatnonzero(~finished)
    for which, values in prove_boards(rules, first, boards.select(going_on), seconds):
        at = top + going_on[which]
        if isinstance(values, Proven):
            _put_bounds(found, at[0], values)
        else:
            put_values(found, at, values)
        yield len(which)


def put_values(found: Evaluation, at: Array, values: MoveValues) -> None:
    found.proven[at] = True
    found.outcome[at], found.ends_on[at] = values.of_positions()
    into = found.legal, found.move_outcome, found.move_ends_on, found.move_proven, found.best
    for array, rows in zip(into, (*values, values.legal, values.best()), strict=True):
        _whole_rows(array)[at] = _whole_rows(np.ascontiguousarray(rows))


def _whole_rows(array: Array) -> Array:
    """Each row as one item, which NumPy copies far faster."""
    return array.view(f"V{array.shape[1]}")[:, 0]


def _put_bounds(found: Evaluation, at: int, proven: Proven) -> None:
    found.legal[at, list(proven.moves)] = True
    found.best[at, proven.best] = True
    if value := proven.position.value:
        found.outcome[at] = OUTCOME_RANK[value.outcome]
        found.ends_on[at] = value.ends_on or 0
    for square, bounds in proven.moves.items():
        if value := bounds.value:
            found.move_proven[at, square] = True
            found.move_outcome[at, square] = OUTCOME_RANK[value.outcome]
            found.move_ends_on[at, square] = value.ends_on or 0

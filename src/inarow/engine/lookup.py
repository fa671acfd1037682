"""The value of every move, from the cheapest source that has it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, islice

import numpy as np

from inarow.engine import limits, memo
from inarow.engine.boards import Boards, bits
from inarow.engine.layout import MOST_OPEN, Layout
from inarow.engine.memo import Solved
from inarow.engine.solution import Keeper
from inarow.engine.subgame import Subgame
from inarow.engine.sweep import THREADS_PAY_FROM_SLOTS, Sweep, peak_bytes
from inarow.game.position import Position, mover
from inarow.game.rules import MAX_SQUARES
from inarow.game.value import DRAW, Value

QUICK_OPEN = 16
"""A position with this many open squares is quicker to solve again than to keep."""


def move_values(position: Position) -> dict[int, Value]:
    """[open square] -> the value of moving there. The game must not be over."""
    return next(move_values_of([position]))


def move_values_of(positions: Sequence[Position]) -> Iterator[dict[int, Value]]:
    """The same for many positions. Neighbors that share a solution are read together."""
    for (solved, player), run in groupby(positions, lambda p: (solved_for(p), mover(p))):
        boards, squares = Boards.of(list(run)), solved.root.rules.squares
        which, moves = np.nonzero(bits(boards.x | boards.o, squares) == 0)
        scores = solved.read(boards.select(which).marked(player, moves)).tolist()
        pairs = zip(moves.tolist(), map(values_by_score(squares).__getitem__, scores), strict=True)
        for count in np.bincount(which).tolist():
            yield dict(islice(pairs, count))


@cache
def values_by_score(squares: int) -> list[Value]:
    """[score] -> the value that it stands for. Negative scores count from the end."""
    endings = range(squares, squares - MAX_SQUARES, -1)
    wins = [Value("win", move) for move in endings]
    return [DRAW, *wins, *(Value("loss", move) for move in reversed(endings))]


def solved_for(position: Position) -> Solved:
    return memo.recall("values", position) or memo.remember("values", _solve_for(position))


def _solve_for(position: Position) -> Solved:
    """The whole game may be cheaper than the subgame, because it has more symmetry."""
    start = Position(position.rules, position.first)
    if position.rules.squares <= QUICK_OPEN:
        return sweep(start, Layout(Subgame.of(start)))
    own = Layout(Subgame.of(position))
    if own.size > QUICK_OPEN and position.rules.squares <= MOST_OPEN:
        whole = Layout(Subgame.of(start))
        if whole.slots <= own.slots:
            return sweep(start, whole)
    return sweep(position, own)


def sweep(
    root: Position, layout: Layout, threads: int | None = None, memory: int | None = None
) -> Solved:
    """Solves a subgame, and keeps what is not quicker to solve again."""
    work = f"{layout.size} open squares of {root.rules.rows}x{root.rules.cols}"
    limits.require(peak_bytes(layout, threads), f"solving {work}", memory)
    depth = layout.size - QUICK_OPEN if layout.size > QUICK_OPEN else layout.size
    keeper, solver = Keeper(layout, depth), Sweep(layout, threads)
    for tier in solver.tiers(f"Solving {work}" if layout.slots > THREADS_PAY_FROM_SLOTS else None):
        for block in tier:
            if block.marks <= depth:
                keeper.keep(block, solver.scores(block))
    return Solved(root, keeper.solution, keeper.size)

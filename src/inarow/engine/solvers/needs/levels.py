"""Searches many boards in C, on every core, with no Python between them."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np

from inarow.engine.level import Level, Piece, in_parts
from inarow.engine.solvers.needs.in_c import CProver
from inarow.engine.solvers.needs.transpositions import table_for
from inarow.engine.solvers.searching import TableUse
from inarow.game.boards import Array, bits
from inarow.game.marks import OTHER
from inarow.game.position import mover
from inarow.game.value_arrays import MoveValues
from inarow.machine import usable_threads
from inarow.threads import in_threads

BOARDS_AT_ONCE = 64


def search_level(level: Level, nodes_a_board: int) -> Iterator[Piece]:
    """The values of the boards that are settled within so many nodes."""
    prover = CProver(level.rules, table_for(TableUse.SHARED))
    player = mover(level.example)
    stop = bytearray(1)

    def piece(indices: Array) -> Piece:
        boards = level.boards.select(indices)
        marks = np.stack([boards.marks_of(player), boards.marks_of(OTHER[player])], axis=1)
        endings, is_settled = prover.value_boards(marks, nodes_a_board, stop)
        legal = bits(level.rules.legal(boards.x | boards.o), level.rules.squares) == 1
        endings = endings[is_settled]
        return indices[is_settled], MoveValues(legal[is_settled], np.sign(endings), abs(endings))

    def stop_all() -> None:
        stop[0] = 1

    parts = in_parts(level.indices, min(BOARDS_AT_ONCE, 1 + len(level.indices) // 16))
    with closing(in_threads(piece, parts, usable_threads(), stop_all)) as pieces:
        yield from pieces
